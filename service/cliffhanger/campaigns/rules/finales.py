"""Finishing a storyline or a campaign, and an organiser's own honours."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal

from cliffhanger.campaigns.rules.command import EVERY_TEAM, Command, Draw, FaultsAndWarnings
from cliffhanger.campaigns.rules.context import EngineInfo, RuleContext
from cliffhanger.campaigns.rules.episodes import check_storyline, upcoming_episodes
from cliffhanger.campaigns.rules.facts import Fact, Journaled
from cliffhanger.campaigns.rules.records import Settings, Storyline, Team
from cliffhanger.campaigns.rules.settings import ranking_of
from cliffhanger.campaigns.rules.state import CAMPAIGN, State
from cliffhanger.core.chain import canonical
from cliffhanger.core.faults import Advice, Fault, Refusal, invalid
from cliffhanger.core.words import counted, listed_briefly
from cliffhanger.schemas.clubs import Status
from cliffhanger.schemas.common import Name, Reason
from cliffhanger.schemas.ranking import Ranking

MAX_HONOURS = 30

Tale = Settings | Storyline
"""What can be finished: the whole campaign, or one storyline."""


class Finalist(Journaled):
    """A team in a final table, as it was at the finish."""

    team: int
    status: Status
    strength: int | None


class Awarded(Journaled):
    """An organiser's honour, given in entry `seq` to a team or a model."""

    seq: int
    title: str
    recipient: int
    detail: str | None


class Ending(Journaled):
    """What a finish keeps: all that could otherwise change its table without a game, and the organiser's honours."""

    seq: int
    ranking: Ranking | None
    finalists: list[Finalist]
    honours: list[Awarded] = []


def tale_of(state: State, storyline: int | None) -> Tale:
    return state.need(Settings) if storyline is None else state.need(Storyline, storyline)


def ending_of(tale: Tale) -> Ending | None:
    return Ending.model_validate_json(tale.ending) if tale.ending else None


def _with_ending(state: State, tale: Tale, ending: Ending) -> State:
    return state.change(tale, ending=canonical(ending.model_dump(mode="json")))


def not_finished(tale: Tale) -> Fault:
    return Fault("not-finished", f"{tale.name} has not been finished, so it has no honours yet.")


class FinaleReached(Fact):
    """A storyline finished, or the campaign if `storyline` is null. `strengths` are the teams', by their numbers."""

    kind: Literal["finale.reached"] = "finale.reached"
    storyline: int | None
    strengths: dict[int, int]

    def ending(self, state: State, seq: int) -> Ending:
        """Return what the finish keeps. A storyline of a finished campaign keeps the table that it already has."""
        if whole := ending_of(state.need(Settings)):
            return Ending(seq=seq, ranking=whole.ranking, finalists=whole.finalists)
        # Read from the state, so that correcting an earlier retirement or ranking corrects the table too.
        finalists = [
            Finalist(team=team.number, status=team.status, strength=self.strengths.get(team.number))
            for team in state.of(Team, CAMPAIGN)
            if team.kind == "player"
        ]
        return Ending(seq=seq, ranking=ranking_of(state.need(Settings)), finalists=finalists)

    def apply(self, state: State, seq: int) -> State:
        return _with_ending(state, tale_of(state, self.storyline), self.ending(state, seq))


class HonourAwarded(Fact):
    """An organiser gave a team or a model an honour in a finale."""

    kind: Literal["honour.awarded"] = "honour.awarded"
    storyline: int | None
    title: str
    recipient: int
    detail: str | None

    def awarded(self, seq: int) -> Awarded:
        return Awarded(seq=seq, title=self.title, recipient=self.recipient, detail=self.detail)

    def apply(self, state: State, seq: int) -> State:
        tale = tale_of(state, self.storyline)
        if (ending := ending_of(tale)) is None:
            raise Refusal(not_finished(tale))
        return _with_ending(state, tale, ending.model_copy(update={"honours": [*ending.honours, self.awarded(seq)]}))


class Finish(Command[Any]):
    """Finishes a storyline, or the campaign if `storyline` is null.

    Its table needs history, which rules do not see, so it carries the `announcement` of its winners and honours.
    """

    kind: Literal["finale.declared"] = "finale.declared"
    storyline: int | None
    strengths: dict[int, int]
    announcement: str

    independent: ClassVar[bool] = True
    works_when_retired: ClassVar[bool] = True

    def numbers_to_load(self) -> Iterable[int]:
        return (self.storyline or 0, EVERY_TEAM)

    def already_done_in(self, ctx: RuleContext[Any]) -> int | None:
        return ending.seq if (ending := ending_of(tale_of(ctx.state, self.storyline))) else None

    def check(self, ctx: RuleContext[Any]) -> FaultsAndWarnings:
        left = [game for game in upcoming_episodes(ctx.state) if self.storyline in (None, game.storyline)]
        for status, which in (("planned", "not yet played"), ("pending", "whose result is not yet confirmed")):
            if titles := [game.title for game in left if game.status == status]:
                detail = f"Left out: {counted(len(titles), 'game')} {which} ({listed_briefly(titles)})."
                yield Advice("unplayed-games", detail)

    def resolve(self, ctx: RuleContext[Any], draw: Draw) -> Iterable[Fact]:
        yield FinaleReached(storyline=self.storyline, strengths=self.strengths)

    def summary(self, ctx: RuleContext[Any], facts: Sequence[Fact]) -> str:
        return self.announcement


def recipient_in(state: State, engine: EngineInfo[Any], number: int) -> tuple[Team, str] | None:
    """Return the team that is or holds an honour's recipient, with the recipient's name, if there is one."""
    if team := state.get(Team, number):
        return team, team.name
    model: Any = engine.model and state.get(engine.model, number)
    if not model:
        return None
    team = state.need(Team, model.team)
    return team, f"{model.name} ({team.name})"


class AwardHonour(Command[Any]):
    """Adds an honour of the organiser's own to a finale."""

    kind: Literal["honour.given"] = "honour.given"
    storyline: int | None
    title: Name
    recipient: int
    detail: Reason | None

    independent: ClassVar[bool] = True
    works_when_retired: ClassVar[bool] = True

    def numbers_to_load(self) -> Iterable[int]:
        return (self.storyline or 0, self.recipient)

    def check(self, ctx: RuleContext[Any]) -> FaultsAndWarnings:
        if faults := list(check_storyline(ctx.state, self.storyline)):
            yield from faults
        elif (ending := ending_of(tale := tale_of(ctx.state, self.storyline))) is None:
            yield not_finished(tale)
        elif len(ending.honours) >= MAX_HONOURS:
            yield Fault("limit-reached", f"A finale holds {MAX_HONOURS} of an organiser's honours at most.")
        elif any(
            (each.recipient, each.title.casefold()) == (self.recipient, self.title.casefold())
            for each in ending.honours
        ):
            yield Advice("name-taken", f"They already have an honour called {self.title}.")
        if recipient_in(ctx.state, ctx.engine, self.recipient) is None:
            yield invalid("unknown-recipient", "This campaign has no such team or model.", "/recipient_id")

    def resolve(self, ctx: RuleContext[Any], draw: Draw) -> Iterable[Fact]:
        yield HonourAwarded(**self.model_dump(exclude={"kind"}))

    def summary(self, ctx: RuleContext[Any], facts: Sequence[Fact]) -> str:
        _, name = recipient_in(ctx.state, ctx.engine, self.recipient) or (None, "nobody")
        tale = tale_of(ctx.state, self.storyline)
        return f"An honour in {tale.name}: {self.title} goes to {name}. {self.detail or ''}".rstrip()
