"""Reads a finished game's result from the board."""

from collections.abc import Iterator, Sequence

from cliffhanger.core.faults import Advice
from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules import citations
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, fighters
from cliffhanger.games.fantastic_worlds.rules.reports import FieldedModel, Force, Report, ReportedTakedown, TeamReport
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.schemas.fantastic_worlds.episodes import EndState
from cliffhanger.schemas.fantastic_worlds.live.board import Party, Tabletop


def report_from(rules: Rules, board: Tabletop) -> Report:
    """Return the result that the board shows.

    Only the campaign's own models count. Those that the game brought on have ids that are not numbers.
    """
    played = {each.id: each for each in fighters(rules, board) if each.played and each.id.isdigit()}
    teams = sorted(board.teams.items(), key=lambda item: item[1].position)
    return Report(teams=[_team_report(id_, party, played) for id_, party in teams])


def reported_state(state: EndState, grade: int, party: Party) -> EndState:
    """Return how a result has a model end. A player's hero is never killed: its injury roll decides (p. 8)."""
    return "unconscious" if state == "killed" and grade > 1 and party.kind == "player" else state


def _as_it_ended(fighter: Fighter, party: Party) -> FieldedModel:
    state = reported_state(fighter.down or "standing", fighter.figure.grade, party)
    return FieldedModel(id=int(fighter.id), state=state, lost=fighter.lost)


def _team_report(team: str, party: Party, played: dict[str, Fighter]) -> TeamReport:
    own = [fighter for fighter in played.values() if fighter.figure.team_id == team]
    return TeamReport(
        team_id=int(team),
        side=party.side,
        victory=party.victory,
        acts=party.acts,
        # Points gained during the game cannot make more unused than the team began with.
        unused_hero_points=min(party.hero_points, sum(fighter.figure.hero_points for fighter in own)),
        clues=party.clues,
        characters=[_as_it_ended(each, party) for each in own],
        takedowns=[
            ReportedTakedown(id=int(downed.id), by=int(downed.by) if downed.by and downed.by in played else None)
            for downed in party.takedowns
            if downed.id in played
        ],
        bonuses=party.bonuses,
        equipment_used=sorted(int(id_) for id_, gear in party.equipment.items() if gear.used and id_.isdigit()),
    )


def unclaimed_takedowns(forces: Sequence[Force]) -> Iterator[Advice]:
    """Yield a warning for each model that is down and credited to nobody, where a villain would be paid for it."""
    claimed = {takedown.id for force in forces for takedown in force.report.takedowns}
    villains = [force for force in forces if force.is_player and force.roster.alignment == "villainous"]
    for force in (force for force in forces if any(villain.opposes(force) for villain in villains)):
        for fielded in force.report.characters:
            if fielded.state in ("killed", "unconscious") and fielded.id not in claimed:
                detail = (
                    f"Nobody is credited with taking down {force.models[fielded.id].name}, so nobody is paid for it."
                )
                yield Advice("takedown-unclaimed", detail, citations.REPUTATION)


def extra_treatments(board: Tabletop) -> Iterator[Advice]:
    """Yield a warning for each of the campaign's models that was treated by a model with no action left."""
    for id_, figure in board.models.items():
        if figure.extra_treatments and id_.isdigit():
            treatments = counted(figure.extra_treatments, "treatment")
            detail = f"{figure.name} had {treatments} beyond one action a turn, which can avoid the Disability Table."
            yield Advice("extra-treatment", detail, citations.INJURIES)
