"""Hits, poison, morale and healing. The expected values are model-labelled, from the text's tables."""

import pytest

from tests.vsf_skirmish.table import STEADY, Battle, wounds

HEAD = "dead dead severe light light scratch"
BODY = "dead severe severe light light scratch"
LIMB = "severe severe severe light light scratch"
LOCATIONS = [("head", HEAD), ("body", BODY), ("body", BODY), ("body", BODY), ("arm", LIMB), ("leg", LIMB)]


@pytest.mark.parametrize("location_die", range(1, 7))
@pytest.mark.parametrize("damage_die", range(1, 7))
def test_every_cell_of_the_hit_table(location_die, damage_die):
    location, column = LOCATIONS[location_die - 1]
    result = column.split()[damage_die - 1]
    battle = Battle("spy").step("hit", {"location": [location_die], "damage": [damage_die]})
    assert battle["a"].state == ("dead" if result == "dead" else "standing")
    assert battle.hurt("a") == ([] if result in ("dead", "scratch") else [f"{result} {location}"])


@pytest.mark.parametrize(("die", "modifier", "state"), [(1, -1, "dead"), (6, 1, "standing")])
def test_the_damage_roll_stays_between_one_and_six(die, modifier, state):
    battle = Battle("spy").step("hit", {"location": [2], "damage": [die]}, modifier=modifier)
    assert (battle["a"].state, battle.hurt("a")) == (state, [])


@pytest.mark.parametrize("taken", ["severe severe", "light light severe", "light severe light", "light " * 4])
def test_two_light_wounds_are_a_severe_one_and_two_of_those_put_a_figure_out(taken):
    battle = Battle("spy")
    *states, last = [battle.step("wound", severity=severity)["a"].state for severity in taken.split()]
    assert (set(states), last) == ({"standing"}, "out-of-action")


def test_only_taking_a_wound_away_stands_a_figure_up():
    battle = Battle({"wounds": wounds("severe arm", "severe leg"), "state": "out-of-action"})
    assert battle.refused("set-figure", state="standing") == "too-wounded"
    assert battle.refused("wound", remove=True) == "no-such-wound"
    assert battle.step("wound", location="leg", severity="severe", remove=True)["a"].state == "standing"


def test_poison_wounds_on_seven_or_under_for_three_turns():
    battle = Battle({"weapons": ["blow-gun"], "venomous": True}, "spy")
    battle.step("shoot", {"hit": [1], "location": [2], "damage": [6]}, range=3)
    assert [len(battle.step("next-turn", {"poison": [die]}).hurt("b")) for die in (7, 8, 1, 1)] == [1, 1, 2, 2]


@pytest.mark.parametrize(
    ("situation", "passing", "reactions"),
    [
        ("fired-at", [4, 4, 4], "laughs laughs laughs takes-cover takes-cover runs-away"),
        ("light-wound", [3, 3, 3], "laughs laughs takes-cover takes-cover runs-away runs-away"),
        ("severe-wound", [2, 2, 2], "laughs takes-cover takes-cover runs-away runs-away runs-away"),
    ],
)
@pytest.mark.parametrize("die", range(1, 7))
def test_every_cell_of_the_morale_table(situation, passing, reactions, die):
    assert Battle("flunky").step("morale", {"morale": passing}, situation=situation).told("morale")[0].passed
    failing, reaction = [passing[0] + 1, *passing[1:]], reactions.split()[die - 1]
    flunky = Battle("flunky").step("morale", {"morale": failing, "reaction": [die]}, situation=situation)["a"]
    assert (flunky.state == "fled", flunky.prone) == (reaction == "runs-away", reaction == "takes-cover")


@pytest.mark.parametrize(
    ("already", "hit", "damage", "number"),
    [([], 10, 6, 12), ([], 1, 6, 9), ([], 1, 3, 6), (["light leg"], 1, 6, 6)],
)
def test_each_flunky_under_fire_tests_once_for_the_worst_that_befell_it(already, hit, damage, number):
    battle = Battle("spy", {"class": "flunky", "wounds": wounds(*already)}, "flunky", "spy")
    dice = {"hit": [hit], "location": [2], "damage": [damage], "morale": STEADY * 2}
    tests = battle.step("shoot", dice, range=3, group_ids=["c", "d"]).told("morale")
    assert [each.text.split(" or ")[0] for each in tests] == [f"B needs {number}", "C needs 12"]


def test_a_courtesan_removes_one_light_wound_from_each_figure():
    battle = Battle("courtesan", {"class": "spy", "wounds": wounds("light arm", "severe leg")})
    assert battle.step("heal").hurt("b") == ["severe leg"]
    assert battle.step("wound", figure_id="b").refused("heal") == "already-healed"


@pytest.mark.parametrize("figure_id", "ab")
def test_after_a_healing_neither_moves_or_attacks_until_the_next_turn(figure_id):
    battle = Battle("courtesan", {"class": "spy", "wounds": wounds("light arm")}, "spy").step("heal")
    for kind, fields in {"move": {}, "shoot": {"target_id": "c", "range": 3}, "melee": {"target_id": "c"}}.items():
        assert battle.refused(kind, figure_id=figure_id, **fields) == "resting"
    assert battle.step("next-turn").step("move", figure_id=figure_id, pace="walking").total("move") == 4


@pytest.mark.parametrize(
    ("healer", "patient", "code"),
    [
        ({"class": "spy"}, {}, "wrong-class"),
        ({"pace": "walking"}, {}, "not-at-rest"),
        ({}, {"fought": True}, "not-at-rest"),
        ({}, {"wounds": wounds("light arm", "light leg")}, "no-light-wound"),
    ],
)
def test_healing_has_its_conditions(healer, patient, code):
    assert Battle({"class": "courtesan"} | healer, {"wounds": wounds("light arm")} | patient).refused("heal") == code


def test_a_number_fits_in_the_longest_name_that_is_brought_on():
    battle = Battle("spy").step("bring-on", name="A" * 80, count=2)
    assert [each.name for each in battle.board.figures.values()][1:] == [f"{'A' * 78} {n}" for n in (1, 2)]
