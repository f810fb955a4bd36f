"""Melee. The expected values are model-labelled, from the text."""

import pytest

from tests.vsf_skirmish.table import Battle

A_FIRST, B_FIRST = [6, 6, 6, 1, 1, 1], [1, 1, 1, 6, 6, 6]
MISSES = {"attack": [5, 5], "defence": [5, 5]}


@pytest.mark.parametrize(
    ("prone", "terms", "bonuses"),
    [
        (False, {"above": "figure"}, [2, 0]),
        (False, {"above": "target"}, [0, 2]),
        (True, {}, [0, -2]),
        (False, {"facing": "flank"}, [2, 0]),
        (False, {"facing": "behind"}, [4, 0]),
        (False, {"allies": 2, "target_allies": 1}, [4, 2]),
    ],
)
def test_every_modifier_to_initiative(prone, terms, bonuses):
    battle = Battle("spy", {"prone": prone}).step("melee", MISSES | {"initiative": A_FIRST}, **terms)
    assert [each.total for each in battle.told("initiative")] == [18 + bonuses[0], 3 + bonuses[1]]


def test_tied_initiative_is_rolled_again_and_a_tied_attack_misses():
    battle = Battle("spy", "spy").step("melee", MISSES | {"initiative": [3] * 6 + B_FIRST})
    assert [(each.subject, each.passed) for each in battle.told("hit")] == [("b", False), ("a", False)]


@pytest.mark.parametrize(("location", "damage", "answer"), [(1, 1, []), (2, 2, [6]), (5, 2, [4]), (5, 4, [5])])
def test_the_defender_strikes_back_as_the_blow_left_it(location, damage, answer):
    dice = {"initiative": A_FIRST, "attack": [6, 6], "defence": [5, 10], "location": [location], "damage": [damage]}
    assert [each.total for each in Battle("spark", "spy").step("melee", dice).told("attack")[1:]] == answer


@pytest.mark.parametrize(
    ("weapon", "modifier"),
    {"sword": 1, "knife": 1, "large-claws": 1, "large-teeth": 1, "claws": -1, "teeth": -1, "unarmed": 0}.items(),
)
def test_each_weapons_damage(weapon, modifier):
    dice = {"initiative": A_FIRST, "attack": [9, 1], "defence": [1, 9], "location": [6], "damage": [3]}
    assert Battle({"weapons": [weapon]}, "spy").step("melee", dice).total("damage") == 3 + modifier


def test_a_whip_attacks_twice_before_the_answer():
    battle = Battle("explorer", "spy").step("melee", {"initiative": A_FIRST, "attack": [1] * 3, "defence": [1] * 3})
    assert [each.subject for each in battle.told("attack")] == ["a", "a", "b"]
