"""Planning an episode, and the terms that it sets (pp. 84, 91)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from typing_extensions import TypedDict

from cliffhanger.campaigns.rules.command import Command, Draw, FaultsAndWarnings
from cliffhanger.campaigns.rules.episodes import (
    EpisodeChanged,
    EpisodeChanges,
    EpisodeOpened,
    check_plan,
    check_unplayed,
    require_part_in,
    require_player_of,
)
from cliffhanger.campaigns.rules.facts import Fact
from cliffhanger.campaigns.rules.records import Episode, Team
from cliffhanger.campaigns.rules.rounds.attendance import TeamsLeftAtHome, warn_of_swap
from cliffhanger.campaigns.rules.rounds.table_changes import (
    authorise_table_change,
    check_table_change,
    require_organiser_at_table,
    round_of,
    seat_newcomers,
    would_change,
)
from cliffhanger.campaigns.rules.state import State
from cliffhanger.core.faults import Fault
from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules.models import GameContext
from cliffhanger.games.fantastic_worlds.rules.records import Terms
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules, look_up
from cliffhanger.games.fantastic_worlds.rules.scenarios import check_choice
from cliffhanger.schemas.common import Name, Positive
from cliffhanger.schemas.fantastic_worlds.values import Ids

_FREE_AFTER_PLAY = {"title", "storyline", "write_up"}


class TermsChanges(TypedDict, total=False):
    """New values for some fields of an episode's `Terms`."""

    scenario: Name | None
    grade_limit: Positive | None
    on_sale: Ids | None
    recruiting: bool


def _as_stored(terms: TermsChanges) -> dict[str, Any]:
    on_sale = terms.get("on_sale")
    return {**terms} if on_sale is None else {**terms, "on_sale": " ".join(on_sale)}


def default_terms(rules: Rules, chosen: str | None) -> TermsChanges:
    """Return the terms that come with a scenario. A mere label, or none, comes with none."""
    if (scenario := rules.scenarios.get(chosen or "")) is None:
        return {}
    shop = scenario.shop
    return {"grade_limit": scenario.grade_limit, "on_sale": shop.on_sale, "recruiting": shop.recruiting}


class TermsSet(Fact):
    """An episode's scenario, grade limit, items on sale or recruiting were set."""

    kind: Literal["terms.set"] = "terms.set"
    episode: int
    changes: TermsChanges

    def apply(self, state: State, seq: int) -> State:
        state.need(Episode, self.episode)
        return state.change(state.get(Terms, self.episode) or Terms(self.episode), **_as_stored(self.changes))


class EpisodeCommand(Command[Rules]):
    """The base of the commands that plan or change an episode."""

    changes: EpisodeChanges
    terms: TermsChanges
    teams: list[int] | None

    def numbers_to_load(self) -> Iterable[int]:
        return (*(self.teams or ()), self.changes.get("storyline") or 0)

    def check(self, ctx: GameContext) -> FaultsAndWarnings:
        yield from check_plan(ctx.state, self.changes, self.teams)
        for index, item in enumerate(self.terms.get("on_sale") or ()):
            if isinstance(found := look_up(ctx.rules.equipment, item, "item", f"/on_sale/{index}"), Fault):
                yield found
        if chosen := self.newly_chosen(ctx):
            yield from check_choice(ctx.rules, chosen)

    def newly_chosen(self, ctx: GameContext) -> str | None:
        """Return the scenario that this command chooses, whose terms then become the episode's defaults."""
        return self.terms.get("scenario")

    def facts(self, ctx: GameContext, episode: int) -> Iterator[Fact]:
        """Yield the facts that write this command's details, teams and terms to the episode."""
        yield EpisodeChanged(episode=episode, changes=self.changes, teams=self.teams)
        yield TermsSet(episode=episode, changes=default_terms(ctx.rules, self.newly_chosen(ctx)) | self.terms)


class PlanEpisode(EpisodeCommand):
    """Plan an episode for some teams."""

    kind: Literal["episode.planned"] = "episode.planned"
    teams: list[int]

    def authorise(self, ctx: GameContext) -> None:
        require_player_of(ctx, self.teams)

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        episode = draw.number()
        return [EpisodeOpened(episode=episode), *self.facts(ctx, episode)]

    def summary(self, ctx: GameContext, facts: Sequence[Fact]) -> str:
        teams = listed(ctx.state.need(Team, team).name for team in self.teams)
        return f"{self.changes.get('title')} was planned, for {teams}."


class UpdateEpisode(EpisodeCommand):
    """Change an episode's details, teams or terms, or call it off."""

    kind: Literal["episode.updated"] = "episode.updated"
    episode: int
    instead_of: TeamsLeftAtHome = []

    def numbers_to_load(self) -> Iterable[int]:
        return (self.episode, *self.instead_of, *super().numbers_to_load())

    def more_to_load(self, state: State) -> Iterable[int]:
        return round_of(state, self.episode)

    def authorise(self, ctx: GameContext) -> None:
        require_part_in(ctx, self.episode)
        authorise_table_change(ctx, self.episode, self.changes, self.teams)
        if self.terms and would_change(ctx.state.need(Terms, self.episode), _as_stored(self.terms)):
            require_organiser_at_table(ctx, self.episode, "change its terms")

    def newly_chosen(self, ctx: GameContext) -> str | None:
        """Return the scenario only if it is a change, so that naming it again keeps the terms that were set by hand."""
        chosen = super().newly_chosen(ctx)
        return None if chosen == ctx.state.need(Terms, self.episode).scenario else chosen

    def check(self, ctx: GameContext) -> FaultsAndWarnings:
        episode = ctx.state.need(Episode, self.episode)
        if self.teams is not None or self.terms or self.changes.keys() - _FREE_AFTER_PLAY:
            yield from check_unplayed(episode)
        yield from super().check(ctx)
        yield from check_table_change(ctx.state, self.episode, self.changes, self.teams)
        yield from warn_of_swap(ctx.state, self.instead_of)

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        yield from self.facts(ctx, self.episode)
        yield from seat_newcomers(ctx.state, self.episode, self.teams, self.instead_of)

    def summary(self, ctx: GameContext, facts: Sequence[Fact]) -> str:
        title = self.changes.get("title") or ctx.state.need(Episode, self.episode).title
        return f"{title} was {'called off' if self.changes.get('status') == 'retired' else 'edited'}."
