"""Carrying a team into another campaign, as it stands."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, Self

from cliffhanger.campaigns.rules.command import EVERY_TEAM, Command, Draw, FaultsAndWarnings
from cliffhanger.campaigns.rules.facts import Fact
from cliffhanger.campaigns.rules.records import Appearance, Episode, Settings, Team, balance
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.rules.teams import check_room, details_of
from cliffhanger.core.faults import Advice, Fault
from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules import citations
from cliffhanger.games.fantastic_worlds.rules.arrivals import ArrivingItem, ArrivingModel, ArrivingTeam
from cliffhanger.games.fantastic_worlds.rules.builds import LEADERLESS, check_limit
from cliffhanger.games.fantastic_worlds.rules.models import GameContext
from cliffhanger.games.fantastic_worlds.rules.records import (
    HEROIC,
    REPUTATION,
    Character,
    Equipment,
    Injury,
    Roster,
    Trait,
    living,
)
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.games.fantastic_worlds.rules.traits import as_gain
from cliffhanger.schemas.fantastic_worlds.book import Entry, PrintedSheet

_POINTER = "/team_id"


class CarryOver(Command[Rules]):
    """Bring in a team from another campaign.

    The command holds a copy of the team, so that a replay needs nothing of the campaign that it came from.
    """

    kind: Literal["team.carried-over"] = "team.carried-over"
    may_be_slow = True
    sets_holders = True
    audit_code = "carry-over"
    origin: str
    team: ArrivingTeam
    pending_injuries: int
    pending_results: int

    @classmethod
    def of(cls, source: State, number: int, *, seat: int, name: str | None = None, keep_balances: bool = True) -> Self:
        """Build the command from a team in the state of the campaign that it comes from."""
        team, roster = source.need(Team, number), source.need(Roster, number)
        arriving = ArrivingTeam(
            **details_of(team) | {"name": name or team.name},
            team_kind=team.kind,
            alignment=roster.alignment,
            seat=seat,
            settled=roster.settled,
            heroic=balance(source, number, HEROIC) if keep_balances else 0,
            reputation=balance(source, number, REPUTATION) if keep_balances else 0,
            models=tuple(_arriving_model(source, character) for character in living(source, number)),
            equipment=tuple(
                ArrivingItem(item=held.item, lifespan=held.lifespan) for held in source.of(Equipment, number)
            ),
        )
        episodes = [source.need(Episode, part.episode) for part in source.of(Appearance, number)]
        return cls(
            origin=source.need(Settings).name,
            team=arriving,
            pending_injuries=len(source.of(Injury, number)),
            pending_results=sum(episode.status == "pending" for episode in episodes),
        )

    def numbers_to_load(self) -> Iterable[int]:
        return (EVERY_TEAM,)

    def check(self, ctx: GameContext) -> FaultsAndWarnings:
        yield from check_room(ctx.state)
        yield from self._check_ready()
        yield from (lacking := list(self._check_known(ctx.rules)))
        if self.team.team_kind != "player" or not all(fault.waivable for fault in lacking):
            return
        if not any(model.leader for model in self.team.models):
            yield LEADERLESS
        if ctx.rules.team_rule:
            for remark in check_limit(ctx.rules.team_rule, [each.model(ctx.rules).grade for each in self.team.models]):
                cause = remark.cause if isinstance(remark, Fault) else None
                yield Advice(cause or remark.code, remark.detail, remark.rule)

    def _check_ready(self) -> Iterator[Fault]:
        name = self.team.name
        if not self.team.models:
            yield Fault("no-models", f"{name} has no living model to carry over.", pointer=_POINTER)
        if self.pending_injuries:
            detail = (
                f"{name} must first settle {counted(self.pending_injuries, 'injury', 'injuries')} in {self.origin}."
            )
            yield Fault("injuries-pending", detail, citations.INJURIES, _POINTER, waivable=True)
        if self.pending_results:
            detail = f"{name} has a result in {self.origin} that must first be confirmed or disputed."
            yield Fault("result-pending", detail, pointer=_POINTER, waivable=True)

    def _check_known(self, rules: Rules) -> Iterator[Fault]:
        for model in self.team.models:
            abilities = [gain for gain in model.gains if gain.source != "injury"]
            yield from _check_in(rules.archetypes, "archetype", [model.archetype], model.name)
            yield from _check_in(rules.pregens, "pregen", [model.pregen], model.name)
            named = [id_ for gain in abilities for id_ in (gain.name, gain.weapon)]
            yield from _check_in(rules.abilities_and_weapons, "ability", named, model.name)
        yield from _check_in(rules.equipment, "item", [held.item for held in self.team.equipment], self.team.name)

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        return self.team.facts(draw, f"Carried over from {self.origin}")

    def summary(self, ctx: GameContext, facts: Sequence[Fact]) -> str:
        team = self.team
        return (
            f"{team.name} was carried over from {self.origin} with {counted(len(team.models), 'model')}, "
            f"{team.heroic} Heroic Experience and {team.reputation} Reputation."
        )


def _arriving_model(state: State, character: Character) -> ArrivingModel:
    return ArrivingModel(
        name=character.name,
        archetype=character.archetype,
        pregen=character.pregen,
        sheet=PrintedSheet.model_validate_json(character.sheet) if character.sheet else None,
        leader=character.leader,
        jumped=character.jumped,
        games_out=character.games_out,
        gains=tuple(map(as_gain, state.of(Trait, character.number))),
    )


def _check_in(entries: Mapping[str, Entry], noun: str, ids: Iterable[str | None], holder: str) -> Iterator[Fault]:
    """Yield a fault for each id that this campaign's rules lack or have retired."""
    for id_ in dict.fromkeys(filter(None, ids)):
        if id_ not in entries:
            detail = f"{holder} has the {noun} '{id_}', which this campaign's rules lack. Add it as a house rule first."
            yield Fault("not-in-rules", detail, pointer=_POINTER, cause=f"unknown-{noun}")
        elif entries[id_].retired:
            detail = f"{holder} has {entries[id_].name}, which this campaign has retired."
            yield Fault("not-in-rules", detail, pointer=_POINTER, waivable=True, cause="retired")
