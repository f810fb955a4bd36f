"""Importing a roster, and exporting one that imports again."""

import csv

import pytest

from tests.support.fantastic_worlds import Campaign, codes, commander, model
from tests.trust.correcting import reverse

TEMPLATE = "/v1/games/fantastic-worlds/roster-template"
HEAD = "team,alignment,name,archetype,leader,abilities,upgrades,injuries\n"
VERA = HEAD + "Rangers,heroic,Vera,Star Commander,yes,,,\n"


async def upload(campaign, data, user=None, headers=None, **params):
    user = user or campaign.organiser
    headers = {"Authorization": f"Bearer {user.token}", **(headers or {})}
    return await user.http.post(f"/v1/{campaign.path}/roster-imports", content=data, headers=headers, params=params)


async def imported(campaign, data, **options):
    reply = await upload(campaign, data, **options)
    assert reply.is_success, reply.text
    return reply.json()


def without_ids(value):
    if isinstance(value, list):
        return [without_ids(each) for each in value]
    if isinstance(value, dict):
        return {key: without_ids(each) for key, each in value.items() if key not in ("id", "team_id", "campaign_id")}
    return value


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
async def test_the_template_imports_as_one_entry(http, campaign, kind):
    reply = await imported(campaign, (await http.get(TEMPLATE, params={"format": kind})).content)
    rangers, comet = reply["teams"]
    vera, zoe = rangers["characters"]
    assert (reply["seq"], rangers["balances"]) == (2, {"heroic": 8, "reputation": 6})
    assert [held["item"] for held in rangers["equipment"]] == ["medkit", "medkit", "rope"]
    assert vera["stats"]["ray-gun"] == 4 + 1 + 1
    assert (zoe["name"], zoe["status"], zoe["games_out"]) == ("Zoë Quill", "recuperating", 1)
    assert (rangers["editable"], comet["editable"], comet["characters"][1]["pregen"]) == (False, True, "queen-fortuna")
    assert "roster-import" in [finding["code"] for finding in (await campaign.audit())["findings"]]


async def test_a_form_may_carry_the_file(http, campaign):
    headers = {"Authorization": f"Bearer {campaign.organiser.token}"}
    path = f"/v1/{campaign.path}/roster-imports"
    assert (await http.post(path, files={"file": ("a.csv", VERA.encode())}, headers=headers)).status_code == 201
    assert (await http.post(path, files={"other": ("a.csv", VERA.encode())}, headers=headers)).status_code == 422


async def test_a_preview_stores_nothing_a_repeat_adds_nothing_and_a_reversal_removes_all(campaign):
    assert (await imported(campaign, VERA, preview=True))["seq"] is None
    key = {"Idempotency-Key": "once", "Content-Type": "application/json"}
    assert await imported(campaign, VERA, headers=key) == await imported(campaign, VERA, headers=key)
    assert len(await campaign.journal()) == 2
    await reverse(campaign, 2)
    assert await campaign.organiser.items(f"{campaign.path}/teams") == []


async def test_one_illegal_model_refuses_the_file_and_names_its_cell(campaign):
    file = VERA + "\nOthers,heroic,Max,Star Commander,yes,Sharpshooter +9,,\n,,Al,Star Commander,yes,,Wings,\n"
    errors = (await upload(campaign, file)).json()["errors"]
    assert {(fault["row"], fault["column"]) for fault in errors} == {(4, "abilities"), (5, "upgrades"), (5, "leader")}
    assert errors[0]["detail"].startswith("Row 4, column abilities: ")
    assert len(await campaign.journal()) == 1


async def test_the_team_limit_binds_unless_it_is_waived(club):
    campaign = await Campaign.begin(club, team_rule={"method": "total-grades", "total": 2})
    assert (await upload(campaign, VERA)).json()["code"] == "over-team-limit"
    assert (await upload(campaign, VERA, waive="over-team-limit")).json()["code"] == "invalid-request"
    assert "waived" in codes(await imported(campaign, VERA, waive="over-team-limit", reason="It grew"))


async def test_a_player_is_turned_away_before_the_file_is_read(club, campaign):
    huge, key = b"x" * (2**20 + 1), {"Idempotency-Key": "k"}
    assert (await upload(campaign, huge, await club.member(), key)).status_code == 403
    assert (await upload(campaign, huge)).status_code == 413


async def test_upgrades_and_injuries_apply_in_the_order_written(campaign):
    rows = 'A,heroic,Early,Star Commander,,,"arms halved, Sharpshooter +2",\n'
    rows += ",,Late,Star Commander,,,Sharpshooter +2,arms halved"
    (team,) = (await imported(campaign, HEAD + rows))["teams"]
    assert [each["stats"]["ray-gun"] for each in team["characters"]] == [4 // 2 + 2, (4 + 2) // 2]


async def test_a_pregen_that_has_another_ones_name_is_exported_by_its_id(club):
    campaign = await Campaign.begin(club, house_rules={"pregens": {"kip-kincaid": {"name": "Queen Fortuna"}}})
    await campaign.team(commander(), {"pregen": "kip-kincaid"})

    assert "kip-kincaid" in (await campaign.organiser.send("GET", f"{campaign.path}/roster")).text


async def test_an_exported_roster_imports_as_the_same_teams(club, campaign):
    player = await club.member("@Ada")
    alien = commander({"id": "wings", "choices": ["swift"]}, "pistol-energy", "stun-ray", name="=1+1")
    fortuna, cadet = {"pregen": "queen-fortuna"}, model("star-command-cadet", "fencing", name='-Zoë, "Z"')
    team = await campaign.team(alien, fortuna, cadet, name="+Rangers", player_id=player.id)
    vera, post = team["characters"][0]["id"], campaign.organiser.post
    gifts = [{"injury": {"location": "arms", "roll": 1}}, {"ability": "sharpshooter"}]
    for gift in [*gifts, {"injury": {"location": "head", "roll": 2}}, {"injury": {"location": "legs", "roll": 3}}]:
        await post(f"teams/{team['id']}/grants", {"character_id": vera, "reason": "Plot", **gift})
    await post(f"teams/{team['id']}/grants", {"item": "rope", "reason": "Plot"})
    waive = {"codes": ["insufficient-experience"], "reason": "A loan"}
    await post(f"teams/{team['id']}/adjustments", {"ledger": "heroic", "points": -5, "reason": "Debt", "waive": waive})

    file = (await player.send("GET", f"{campaign.path}/roster")).content
    first = next(csv.DictReader(file.decode("utf-8-sig").splitlines()))
    assert (first["team"], first["player"], first["name"]) == ("'+Rangers", "'@Ada", "'=1+1")
    assert b",-5,0," in file
    (again,) = (await imported(await Campaign.begin(club), file))["teams"]
    assert without_ids(again) == without_ids(await campaign.reread(team))


async def test_a_jump_survives_the_round_trip(club, campaign):
    file = "team,alignment,name,archetype,jumped,abilities\nA,heroic,Kit,Star Commander,yes,Whip\n"
    teams = (await imported(campaign, file))["teams"]
    exported = (await campaign.organiser.send("GET", f"{campaign.path}/roster", format="xlsx")).content
    assert without_ids((await imported(await Campaign.begin(club), exported))["teams"]) == without_ids(teams)


async def test_teams_of_one_name_stay_apart(club, campaign):
    for _ in range(2):
        await campaign.team()
    exported = (await campaign.organiser.send("GET", f"{campaign.path}/roster")).content
    reply = await imported(campaign, exported, preview=True)
    assert [team["name"] for team in reply["teams"]] == ["Rangers", "Rangers (3)"]
    assert "same-name" in codes(reply)
