"""The chance of winning a fight to the end, by dynamic programming in floats. Nothing is sampled or cut short.

An opponent's STAMINA matters only as the number of hits that will kill it. So a fight is worked backward, hit by hit,
from the last on the last opponent, keeping the hero's chance in each condition that the hero could then be in.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.games.space_assassin.rules.combat import Fighter
from cliffhanger.games.space_assassin.rules.dice import FACES, TWO_DICE, chance_of_at_most
from cliffhanger.schemas.space_assassin.book import AssassinBook, Damage
from cliffhanger.schemas.space_assassin.fights import FightKind

MAX_STEPS = 500_000
"""A step is one opponent's shot at the hero in one condition. This many take about a second."""

_ByStamina = list[float]
"""The hero's chances of winning, indexed by the hero's STAMINA."""
_ByArmor = list[_ByStamina]
"""A `_ByStamina` for each value of the hero's ARMOR."""


class _Gunman(NamedTuple):
    """An opponent in a gunfight.

    `hits[k]` is the chance that exactly k of the hero's hits kill it, and `hits[0]` that the grenade already has.
    """

    aim: float
    damage: range
    hits: tuple[float, ...]


_LineUp = tuple[_Gunman, ...]


def chances_by_stamina(
    book: AssassinBook, kind: FightKind, hero: Fighter, opponents: Sequence[Fighter], *, grenade: bool = False
) -> list[float]:
    """Return the hero's chance of winning with each STAMINA from 0 up to the hero's own, which is last."""
    blow = _values(book.damage[hero.weapon] if kind == "gunfire" else book.hand_to_hand_damage)
    hits = [_hits_to_kill(each.stamina, blow, grenade) for each in opponents]
    if kind == "gunfire":
        gunmen = zip(opponents, hits, strict=True)
        row = _gunfire(hero, [_Gunman(each.aim, _values(book.damage[each.weapon]), k) for each, k in gunmen])
    else:
        row = _hand_to_hand(hero, opponents, hits, book.hand_to_hand_damage)
    # Rounding can leave a certainty a hair above 1.
    return [min(chance, 1.0) for chance in row]


def _values(damage: Damage) -> range:
    return FACES if damage == "d6" else range(damage, damage + 1)


def _hits_to_kill(stamina: int, blow: range, grenade: bool) -> tuple[float, ...]:
    left = _struck({stamina: 1.0}, FACES) if grenade else {stamina: 1.0}
    hits = [left.pop(0, 0.0)]
    while left:
        left = _struck(left, blow)
        hits.append(left.pop(0, 0.0))
    return tuple(hits)


def _struck(chances: dict[int, float], blow: range) -> dict[int, float]:
    after = defaultdict[int, float](float)
    for (stamina, chance), damage in product(chances.items(), blow):
        after[max(0, stamina - damage)] += chance / len(blow)
    return after


def _victory(hero: Fighter) -> _ByStamina:
    return [0.0] + [1.0] * hero.stamina


def _weighted_sum(weights: Sequence[float], rows: Sequence[_ByStamina]) -> _ByStamina:
    """Return the weighted sum of the rows."""
    return [sum(map(float.__mul__, weights, column)) for column in zip(*rows, strict=True)]


def _hand_to_hand(
    hero: Fighter, opponents: Sequence[Fighter], hits: Sequence[Sequence[float]], damage: int
) -> _ByStamina:
    row = _victory(hero)
    for opponent, needed in zip(reversed(opponents), reversed(hits), strict=True):
        margins = [ours + hero.skill - theirs - opponent.skill for ours, theirs in product(TWO_DICE, repeat=2)]
        # A tie changes nothing, so only the other clashes count.
        wins = sum(margin > 0 for margin in margins) / sum(margin != 0 for margin in margins)
        rows = [row]
        for _ in needed[1:]:
            row = [0.0]
            for stamina in range(1, hero.stamina + 1):
                row.append(wins * rows[-1][stamina] + (1 - wins) * row[max(0, stamina - damage)])
            rows.append(row)
        row = _weighted_sum(needed, rows)
    return row


def _gunfire(hero: Fighter, gunmen: Sequence[_Gunman]) -> _ByStamina:
    survivors = _survivors(gunmen)
    _check_size(hero, list(survivors))

    @cache
    def facing(line_up: _LineUp) -> tuple[_ByStamina, _ByArmor]:
        """Return the chances as the hero is about to shoot, with full ARMOR; and as the opponents are, with any."""
        if not line_up:
            return _victory(hero), [_victory(hero)] * (hero.armor + 1)
        weights, their_turn = line_up[0].hits[1:], facing(line_up[1:])[1]
        ours, theirs = [], []
        for _ in weights:
            our_turn, their_turn = _one_hit_earlier(hero, line_up, their_turn)
            ours.append(our_turn[-1])
            theirs.append(their_turn)
        return _weighted_sum(weights, ours), [_weighted_sum(weights, rows) for rows in zip(*theirs, strict=True)]

    return _weighted_sum(list(survivors.values()), [facing(line_up)[0] for line_up in survivors])


def _survivors(gunmen: Sequence[_Gunman]) -> dict[_LineUp, float]:
    """Return each line-up that a grenade may leave, with the chance that the rest are dead.

    The chance that the survivors live is already in their own `hits`.
    """
    line_ups: dict[_LineUp, float] = {(): 1.0}
    for gunman in gunmen:
        longer = defaultdict[_LineUp, float](float)
        for line_up, chance in line_ups.items():
            if gunman.hits[0]:
                longer[line_up] += chance * gunman.hits[0]
            if gunman.hits[1:]:
                longer[(*line_up, gunman)] += chance
        line_ups = longer
    return line_ups


def _check_size(hero: Fighter, line_ups: Sequence[_LineUp]) -> None:
    faced = {line_up[killed:] for line_up in line_ups for killed in range(len(line_up))}
    steps = hero.stamina * (hero.armor + 1) * sum(len(line_up) * len(line_up[0].hits[1:]) for line_up in faced)
    if steps > MAX_STEPS:
        detail = (
            f"These odds would take {steps:,} steps, and the limit is {MAX_STEPS:,}. Try fewer or weaker opponents."
        )
        raise Refusal(invalid("fight-too-large", detail, "/opponents"))


def _one_hit_earlier(hero: Fighter, line_up: _LineUp, after_hit: _ByArmor) -> tuple[_ByArmor, _ByArmor]:
    """Return the chances on the hero's turn and on the opponents', with one more hit needed than in `after_hit`."""
    aim, stamina_range = hero.aim, range(1, hero.stamina + 1)
    # One table for the moment before each opponent shoots, then one for the hero's turn.
    *_, our_turn = moments = [[[0.0] * (hero.stamina + 1) for _ in after_hit] for _ in range(len(line_up) + 1)]
    if not aim:
        return our_turn, moments[0]
    all_miss = prod(1 - gunman.aim for gunman in line_up)
    for armor, hit_row in enumerate(after_hit):
        holds, worn = chance_of_at_most(armor), max(0, armor - 1)
        shots = [
            (1 - each.aim, each.aim * holds, each.aim * (1 - holds) / len(each.damage), each.damage, later[worn])
            for each, later in zip(line_up, moments[1:], strict=True)
        ][::-1]
        rows = [moment[armor] for moment in reversed(moments[:-1])]
        for stamina in stamina_range:
            # Any hit leaves the hero worse off, in a condition that is already worked out.
            by_hits, chance = [], 0.0
            for misses, is_stopped, wounds, damage, later_row in shots:
                least, most = stamina - damage[-1], stamina - damage[0]
                wounded = sum(later_row[least if least > 0 else 0 : most + 1]) if most > 0 else 0.0
                by_hits.append((misses, by_hit := is_stopped * later_row[stamina] + wounds * wounded))
                chance = by_hit + misses * chance
            # A round in which everyone misses begins again.
            chance = (aim * hit_row[stamina] + (1 - aim) * chance) / (1 - (1 - aim) * all_miss)
            our_turn[armor][stamina] = chance
            for row, (misses, by_hit) in zip(rows, by_hits, strict=True):
                row[stamina] = chance = by_hit + misses * chance
    return our_turn, moments[0]
