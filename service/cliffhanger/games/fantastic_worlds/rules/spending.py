"""What all spending shares: who may spend, the price, and the test of d10 + stat (pp. 6, 87-88)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from cliffhanger.campaigns.rules.command import Command, Draw
from cliffhanger.campaigns.rules.facts import Fact, Posted, only
from cliffhanger.campaigns.rules.ledgers import no_ledgers
from cliffhanger.campaigns.rules.luck import TakenTest
from cliffhanger.campaigns.rules.records import Team, balance
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.rules.teams import check_active
from cliffhanger.core.dice import DieSource
from cliffhanger.core.faults import Fault, Rule
from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules import citations
from cliffhanger.games.fantastic_worlds.rules.dice import SIDES, chance_of_passing, succeeds
from cliffhanger.games.fantastic_worlds.rules.models import GameContext, Model
from cliffhanger.games.fantastic_worlds.rules.records import (
    HEROIC,
    REPUTATION,
    Attempt,
    Character,
    Injury,
    mark_has_history,
)
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.schemas.fantastic_worlds.labels import stat_label
from cliffhanger.schemas.fantastic_worlds.spending import TestKind, TestStat
from cliffhanger.schemas.fantastic_worlds.values import D10


def taken_test(attempt: Attempt) -> TakenTest:
    """Return an attempt as luck counts it."""
    return TakenTest(attempt.seq, attempt.team, attempt.source, chance_of_passing(attempt.value), attempt.passed)


class Tested(Fact):
    """A model took a test for an upgrade, jump or recruit. `value` is its stat, and `cost` is what was paid."""

    kind: Literal["test.taken"] = "test.taken"
    test: TestKind
    team: int
    character: int
    target: str
    stat: TestStat
    value: int
    die: int
    source: DieSource
    passed: bool
    cost: int

    def apply(self, state: State, seq: int) -> State:
        state.need(Character, self.character)
        attempt = Attempt(seq, kind=self.test, **self.model_dump(exclude={"kind", "test"}))
        return mark_has_history(state, self.team).put(attempt)

    def statement_note(self, summary: str) -> Posted | None:
        """Return a line of no points for a failed test that cost nothing, so that statements still show it."""
        if self.passed or self.cost:
            return None
        return Posted(
            team=self.team,
            ledger=REPUTATION if self.test == "recruit" else HEROIC,
            points=0,
            category="spent",
            code="failed-test",
            reason=summary,
            page=citations.TESTS.page,
            character=self.character,
        )

    def roll_in_words(self) -> str:
        """Return the roll in words, for the journal's summary."""
        return f"rolled {self.die} + {stat_label(self.stat)} {self.value} = {self.die + self.value}"


@dataclass(frozen=True, slots=True)
class PlannedTest:
    """A test whose die is not yet rolled: who takes it, on which stat, and at what price.

    `target` is the id of the ability or archetype that is tried for, not the number to reach.
    """

    kind: TestKind
    model: Model
    target: str
    stat: TestStat
    price: int

    @property
    def stat_value(self) -> int:
        return self.model.sheet.stat(self.stat) or 0

    @property
    def chance(self) -> Fraction:
        return chance_of_passing(self.stat_value)

    def cost(self, passed: bool) -> int:
        """Return what the test costs. A house rule can charge for a failed upgrade or jump."""
        return self.price if passed or (self.kind != "recruit" and self.model.rules.house.failed_test_costs) else 0

    def roll(self, draw: Draw, *purpose: str | int) -> Tested:
        """Roll the die and return the outcome. `purpose` tells this die from every other in the campaign."""
        die = draw.roll(SIDES, self.kind, *purpose)
        passed = succeeds(die.value + self.stat_value)
        return Tested(
            test=self.kind,
            team=self.model.character.team,
            character=self.model.character.number,
            target=self.target,
            stat=self.stat,
            value=self.stat_value,
            die=die.value,
            source=die.source,
            passed=passed,
            cost=self.cost(passed),
        )


class RollingCommand(Command[Rules]):
    """The base of the commands that need one d10, which the caller may send as `die`."""

    rolls = True
    die: D10 | None = None

    def thrown(self) -> Sequence[int]:
        return () if self.die is None else (self.die,)


class TestCommand(RollingCommand):
    """The base of the commands that take a test: an upgrade, a jump or a recruit."""

    def planned_test(self, ctx: GameContext) -> PlannedTest:
        """Return the test that this command would take."""
        raise NotImplementedError

    def die_purpose(self, ctx: GameContext) -> Sequence[str | int]:
        """Return what tells this test's die from every other of its kind in the campaign."""
        raise NotImplementedError

    def consequences(self, ctx: GameContext, draw: Draw, tested: Tested) -> Iterable[Fact]:
        """Return what follows from the test: its payment, and what a pass gains."""
        raise NotImplementedError

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        tested = self.planned_test(ctx).roll(draw, *self.die_purpose(ctx))
        return [tested, *self.consequences(ctx, draw, tested)]

    def resolve_again(self, ctx: GameContext, draw: Draw, earlier: Sequence[Fact]) -> Iterable[Fact]:
        planned, taken = self.planned_test(ctx), only(Tested, earlier)
        as_it_fell = taken.model_dump(include={"stat", "value", "passed"}) | {"cost": planned.cost(taken.passed)}
        tested = planned.roll(draw, *self.die_purpose(ctx)).model_copy(update=as_it_fell)
        return [tested, *self.consequences(ctx, draw, tested)]


def check_may_spend(state: State, number: int) -> Iterator[Fault]:
    """Yield a fault if the team is a gamemaster's, has retired or has injuries to settle."""
    team = state.need(Team, number)
    if team.kind == "gamemaster":
        yield no_ledgers(team)
    yield from check_active(team)
    yield from check_injuries_settled(state, team)


def check_injuries_settled(state: State, team: Team, pointer: str | None = None) -> Iterator[Fault]:
    if pending := state.of(Injury, team.number):
        detail = f"{team.name} must first settle {counted(len(pending), 'injury', 'injuries')}."
        yield Fault("injuries-pending", detail, citations.INJURIES, pointer, waivable=True)


def check_funds(state: State, team: int, ledger: str, price: int, what: str, rule: Rule) -> Iterator[Fault]:
    """Yield a fault if the team's balance in this ledger is less than the price of `what`."""
    if price and (held := balance(state, team, ledger)) < price:
        detail = f"{what} costs {price} {ledger.title()} Experience, and the team has {held}."
        yield Fault("insufficient-experience", detail, rule, waivable=True)


def payment(
    team: int,
    ledger: str,
    cost: int,
    code: str,
    reason: str,
    rule: Rule,
    character: int | None = None,
    episode: int | None = None,
) -> Iterable[Posted]:
    """Yield the ledger line that spends `cost` points, or nothing if the cost is 0."""
    if cost:
        yield Posted(
            team=team,
            ledger=ledger,
            points=-cost,
            category="spent",
            code=code,
            reason=reason,
            page=rule.page,
            character=character,
            episode=episode,
        )
