"""Putting the API's lists in the shapes that several pages want."""

from collections.abc import Iterable

from cliffhanger.web.gateway import Json
from cliffhanger.web.visitor import Visitor


def by_id(things: Iterable[Json]) -> dict[str, Json]:
    return {thing["id"]: thing for thing in things}


def chapters_of(episodes: Iterable[Json]) -> list[Json]:
    """Those played, each with its `number`, in the order of their statements."""
    played = sorted((each for each in episodes if each["status"] == "played"), key=lambda each: each["result_seq"])
    return [episode | {"number": number} for number, episode in enumerate(played, 1)]


async def players_of(visitor: Visitor, campaign: Json) -> list[Json]:
    """Everyone who could own a team."""
    members = await visitor.api.items(f"clubs/{campaign['club_id']}/members", status="active")
    return [member for member in members if member["role"] != "bot"]


async def teams_of(visitor: Visitor, campaign: Json) -> list[Json]:
    return await visitor.api.items(f"campaigns/{campaign['id']}/{visitor.pages_of(campaign).team.many}")


async def episodes_of(visitor: Visitor, campaign: Json) -> list[Json]:
    noun = visitor.pages_of(campaign).episode
    return await visitor.api.items(f"campaigns/{campaign['id']}/{noun.many}") if noun else []


async def ledgers_of(visitor: Visitor, campaign: Json) -> list[str]:
    return list((await visitor.api.get(f"games/{campaign['game']}"))["ledgers"])


async def balances_of(visitor: Visitor, campaign: Json, team_id: str) -> dict[str, int]:
    balances = {}
    for ledger in await ledgers_of(visitor, campaign):
        newest = await visitor.api.get(f"teams/{team_id}/ledger", ledger=ledger, order="desc", limit=1)
        balances[ledger] = sum(line["balance"] for line in newest["items"])
    return balances


async def newest_entry(visitor: Visitor, campaign_id: str) -> Json:
    """Read it before the rest of a page that follows the journal: whatever comes later then arrives as an event."""
    return dict((await visitor.api.get(f"campaigns/{campaign_id}/journal", order="desc", limit=1))["items"][0])
