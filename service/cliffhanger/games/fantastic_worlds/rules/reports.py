"""A game's result as the journal holds it, and what must be true of one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from cliffhanger.campaigns.rules.command import FaultsAndWarnings
from cliffhanger.campaigns.rules.facts import Journaled
from cliffhanger.campaigns.rules.records import Episode, Team, teams_in
from cliffhanger.campaigns.rules.teams import check_active
from cliffhanger.core.faults import Advice, Fault, invalid
from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules import citations
from cliffhanger.games.fantastic_worlds.rules.animals import lacks_handler
from cliffhanger.games.fantastic_worlds.rules.models import GameContext, Model, living_models, model_of
from cliffhanger.games.fantastic_worlds.rules.records import Character, Equipment, Roster, Terms
from cliffhanger.games.fantastic_worlds.rules.scenarios import check_bonuses
from cliffhanger.games.fantastic_worlds.rules.sessions import warn_of_closing
from cliffhanger.games.fantastic_worlds.rules.spending import check_injuries_settled
from cliffhanger.schemas.common import Count, IsoDay, Name
from cliffhanger.schemas.fantastic_worlds.episodes import Bonus, Clue, EndState
from cliffhanger.schemas.fantastic_worlds.values import Location


class FieldedModel(Journaled):
    """A model that took part in a game, with its state at the end and the locations that it lost."""

    id: int
    state: EndState = "standing"
    lost: list[Location] = []


class ReportedTakedown(Journaled):
    """Another team's model that was taken down, and the model that did it, if that is known."""

    id: int
    by: int | None = None


class TeamReport(Journaled):
    """One team's part of a `Report`."""

    team_id: int
    side: Name | None = None
    victory: bool = False
    acts: Count = 0
    unused_hero_points: Count = 0
    clues: list[Clue] = []
    characters: list[FieldedModel]
    takedowns: list[ReportedTakedown] = []
    bonuses: list[Bonus] = []
    equipment_used: list[int] = []


class Report(Journaled):
    """A game's result as the journal holds it: the request's `Result`, with numbers in place of public ids."""

    teams: list[TeamReport]
    played_on: IsoDay | None = None


@dataclass(frozen=True)
class Force:
    """One team's part of a report, with its records at hand."""

    ctx: GameContext
    report: TeamReport
    played_on: str | None

    @cached_property
    def team(self) -> Team:
        return self.ctx.state.need(Team, self.report.team_id)

    @cached_property
    def roster(self) -> Roster:
        return self.ctx.state.need(Roster, self.report.team_id)

    @cached_property
    def models(self) -> dict[int, Model]:
        own = {character.number for character in self.ctx.state.of(Character, self.report.team_id)}
        return {fielded.id: model_of(self.ctx, fielded.id) for fielded in self.report.characters if fielded.id in own}

    @property
    def grades(self) -> int:
        return sum(model.grade for model in self.models.values())

    @property
    def is_player(self) -> bool:
        return self.team.kind == "player"

    @property
    def late(self) -> bool:
        return self.roster.is_late(self.played_on)

    def opposes(self, other: "Force") -> bool:
        """Return whether `other` is a player's team on another side, which is the only kind that gives points."""
        allied = self.report.side is not None and self.report.side.casefold() == (other.report.side or "").casefold()
        return other is not self and other.is_player and not allied


def forces_in(ctx: GameContext, episode: Episode, report: Report) -> list[Force]:
    """Return a `Force` for each team in the report."""
    return [Force(ctx, part, report.played_on or episode.played_on) for part in report.teams]


def check_report(ctx: GameContext, episode: Episode, report: Report) -> FaultsAndWarnings:
    """Yield every fault and warning in a reported result."""
    if faults := list(_check_coverage(ctx, episode, report)):
        yield from faults
        return
    yield from check_bonuses(ctx, episode.number, [part.bonuses for part in report.teams])
    forces = forces_in(ctx, episode, report)
    for index, force in enumerate(forces):
        pointer = f"/teams/{index}"
        yield from _check_models(force, pointer)
        yield from _check_takedowns(force, forces, pointer)
        yield from _check_equipment(force, pointer)
        if force.is_player:
            yield from _check_claims(force, ctx.state.need(Terms, episode.number), pointer)
            yield from check_readiness(force, pointer)


def _check_coverage(ctx: GameContext, episode: Episode, report: Report) -> Iterator[Fault]:
    unreported = teams_in(ctx.state, episode.number)
    for index, part in enumerate(report.teams):
        if part.team_id in unreported:
            unreported.remove(part.team_id)
        else:
            yield invalid(
                "unknown-team", f"That team is not in {episode.title}, or is named twice.", f"/teams/{index}/team_id"
            )
    for team in unreported:
        yield invalid("team-missing", f"The result must cover {ctx.state.need(Team, team).name} too.", "/teams")


def _check_models(force: Force, pointer: str) -> FaultsAndWarnings:
    seen: set[int] = set()
    for index, fielded in enumerate(force.report.characters):
        here, model = f"{pointer}/characters/{index}", force.models.get(fielded.id)
        if model is None or fielded.id in seen:
            yield invalid(
                "unknown-character", f"{force.team.name} has no such model, or it is named twice.", f"{here}/id"
            )
            continue
        seen.add(fielded.id)
        for location in fielded.lost:
            if location not in model.sheet.dr:
                yield invalid("unknown-location", f"{model.name} has no {location}.", f"{here}/lost")
        if force.is_player:
            yield from _check_end_state(model, fielded, f"{here}/state")


def _check_end_state(model: Model, fielded: FieldedModel, pointer: str) -> FaultsAndWarnings:
    vital = not {"head", "torso"}.isdisjoint(fielded.lost)
    if model.grade == 1:
        if vital and fielded.state != "killed":
            detail = f"Losing the head or torso kills a Grade 1 model, but {model.name} is reported {fielded.state}."
            yield Advice("should-be-dead", detail, citations.WOUNDS)
    elif fielded.state == "killed":
        detail = f"{model.name} is Grade {model.grade}, and so is never killed. Report it as unconscious."
        yield invalid("never-killed", detail, pointer, citations.WOUNDS)
    elif vital and fielded.state == "standing":
        detail = f"Losing the head or torso knocks a model out, but {model.name} is reported standing."
        yield Advice("should-be-unconscious", detail, citations.WOUNDS)


def _check_takedowns(force: Force, forces: Sequence[Force], pointer: str) -> Iterator[Fault]:
    others = {number for other in forces if other is not force for number in other.models}
    for index, takedown in enumerate(force.report.takedowns):
        here = f"{pointer}/takedowns/{index}"
        if takedown.id not in others:
            yield invalid("unknown-character", "A takedown must be a model that another team fielded.", f"{here}/id")
        if takedown.by is not None and takedown.by not in force.models:
            yield invalid("unknown-character", f"{force.team.name} did not field that model.", f"{here}/by")


def _check_equipment(force: Force, pointer: str) -> Iterator[Fault]:
    held = {item.number for item in force.ctx.state.of(Equipment, force.team.number)}
    for index, number in enumerate(force.report.equipment_used):
        if number not in held:
            yield Fault(
                "not-held", f"{force.team.name} holds no such item.", pointer=f"{pointer}/equipment_used/{index}"
            )


def _check_claims(force: Force, terms: Terms, pointer: str) -> FaultsAndWarnings:
    name, most = force.team.name, force.ctx.rules.row("heroic-experience", "clue").limit
    for index, clue in enumerate(force.report.clues):
        if most is not None and clue.points > most:
            detail = f"No clue is worth more than {most} points, and this one claims {clue.points}."
            yield invalid("over-clue-limit", detail, f"{pointer}/clues/{index}/points", citations.HEROIC, waivable=True)
    began_with = sum(model.hero_points for model in force.models.values())
    if force.report.unused_hero_points > began_with:
        detail = f"{name} began with {began_with} Hero Points, so {force.report.unused_hero_points} cannot be unused."
        yield invalid("over-hero-points", detail, f"{pointer}/unused_hero_points", citations.HERO_POINTS, waivable=True)
    if terms.grade_limit is not None and force.grades > terms.grade_limit:
        detail = f"{name} fielded {force.grades} grades, and this episode allows {terms.grade_limit}."
        yield invalid("over-team-limit", detail, f"{pointer}/characters", citations.EPISODES, waivable=True)
    if not force.models:
        yield Advice("nobody-fielded", f"{name} fielded no models.", citations.EPISODES)
    elif not all(model.sentient for model in force.models.values()) and not any(
        model.controls_robots for model in force.models.values()
    ):
        yield Advice("no-master", f"{name} fielded a robot without a model that has Robotics.", citations.ROBOT_MASTERS)
    if any(lacks_handler(model, living_models(force.ctx, force.team.number)) for model in force.models.values()):
        yield Advice("no-handler", f"{name} fielded a trained animal that has no handler.", citations.ANIMALS)


def check_readiness(force: Force, pointer: str) -> FaultsAndWarnings:
    """Yield what stops the team from playing: absent models, unsettled injuries or retirement.

    For a late entry these only warn, since what stands in the way today need not have done so on that day.
    """
    obstacles = [
        *_check_available(force, pointer),
        *check_injuries_settled(force.ctx.state, force.team, f"{pointer}/team_id"),
        *check_active(force.team, f"{pointer}/team_id"),
    ]
    if not force.late:
        yield from obstacles
        yield from warn_of_closing(force.ctx, force.team)
        return
    yield from (Advice(fault.code, fault.detail, fault.rule) for fault in obstacles)
    detail = f"{force.team.name} last played on {force.roster.latest_on}. This closes no session and heals nobody."
    yield Advice("late-entry", detail, citations.EPISODES)


def _check_available(force: Force, pointer: str) -> Iterator[Fault]:
    for index, fielded in enumerate(force.report.characters):
        if (model := force.models.get(fielded.id)) and (character := model.character).status != "active":
            why = (
                f"recuperating for {counted(character.games_out, 'more game')}"
                if character.fate == "alive"
                else character.fate
            )
            here = f"{pointer}/characters/{index}/id"
            yield Fault("character-unavailable", f"{model.name} is {why}.", citations.DISABILITIES, here, waivable=True)
