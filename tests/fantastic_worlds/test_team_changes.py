"""Rebuilding, handing over and retiring a team, and changing its leader."""

from tests.fantastic_worlds.building import choose, take
from tests.support.fantastic_worlds import Campaign, codes, commander, ids, model, part


def leaders(team):
    return [character["leader"] for character in team["characters"]]


async def test_before_its_first_game_a_roster_is_replaced_and_named_models_keep_their_ids(campaign):
    team = await campaign.team(commander("quick", "ray-gun"), model("soldier", "long-blade"))
    kept, dropped = ids(team)
    roster = [model("rogue", leader=True), model("traveler", "sprint", id=kept)]
    await campaign.organiser.patch(f"teams/{team['id']}", {"characters": roster, "alignment": "villainous"})
    team = await campaign.reread(team)
    assert [character["archetype"] for character in team["characters"]] == ["traveler", "rogue"]
    assert [held["id"] for held in team["characters"][0]["abilities"]] == ["sprint"]
    assert (ids(team)[0], leaders(team), team["alignment"]) == (kept, [False, True], "villainous")
    assert (await campaign.organiser.refused(f"characters/{dropped}", method="GET"))["status"] == 404


async def test_the_abilities_of_a_sheet_sent_back_build_the_same_sheet(campaign):
    lines = [choose("wings", "swift"), "multi-armed", choose("tail", "multiple-attacks"), choose("lucky", "clumsy")]
    team = await campaign.team(model("rogue", *lines, take("quick", 2)))
    (before,) = team["characters"]
    again = [{field: value for field, value in held.items() if field != "name"} for held in before["abilities"]]
    roster = [model("rogue", *again, id=before["id"])]
    assert (await campaign.organiser.patch(f"teams/{team['id']}", {"characters": roster}))["characters"] == [before]


async def test_a_new_roster_is_checked_as_a_new_team_is(club):
    campaign = await Campaign.begin(club, team_rule={"method": "total-grades", "total": 3})
    team, other = await campaign.team(), await campaign.team()
    roster = [commander("hide", id=ids(other)[0]), *[model("soldier", id=ids(team)[0])] * 2]
    problem = await club.organiser.refused(f"teams/{team['id']}", {"characters": roster}, "PATCH")
    assert problem["codes"] == ["unknown-character", "unknown-character", "illegal-build", "over-team-limit"]
    assert (await campaign.reread(team))["characters"] == team["characters"]


async def test_planning_a_game_leaves_a_team_editable_and_playing_it_does_not(campaign):
    team = await campaign.team()
    await campaign.episode(team)
    assert (await campaign.reread(team))["editable"]
    await campaign.play(part(team))
    for change in ({"characters": [commander()]}, {"alignment": "villainous"}):
        problem = await campaign.organiser.refused(f"teams/{team['id']}", change, "PATCH")
        assert (problem["status"], problem["code"]) == (409, "team-settled")
    renamed = await campaign.organiser.patch(f"teams/{team['id']}", {"name": "Reborn", "alignment": "heroic"})
    assert (renamed["name"], renamed["editable"]) == ("Reborn", False)


async def test_a_result_that_awaits_confirmation_holds_its_teams_as_they_played(club):
    campaign = await Campaign.begin(club, house_rules={"confirm_results": True})
    ann, bob = await club.member("Ann"), await club.member("Bob")
    ours, theirs = await campaign.team(player_id=ann.id), await campaign.team(player_id=bob.id)
    episode = await campaign.episode(ours, theirs)
    await ann.put(f"episodes/{episode['id']}/result", {"teams": [part(ours), part(theirs)]})
    shrunk = {"characters": [model("soldier", id=ids(ours)[0])]}
    assert (await ann.refused(f"teams/{ours['id']}", shrunk, "PATCH"))["code"] == "team-settled"
    await bob.post(f"episodes/{episode['id']}/dispute", {"reason": "Wrong night"})
    assert (await ann.patch(f"teams/{ours['id']}", shrunk))["hero_points"] == 0


async def test_a_gamemasters_team_is_rebuilt_between_games_and_its_old_games_stay_readable(campaign):
    team, guards = await campaign.team(), await campaign.team(model("soldier"), kind="gamemaster")
    (guard,) = ids(guards)
    played = await campaign.play(part(team, takedowns=[{"id": guard}]), part(guards, {"id": guard, "state": "killed"}))
    await campaign.organiser.patch(f"teams/{guards['id']}", {"characters": [{"pregen": "the-reptoid"}]})
    assert (await campaign.organiser.get(f"episodes/{played['id']}"))["result"] == played["result"]


async def test_a_team_handed_over_keeps_its_points_and_obeys_only_its_new_player(campaign, club):
    ann, bob = await club.member("Ann"), await club.member("Bob")
    team = await campaign.team(player_id=ann.id)
    await campaign.play(part(team))
    path = f"teams/{team['id']}"
    assert (await bob.refused(path, {"player_id": bob.id}, "PATCH"))["status"] == 403
    handed = await ann.patch(path, {"player_id": bob.id})
    assert (handed["player_id"], handed["balances"]) == (bob.id, {"heroic": 4, "reputation": 2})
    assert (await ann.refused(f"characters/{ids(team)[0]}", {"name": "Mine"}, "PATCH"))["status"] == 403
    assert (await bob.patch(f"characters/{ids(team)[0]}", {"name": "Mine"}))["name"] == "Mine"


async def test_a_team_cannot_be_handed_to_a_bot(campaign, club):
    team, bot = await campaign.team(), await club.member("Bot", "bot")
    problem = await club.organiser.refused(f"teams/{team['id']}", {"player_id": bot.id}, "PATCH")
    assert problem["code"] == "unknown-member"


async def test_a_retired_team_plays_no_more_until_an_organiser_brings_it_back(campaign, club):
    player = await club.member()
    team = await campaign.team(player_id=player.id)
    path = f"teams/{team['id']}"
    await player.patch(path, {"status": "retired"})
    plan = {"title": "Encore", "team_ids": [team["id"]]}
    assert (await player.refused(f"{campaign.path}/episodes", plan))["code"] == "team-retired"
    assert (await player.refused(path, {"status": "active"}, "PATCH"))["status"] == 403
    await club.organiser.patch(path, {"status": "active"})
    await player.post(f"{campaign.path}/episodes", plan)


async def test_a_retired_model_counts_for_nothing_until_an_organiser_brings_it_back(campaign, club):
    player = await club.member()
    team = await campaign.team(commander(), model("mercenary"), player_id=player.id)
    path = f"characters/{ids(team)[1]}"
    assert codes(await player.patch(path, {"status": "retired"})) == []
    assert (await campaign.reread(team))["hero_points"] == 5
    assert [each["id"] for each in await player.items(f"teams/{team['id']}/characters", status="retired")] == ids(team)[
        1:
    ]
    assert (await player.refused(path, {"status": "active"}, "PATCH"))["status"] == 403
    await club.organiser.patch(path, {"status": "active"})
    assert (await campaign.reread(team))["hero_points"] == 10


async def test_retiring_warns_of_a_lost_leader_and_of_robots_left_without_a_master(campaign):
    team = await campaign.team(commander("robotics"), model("labor-robot"))
    retired = await campaign.organiser.patch(f"characters/{ids(team)[0]}", {"status": "retired"})
    assert (retired["leader"], codes(retired)) == (False, ["no-leader", "no-master"])


async def test_the_dead_neither_retire_nor_return(campaign):
    team = await campaign.team(commander(), model("soldier"))
    leader, soldier = ids(team)
    await campaign.play(part(team, leader, {"id": soldier, "state": "killed"}))
    for status in ("retired", "active"):
        problem = await campaign.organiser.refused(f"characters/{soldier}", {"status": status}, "PATCH")
        assert problem["code"] == "character-unavailable"


async def test_naming_a_leader_replaces_the_old_one(campaign):
    team = await campaign.team(commander(), model("rogue"))
    first, second = ids(team)
    await campaign.play(part(team))
    assert leaders(await campaign.organiser.patch(f"teams/{team['id']}", {"leader_id": second})) == [False, True]
    await campaign.organiser.patch(f"characters/{first}", {"leader": True})
    await campaign.organiser.patch(f"characters/{second}", {"leader": False})
    assert leaders(await campaign.reread(team)) == [True, False]
    assert codes(await campaign.organiser.patch(f"characters/{first}", {"leader": False})) == ["no-leader"]
    assert leaders(await campaign.reread(team)) == [False, False]


async def test_a_leader_is_one_of_the_teams_own_living_grade_three_models(campaign):
    team, other = await campaign.team(commander(), model("mercenary"), model("rogue")), await campaign.team()
    _, lesser, retired = ids(team)
    await campaign.organiser.patch(f"characters/{retired}", {"status": "retired"})
    for candidate, code in [
        (lesser, "illegal-build"),
        (retired, "character-unavailable"),
        (ids(other)[0], "unknown-character"),
        ("nobody", "unknown-character"),
    ]:
        problem = await campaign.organiser.refused(f"teams/{team['id']}", {"leader_id": candidate}, "PATCH")
        assert (problem["code"], problem["errors"][0]["pointer"]) == (code, "/leader_id")
