"""Initiative, and the order of activation (pp. 8-9)."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules.live import allowance, lasting, suffocation
from cliffhanger.games.fantastic_worlds.rules.live.encounters import restraints, scenario_steps
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay, fighters
from cliffhanger.games.fantastic_worlds.rules.live.rolls import roll
from cliffhanger.games.fantastic_worlds.rules.live.surroundings import hanging, terrain
from cliffhanger.games.fantastic_worlds.rules.live.vehicles import flying
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.schemas.fantastic_worlds.live.board import Figure, Tabletop
from cliffhanger.schemas.fantastic_worlds.live.tracking import NextTurn
from cliffhanger.schemas.live import Term

PAGE = 8
LAST = -100
"""An activation score below any that a model can have."""

# What happens, in this order, once initiative is settled and every model is refreshed.
_AT_TURN_START: tuple[Callable[[TabletopPlay], None], ...] = (
    allowance.close_openings,
    lasting.begin_turn,
    suffocation.begin_turn,
    flying.begin_turn,
    restraints.begin_turn,
    scenario_steps.begin_turn,
    hanging.begin_turn,
    terrain.begin_turn,
)


def next_turn(play: TabletopPlay, step: NextTurn) -> str:
    """Begin the next turn: settle initiative, refresh every model, and move vehicles and the scenario on."""
    board = play.board
    forces: dict[str, list[Fighter]] = {}
    for fighter in fighters(play.rules, board):
        if fighter.figure.fielded and fighter.figure.team_id:
            forces.setdefault(fighter.figure.team_id, []).append(fighter)
    if step.order is not None and sorted(step.order) != sorted(forces):
        raise Refusal(invalid("invalid-request", "order: Name once each team that has fielded a model.", "/order"))
    _warn_of_untested_poison(play)
    board.initiative = list(step.order or _ranked(play, list(forces), forces))
    board.turn, board.opener = board.turn + 1, None
    for fighter in fighters(play.rules, board):
        _refresh(fighter)
    for begin in _AT_TURN_START:
        begin(play)
    return f"Turn {board.turn}. Initiative: {listed(board.teams[team].name for team in board.initiative)}."


def _warn_of_untested_poison(play: TabletopPlay) -> None:
    """Warn of each poisoned model that has gone through the turn with no activation, and so with no test."""
    for fighter in filter(takes_turns, fighters(play.rules, play.board)) if play.board.turn else ():
        figure = fighter.figure
        idle = not figure.activated or "forfeit" in figure.actions
        if figure.poisoned and idle and "poison" not in figure.tested:
            play.warn("poison-untested", f"{fighter.name} did not test against poison in turn {play.board.turn}.", 70)


def _ranked(play: TabletopPlay, teams: Sequence[str], forces: dict[str, list[Fighter]]) -> Iterator[str]:
    """Yield the teams in the order of their initiative rolls. Teams that tie roll again."""
    if len(teams) == 1:
        yield from teams
        return
    totals = {team: _initiative(play, team, forces[team]) for team in teams}
    for total in sorted(set(totals.values()), reverse=True):
        yield from _ranked(play, [team for team in teams if totals[team] == total], forces)


def _initiative(play: TabletopPlay, team: str, force: Sequence[Fighter]) -> int:
    """Roll a team's initiative. Its first model rolls, and its best tactician who is not down adds to it."""
    tactics = (
        Term(label=held.ability.name, value=held.ability.modifies.initiative * held.level, page=held.ability.page)
        for fighter in force
        for held in fighter.holdings
        if held.ability.modifies.initiative and not fighter.down
    )
    rolled = roll(play, "initiative", force[0], sorted(tactics, key=lambda term: term.value)[-1:])
    text = f"{play.board.teams[team].name} rolls for initiative."
    play.tell("initiative", text, PAGE, force[0].id, die=rolled.die, terms=rolled.terms)
    return rolled.total


def _refresh(fighter: Fighter) -> None:
    figure, turn = fighter.figure, fighter.board.turn
    figure.activated, figure.actions, figure.tested = False, [], []
    figure.influences = [each for each in figure.influences if each.until_turn is None or each.until_turn >= turn]
    figure.own_hero_points = fighter.total_of(lambda modifies: modifies.hero_points_a_turn)
    fighter.set_condition("waiting", False)


def _team(fighter: Fighter) -> str | None:
    """Return the id of the team that a model acts with. A vehicle acts with its pilot's team."""
    craft = fighter.figure.craft
    return (fighter.board.models[craft.pilot_id] if craft and craft.pilot_id else fighter.figure).team_id


def takes_turns(fighter: Fighter) -> bool:
    """Return whether a model has a place in the order of activation."""
    figure = fighter.figure
    return figure.fielded and fighter.down in (None, "unconscious") and bool(figure.craft or not figure.inanimate)


def activation_score(fighter: Fighter) -> int:
    """Return the score that orders activation: a vehicle's speed, or a model's DODGE with its abilities."""
    if place := fighter.marked("place"):
        return place.score
    if fighter.figure.craft:
        return fighter.figure.craft.speed
    if fighter.figure.role.acts_last:
        return LAST
    return fighter.stat("dodge") + fighter.total_of(lambda modifies: modifies.activation)


def to_act(rules: Rules, board: Tabletop) -> list[Fighter]:
    """Return the models that have yet to act in this turn, in order of present DODGE.

    At each score the teams take turns in the order of initiative, and creatures come last.
    """
    teams: list[str | None] = [*board.initiative]
    present = list(filter(takes_turns, fighters(rules, board)))
    taken, places = Counter[tuple[int, str | None]](), {}
    for fighter in sorted(present, key=lambda fighter: not fighter.figure.activated):
        score, team = activation_score(fighter), _team(fighter)
        places[fighter.id] = -score, taken[score, team], teams.index(team) if team in teams else len(teams)
        taken[score, team] += fighter.id != board.opener
    return sorted((each for each in present if not each.figure.activated), key=lambda each: places[each.id])


def free_choice(board: Tabletop) -> str | None:
    """Return the team that may open this turn with any of its models, or None once a model has acted."""
    return board.initiative[0] if board.initiative and board.opener is None else None


def horde_of(fighter: Fighter) -> list[Fighter]:
    """Return the living models of the horde that a model is in: those of its team that came on under its name."""
    figure = fighter.figure
    if not figure.horde:
        return []
    kin = (id_ for id_, each in fighter.board.models.items() if each.horde and _kind(each) == _kind(figure))
    members = (Fighter(fighter.rules, fighter.board, id_) for id_ in kin)
    return sorted(filter(takes_turns, members), key=lambda each: each.figure.position)


def _kind(figure: Figure) -> tuple[str | None, str | None]:
    return figure.team_id, figure.brought_as


def up_next(rules: Rules, board: Tabletop) -> list[Fighter]:
    """Return the model that is due to act or, if it is of a horde, all of that horde that have yet to act."""
    if not (board.turn and (waiting := to_act(rules, board))):
        return []
    return [each for each in horde_of(waiting[0]) if not each.figure.activated] or waiting[:1]


def check_order(play: TabletopPlay, acting: Sequence[Fighter]) -> None:
    """Warn unless one of these models, which have yet to act, is due to."""
    due = to_act(play.rules, play.board)[0]
    team = _team(acting[0])
    in_order = team == _team(due) and activation_score(due) in map(activation_score, acting)
    if not (in_order or (team is not None and team == free_choice(play.board))):
        play.warn("out-of-order", f"{due.name} was due to act before {acting[0].name}.", PAGE)
