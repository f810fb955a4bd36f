"""The heaviest requests that the limits allow, for each route that takes or gives a great deal."""

import json
from collections.abc import AsyncIterator, Sequence
from random import Random
from typing import Any
from urllib.parse import urlencode

from PIL import Image

from benchmarks.campaigns import exported_campaign
from benchmarks.worst_club import Club, Worst
from cliffhanger.core.days import today
from cliffhanger.spreadsheets.writing import to_csv
from tests.support.pictures import saved
from tests.support.workbooks import workbook_sharing

_MODELS, _ABILITIES = 100, 60
_WAIVER = {"codes": ["illegal-build"], "reason": "A benchmark"}


async def worst_requests(club: Club) -> AsyncIterator[Worst]:
    """Yield the requests. Each must be sent before the next is asked for, since some build on others."""
    for kind in (_bodies, _house_rules, _teams_and_games, _rosters, _short_games, _rounds, _albums, _imports):
        async for worst in kind(club):
            yield worst


def _team(abilities: Sequence[object], name: str = "Horde") -> dict[str, Any]:
    models = [{"name": f"{name} {n}", "archetype": "star-commander", "abilities": abilities} for n in range(_MODELS)]
    return {"name": name, "alignment": "heroic", "characters": models}


async def _plain_abilities(club: Club) -> list[str]:
    """Return as many abilities as a model may list, none of which needs a choice."""
    known = (await club.send("GET", "games/fantastic-worlds/abilities?limit=500"))["items"]
    return [each["id"] for each in known if not each["grants_one_of"] and not each["choices"]][:_ABILITIES]


async def _bodies(club: Club) -> AsyncIterator[Worst]:
    teams, odds = f"{await club.campaign()}/teams", "games/fantastic-worlds/odds"
    yield club.page("The first request for the OpenAPI document", "/openapi.json")
    unknown = {f"f{number}": 0 for number in range(90_000)}
    yield club.worst("90,000 unknown fields", 422, "POST", teams, unknown)
    misspelt = {f"levl{number}": 0 for number in range(14)}
    yield club.worst("14 unknown fields in each of 6,000 abilities", 422, "POST", teams, _team([misspelt] * _ABILITIES))
    yield club.worst("Odds with 90,000 locations", 422, "POST", odds, {"dr": unknown})
    yield club.worst("Broken JSON of 500,000 values", 400, "POST", odds, [*[0] * 500_000, "\ud800"])
    fields = [(f"field{number}", "x" * 80) for number in range(9_999)]
    yield await club.form(
        "A form of 10,000 fields", 422, f"/{teams}/new", f"/{teams}/new", [*fields[1:], ("do", "save")]
    )


async def _house_rules(club: Club) -> AsyncIterator[Worst]:
    campaign = await club.campaign()

    def excluding(ids: list[str]) -> dict[str, Any]:
        grit = {"name": "Grit", "area": "other", "cost": 1}
        return {f"grit-{at}": grit | {"excludes": ids[at : at + 100]} for at in range(0, len(ids), 100)}

    def put(name: str, status: int, abilities: object) -> Worst:
        return club.worst(name, status, "PUT", f"{campaign}/rules", {"house_rules": {"abilities": abilities}})

    yield put("House rules naming 2,000 unknown ids", 422, excluding([f"sharpshooter-no-{n}" for n in range(2_000)]))
    yield put("House rules with 400,000 wrong values", 422, {"grit": {"excludes": [0] * 400_000}})
    yield put("House rules naming 20,000 known ids", 200, excluding(["sharpshooter"] * 20_000))
    yield club.page("The desk's page of those rules", desk := f"/{campaign}/desk/definitions")
    text = json.dumps(excluding([f"no-{n}" for n in range(20_000)]))
    yield await club.form(
        "The desk's form, naming 20,000 unknown ids", 422, desk, f"{desk}/abilities", [("json", text)]
    )


async def _teams_and_games(club: Club) -> AsyncIterator[Worst]:
    campaign, ids = await club.campaign(), await _plain_abilities(club)
    teams, abilities = f"{campaign}/teams", [{"id": id_} for id_ in ids]
    team = _team(abilities)
    yield club.worst(
        "A team of 6,000 misspelt abilities", 422, "POST", teams, _team([{"id": f"{id_}x"} for id_ in ids])
    )
    yield club.worst("A team of 6,000 illegal abilities", 422, "POST", teams, team)
    builds = {"characters": team["characters"], "offers_for": 0}
    yield club.worst("An appraisal of 6,000 abilities", 200, "POST", f"{campaign}/appraisals", builds)
    yield club.worst("The same team, its faults waived", 201, "POST", teams, team | {"waive": _WAIVER})
    await club.send("POST", teams, _team(abilities, "Swarm") | {"kind": "gamemaster"})
    yield club.worst("A list of two such teams", 200, "GET", teams)
    both = (await club.send("GET", teams))["items"]
    yield club.worst("Such a team's options", 200, "GET", f"teams/{both[0]['id']}/options")
    yield club.page("Such a team's page", f"/teams/{both[0]['id']}")
    yield club.page("Such a team in the builder", f"/teams/{both[0]['id']}/edit")
    yield club.worst("Such a team's advice on spending", 200, "GET", f"teams/{both[0]['id']}/spending-advice")
    yield club.worst("Their roster as a workbook", 200, "GET", f"{campaign}/roster?format=xlsx")
    plan = {"title": "Worst", "team_ids": [each["id"] for each in both]}
    episode = f"episodes/{(await club.send('POST', f'{campaign}/episodes', plan))['id']}"
    yield club.worst("Their live game begins", 201, "POST", f"{episode}/live/steps", {"kind": "begin"})
    wound = {"kind": "wound", "model_id": both[0]["characters"][0]["id"], "location": "arms"}
    yield club.worst("A step in it", 201, "POST", f"{episode}/live/steps", wound)
    yield club.worst("Its board", 200, "GET", f"{episode}/live")
    yield club.page("Its page", f"/{episode}/live")
    yield club.page("Its result's form", f"/{episode}/report")
    fallen = {"state": "unconscious", "lost": ["arms", "legs", "torso"]}
    reports = [
        {"team_id": each["id"], "characters": [{"id": model["id"]} | fallen for model in each["characters"]]}
        for each in both
    ]
    yield club.worst("Its result, with 200 models down", 200, "PUT", f"{episode}/result", {"teams": reports})
    yield club.worst("Its review", 200, "GET", f"{episode}/review")
    yield club.worst("A career in it", 200, "GET", f"characters/{both[0]['characters'][0]['id']}/career")
    yield club.worst("Its teams as they were", 200, "GET", f"{episode}/teams")
    yield club.worst("Their campaign's journal", 200, "GET", f"{campaign}/journal")
    yield club.page("Its history's page", f"/{campaign}/journal")
    yield club.page("Their campaign's page", f"/{campaign}")
    yield club.worst("Their campaign's audit", 200, "GET", f"{campaign}/audit")


async def _rosters(club: Club) -> AsyncIterator[Worst]:
    campaign, ids = await club.campaign(), await _plain_abilities(club)
    path = f"{campaign}/roster-imports"
    headings = ["team", "alignment", "name", "archetype", "abilities"]
    yield club.worst(
        "180 cells sharing a million spaces", 422, "POST", path, workbook_sharing("\xa0" * 1_000_000, 3, 60)
    )
    yield club.worst("60,000 cells sharing 4,000 letters", 422, "POST", path, workbook_sharing("é " * 2_000, 1_000, 60))
    rows = [[f"Team {n // 100}", "heroic", f"Model {n}", "star-commander", ", ".join(ids)] for n in range(999)]
    waived = f"{path}?waive=illegal-build&reason=A+benchmark"
    for name, status, models in (("60,000 abilities", 422, rows), ("20,000 abilities", 201, rows[:333])):
        yield club.worst(f"A roster of {name}", status, "POST", waived, to_csv([headings, *models]).encode())
    yield club.worst("That roster's entry in the journal", 200, "GET", f"{campaign}/journal")
    yield club.page("Its campaign's page", f"/{campaign}")
    yield club.worst("A sequel with those teams", 201, "POST", f"{campaign}/sequels", {"name": "Worse"})


async def _short_games(club: Club) -> AsyncIterator[Worst]:
    campaign = await club.campaign("vsf-skirmish")
    party = {"name": "Crowd", "figures": [{"class": "flunky", "name": "Higgins"}] * 25_000}
    yield club.worst("A party of 25,000 figures", 422, "POST", f"{campaign}/parties", party)


async def _rounds(club: Club) -> AsyncIterator[Worst]:
    campaign = await club.campaign()
    rows = [[f"Team {n}", "heroic", "Queen", "queen-fortuna"] for n in range(200)]
    roster = to_csv([["team", "alignment", "name", "archetype"], *rows]).encode()
    yield club.worst("A roster of 200 teams", 201, "POST", f"{campaign}/roster-imports", roster)
    teams = (await club.send("GET", f"{campaign}/teams?limit=200"))["items"]
    night = await club.send("POST", f"{campaign}/rounds", {"name": "Worst", "date": today()})
    query = urlencode([("team_id", team["id"]) for team in teams])
    yield club.worst("Pairing them", 200, "GET", f"rounds/{night['id']}/suggestion?{query}")
    tables = [{"team_ids": [one["id"], other["id"]]} for one, other in zip(teams[::2], teams[1::2], strict=True)]
    yield club.worst("Their 100 tables", 200, "PUT", f"rounds/{night['id']}/tables", {"tables": tables})
    yield club.page("Their round's page", f"/rounds/{night['id']}")
    queens = {team["id"]: team["characters"][0]["id"] for team in teams}
    for table in (await club.send("GET", f"rounds/{night['id']}"))["tables"]:
        reports = [{"team_id": id_, "characters": [{"id": queens[id_]}]} for id_ in table["team_ids"]]
        await club.send("PUT", f"episodes/{table['episode_id']}/result", {"teams": reports})
    yield club.worst("The reviews of their 100 games", 200, "GET", reviews := f"{campaign}/reviews?limit=100")
    played = (await club.send("GET", reviews))["items"]
    games = [{"episode_id": each["episode_id"], "seen": each["seen"]} for each in played]
    yield club.worst("Approving them all", 200, "POST", f"{campaign}/approvals", {"games": games})
    yield club.worst("A sequel with the 200 teams", 201, "POST", f"{campaign}/sequels", {"name": "Worse"})


def _noise(side: int) -> Image.Image:
    """Return a square of random pixels, which compresses worst."""
    return Image.frombytes("RGB", (side, side), Random(0).randbytes(3 * side * side))


async def _albums(club: Club) -> AsyncIterator[Worst]:
    """Yield the largest photographs, and then reads of a campaign that is nearly full of photographs and notes."""
    campaign = await club.campaign()
    founding = _team([]) | {"kind": "gamemaster"}
    team = await club.send("POST", f"{campaign}/teams", founding)
    models, picture = [model["id"] for model in team["characters"]], f"pictures/{team['id']}"
    jpeg, page = saved(_noise(8_000), quality=40), f"/teams/{team['id']}/photographs"
    yield club.worst("A JPEG of 64 megapixels", 200, "PUT", picture, jpeg)
    yield await club.upload("The same, from a page", page, f"{page}/{models[-1]}", jpeg)
    for kind in ("PNG", "WebP"):
        yield club.worst(
            f"A {kind} of 25 megapixels", 200, "PUT", picture, saved(_noise(100).resize((5_000, 5_000)), kind)
        )
    photograph, note = saved(_noise(1_000), quality=80), {"text": "*a* [b](c) _\n" * 1_500}
    for model in models:
        await club.send("PUT", f"notes/{model}", note)
    for model in models[:47]:
        (await club.http.put(f"/v1/pictures/{model}", content=photograph)).raise_for_status()
    yield club.worst("2,000,000 characters of notes", 200, "GET", f"{campaign}/notes?limit=100")
    yield club.page("The page of those notes", f"/teams/{team['id']}/notes")
    yield club.worst("Their chronicle, with 30 MiB of photographs", 200, "GET", f"{campaign}/chronicle?format=html")
    yield club.page("The same, from a page", f"/{campaign}/chronicle.html")
    yield club.worst("Their export", 200, "GET", f"{campaign}/export")
    export = (await club.http.get(f"/v1/{campaign}/export")).content
    yield club.worst("Their import", 201, "POST", f"clubs/{club.id}/imports", export)
    carried = {"name": "Worse", "team_ids": [team["id"]]}
    yield club.worst("Their sequel", 201, "POST", f"{campaign}/sequels", carried)


async def _imports(club: Club) -> AsyncIterator[Worst]:
    yield club.worst("An import of 5,000 entries", 201, "POST", f"clubs/{club.id}/imports", exported_campaign(5_000))
