"""Shooting and throwing. The expected values are model-labelled, from the text's tables."""

import pytest

from tests.vsf_skirmish.table import STEADY, Battle, wounds

SCRATCH = {"hit": [1], "location": [2], "damage": [6]}


def armed(weapon, class_id="spy"):
    return {"class": class_id, "weapons": [weapon]}


def needed(shooter, target="spy", **terms):
    return Battle(shooter, target).step("shoot", {"hit": [10, 10]}, **terms).total("needs")


@pytest.mark.parametrize(("near", "far", "number"), [(0, 6, 8), (7, 12, 7), (13, 24, 6), (25, 36, 5), (37, 48, 4)])
def test_each_range_band_has_its_number(near, far, number):
    assert [needed(armed("big-game-gun"), range=inches) for inches in (near, far)] == [number, number]


@pytest.mark.parametrize(("inches", "number"), [(0, 7), (6, 7), (7, 6), (12, 6)])
def test_a_throw_has_its_own_bands_whatever_the_class(inches, number):
    assert needed(armed("knife", "bungler"), range=inches) == number


@pytest.mark.parametrize(
    ("weapon", "reach"),
    {"pistol": 12, "shotgun": 24, "rifle": 36, "big-game-gun": 48, "blow-gun": 12, "bow": 16, "whip": 2}.items(),
)
def test_a_weapon_cannot_pass_its_range(weapon, reach):
    assert needed(armed(weapon), range=reach) > 0
    assert Battle(armed(weapon), "spy").refused("shoot", range=reach + 1) == "out-of-range"


@pytest.mark.parametrize("whose", ["pace", "target_pace"])
@pytest.mark.parametrize(("pace", "number"), [("walking", 7), ("running", 6), ("evasive", 5), ("rushing", 6)])
def test_the_movement_of_either_counts(whose, pace, number):
    assert needed("spy", range=6, **{whose: pace}) == number


def test_both_paces_are_remembered_from_this_turn():
    assert needed({"class": "spy", "pace": "walking"}, {"pace": "evasive"}, range=6) == 8 - 1 - 3


@pytest.mark.parametrize(
    ("weapon", "cover", "number"),
    [("rifle", "soft", 7), ("rifle", "hard", 6), ("shotgun", "soft", 8), ("shotgun", "hard", 6)],
)
def test_cover_counts_but_a_shotgun_ignores_soft(weapon, cover, number):
    assert needed(armed(weapon), range=6, cover=cover) == number


@pytest.mark.parametrize(
    ("class_id", "big_game", "number"),
    [("bungler", False, 6), ("courtesan", False, 5), ("big-game-hunter", False, 8), ("big-game-hunter", True, 9),
     ("flunky", False, 6), ("sidekick", True, 8)],
)  # fmt: skip
def test_a_classs_number_replaces_the_first_bands_and_falls_like_it(class_id, big_game, number):
    assert [needed(class_id, {"big_game": big_game}, range=inches) for inches in (6, 7)] == [number, number - 1]


@pytest.mark.parametrize(("wound", "number"), [("light arm", 7), ("severe arm", 6), ("severe leg", 8)])
def test_arm_wounds_and_a_lasting_penalty_spoil_the_aim(wound, number):
    assert needed({"class": "spy", "wounds": wounds(wound), "penalty": 2}, range=6) == number - 2


@pytest.mark.parametrize(("die", "hit"), [(7, True), (8, False)])
def test_a_shot_hits_at_or_under_its_number(die, hit):
    assert bool(Battle("spy", "spy").step("shoot", SCRATCH | {"hit": [die]}, range=12).told("damage")) == hit


@pytest.mark.parametrize(
    ("weapon", "modifier"),
    {"pistol": 0, "rifle": 0, "shotgun": 0, "big-game-gun": 0, "bow": 0, "blow-gun": 0, "knife": 1, "ray-gun": 1,
     "whip": -1}.items(),
)  # fmt: skip
@pytest.mark.parametrize(("swapped", "sign"), [(False, 1), (True, -1)])
def test_a_weapon_changes_the_damage_die_and_a_flunky_always_takes_one_off(weapon, modifier, swapped, sign):
    dice = {"range": [1] * 4, "hit": [1, 10], "location": [6], "damage": [4], "morale": STEADY}
    battle = Battle(armed(weapon), "flunky", swap_damage_signs=swapped).step("shoot", dice, range=2)
    assert battle.total("damage") == 4 + sign * modifier - 1


@pytest.mark.parametrize(("big_game", "inches", "total"), [(True, 11, 6), (True, 12, 5), (False, 12, 6)])
def test_the_hunter_takes_one_off_against_big_game_from_twelve_inches(big_game, inches, total):
    battle = Battle("big-game-hunter", {"big_game": big_game}).step("shoot", SCRATCH, range=inches)
    assert battle.total("damage") == total


@pytest.mark.parametrize(("inches", "rolls_to_hit"), [(14, True), (15, False)])
def test_a_ray_gun_reaches_as_far_as_its_four_dice(inches, rolls_to_hit):
    battle = Battle("spark", "spy").step("shoot", SCRATCH | {"range": [2, 3, 4, 5]}, range=inches)
    assert bool(battle.told("hit")) == rolls_to_hit


def test_a_whip_strikes_twice():
    dice = {"hit": [1, 1], "location": [5, 6], "damage": [5, 6]}
    assert Battle("explorer", "spy").step("shoot", dice, weapon="whip", range=2).hurt("b") == ["light arm", "light leg"]


@pytest.mark.parametrize(("shooter", "inches", "victim"), [("spy", 6, "b"), ("spy", 7, "d"), ("flunky", 1, "d")])
def test_a_hit_on_a_group_falls_at_random_unless_a_character_is_close(shooter, inches, victim):
    battle = Battle(shooter, "spy", "spy", "spy")
    battle.step("shoot", SCRATCH | {"group": [3]}, range=inches, group_ids=["d", "c"])
    assert battle.told("damage")[0].subject == victim


def test_a_sidekick_takes_the_hit_meant_for_its_character():
    battle = Battle("spy", "officer", {"class": "sidekick", "guards_id": "b"})
    battle.step("shoot", SCRATCH | {"damage": [1]}, range=9, look_out_sir=True)
    assert (battle["b"].state, battle["c"].state) == ("standing", "dead")
    assert battle.refused("shoot", range=9, look_out_sir=True) == "no-sidekick"


@pytest.mark.parametrize(
    ("shooter", "target", "fields", "code"),
    [
        ("spy", "spy", {"weapon": "rifle"}, "weapon-not-carried"),
        (None, "spy", {}, "no-weapon"),
        ("spy", {"hidden": True}, {}, "target-hidden"),
        ("spy", {"state": "dead"}, {}, "not-standing"),
        ("spy", "spy", {"target_id": "a"}, "own-target"),
        ("spy", "spy", {"group_ids": ["z"]}, "unknown-figure"),
        ("spy", "spy", {"distracted": True}, "no-oration"),
    ],
)
def test_an_illegal_shot_is_refused_before_any_die(shooter, target, fields, code):
    assert Battle(shooter, target).refused("shoot", range=5, **fields) == code
