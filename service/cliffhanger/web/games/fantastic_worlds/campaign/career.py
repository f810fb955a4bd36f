"""A character's career: its games and its tests, in the order of the journal."""

from collections.abc import Iterator, Sequence

from fastapi import Response

from cliffhanger.web.games.fantastic_worlds.campaign.lookups import cast_of
from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.lookups import by_id, chapters_of
from cliffhanger.web.visitor import Reader, page_router

router = page_router()


@router.get("/characters/{character_id}")
async def career(character_id: str, visitor: Reader) -> Response:
    api = visitor.api
    character = await api.get(f"characters/{character_id}")
    team = await api.get(f"teams/{character['team_id']}")
    at = f"campaigns/{team['campaign_id']}"
    injuries = await api.items(f"{at}/injuries", character_id=character_id)
    games = list(_games(character_id, chapters_of(await api.items(f"{at}/episodes")), injuries))
    tests = await api.items(f"{at}/attempts", character_id=character_id)
    return visitor.page(
        "fantastic_worlds/campaign/career.html",
        campaign=await api.get(at),
        character=character,
        team=team,
        games=games,
        tests=tests,
        events=sorted(games + tests, key=lambda event: event["seq"]),
        other_injuries=[injury for injury in injuries if injury["episode_id"] is None],
        cast=cast_of(await api.items(f"{at}/teams")) if games else {},
        abilities=by_id(await api.items(f"{at}/rules/abilities")) if tests else {},
        archetypes=by_id(await api.items(f"{at}/rules/archetypes")) if tests else {},
    )


def _games(character_id: str, chapters: Sequence[Json], injuries: Sequence[Json]) -> Iterator[Json]:
    for episode in chapters:
        parts = episode["result"]["teams"]
        for part in parts:
            if fielded := by_id(part["characters"]).get(character_id):
                takedowns = [takedown for each in parts for takedown in each["takedowns"] if takedown["by"]]
                yield {
                    "kind": "game",
                    "seq": episode["result_seq"],
                    "episode": episode,
                    "victory": part["victory"],
                    "state": fielded["state"],
                    "victims": [each["id"] for each in takedowns if each["by"] == character_id],
                    "felled_by": [each["by"] for each in takedowns if each["id"] == character_id],
                    "injuries": [injury for injury in injuries if injury["episode_id"] == episode["id"]],
                }
