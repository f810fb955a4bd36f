"""A d10 with its Hero Points, and the book's two kinds of roll (pp. 6, 10)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.games.fantastic_worlds.rules.live import hero_points
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, Table, on_the_table, stat_name
from cliffhanger.games.fantastic_worlds.rules.spending import SIDES, TARGET
from cliffhanger.schemas.fantastic_worlds.book import Stat
from cliffhanger.schemas.fantastic_worlds.live.base import Boost, RollingStep, RollName
from cliffhanger.schemas.live import Term

RE_ROLL_COST = 2


@dataclass(frozen=True, slots=True)
class Roll:
    die: int
    terms: Sequence[Term]

    @property
    def total(self) -> int:
        return self.die + sum(term.value for term in self.terms)


def _boosts(table: Table) -> list[Boost]:
    return table.step.boosts if isinstance(table.step, RollingStep) else []


def _cost(boost: Boost) -> int:
    return RE_ROLL_COST if boost.re_roll else abs(boost.add)


def promised_points(table: Table) -> list[tuple[Fighter, int]]:
    """What the step's boosts would cost if every one of their dice were rolled."""
    promised, seen = [], set()
    for index, boost in enumerate(_boosts(table)):
        pointer, die = f"/boosts/{index}", (boost.model_id, boost.roll, boost.nth)
        if (boost.re_roll and boost.add) or die in seen or boost.roll == "re-roll":
            detail = "A die takes Hero Points once: to move it, or to roll it again, and then it stands."
            raise Refusal(invalid("invalid-boost", detail, pointer))
        seen.add(die)
        promised.append((on_the_table(table, boost.model_id, f"{pointer}/model_id"), _cost(boost)))
    return promised


def roll(table: Table, name: RollName, roller: Fighter, terms: Iterable[Term] = ()) -> Roll:
    """With any Hero Points that the step puts on this die."""
    die = table.roll(name, roller.id, SIDES)
    wanted = roller.id, name, table.rolls_so_far(name, roller.id)
    boost = next((each for each in _boosts(table) if (each.model_id, each.roll, each.nth) == wanted), None)
    if boost is None or not _cost(boost):
        return Roll(die, list(terms))
    if boost.re_roll:
        hero_points.pay(table, roller, _cost(boost), f"to roll a {die} again")
        return Roll(table.roll("re-roll", roller.id, SIDES), list(terms))
    hero_points.pay(table, roller, _cost(boost), "on the die")
    return Roll(die, [*terms, Term(label="Hero Points", value=boost.add, page=hero_points.PAGE)])


def stat_term(fighter: Fighter, stat: Stat) -> Term:
    return Term(label=stat_name(stat), value=fighter.stat(stat), page=7)


def test(table: Table, name: RollName, fighter: Fighter, terms: Sequence[Term], purpose: str, page: int | None) -> bool:
    """An unopposed roll. The first of `terms` is the stat; `purpose` reads on from it, as in "to stay calm"."""
    rolled = roll(table, name, fighter, terms)
    passed = rolled.total >= TARGET
    text = f"{fighter.name} {'passes' if passed else 'fails'} a {terms[0].label} test {purpose}".rstrip() + "."
    table.tell(name, text, page, fighter.id, die=rolled.die, terms=rolled.terms, passed=passed)
    return passed


def stat_test(
    table: Table, name: RollName, fighter: Fighter, stat: Stat, purpose: str, page: int | None, *modifiers: Term
) -> bool:
    return test(table, name, fighter, [stat_term(fighter, stat), *modifiers], purpose, page)
