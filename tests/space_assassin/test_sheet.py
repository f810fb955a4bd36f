"""Rolling and outfitting a hero, and the steps outside a fight."""

import pytest

from cliffhanger.games.space_assassin.book import BOOK
from cliffhanger.games.space_assassin.rules.changes import ChangeSheet
from cliffhanger.games.space_assassin.rules.fights import BeginFight, BreakOff, FightRounds
from cliffhanger.games.space_assassin.rules.outfitting import BuyOutfit, Outfit
from cliffhanger.games.space_assassin.rules.playing import EndAdventure, RollDice, TakePill, TryLuck, TurnToSection
from cliffhanger.games.space_assassin.rules.records import items_of
from tests.space_assassin.playing import GUARD, Run

LASH, BLASTER = "electric-lash", "assault-blaster"


def scores(hero):
    return hero.skill, hero.stamina, hero.luck, hero.armor, hero.points


def test_the_sample_hero_of_the_text():
    run = Run()
    assert (scores(run.hero), run.hero.pep_pills, run.hero.guns) == ((7, 19, 10, 8, 5), 4, [])


@pytest.mark.parametrize(("die", "expected"), [(1, (7, 14, 7, 7, 1)), (6, (12, 24, 12, 12, 6))])
def test_the_weakest_and_strongest_heroes(die, expected):
    assert scores(Run(skill=[die], stamina=[die, die], luck=[die], armor=[die], points=[die]).hero) == expected


@pytest.mark.parametrize(
    ("outfit", "cost"),
    [
        ({"weapons": [LASH]}, 1),
        ({"weapons": [BLASTER]}, 3),
        ({"grenades": 1}, 1),
        ({"gravity_bombs": 1}, 3),
        ({"armor": 1}, 0.5),
    ],
)
def test_the_price_list(outfit, cost):
    assert Outfit(**outfit).cost(BOOK) == cost


@pytest.mark.parametrize("outfit", [{"weapons": [BLASTER]}, {"weapons": [LASH], "grenades": 1, "armor": 2}])
def test_the_texts_two_ways_to_spend_three_points_leave_nothing(outfit):
    run = Run(points=[3])
    assert run.refused(BuyOutfit, outfit=outfit | {"armor": outfit.get("armor", 0) + 1}) == ["insufficient-points"]
    run.do(BuyOutfit, outfit=outfit)
    assert (run.hero.points_left, run.hero.armor) == (0, 8 + outfit.get("armor", 0))


def test_an_outfit_is_refused_with_every_fault():
    assert Run().refused(BuyOutfit, outfit={"gravity_bombs": 2}) == ["gun-first", "insufficient-points"]
    assert Run().refused(BuyOutfit, outfit={"weapons": [LASH, LASH]}) == ["already-held"]


def test_a_second_outfit_replaces_the_first():
    run = Run()
    run.do(BuyOutfit, outfit={"weapons": [BLASTER], "armor": 4})
    run.do(BuyOutfit, outfit={"weapons": [LASH], "gravity_bombs": 1, "armor": 1})
    assert (run.hero.guns, run.hero.gravity_bombs, run.hero.armor, run.hero.points_left) == ([LASH], 1, 9, 0.5)


@pytest.mark.parametrize(
    ("step", "fields"),
    [
        (TurnToSection, {"section": 1}),
        (TryLuck, {"dice": {"luck-test": [1, 1]}}),
        (RollDice, {"count": 1, "dice": {"roll": [4]}}),
        (ChangeSheet, {"take_items": ["Key"]}),
        (BeginFight, {"encounter": {"kind": "gunfire", "opponents": [GUARD]}}),
    ],
)
def test_any_first_step_loses_the_unspent_points(step, fields):
    run = Run()
    run.do(step, **fields)
    assert (run.warnings, run.hero.points_left) == (["points-lost"], 0)
    assert run.refused(BuyOutfit, outfit={"weapons": [LASH]}) == ["outfitting-closed"]


def test_luck_holds_at_or_under_the_score_and_falls_each_time():
    run = Run()
    tests = [run.do(TryLuck, dice={"luck-test": dice})[0] for dice in ([5, 5], [5, 5], [4, 4])]
    assert [(test.needed, test.success) for test in tests] == [(10, True), (9, False), (8, True)]
    assert run.hero.luck == 7


def test_luck_stops_at_nothing():
    run = Run()
    run.change(luck=-20)
    assert (run.do(TryLuck, dice={"luck-test": [1, 1]})[0].success, run.hero.luck) == (False, 0)


def test_a_pill_restores_five_up_to_the_initial_stamina():
    run = Run()
    assert run.refused(TakePill) == ["at-maximum"]
    run.change(stamina=-7, pep_pills=-2)
    run.do(TakePill)
    assert (run.hero.stamina, run.warnings) == (17, [])
    run.do(TakePill)
    assert (run.hero.stamina, run.warnings) == (19, ["stamina-capped"])
    run.change(stamina=-1)
    assert run.refused(TakePill) == ["none-left"]


def test_only_stamina_is_held_to_its_initial_level():
    run = Run()
    run.change(stamina=3, skill=1, luck=1, armor=1)
    assert scores(run.hero) == (8, 19, 11, 9, 5)
    assert run.refused(ChangeSheet, shifts={"skill": 23, "grenades": -1}) == ["none-left", "limit-reached"]


def test_five_items_can_be_carried_besides_weapons_and_pills():
    run = Run()
    found = {"take_weapons": [LASH, BLASTER], "shifts": {"grenades": 2, "gravity_bombs": 1, "pep_pills": 1}}
    run.do(ChangeSheet, take_items=["Key", "Key", "Map", "Rope", "Torch"], **found)
    assert run.refused(ChangeSheet, take_items=["Wrench"]) == ["over-item-limit"]
    run.do(ChangeSheet, take_items=["Wrench"], drop_items=["Key"])
    assert items_of(run.state, 1) == ["Key", "Map", "Rope", "Torch", "Wrench"]
    assert run.summary == "Kestrel gave up Key; took Wrench."


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({}, "nothing-to-change"),
        ({"drop_items": ["Key", "Key"]}, "not-held"),
        ({"drop_weapons": [BLASTER]}, "not-held"),
        ({"take_weapons": [LASH]}, "already-held"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(change, code):
    run = Run()
    run.do(ChangeSheet, take_items=["Key"], take_weapons=[LASH])
    assert run.refused(ChangeSheet, **change) == [code]


def test_a_section_counts_once_however_often_it_is_visited():
    run = Run()
    for section in (1, 300, 12, 300):
        run.do(TurnToSection, section=section)
    assert (run.hero.section, run.hero.visited) == (300, [1, 300, 12])


@pytest.mark.parametrize(
    ("step", "fields", "stage"),
    [
        (ChangeSheet, {"shifts": {"stamina": -19}}, "dead"),
        (EndAdventure, {"outcome": "dead"}, "dead"),
        (EndAdventure, {"outcome": "completed"}, "completed"),
    ],
)
def test_nothing_follows_the_end(step, fields, stage):
    run = Run()
    run.do(step, **fields)
    assert run.hero.stage == stage
    assert {code for later in (TakePill, TryLuck, FightRounds, BreakOff) for code in run.refused(later)} == {
        "adventure-over"
    }
