"""The odds, against sums done by hand, a plain recursion in fractions, and the real fights."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from cliffhanger.core.faults import Refusal
from cliffhanger.games.space_assassin.book import BOOK
from cliffhanger.games.space_assassin.rules.combat import Combat, Fighter
from cliffhanger.games.space_assassin.rules.odds import chances_by_stamina
from cliffhanger.games.space_assassin.rules.outfitting import Outfit
from cliffhanger.games.space_assassin.rules.shopping import best_outfits

LASH, BLASTER, UNARMED = "electric-lash", "assault-blaster", "unarmed"
DAMAGE = {LASH: [2], BLASTER: [1, 2, 3, 4, 5, 6], UNARMED: [1]}


def win(kind, hero, *opponents, grenade=False):
    return chances_by_stamina(BOOK, kind, hero, opponents, grenade=grenade)[-1]


@pytest.mark.parametrize(
    ("kind", "hero", "opponent", "expected"),
    [
        ("hand-to-hand", Fighter(9, 20, UNARMED), Fighter(9, 19, UNARMED), 1 / 2),
        # Of 1296 clashes, a lead of 1 wins 721 and loses 435.
        ("hand-to-hand", Fighter(8, 2, UNARMED), Fighter(7, 2, UNARMED), 721 / (721 + 435)),
        ("hand-to-hand", Fighter(0, 20, UNARMED), Fighter(11, 1, UNARMED), 0),
        # Each hits 15 times in 36, and the hero shoots first: p / (1 - q²) = 1 / (1 + q).
        ("gunfire", Fighter(7, 1, UNARMED), Fighter(7, 1, UNARMED), 36 / 57),
        ("gunfire", Fighter(3, 1, UNARMED), Fighter(2, 50, BLASTER), 1),
        ("gunfire", Fighter(2, 20, BLASTER), Fighter(2, 1, BLASTER), 0),
    ],
)
def test_fights_worked_by_hand(kind, hero, opponent, expected):
    assert win(kind, hero, opponent) == pytest.approx(expected, abs=1e-12)


def test_a_hero_who_cannot_hit_wins_only_by_the_grenade():
    weak = Fighter(9, 4, BLASTER), Fighter(2, 6, BLASTER)
    assert win("gunfire", Fighter(2, 20, BLASTER), *weak, grenade=True) == pytest.approx(3 / 6 * 1 / 6)


def gunfire_in_fractions(hero, opponents):
    """Every way that a round can go, as the text tells it."""

    def at_most(total):
        return Fraction(sum(a + b <= total for a, b in product(range(1, 7), repeat=2)), 36)

    def volley(shooters, stamina, armor):
        if not shooters:
            yield 1, stamina, armor
            return
        hit, blows = at_most(shooters[0].skill - 1), DAMAGE[shooters[0].weapon]
        ways = [(1 - hit, stamina, armor), (hit * at_most(armor), stamina, max(0, armor - 1))]
        ways += [(hit * (1 - at_most(armor)) / len(blows), stamina - blow, max(0, armor - 1)) for blow in blows]
        for chance, *condition in ways:
            yield from ((chance * later, *end) for later, *end in volley(shooters[1:], *condition) if chance)

    @cache
    def chance_from(left, stamina, armor):
        if stamina <= 0 or not left:
            return int(stamina > 0)
        hit, blows, total, again = at_most(hero.skill - 1), DAMAGE[hero.weapon], 0, 0
        for shot, blow in [(1 - hit, 0), *((hit / len(blows), blow) for blow in blows)]:
            after = left[1:] if blow >= left[0] else (left[0] - blow, *left[1:])
            for chance, *condition in volley(opponents[len(opponents) - len(after) :], stamina, armor):
                if (after, *condition) == (left, stamina, armor):
                    again += shot * chance
                else:
                    total += shot * chance * chance_from(after, *condition)
        return total / (1 - again)

    return chance_from(tuple(each.stamina for each in opponents), hero.stamina, hero.armor)


@pytest.mark.parametrize("weapon", DAMAGE)
def test_floats_agree_with_fractions_to_twelve_places(weapon):
    hero, opponents = Fighter(8, 5, weapon, armor=4), [Fighter(7, 3, BLASTER), Fighter(9, 3, LASH)]
    assert win("gunfire", hero, *opponents) == pytest.approx(float(gunfire_in_fractions(hero, opponents)), abs=1e-12)


@pytest.mark.parametrize(
    ("kind", "hero", "opponents", "grenade", "pills"),
    [
        ("hand-to-hand", Fighter(8, 9, UNARMED), [Fighter(9, 7, LASH), Fighter(7, 6, LASH)], True, 0),
        (
            "gunfire",
            Fighter(8, 9, LASH, 6),
            [Fighter(7, 6, LASH), Fighter(9, 4, BLASTER), Fighter(6, 5, LASH)],
            True,
            0,
        ),
        ("gunfire", Fighter(10, 14, BLASTER, 3), [Fighter(11, 8, BLASTER), Fighter(11, 8, BLASTER)], False, 2),
    ],
)
def test_the_odds_agree_with_a_seeded_simulation_of_the_real_fight(kind, hero, opponents, grenade, pills):
    random, fights, won = Random(7), 2000, 0

    def throw(name, count, *occasion, thrower=None):
        return random.choices(range(1, 7), k=count)

    for _ in range(fights):
        fighters = replace(hero), [replace(each) for each in opponents]
        combat = Combat(BOOK, kind, *fighters, throw, pills=pills, full_stamina=hero.stamina)
        if grenade:
            combat.throw_grenade()
        combat.fight(1000)
        won += not combat.living
    expected = win(kind, replace(hero, stamina=hero.stamina + 5 * pills), *opponents, grenade=grenade)
    assert 0.2 < expected < 0.9
    # Three standard errors.
    assert won / fights == pytest.approx(expected, abs=0.034)


def test_an_absurd_fight_is_refused_before_any_work():
    with pytest.raises(Refusal) as refused:
        win("gunfire", Fighter(7, 100, UNARMED, 30), *[Fighter(7, 100, BLASTER)] * 10)
    assert refused.value.faults[0].code == "fight-too-large"
    assert "500,000" in refused.value.faults[0].detail


@pytest.mark.parametrize(("points", "grenade"), [(1, True), (3, False), (3, True), (6, True)])
def test_no_legal_outfit_beats_the_one_ranked_first(points, grenade):
    hero, foes = Fighter(8, 10, UNARMED, 7), [Fighter(8, 4, BLASTER), Fighter(8, 5, BLASTER)]
    outfits = (
        Outfit(weapons=[gun], grenades=grenades, armor=armor)
        for gun, grenades, armor in product((LASH, BLASTER), range(3), range(11))
    )
    chances = [
        win("gunfire", Fighter(8, 10, each.weapons[0], 7 + each.armor), *foes, grenade=grenade and each.grenades > 0)
        for each in outfits
        if not list(each.check(BOOK, points))
    ]
    best, chance = best_outfits(BOOK, "gunfire", hero, points, foes, grenade=grenade)[0]
    assert (chance, list(best.check(BOOK, points))) == (max(chances), [])
