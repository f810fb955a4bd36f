"""The house rule `confirm_results`, and what `/v1/me` says is waiting."""

import pytest

from tests.support.fantastic_worlds import Campaign, commander, down, ids, model, part


@pytest.fixture
async def campaign(club):
    return await Campaign.begin(club, house_rules={"confirm_results": True})


async def seat(campaign, count):
    players = [await campaign.club.member(f"Player {number}") for number in range(count)]
    teams = [await campaign.team(player_id=player.id) for player in players]
    return players, teams, f"episodes/{(await campaign.episode(*teams))['id']}"


async def waiting(user):
    return [item["kind"] for item in (await user.get("me"))["waiting"]]


async def test_a_result_is_paid_when_the_last_other_player_confirms_it(campaign):
    (reporter, second, third), teams, path = await seat(campaign, 3)
    assert await waiting(reporter) == ["result"]
    pending = await reporter.put(f"{path}/result", {"teams": [part(team) for team in teams]})
    assert (pending["status"], pending["awaiting"]) == ("pending", [teams[1]["id"], teams[2]["id"]])
    assert [await waiting(user) for user in (reporter, second, campaign.organiser)] == [[], ["confirmation"], []]
    assert (await reporter.refused(f"{path}/confirm"))["status"] == 403
    assert (await second.post(f"{path}/confirm"))["status"] == "pending"
    assert await campaign.ledger(teams[0]) == []
    assert (await third.post(f"{path}/confirm"))["status"] == "played"
    assert (await campaign.reread(teams[0]))["balances"] == {"heroic": 4, "reputation": 2}
    assert (await third.refused(f"{path}/confirm"))["code"] == "result-recorded"


async def test_a_disputed_result_is_thrown_out_and_can_be_reported_anew(campaign):
    (one, other), (ours, theirs), path = await seat(campaign, 2)
    assert (await other.refused(f"{path}/dispute"))["code"] == "not-pending"
    await one.put(f"{path}/result", {"teams": [part(ours, victory=True), part(theirs)]})
    rival_account = {"teams": [part(ours), part(theirs, victory=True)]}
    assert (await other.refused(f"{path}/result", rival_account, "PUT"))["code"] == "result-recorded"
    disputed = await other.post(f"{path}/dispute", {"reason": "We won"})
    assert (disputed["status"], disputed["result"], disputed["dispute"]) == ("planned", None, "We won")
    await other.put(f"{path}/result", rival_account)
    await campaign.organiser.post(f"{path}/confirm")
    assert [(await campaign.reread(team))["balances"]["heroic"] for team in (ours, theirs)] == [4, 9]


async def test_a_solo_result_waits_for_an_organiser_who_is_told_so(campaign):
    (player,), (team,), path = await seat(campaign, 1)
    episode = await player.put(f"{path}/result", {"teams": [part(team)]})
    assert (await player.refused(f"{path}/confirm"))["status"] == 403
    (item,) = (await campaign.organiser.get("me"))["waiting"]
    assert (item["kind"], item["id"], item["team_id"]) == ("confirmation", episode["id"], team["id"])
    await campaign.organiser.post(f"{path}/confirm")
    assert await waiting(campaign.organiser) == []


async def test_a_claim_waived_when_reported_does_not_stop_the_confirmation(campaign):
    (player,), (team,), path = await seat(campaign, 1)
    waive = {"codes": ["over-clue-limit"], "reason": "The finale"}
    await campaign.organiser.put(f"{path}/result", {"teams": [part(team, clues=[{"points": 8}])], "waive": waive})
    await player.post(f"{path}/confirm")
    assert (await campaign.reread(team))["balances"]["heroic"] == 12


async def test_no_jump_changes_the_grades_of_a_result_that_is_still_pending(campaign):
    team = await campaign.team(commander(), model("soldier"))
    await campaign.organiser.post(f"teams/{team['id']}/upgrade-session/open")
    await campaign.set_balances(team, heroic=40)
    episode = await campaign.play(part(team))
    jump = f"characters/{ids(team)[1]}/jumps", {"archetype": "mercenary", "die": 10}
    assert (await campaign.organiser.refused(*jump))["codes"] == ["result-pending"]
    await campaign.organiser.post(f"episodes/{episode['id']}/confirm")
    assert (await campaign.organiser.post(*jump))["passed"]


async def test_a_player_is_told_of_injuries_and_of_an_open_session(campaign):
    (player,), (team,), path = await seat(campaign, 1)
    await campaign.organiser.put(f"{path}/result", {"teams": [part(team, down(ids(team)[0], "head"), victory=True)]})
    await player.post(f"{path}/confirm")
    assert await waiting(player) == ["injury", "upgrade-session"]
    await player.post(f"injuries/{(await player.get('me'))['waiting'][0]['id']}/roll", {"die": 9, "modifier": 0})
    await player.post(f"teams/{team['id']}/upgrade-session/close")
    assert await waiting(player) == []


async def test_a_report_shows_what_it_would_pay_and_pays_nothing_yet(club):
    campaign = await Campaign.begin(club, house_rules={"confirm_results": True})
    team = await campaign.team()

    reported = await campaign.play(part(team, victory=True))

    assert (reported["status"], [line["points"] for line in reported["awards"]]) == ("pending", [4, 5, 2])
    assert await campaign.ledger(team) == []
