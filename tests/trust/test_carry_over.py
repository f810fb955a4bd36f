"""Carrying a team into next season's campaign."""

import json

import pytest

from cliffhanger.games.fantastic_worlds.book import BOOK
from tests.support.driver import Club
from tests.support.fantastic_worlds import Campaign, codes, commander, down, ids, model, part
from tests.trust.correcting import reverse


@pytest.fixture
async def sequel(club):
    return await Campaign.begin(club, name="The Sequel", team_rule={"method": "total-grades", "total": 3})


async def carry(campaign, team, preview=False, **more):
    body = {"team_id": team["id"], **more}
    return await campaign.organiser.post(f"{campaign.path}/carry-overs", body, preview=preview)


async def refusal(campaign, team, user=None):
    return await (user or campaign.organiser).refused(f"{campaign.path}/carry-overs", {"team_id": team["id"]})


def sheets(characters):
    return [{key: value for key, value in each.items() if key not in ("id", "team_id")} for each in characters]


async def test_a_team_joins_as_it_stands(club, campaign, sequel):
    player, post = await club.member(), campaign.organiser.post
    cadet = model("star-command-cadet", "fencing")
    team = await campaign.seasoned_team(commander(), cadet, cadet, heroic=60, reputation=7, player_id=player.id)
    vera, jumper, leaver = ids(team)
    for injury in ({"location": "arms", "roll": 1}, {"location": "legs", "roll": 3}):
        await post(f"teams/{team['id']}/grants", {"character_id": vera, "injury": injury, "reason": "Plot"})
    await post(f"teams/{team['id']}/grants", {"item": "medkit", "reason": "Plot"})
    await post(f"characters/{jumper}/jumps", {"archetype": BOOK.archetypes["star-command-cadet"].jumps[0], "die": 10})
    await post(f"characters/{vera}/upgrades", {"ability": "sharpshooter", "die": 10})
    await campaign.organiser.patch(f"characters/{leaver}", {"status": "retired"})
    before = await campaign.reread(team)

    carried = await carry(sequel, team)

    assert sheets(carried["characters"]) == sheets(before["characters"][:2])
    assert (carried["characters"][0]["stats"]["ray-gun"], carried["characters"][0]["games_out"]) == (4 // 2 + 1, 2)
    assert (carried["player_id"], carried["episodes_played"], carried["editable"]) == (player.id, 0, False)
    assert [held["item"] for held in carried["equipment"]] == ["medkit"]
    lines = [(line["ledger"], line["points"], line["category"]) for line in await sequel.ledger(carried)]
    assert lines == [("heroic", 60 - 20 - 5, "adjusted"), ("reputation", 7, "adjusted")]
    assert codes(carried) == ["over-team-limit"]
    assert "carry-over" in [finding["code"] for finding in (await sequel.audit())["findings"]]
    assert await campaign.reread(team) == before
    command = json.dumps((await sequel.journal())[-1]["command"])
    assert campaign.id not in command
    assert club.id not in command


async def test_an_upgrade_still_forfeits_the_jump(campaign, sequel):
    team = await campaign.seasoned_team(model("star-command-cadet", "fencing"))
    waive = {"codes": ["not-on-list"], "reason": "For the test"}
    await campaign.organiser.post(
        f"characters/{ids(team)[0]}/upgrades", {"ability": "pilot", "die": 10, "waive": waive}
    )
    jump = {"archetype": BOOK.archetypes["star-command-cadet"].jumps[0]}
    refused = await sequel.organiser.refused(f"characters/{ids(await carry(sequel, team))[0]}/jumps", jump)
    assert "jump-forfeited" in refused["codes"]


async def test_it_can_be_previewed_renamed_and_reversed(campaign, sequel):
    team = await campaign.seasoned_team()
    assert (await carry(sequel, team, preview=True))["seq"] is None
    carried = await carry(sequel, team, name="Reborn")
    assert (carried["name"], carried["seq"]) == ("Reborn", 2)
    await reverse(sequel, 2)
    assert await sequel.organiser.items(f"{sequel.path}/teams") == []


async def test_injuries_must_be_settled_first(campaign, sequel):
    team = await campaign.team()
    await campaign.play(part(team, down(ids(team)[0], "torso")))
    assert (await refusal(sequel, team))["codes"] == ["injuries-pending"]


async def test_what_the_new_rules_lack_is_named(club, sequel):
    campaign = await Campaign.begin(club, house_rules={"equipment": {"jetboots": {"name": "Jetboots", "cost": 1}}})
    team = await campaign.team()
    await campaign.organiser.post(f"teams/{team['id']}/grants", {"item": "jetboots", "reason": "Plot"})
    refused = await refusal(sequel, team)
    assert (refused["codes"], "'jetboots'" in refused["detail"]) == (["not-in-rules"], True)


async def test_a_team_whose_owner_has_left_needs_a_new_one(club, campaign, sequel):
    leaver, heir = await club.member(), await club.member("Heir")
    team = await campaign.team(player_id=leaver.id)
    await club.organiser.patch(f"members/{leaver.id}", {"status": "retired"})
    assert (await refusal(sequel, team))["code"] == "owner-left"
    assert (await carry(sequel, team, player_id=heir.id))["player_id"] == heir.id


async def test_only_an_organiser_carries_and_only_between_the_clubs_own_campaigns(http, club, campaign, sequel):
    team = await campaign.team()
    strangers = await (await Campaign.begin(await Club.found(http))).team()
    assert (await refusal(sequel, team, await club.member()))["status"] == 403
    assert (await refusal(sequel, strangers, club.admin))["status"] == 404
    assert (await refusal(sequel, {"id": ids(team)[0]}))["status"] == 404
    assert (await refusal(campaign, team))["code"] == "same-campaign"
