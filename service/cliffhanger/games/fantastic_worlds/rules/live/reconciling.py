"""Fits a board's result to the campaign, which a correction or an edit may have changed since the game began."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from cliffhanger.campaigns.rules.live.games import left_out
from cliffhanger.campaigns.rules.records import teams_in
from cliffhanger.core.faults import Advice
from cliffhanger.games.fantastic_worlds.rules.live.finishing import reported_state
from cliffhanger.games.fantastic_worlds.rules.models import GameContext, Model, model_of
from cliffhanger.games.fantastic_worlds.rules.records import Character, Equipment
from cliffhanger.games.fantastic_worlds.rules.reports import (
    FieldedModel,
    Report,
    ReportedTakedown,
    TeamReport,
)
from cliffhanger.games.fantastic_worlds.rules.scenarios import is_on_offer
from cliffhanger.schemas.fantastic_worlds.live.board import Tabletop


@dataclass(frozen=True)
class Reconciliation:
    """The result that a board shows, less whatever the campaign no longer has."""

    ctx: GameContext
    episode: int
    board: Tabletop
    shown: Report

    def report(self) -> Report:
        return Report(teams=[self._team(part) for part in self._parts])

    def warnings(self) -> Iterator[Advice]:
        """Yield a warning for each thing that is left out of the result."""
        for name in self._left_out():
            yield left_out(name)

    @cached_property
    def _parts(self) -> list[TeamReport]:
        return [part for part in self.shown.teams if part.team_id in teams_in(self.ctx.state, self.episode)]

    @cached_property
    def _models(self) -> dict[int, Model]:
        fielded = {model.id for part in self._parts for model in part.characters}
        return {number: model_of(self.ctx, number) for number in fielded if self.ctx.state.get(Character, number)}

    def _holds(self, team: int, item: int) -> bool:
        return any(held.number == item for held in self.ctx.state.of(Equipment, team))

    def _team(self, part: TeamReport) -> TeamReport:
        models = self._models
        own = [fielded for fielded in part.characters if fielded.id in models]
        fitted = {
            "characters": [self._model(part.team_id, fielded) for fielded in own],
            "unused_hero_points": min(part.unused_hero_points, sum(models[each.id].hero_points for each in own)),
            "takedowns": [
                ReportedTakedown(id=downed.id, by=downed.by if downed.by in models else None)
                for downed in part.takedowns
                if downed.id in models
            ],
            "bonuses": [bonus for bonus in part.bonuses if is_on_offer(self.ctx, self.episode, bonus)],
            "equipment_used": [item for item in part.equipment_used if self._holds(part.team_id, item)],
        }
        return part.model_copy(update=fitted)

    def _model(self, team: int, fielded: FieldedModel) -> FieldedModel:
        """Return how a model ended the game, as far as its present sheet allows."""
        model = self._models[fielded.id]
        state = reported_state(fielded.state, model.grade, self.board.teams[str(team)])
        lost = [location for location in fielded.lost if location in model.sheet.dr]
        return FieldedModel(id=fielded.id, state=state, lost=lost)

    def _left_out(self) -> Iterator[str]:
        for part in self.shown.teams:
            party = self.board.teams[str(part.team_id)]
            if part not in self._parts:
                yield party.name
                continue
            yield from (self.board.models[str(each.id)].name for each in part.characters if each.id not in self._models)
            for item in part.equipment_used:
                if not self._holds(part.team_id, item):
                    yield f"The {party.equipment[str(item)].name} of {party.name}"
            for bonus in part.bonuses:
                if not is_on_offer(self.ctx, self.episode, bonus):
                    yield f"The bonus '{bonus.reason}'"
