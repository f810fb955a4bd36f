"""Classes, their skills and movement. The expected values are model-labelled, from the text."""

import pytest

from cliffhanger.games.vsf_skirmish.book import BOOK
from cliffhanger.games.vsf_skirmish.rules.recovery import recovery_on
from cliffhanger.schemas.vsf_skirmish.campaigns import VsfHouseRules
from tests.vsf_skirmish.table import Battle, wounds

CLASSES = {
    "explorer": ("pistol whip", {"spot": 7, "search": 7, "skill": 7}),
    "spy": ("pistol knife", {"spot": 7, "hide": 7, "skill": 7}),
    "big-game-hunter": ("big-game-gun", {"spot": 9, "skill": 9}),
    "officer": ("pistol sword", {"spot": 6, "search": 4, "skill": 6}),
    "bungler": ("pistol", {"skill": 8}),
    "spark": ("ray-gun", {"search": 6, "skill": 6}),
    "courtesan": ("pistol", {"spot": 7, "skill": 7}),
    "flunky": ("rifle", {"spot": 6, "skill": 6}),
    "sidekick": ("rifle pistol", {"spot": 7, "skill": 7}),
}


def test_every_class_has_its_weapons():
    assert {each: " ".join(BOOK.kit(each)) for each in BOOK.classes} == {each: row[0] for each, row in CLASSES.items()}


@pytest.mark.parametrize("class_id", CLASSES)
@pytest.mark.parametrize("check", ["spot", "search", "hide", "skill"])
def test_a_class_rolls_at_or_under_its_number_and_cannot_roll_without_one(class_id, check):
    if number := CLASSES[class_id][1].get(check):
        rolls = [Battle(class_id).step("check", {"check": [die]}, check=check) for die in (number, number + 1)]
        assert [battle.told("check")[0].passed for battle in rolls] == [True, False]
    else:
        assert Battle(class_id).refused("check", check=check) == "wrong-class"


@pytest.mark.parametrize(
    ("class_id", "reach"), {"explorer": 12, "spy": 12, "courtesan": 12, "big-game-hunter": 18}.items()
)
def test_a_spot_within_its_range_reveals_a_spy_who_hid(class_id, reach):
    battle = Battle(class_id, "spy").step("check", {"check": [7]}, check="hide", figure_id="b")
    assert (battle.refused("check", check="spot", range=reach + 1), battle["b"].hidden) == ("out-of-range", True)
    assert not battle.step("check", {"check": [1]}, check="spot", range=reach, target_id="b")["b"].hidden


def test_a_search_finds_booty_but_not_in_a_turn_under_fire():
    battle = Battle("explorer", "spy").step("shoot", {"hit": [10]}, figure_id="b", target_id="a", range=9)
    assert battle.refused("check", check="search") == "under-fire"
    assert battle.step("next-turn").step("check", {"check": [7]}, check="search", booty=3)["a"].booty == 3


def test_a_bungler_finds_on_eight_and_on_nine_orates_through_its_next_move():
    assert Battle("bungler").step("trip", {"trip": [8]})["a"].booty == 1
    battle = Battle("bungler", "spy").step("trip", {"trip": [9]}).step("next-turn")
    assert (battle["a"].booty, battle.refused("move")) == (0, "orating")
    battle.step("shoot", {"hit": [10]}, figure_id="b", target_id="a", range=6, distracted=True)
    assert battle.total("needs") == 8 - 1
    assert battle.step("next-turn").step("move", pace="walking").total("move") == 4


@pytest.mark.parametrize("class_id", ["explorer", "big-game-hunter", "officer", "spark"])
@pytest.mark.parametrize(("die", "flunky"), [(4, "standing"), (5, "absent")])
def test_a_sidekick_replaces_a_flunky_on_five_or_six_and_is_rolled_for_once(class_id, die, flunky):
    battle = Battle(class_id, "flunky").step("roll-sidekick", {"sidekick": [die]}, weapon="shotgun")
    sidekicks = [(each.weapons, each.guards_id) for each in battle.board.figures.values() if each.class_ == "sidekick"]
    assert (battle["b"].state, sidekicks) == (flunky, [(["shotgun", "pistol"], "a")] * (die >= 5))
    assert battle.refused("roll-sidekick") == "already-rolled"


def test_a_sidekick_needs_the_right_class_a_flunky_and_the_first_turn():
    others = ("spy", "bungler", "courtesan", "flunky", "sidekick", None)
    assert {Battle(each, "flunky").refused("roll-sidekick") for each in others} == {"wrong-class"}
    assert Battle("spark", "spy").refused("roll-sidekick") == "no-flunky"
    assert Battle("spark", "flunky").step("next-turn").refused("roll-sidekick") == "too-late"


@pytest.mark.parametrize(
    ("figure", "pace", "inches"),
    [
        ({}, "running", 9),
        ({}, "walking", 4),
        ({}, "evasive", 6),
        ({}, "rushing", 18),
        ({"class": "flunky"}, "running", 8),
        ({"class": "flunky"}, "rushing", 16),
        ({"booty": 1}, "running", 7),
        ({"burdened": True}, "running", 7),
        ({"wounds": wounds("light leg")}, "running", 7),
        ({"wounds": wounds("severe leg")}, "running", 5),
        ({"wounds": wounds("severe leg")}, "walking", 2),
    ],
)
def test_a_move_on_a_three(figure, pace, inches):
    assert Battle({"class": "spy"} | figure).step("move", {"move": [3]}, pace=pace).total("move") == inches


@pytest.mark.parametrize(("die", "inches", "water"), [(1, 10, 2.5), (2, 8, 2), (3, 6, 1.5)])
def test_jungle_and_water_slow_a_move(die, inches, water):
    battle = Battle("spy").step("move", {"move": [6], "jungle": [die]}, jungle_patches=1, water=True)
    assert battle.summary == f'A may go {inches}" (running), or {water}" through water.'


def test_a_rush_is_every_other_turn_and_unencumbered():
    battle = Battle("spy").step("move", {"move": [1]}, pace="rushing").step("next-turn")
    assert battle.refused("move", pace="rushing") == "rushed-lately"
    assert battle.step("next-turn").step("move", {"move": [1]}, pace="rushing").total("move") == 14
    assert Battle({"booty": 1}).refused("move", pace="rushing") == "encumbered"


@pytest.mark.parametrize(("hidden", "dice"), [(True, [4, 4]), (False, [2, 4])])
def test_a_creature_charges_on_four_dice_but_for_its_first_move_in_the_open(hidden, dice):
    battle = Battle({"hidden": hidden})
    assert [battle.step("charge", {"charge": [10] * 4}).total("charge") for _ in dice] == [10 * each for each in dice]


def test_the_recovery_roll():
    outcomes = [recovery_on(VsfHouseRules(), die) for die in range(1, 7)]
    assert outcomes == ["dies", *["lasting-penalty"] * 3, "whole", "whole"]
