"""Fights, die by die. The hero has SKILL 7, STAMINA 19 and ARMOR 8; the guard, SKILL 8 and STAMINA 10."""

import pytest

from cliffhanger.games.space_assassin.rules.changes import ChangeSheet
from cliffhanger.games.space_assassin.rules.fights import BeginFight, BreakOff, FightRounds
from cliffhanger.games.space_assassin.rules.outfitting import BuyOutfit
from cliffhanger.games.space_assassin.rules.playing import EndAdventure, TakePill, TurnToSection
from tests.space_assassin.playing import GUARD, Run

HIT, MISS = [1, 1], [6, 6]
DRONE = {"skill": 6, "stamina": 1, "weapon": "electric-lash"}


def armed(*weapons, seed=None, **more):
    run = Run(seed)
    run.do(BuyOutfit, outfit={"weapons": weapons, **more})
    return run


@pytest.mark.parametrize(("attack", "hero", "guard"), [([4, 4], 19, 8), ([3, 4], 19, 10), ([3, 3], 17, 10)])
def test_the_higher_attack_strength_deals_two_whatever_the_guns_and_armour(attack, hero, guard):
    run = armed("assault-blaster")
    run.meet("hand-to-hand")
    run.round(opponent_attack=[3, 3], attack=attack)
    assert (run.hero.stamina, run.opponents, run.hero.armor) == (hero, [guard], 8)


def test_hand_to_hand_opponents_come_one_at_a_time():
    run = Run()
    run.meet("hand-to-hand", DRONE, GUARD)
    rolls = run.round(opponent_attack=[1, 1], attack=[6, 6])
    assert ({roll.opponent for roll in rolls}, run.opponents) == ({"Opponent 1"}, [0, 10])
    run.round(opponent_attack=[1, 1], attack=[6, 6])
    assert run.opponents == [0, 8]


@pytest.mark.parametrize(("shot", "left"), [([3, 3], 9), ([3, 4], 10)])
def test_a_shot_hits_only_under_skill(shot, left):
    run = Run()
    run.meet("gunfire")
    run.round(shot=shot, opponent_shot=[4, 4])
    assert (run.opponents, run.hero.armor) == ([left], 8)


@pytest.mark.parametrize(
    ("weapon", "die", "damage"),
    [("unarmed", 6, 1), ("electric-lash", 6, 2), *(("assault-blaster", die, die) for die in range(1, 7))],
)
def test_the_damage_of_each_weapon_in_either_hand(weapon, die, damage):
    run = armed("electric-lash", "assault-blaster")
    run.meet("gunfire", GUARD | {"weapon": weapon}, weapon=weapon)
    rolls = run.round(shot=HIT, damage=[die], opponent_shot=[3, 4], armor_test=MISS, opponent_damage=[die])
    assert (run.opponents, run.hero.stamina) == ([10 - damage], 19 - damage)
    assert [roll.damage for roll in rolls if roll.damage] == [damage, damage]


def test_armour_holds_at_or_under_its_score_and_wears_with_every_hit():
    run, after = Run(), []
    run.meet("gunfire")
    for _ in range(2):
        run.round(shot=MISS, opponent_shot=HIT, armor_test=[4, 4], opponent_damage=[5])
        after.append((run.hero.stamina, run.hero.armor))
    assert after == [(19, 7), (14, 6)]


def test_armour_stops_at_nothing():
    run = Run()
    run.change(armor=-8)
    run.meet("gunfire", DRONE)
    run.round(shot=MISS, opponent_shot=HIT, armor_test=HIT)
    assert (run.hero.stamina, run.hero.armor) == (17, 0)


def test_the_first_listed_is_shot_and_all_who_are_left_fire_back():
    run = Run()
    run.meet("gunfire", DRONE, GUARD, DRONE)
    rolls = run.round(shot=HIT, opponent_shot=MISS + MISS)
    assert [roll.opponent for roll in rolls if roll.name == "opponent-shot"] == ["Guard", "Opponent 3"]
    assert run.opponents == [0, 10, 1]


def test_nobody_shoots_a_dead_hero():
    run = Run()
    run.change(stamina=-17)
    run.meet("gunfire", DRONE, GUARD)
    run.round(shot=MISS, opponent_shot=HIT, armor_test=MISS)
    assert (run.hero.stage, run.fight_status) == ("dead", "lost")
    assert run.summary == "Kestrel fought Opponent 1 and Guard for 1 round and died."


@pytest.mark.parametrize(("second", "left", "status"), [(2, [0, 4], "fighting"), (6, [0, 0], "won")])
def test_a_grenade_rolls_a_die_for_each_opponent(second, left, status):
    run = armed("electric-lash", grenades=2)
    run.meet("hand-to-hand", DRONE, GUARD | {"stamina": 6}, grenade=True, dice={"grenade": [3, second]})
    assert (run.opponents, run.fight_status, run.hero.grenades) == (left, status, 1)


def test_a_fight_needs_the_gun_and_grenade_that_it_names():
    encounter = {"kind": "gunfire", "opponents": [GUARD], "weapon": "assault-blaster", "grenade": True}
    assert armed("electric-lash").refused(BeginFight, encounter=encounter) == ["not-held", "none-left"]


def test_a_fight_must_end_before_the_hero_moves_on():
    run = armed("electric-lash")
    assert run.refused(FightRounds) == run.refused(BreakOff) == ["no-fight"]
    run.meet("gunfire")
    for step, fields in [
        (TurnToSection, {"section": 2}),
        (EndAdventure, {"outcome": "completed"}),
        (BeginFight, {"encounter": {"kind": "gunfire", "opponents": [GUARD]}}),
        (ChangeSheet, {"drop_weapons": ["electric-lash"]}),
    ]:
        assert run.refused(step, **fields) == ["fight-under-way"]
    run.do(BreakOff)
    assert (run.fight_status, run.refused(TurnToSection, section=2)) == ("broken-off", [])


def test_a_pill_can_be_taken_between_rounds():
    run = Run()
    run.meet("gunfire")
    run.round(shot=MISS, opponent_shot=HIT, armor_test=MISS, opponent_damage=[6])
    run.do(TakePill)
    assert (run.hero.stamina, run.fight_status) == (18, "fighting")


@pytest.mark.parametrize(("damage", "stamina", "pills"), [(4, 15, 4), (5, 19, 3)])
def test_pills_are_taken_unasked_only_when_none_is_wasted(damage, stamina, pills):
    run = Run()
    run.meet("gunfire")
    dice = {"shot": MISS, "opponent-shot": HIT, "armor-test": MISS, "opponent-damage": [damage]}
    run.do(FightRounds, use_pep_pills=True, dice=dice)
    assert (run.hero.stamina, run.hero.pep_pills) == (stamina, pills)


@pytest.mark.parametrize("kind", ["gunfire", "hand-to-hand"])
def test_round_by_round_has_the_same_dice_as_to_the_end(kind):
    at_once, slowly, rolls = armed("assault-blaster", seed="s"), armed("assault-blaster", seed="s"), []
    for run in (at_once, slowly):
        run.meet(kind, GUARD, GUARD)
    while slowly.fight_status == "fighting":
        rolls += slowly.do(FightRounds)
    assert (at_once.do(FightRounds, to_the_end=True), at_once.hero) == (rolls, slowly.hero)


def test_a_fight_to_the_end_stops_after_a_hundred_rounds():
    run = Run("s")
    run.meet("gunfire", *[{"skill": 0, "stamina": 100}] * 2)
    assert (run.do(FightRounds, to_the_end=True)[-1].round, run.fight_status) == (100, "fighting")


def test_a_fight_in_which_nobody_can_hit_is_refused_and_can_be_broken_off():
    run = Run()
    run.change(skill=-5)
    run.meet("gunfire", GUARD | {"skill": 2})
    assert (run.refused(FightRounds, to_the_end=True), run.refused(BreakOff)) == (["stalemate"], [])
