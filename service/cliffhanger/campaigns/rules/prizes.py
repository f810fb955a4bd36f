"""Naming a prize and staking it on games. No record says who holds it, since that follows from the results."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Literal

from typing_extensions import TypedDict

from cliffhanger.campaigns.rules.command import Command, Draw, FaultsAndWarnings
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.episodes import check_playable, check_teams
from cliffhanger.campaigns.rules.facts import Fact
from cliffhanger.campaigns.rules.fixed_tables import check_unfinished
from cliffhanger.campaigns.rules.records import Episode, Prize, Stake, Team
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.rules.teams import describe_changes
from cliffhanger.core.faults import Advice, Fault, invalid
from cliffhanger.core.words import listed
from cliffhanger.schemas.clubs import Status
from cliffhanger.schemas.common import Name, Prose


class PrizeOffered(Fact):
    """A prize came into the story."""

    kind: Literal["prize.offered"] = "prize.offered"
    prize: int
    name: str
    description: str
    first_holder: int | None

    def apply(self, state: State, seq: int) -> State:
        return state.put(Prize(self.prize, self.name, "active", self.description, self.first_holder))


class PrizeChanges(TypedDict, total=False):
    name: Name
    status: Status
    description: Prose
    first_holder: int | None


class PrizeChanged(Fact):
    """A prize's details or status changed."""

    kind: Literal["prize.changed"] = "prize.changed"
    prize: int
    changes: PrizeChanges

    def apply(self, state: State, seq: int) -> State:
        return state.change(state.need(Prize, self.prize), **self.changes)


class EpisodeStaked(Fact):
    """A prize was staked on an episode or, if `staked` is false, withdrawn from it."""

    kind: Literal["episode.staked"] = "episode.staked"
    episode: int
    prize: int
    staked: bool

    def apply(self, state: State, seq: int) -> State:
        stake = Stake(state.need(Prize, self.prize).number, state.need(Episode, self.episode).number, seq)
        return state.put(stake) if self.staked else state.drop(stake)


def _check_holder(state: State, team: int | None) -> Iterator[Fault]:
    if team is not None:
        yield from check_teams(state, {"/first_holder_id": team}, may_be_retired=[team])


class NamePrize(Command[Any]):
    """Names a prize."""

    kind: Literal["prize.named"] = "prize.named"
    name: Name
    description: Prose
    first_holder: int | None

    # Undoing its first holder leaves the prize with nobody, and keeps its stakes.
    independent: ClassVar[bool] = True

    def numbers_to_load(self) -> Iterable[int]:
        return (self.first_holder or 0,)

    def check(self, ctx: RuleContext[Any]) -> FaultsAndWarnings:
        return _check_holder(ctx.state, self.first_holder)

    def resolve(self, ctx: RuleContext[Any], draw: Draw) -> Iterable[Fact]:
        yield PrizeOffered(prize=draw.number(), **self.model_dump(exclude={"kind"}))

    def summary(self, ctx: RuleContext[Any], facts: Sequence[Fact]) -> str:
        holder = ctx.state.get(Team, self.first_holder or 0)
        return f"There is a new prize: {self.name}{f', held by {holder.name}' if holder else ''}."


class UpdatePrize(Command[Any]):
    """Changes or retires a prize."""

    kind: Literal["prize.updated"] = "prize.updated"
    prize: int
    changes: PrizeChanges

    def numbers_to_load(self) -> Iterable[int]:
        return (self.prize, self.changes.get("first_holder") or 0)

    def check(self, ctx: RuleContext[Any]) -> FaultsAndWarnings:
        ctx.state.need(Prize, self.prize)
        return _check_holder(ctx.state, self.changes.get("first_holder"))

    def resolve(self, ctx: RuleContext[Any], draw: Draw) -> Iterable[Fact]:
        yield PrizeChanged(prize=self.prize, changes=self.changes)

    def summary(self, ctx: RuleContext[Any], facts: Sequence[Fact]) -> str:
        changes = list(describe_changes(self.changes)) or ["is unchanged"]
        return f"{ctx.state.need(Prize, self.prize).name} {listed(changes)}."


class StakePrize(Command[Any]):
    """Stakes a prize on an episode or, if `staked` is false, withdraws it."""

    kind: Literal["prize.staked"] = "prize.staked"
    prize: int
    episode: int
    staked: bool

    independent: ClassVar[bool] = True

    def numbers_to_load(self) -> Iterable[int]:
        return (self.prize, self.episode)

    def already_done_in(self, ctx: RuleContext[Any]) -> int | None:
        stake = ctx.state.get(Stake, self.prize, self.episode)
        return stake.seq if stake and self.staked else None

    def check(self, ctx: RuleContext[Any]) -> FaultsAndWarnings:
        prize, episode = ctx.state.need(Prize, self.prize), ctx.state.get(Episode, self.episode)
        if episode is None:
            yield invalid("unknown-episode", "This campaign has no such game.", "/episode_id")
            return
        yield from check_unfinished(ctx.state, episode.storyline, "its stakes cannot change")
        if self.staked:
            yield from _check_stake(prize, episode)
        elif not ctx.state.get(Stake, self.prize, self.episode):
            yield Fault("not-staked", f"{prize.name} is not staked on {episode.title}.")
        if episode.status == "played":
            detail = f"{episode.title} has been played, so {prize.name} may change hands at once."
            yield Advice("stake-decided", detail)

    def resolve(self, ctx: RuleContext[Any], draw: Draw) -> Iterable[Fact]:
        yield EpisodeStaked(episode=self.episode, prize=self.prize, staked=self.staked)

    def summary(self, ctx: RuleContext[Any], facts: Sequence[Fact]) -> str:
        prize, episode = ctx.state.need(Prize, self.prize), ctx.state.need(Episode, self.episode)
        return f"{prize.name} is {'' if self.staked else 'no longer '}at stake in {episode.title}."


def _check_stake(prize: Prize, episode: Episode) -> Iterator[Fault]:
    if prize.status == "retired":
        yield Fault("prize-retired", f"{prize.name} has been retired. Bring it back first.")
    if episode.status == "retired":
        yield from check_playable(episode)
