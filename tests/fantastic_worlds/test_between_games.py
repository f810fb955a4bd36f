"""The finer points of results, sessions and injuries (pp. 56, 87-91), and the lines that they leave in the journal."""

import pytest

from cliffhanger.campaigns.rules.facts import Posted, only
from cliffhanger.campaigns.rules.records import Episode
from cliffhanger.games.fantastic_worlds.rules import spending
from cliffhanger.games.fantastic_worlds.rules.advancement import Jump, Upgrade
from cliffhanger.games.fantastic_worlds.rules.dice import chance_of_passing
from cliffhanger.games.fantastic_worlds.rules.grants import GrantInjury
from cliffhanger.games.fantastic_worlds.rules.injuries import AcceptRoll, RollInjury
from cliffhanger.games.fantastic_worlds.rules.options import candidates
from cliffhanger.games.fantastic_worlds.rules.records import Injury
from cliffhanger.games.fantastic_worlds.rules.recruiting import Recruit
from cliffhanger.games.fantastic_worlds.rules.sessions import CloseSession, allowance
from cliffhanger.games.fantastic_worlds.rules.teams import UpdateModel, UpdateTeam, is_editable
from tests.fantastic_worlds.building import take
from tests.fantastic_worlds.season import Season
from tests.support.fantastic_worlds import commander, down, model


@pytest.fixture
def season():
    return Season()


def test_only_a_robot_left_without_its_master_gives_a_warning(season):
    team, master, soldier, robot = season.found(commander("robotics"), model("soldier"), model("labor-robot"))
    assert season.warnings(UpdateModel(character=master, changes={"name": "Vera"})) == []
    for fielded, warnings in [((soldier,), []), ((master, robot), []), ((soldier, robot), ["no-master"])]:
        assert season.warnings(season.result(season.part(team, *fielded))) == warnings


def test_a_captive_that_two_teams_list_counts_for_both():
    season = Season(reputation_per_captive=3)
    (one, _), (other, _), (loser, captive) = (season.found() for _ in range(3))
    captors = (season.part(team, takedowns=[{"id": captive}]) for team in (one, other))
    season.play(*captors, season.part(loser, {"id": captive, "state": "captured"}))
    assert [season.balance(team, "reputation") for team in (one, other)] == [2 + 3] * 2


def test_a_grade_two_model_rolls_for_an_injury_that_is_tied_to_its_game(season):
    team, officer = season.found(model("first-officer"))
    assert is_editable(season.state, team)
    season.play(season.part(team))
    assert not is_editable(season.state, team)
    season.play(season.part(team, down(officer, "legs")))
    assert [(injury.character, injury.ordinal) for injury in season.state.of(Injury, team)] == [(officer, 2)]


def test_a_team_whose_leader_is_reported_killed_has_none(season):
    team, leader = season.found()
    season.play(season.part(team, {"id": leader, "state": "killed"}))
    assert not season.model(leader).character.leader


def test_retiring_a_model_that_was_no_master_warns_of_no_robot(season):
    _, soldier, _ = season.found(model("soldier"), model("labor-robot"))
    assert season.warnings(UpdateModel(character=soldier, changes={"fate": "retired"})) == []


def test_each_game_heals_one_game_out(season):
    team, leader, soldier = season.found(commander(), model("soldier"))
    season.do(GrantInjury(team=team, character=leader, location="head", roll=3, reason="A fall"))
    season.play(season.part(team, soldier))
    assert season.model(leader).character.games_out == 2 - 1


@pytest.mark.parametrize(("played_on", "faults"), [("2027-01-21", []), ("2027-01-07", ["already-attempted"])])
def test_any_game_reopens_recruiting_but_a_late_one_leaves_the_session_as_it_is(season, played_on, faults):
    team, leader = season.seasoned()
    season.play(season.part(team), played_on="2027-01-14")
    upgrade = Upgrade(character=leader, ability="pilot", die=1)
    recruit = Recruit(team=team, character=model("soldier"), die=1)
    season.do(upgrade)
    season.do(recruit)
    season.play(season.part(team), played_on=played_on)
    assert (list(season.faults(upgrade)), season.faults(recruit)) == (faults, {})


def test_a_late_entry_opens_the_session_that_it_earns(season):
    team, _ = season.seasoned()
    season.play(season.part(team), played_on="2027-01-14")
    season.do(CloseSession(team=team))
    season.play(season.part(team), played_on="2027-01-07")
    assert season.faults(CloseSession(team=team)) == {}


def test_the_pool_keeps_what_upgrades_cost_and_not_what_recruits_did(season):
    team, leader = season.seasoned(heroic=24, reputation=10)
    for command in [
        Upgrade(character=leader, ability="pilot", die=10),
        Recruit(team=team, character=model("soldier"), die=10),
    ]:
        assert season.faults(command) == {}
        season.do(command)
    session = allowance(season.ctx(), team)
    assert (session.pool, session.cap, season.balance(team), season.balance(team, "reputation")) == (24, 12, 19, 0)


def test_a_team_in_debt_has_a_cap_of_nothing():
    season = Season(session_cap_percent=100)
    team, _ = season.seasoned(heroic=-3)
    assert allowance(season.ctx(), team).cap == 0


@pytest.mark.parametrize(
    ("percent", "heroic", "models", "warns"),
    [(50, 19, 1, False), (50, 20, 1, True), (50, 10, 2, True), (100, 9, 2, False)],
)
def test_closing_a_session_warns_if_any_model_could_have_a_second_upgrade_or_a_first(percent, heroic, models, warns):
    season = Season(session_cap_percent=percent)
    team, first, *_ = season.seasoned(*[model("star-commander")] * models, heroic=heroic)
    season.do(Upgrade(character=first, ability="pilot", die=10))
    for command in (CloseSession(team=team), season.result(season.part(team))):
        assert season.warnings(command) == ["session-closed"] * warns


def test_an_upgrade_stops_at_the_last_level_of_its_line(season):
    """The Overlord buys two levels of head armor at a time, up to four."""
    _, overlord = season.seasoned(model("overlord", take("armor-head", 3)))
    upgrade = Upgrade(character=overlord, ability="armor-head", die=10)
    assert season.faults(upgrade) == {}
    season.do(upgrade)
    assert season.model(overlord).holding("armor-head").level == 4


@pytest.mark.parametrize(("pregen", "stat"), [("vincent-mano", "ray-gun"), ("prince-thad", "blade")])
def test_a_free_choice_of_test_falls_on_the_better_stat(season, pregen, stat):
    _, hero = season.found({"pregen": pregen})
    assert Upgrade(character=hero, ability="quick").planned_test(season.ctx()).stat == stat


def test_a_jump_leaves_a_pregens_printed_sheet_behind(season):
    _, guard = season.seasoned({"pregen": "palace-guard"})
    season.do(Jump(character=guard, archetype="captain-of-the-guard", die=10))
    assert season.model(guard).grade == 2


def test_a_weapon_upgrade_is_offered_for_each_weapon_that_the_model_holds_and_it_fits(season):
    team, _ = season.found(commander("pistol-energy", "long-blade"))
    upgrades = [each for each in candidates(season.ctx(), team) if isinstance(each, Upgrade)]
    assert [each.weapon for each in upgrades if each.ability == "stun-ray"] == ["pistol-energy"]


def test_only_the_first_upgrade_of_a_model_that_could_jump_warns(season):
    _, leader, officer = season.seasoned(commander(), model("first-officer"))
    assert season.warnings(Upgrade(character=leader, ability="pilot")) == []
    season.do(Upgrade(character=officer, ability="pilot", die=10))
    assert "forfeits-jump" not in season.warnings(Upgrade(character=officer, ability="fencing"))


@pytest.mark.parametrize(("stat", "tenths"), [(0, 1), (3, 4), (9, 10), (12, 10)])
def test_the_chance_of_a_total_of_ten(stat, tenths):
    assert chance_of_passing(stat) * 10 == tenths


def test_a_failed_test_is_a_line_of_no_points_in_the_ledger_that_would_have_paid(season):
    team, leader = season.seasoned()
    for command, ledger in [
        (Upgrade(character=leader, ability="pilot", die=1), "heroic"),
        (Recruit(team=team, character=model("soldier"), die=1), "reputation"),
    ]:
        summary = season.do(command)
        memo = only(spending.Tested, season.facts).statement_note(summary)
        assert (memo.ledger, memo.points, "failed to" in memo.reason) == (ledger, 0, True)


def test_a_failure_that_is_paid_for_needs_no_such_line():
    season = Season(failed_test_costs=True)
    _, leader = season.seasoned()
    summary = season.do(Upgrade(character=leader, ability="pilot", die=1))
    assert only(spending.Tested, season.facts).statement_note(summary) is None


def test_dice_have_the_purposes_that_the_manual_gives(season):
    team, leader = season.seasoned()
    for attempt in (1, 2):
        season.do(Recruit(team=team, character=model("soldier"), die=10))
        assert [die.purpose for die in season.dice] == [f"recruit/{team}/1/{attempt}"]
    assert len(season.models(team)) == 3
    result = season.result(season.part(team, down(leader, "arms")))
    season.do(result)
    season.do(RollInjury(injury=(result.episode, leader, "arms"), die=2, modifier=1))
    assert [die.purpose for die in season.dice] == [f"disability/{leader}/2/arms"]
    assert only(Posted, season.facts).episode == result.episode


def test_a_result_keeps_its_own_date_and_every_fault_in_its_models_is_listed(season):
    team, _ = season.found()
    result = season.result(season.part(team), played_on="2027-01-14")
    season.do(result)
    assert season.state.need(Episode, result.episode).played_on == "2027-01-14"
    faulty = season.result(season.part(team, 99, down(season.models(team)[0], "wings")))
    assert list(season.faults(faulty)) == ["unknown-character", "unknown-location"]


def test_a_bonus_that_names_no_offer_hides_no_fault_in_the_next(season):
    team, _ = season.found()
    portal = {"ledger": "reputation", "points": 3, "reason": "The portal"}
    bonuses = [portal, portal | {"offer": "no-such-offer"}]
    result = season.result(season.part(team, bonuses=bonuses), scenario="malice-in-the-palace-3")
    assert list(season.faults(result)) == ["unknown-bonus"]


def test_the_journal_tells_what_happened(season):
    team, vera = season.seasoned(commander(name="Vera"))
    rivals, _ = season.found(name="Rivals")
    injury = season.injure(vera)
    for command, words in [
        (RollInjury(injury=injury, die=2), "rolled 2 on the Disability Table for the head."),
        (
            AcceptRoll(injury=injury, modifier=1),
            "accepted the 2 on the Disability Table for the head, moved to 3. No effect",
        ),
        (Upgrade(character=vera, ability="quick", die=6), "= 10 and gained Quick +1."),
        (Upgrade(character=vera, ability="dead-shot", die=6), "gained Dead Shot."),
        (Upgrade(character=vera, ability="long-blade", die=7), "gained Long Blade."),
        (Upgrade(character=vera, ability="pilot", die=6), "= 9 and failed to gain Pilot +1."),
        (UpdateTeam(team=rivals, changes={}, alignment="villainous"), "Rivals is villainous."),
        (
            season.result(season.part(team, victory=True), season.part(rivals)),
            "won by Rangers. Rangers earned 9 Heroic",
        ),
        (UpdateModel(character=vera, changes={}, leader=False), "Vera does not lead the team."),
        (UpdateModel(character=vera, changes={"fate": "retired"}), "Vera retired."),
    ]:
        assert words in season.do(command)
