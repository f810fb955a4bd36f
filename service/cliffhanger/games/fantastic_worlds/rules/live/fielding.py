"""Begins a game: copies the teams' sheets to the board, and decides which models are on the table."""

from collections.abc import Iterator
from itertools import count

from cliffhanger.campaigns.rules.records import Episode, Team, teams_in
from cliffhanger.core.words import counted, listed
from cliffhanger.games.fantastic_worlds.rules import citations
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay, fighters
from cliffhanger.games.fantastic_worlds.rules.live.lookups import model_named, on_the_table
from cliffhanger.games.fantastic_worlds.rules.models import Model, living_models
from cliffhanger.games.fantastic_worlds.rules.records import Equipment, Injury, Terms
from cliffhanger.games.fantastic_worlds.rules.scenarios import force_named, scenario_of
from cliffhanger.games.fantastic_worlds.rules.weapons import reloads_of, weapons_of
from cliffhanger.schemas.fantastic_worlds.book import Weapon
from cliffhanger.schemas.fantastic_worlds.live.board import Arm, Figure, Gear, Party, Tabletop, Talent
from cliffhanger.schemas.fantastic_worlds.live.tracking import (
    MAX_LIVE_MODELS,
    MAX_WITH_THE_DEAD,
    Begin,
    FieldModel,
    LeaveBoard,
)

FULL = f"A live game holds {MAX_LIVE_MODELS} living models at most, and {MAX_WITH_THE_DEAD} with the dead."


def begin(play: TabletopPlay, step: Begin) -> str:
    """Start the game on a new board, with a copy of each team's models and equipment."""
    ctx = play.ctx
    # The count of dice goes on, or starting afresh would bring dice that have been seen.
    play.board = board = Tabletop(rolls=play.board.rolls)
    if scenario := scenario_of(ctx, play.episode):
        board.terrains = list(dict.fromkeys(scenario.terrains))
    for position, number in enumerate(teams_in(ctx.state, play.episode)):
        team = ctx.state.need(Team, number)
        force = force_named(scenario, team.name)
        board.teams[str(number)] = Party(
            name=team.name,
            kind=team.kind,
            position=position,
            equipment=_gear(play, number),
            side=force.side if force else None,
        )
        for model in living_models(ctx, number):
            place(play, str(model.character.number), figure_of(model, str(number)))
            board.models[str(model.character.number)].on_guard = bool(force and force.on_guard)
        if ctx.state.of(Injury, number):
            detail = f"{team.name} has injuries to settle. Do that first, or the result will be refused."
            play.warn("injuries-pending", detail, citations.INJURIES.page)
    if step.model_ids is None:
        chosen = [each for each in fighters(play.rules, board) if not each.figure.recuperating]
    else:
        chosen = [model_named(play, id_, f"/model_ids/{index}") for index, id_ in enumerate(step.model_ids)]
    for fighter in chosen:
        _field(play, fighter, True)
    _check_grades(play)
    fielded = counted(sum(figure.fielded for figure in board.models.values()), "model")
    title = ctx.state.need(Episode, play.episode).title
    return f"{title} began, with {fielded} of {listed(party.name for party in board.teams.values())}."


def field(play: TabletopPlay, step: FieldModel) -> str:
    """Put a model on the table, or strike it from the game as one that never played."""
    fighter = model_named(play, step.model_id)
    figure = fighter.figure
    if step.fielded and figure.left:
        for each in _with_passengers(fighter):
            each.figure.fielded, each.figure.left = True, False
        return f"{fighter.name} came back on the board."
    if not step.fielded and fighter.played and fighter.party and _has_seen_play(play, fighter):
        detail = (
            f"{fighter.name} is now left out of the result, with its Hero Points and Reputation. "
            "If it played, undo this and have it leave the board."
        )
        play.warn("has-played", detail, citations.REPUTATION.page)
    _field(play, fighter, step.fielded)
    if step.fielded:
        _check_grades(play)
    return f"{fighter.name} {'took' if step.fielded else 'was taken off'} the field."


def _has_seen_play(play: TabletopPlay, fighter: Fighter) -> bool:
    figure = fighter.figure
    has_rolled = any(purpose.startswith(f"{fighter.id}/") for purpose in play.board.rolls)
    return bool(play.board.turn or has_rolled or figure.crossed or figure.conditions or figure.left)


def leave(play: TabletopPlay, step: LeaveBoard) -> str:
    """Take a model off the table, with any passengers, and keep them in the result as they are now."""
    leaving = _with_passengers(on_the_table(play, step.model_id))
    for each in leaving:
        each.figure.fielded, each.figure.left = False, True
    gone = {each.id for each in leaving}
    for id_, figure in play.board.models.items():
        if (id_ in gone) != (figure.held_by in gone):
            figure.held_by = None
        if (id_ in gone) != (figure.entangled_by in gone):
            figure.entangled_by = None
    return f"{listed(each.name for each in leaving)} left the board."


def _with_passengers(fighter: Fighter) -> list[Fighter]:
    """Return a model and, if it is a vehicle, those aboard who are on the table or off it as it is."""
    craft = fighter.figure.craft
    aboard = (Fighter(fighter.rules, fighter.board, id_) for id_ in (craft.aboard if craft else ()))
    return [fighter, *(each for each in aboard if each.played and each.figure.left == fighter.figure.left)]


def room(board: Tabletop) -> int:
    """Return how many more models the game can hold.

    The dead do not count towards the limit on the living, or a horde that comes every turn would soon stop.
    """
    living = sum("killed" not in figure.conditions for figure in board.models.values())
    return max(0, min(MAX_LIVE_MODELS - living, MAX_WITH_THE_DEAD - len(board.models)))


def place(play: TabletopPlay, id_: str, figure: Figure) -> Fighter:
    """Add a figure to the board, or refuse the step if the game is full."""
    if not room(play.board):
        raise play.refusal("limit-reached", FULL)
    figure.position = len(play.board.models)
    play.board.models[id_] = figure
    return Fighter(play.rules, play.board, id_)


def figure_of(model: Model, team: str | None) -> Figure:
    """Return the board's copy of a campaign model's sheet."""
    sheet = model.sheet
    return Figure(
        name=model.name,
        team_id=team,
        position=0,
        grade=model.grade,
        robot=model.robot,
        sentient=model.sentient,
        hero_points=model.hero_points,
        recuperating=model.character.status == "recuperating",
        tracks={stat: track for stat, track in sheet.tracks.items() if track},
        dr=sheet.dr,
        hit_locations=sheet.hit_locations,
        mount=sheet.mount,
        mounted=sheet.mount is not None,
        abilities=[
            Talent(id=held.ability.id, level=held.level, weapon=held.weapon, choices=list(held.choices))
            for held in model.holdings
            if held.ability.id not in model.rules.weapons
        ],
        weapons=dict(_arms(model)),
    )


def _arms(model: Model) -> Iterator[tuple[str, Arm]]:
    for held in weapons_of(model):
        for copy in range(1, held.count + 1):
            yield held.id if copy == 1 else f"{held.id}-{copy}", arm_with(model.rules.weapons[held.id])


def arm_with(weapon: Weapon) -> Arm:
    """Return a weapon as a model carries it in a game: ready, and with its reloads."""
    return Arm(weapon=weapon.id, name=weapon.name, reloads=reloads_of(weapon))


def give_weapon(figure: Figure, arm: Arm) -> None:
    """Add a weapon to those that a model carries, under the first key that is free."""
    keys = (arm.weapon if copy == 1 else f"{arm.weapon}-{copy}" for copy in count(1))
    figure.weapons[next(key for key in keys if key not in figure.weapons)] = arm


def _gear(play: TabletopPlay, team: int) -> dict[str, Gear]:
    known = play.rules.equipment
    return {
        str(held.number): Gear(
            item=held.item,
            name=known[held.item].name if held.item in known else held.item,
            one_use=held.lifespan == "one-use",
        )
        for held in play.ctx.state.of(Equipment, team)
    }


def _field(play: TabletopPlay, fighter: Fighter, fielded: bool) -> None:
    """Set whether a model is fielded, and add its Hero Points to its team's or take them away."""
    figure = fighter.figure
    if fielded and figure.recuperating:
        play.forbid("character-unavailable", f"{fighter.name} is recuperating.", citations.DISABILITIES.page)
    if fighter.party:
        gained = figure.hero_points * (fielded - fighter.played)
        fighter.party.hero_points = max(0, fighter.party.hero_points + gained)
    figure.fielded, figure.left = fielded, False


def _check_grades(play: TabletopPlay) -> None:
    """Refuse a player's team that fields more grades than the episode allows, unless that is waived."""
    limit = play.ctx.state.need(Terms, play.episode).grade_limit
    figures = [each.figure for each in fighters(play.rules, play.board) if each.played and not each.figure.brought_as]
    for id_, party in play.board.teams.items():
        grades = sum(figure.grade for figure in figures if figure.team_id == id_)
        if limit is not None and party.kind == "player" and grades > limit:
            detail = f"{party.name} would field {grades} grades, and this episode allows {limit}."
            play.forbid("over-team-limit", detail, citations.EPISODES.page)
