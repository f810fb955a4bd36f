"""What a game's rules are handed for one step."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from cliffhanger.campaigns.rules.command import by_kind
from cliffhanger.campaigns.rules.context import RuleContext, RulesT
from cliffhanger.campaigns.rules.named_dice import NamedDice
from cliffhanger.core.faults import Advice, Fault, Refusal, Rule
from cliffhanger.schemas.journal import JsonObject
from cliffhanger.schemas.live import Board, Happening, Step, Term

BoardT = TypeVar("BoardT", bound=Board)


@dataclass
class Play(Generic[RulesT, BoardT]):
    """One step being played: the board that its rule changes, its dice, and the account of what happened.

    `board` is a copy, to be changed in place. A refusal throws it away, so a rule may refuse at any point. Yet refuse
    before the first die: a refusal is not journalled, so one that depends on a die would give the die away.
    """

    ctx: RuleContext[RulesT]
    episode: int
    step: Step
    board: BoardT
    dice: NamedDice
    happenings: list[Happening] = field(default_factory=list)
    warnings: list[Advice] = field(default_factory=list)
    waived: list[Advice] = field(default_factory=list)
    _rolled: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def rules(self) -> RulesT:
        return self.ctx.rules

    def roll(self, name: str, roller: str, sides: int) -> int:
        """Roll a die for `roller`, the id of a model. `name` is its key in the step's `dice`."""
        self._rolled[name, roller] += 1
        purpose = f"{roller}/{name}/d{sides}"
        count = self.board.rolls[purpose] = self.board.rolls.get(purpose, 0) + 1
        return self.dice.roll(name, sides, "live", self.episode, purpose, count, thrower=self.board.name_of(roller))

    def rolls_so_far(self, name: str, roller: str) -> int:
        """Return how many dice of this name the roller has rolled in this step."""
        return self._rolled[name, roller]

    def rehearse(self, rule: Callable[["Play[RulesT, BoardT]", Any], str]) -> Refusal | None:
        """Return the refusal that `rule` would give this step, or None. Nothing is rolled or changed."""
        board = self.board.model_copy(deep=True)
        copy = _Rehearsal(self.ctx, self.episode, self.step, board, self.dice, _rolled=self._rolled)
        try:
            with suppress(_FirstDieError):
                rule(copy, self.step)
        except Refusal as refusal:
            return refusal
        return None

    def tell(
        self,
        code: str,
        text: str,
        page: int | None = None,
        subject: str | None = None,
        *,
        die: int | None = None,
        terms: Iterable[Term] = (),
        passed: bool | None = None,
    ) -> None:
        """Add a sentence to the account of the step, with any die and the terms that were added to it."""
        terms = list(terms)
        total = (die or 0) + sum(term.value for term in terms) if die or terms else None
        self.happenings.append(
            Happening(
                code=code, text=text, page=page, subject=subject, die=die, terms=terms, total=total, passed=passed
            )
        )

    def warn(self, code: str, detail: str, page: int | None = None) -> None:
        self.warnings.append(Advice(code, detail, self._rule(page)))

    def refusal(self, code: str, detail: str, page: int | None = None, pointer: str | None = None) -> Refusal:
        return Refusal(Fault(code, detail, self._rule(page), pointer))

    def forbid(self, code: str, detail: str, page: int | None = None, pointer: str | None = None) -> None:
        """Refuse the step, unless an organiser has waived this rule."""
        if not (self.step.waive and code in self.step.waive.codes):
            raise Refusal(Fault(code, detail, self._rule(page), pointer, waivable=True))
        self.waived.append(Advice(code, detail, self._rule(page)))

    def _rule(self, page: int | None) -> Rule | None:
        return None if page is None else Rule(self.ctx.engine.id, page)


class _FirstDieError(Exception):
    """Ends a rehearsal: a rule refuses nothing once it has rolled."""


class _Rehearsal(Play[RulesT, BoardT]):
    def roll(self, name: str, roller: str, sides: int) -> int:
        raise _FirstDieError


def name_in(purpose: str) -> str:
    """Return the name of the roll in the purpose that `Play.roll` gives a die."""
    return purpose.split("/")[-3].replace("-", " ")


@dataclass(frozen=True)
class LiveRules:
    """A game's rules for playing step by step.

    `take` plays any of `steps`, and returns its summary for the journal. A game must begin with the `opening` step.
    """

    board: type[Board]
    opening: type[Step]
    steps: tuple[type[Step], ...]
    take: Callable[[Play[Any, Any]], str]
    flagged: tuple[str, ...] = ()
    """The codes of the warnings that can change a result, which the game's review repeats as flags."""

    def read(self, command: object) -> Step:
        return _reader(self.steps).validate_python(command)

    def dump(self, step: Step) -> JsonObject:
        """Return a step as the journal stores it. One that `read` would not know must never be written."""
        if type(step) not in self.steps:
            raise TypeError(f"Add {type(step).__name__} to the `steps` of the game's LiveRules.")
        return step.model_dump(mode="json", exclude_defaults=True)


@cache
def _reader(steps: tuple[type[Step], ...]) -> TypeAdapter[Step]:
    return TypeAdapter(by_kind(steps))
