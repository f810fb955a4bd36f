"""Shorthand for playing Fast VSF Party Skirmish through the API."""

from tests.support.fantastic_worlds import Campaign

GAME = "vsf-skirmish"


def figures(*classes):
    return [{"name": f"{each.title()} {nth}", "class": each} for nth, each in enumerate(classes, 1)]


def ids(party):
    return [figure["id"] for figure in party["figures"]]


def part(party, **claims):
    return {"party_id": party["id"], **claims}


async def begin(club, **settings):
    return await Campaign.begin(club, game=GAME, **settings)


async def found(campaign, *classes, name="The Society", **more):
    body = {"name": name, "figures": figures(*classes), **more}
    return await campaign.organiser.post(f"{campaign.path}/parties", body)


async def plan(campaign, *party_ids):
    return await campaign.organiser.post(f"{campaign.path}/battles", {"title": "Fern Temple", "party_ids": party_ids})


async def fight(campaign, *parts):
    """Plans a battle and records its result."""
    battle = await plan(campaign, *(each["party_id"] for each in parts))
    return await campaign.organiser.put(f"battles/{battle['id']}/result", {"parties": parts})
