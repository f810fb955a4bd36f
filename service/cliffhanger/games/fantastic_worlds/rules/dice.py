"""The d10: tests, opposed rolls, and tables to roll on (pp. 6, 10)."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import Protocol, TypeVar

SIDES = 10
FACES = range(1, SIDES + 1)
TARGET = 10


class _Row(Protocol):
    @property
    def rolls(self) -> tuple[int, int] | None: ...


_RowT = TypeVar("_RowT", bound=_Row)


def succeeds(total: int) -> bool:
    """Return whether a test's total reaches the target number."""
    return total >= TARGET


def beats(margin: int) -> bool:
    """Return whether a margin wins an opposed roll. A tie does not."""
    return margin > 0


def moved(die: int, pips: int) -> int:
    """Return a die after Hero Points have added `pips` to it. It stays within its faces."""
    return min(max(die + pips, 1), SIDES)


@cache
def chance_of_passing(stat: int) -> Fraction:
    """Return the chance that a d10 plus a stat of this value passes a test."""
    return Fraction(sum(succeeds(die + stat) for die in FACES), SIDES)


def row_for(rows: Iterable[_RowT], face: int) -> _RowT | None:
    """Return the first row whose `rolls` include this face of the die, or None."""
    return next((row for row in rows if row.rolls and row.rolls[0] <= face <= row.rolls[1]), None)
