"""Hanging on to a flying model or vehicle (p. 20)."""

from collections.abc import Iterator

from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.dice import beats
from cliffhanger.games.fantastic_worlds.rules.live import falls, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.attacks import blows
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay, fighters
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_roll, on_the_table
from cliffhanger.games.fantastic_worlds.rules.live.vehicles.crews import flyer_named
from cliffhanger.schemas.fantastic_worlds.live.base import RollingStep
from cliffhanger.schemas.fantastic_worlds.live.surroundings import GrabFlyer, LetGo
from cliffhanger.schemas.fantastic_worlds.values import Stat

PAGE = 20
_GRIP = "grip"


def grab(play: TabletopPlay, step: GrabFlyer) -> str:
    """Roll for a model to catch hold of a flyer."""
    fighter, flyer = blows.opponents(play, step.model_id, step.target_id)
    able_to_roll(play, step.model_id)
    if not _is_airborne(flyer):
        raise play.refusal("invalid-target", f"{flyer.name} is not in the air.", PAGE, "/target_id")
    if fighter.figure.flying or fighter.carrier or "arms" in fighter.disabled:
        detail = f"{fighter.name} cannot hang on to anything while flying, aboard a vehicle or without arms."
        raise play.refusal("cannot-hang-on", detail, PAGE, "/model_id")
    if (apart := abs(flyer.level - fighter.level)) > 1:
        play.warn("too-high-to-grab", f"{flyer.name} is {apart} levels from {fighter.name}.", PAGE)
    if not _wins(play, fighter, flyer, "dodge", step.modifier):
        return f"{fighter.name} grabbed at {flyer.name}, and missed."
    fighter.figure.hanging_from, fighter.figure.level, fighter.figure.mounted = flyer.id, flyer.level, False
    fighter.claim_test(_GRIP)
    return f"{fighter.name} grabbed {flyer.name}, and is hanging on."


def _is_airborne(flyer: Fighter) -> bool:
    figure = flyer.figure
    return figure.fielded and not flyer.has("killed") and bool(figure.level if figure.craft else figure.flying)


def _wins(play: TabletopPlay, fighter: Fighter, flyer: Fighter, stat: Stat, modifier: int = 0) -> bool:
    """Make an opposed roll against a flyer. A vehicle's pilot rolls for it, and with none it is unopposed."""
    ours = [*rolls.stat_terms(fighter, stat), *talents.other_modifier(modifier)]
    craft = flyer.figure.craft
    rival = Fighter(play.rules, play.board, craft.pilot_id) if craft and craft.pilot_id else flyer
    if rival.figure.inanimate or rival.down:
        return rolls.test(play, "test", fighter, ours, "to hang on", PAGE)
    return beats(rolls.opposed(play, fighter, ours, rival, rolls.stat_terms(rival, stat), PAGE))


def keep_grip(play: TabletopPlay, fighter: Fighter) -> Iterator[str]:
    """Roll for an activating model to go on hanging from a flyer, and yield the outcome."""
    if fighter.figure.hanging_from is None or fighter.down or not fighter.claim_test(_GRIP):
        return
    flyer = Fighter(play.rules, play.board, fighter.figure.hanging_from)
    if _wins(play, fighter, flyer, "brawn"):
        yield f"hangs on to {flyer.name}"
    else:
        _fall_off(play, fighter, fighter.figure.level)
        yield f"was shaken off by {flyer.name}"


def let_go(play: TabletopPlay, step: LetGo) -> str:
    """Have a model let go, and fall to the level that is under it."""
    fighter = on_the_table(play, step.model_id)
    if fighter.figure.hanging_from is None:
        raise play.refusal("not-hanging-on", f"{fighter.name} is not hanging on to a flyer.", PAGE, "/model_id")
    levels = max(0, fighter.figure.level - step.onto)
    _fall_off(play, fighter, levels)
    fell = f", and fell {counted(levels, 'level')}" if levels else ""
    return f"{fighter.name} let go{fell}."


def _fall_off(play: TabletopPlay, fighter: Fighter, levels: int) -> None:
    fighter.figure.hanging_from = None
    falls.fall(play, fighter, levels)


def _hangers(play: TabletopPlay) -> list[tuple[Fighter, Fighter]]:
    """Return each model that is hanging on, with its flyer."""
    everyone = fighters(play.rules, play.board)
    return [(each, Fighter(play.rules, play.board, id_)) for each in everyone if (id_ := each.figure.hanging_from)]


def begin_turn(play: TabletopPlay) -> None:
    """Drag each overloaded flyer down a level. At the ground it lands unhurt."""
    flyers = [flyer.id for _, flyer in _hangers(play)]
    for id_ in dict.fromkeys(flyers):
        flyer = Fighter(play.rules, play.board, id_)
        if _is_airborne(flyer) and flyers.count(id_) > _room_on(play, flyer):
            figure = flyer.figure
            figure.level = max(0, figure.level - 1)
            figure.flying = figure.flying and figure.level > 0
            play.tell("drop", f"{flyer.name} is dragged down to level {figure.level}.", PAGE, id_)


def _room_on(play: TabletopPlay, flyer: Fighter) -> int:
    """Return how many more models a flyer can carry."""
    if flyer.figure.craft is None:
        return sum(held.ability.modifies.carries for held in flyer.talents())
    vehicle = flyer_named(play, flyer.id)
    return vehicle.kind.passengers - len(vehicle.crew)


def follow_flyers(play: TabletopPlay) -> None:
    """After any step, bring each model that is hanging on to where its flyer now is, or drop it."""
    for fighter, flyer in _hangers(play):
        figure = fighter.figure
        if not figure.fielded or figure.flying or fighter.carrier:
            figure.hanging_from = None
        elif fighter.down or fighter.has("stunned") or "arms" in fighter.disabled or _was_lost(play, flyer):
            _lose_hold(play, fighter)
        else:
            figure.level = flyer.level
            if not _is_airborne(flyer):
                figure.hanging_from = None
                play.tell("landed", f"{fighter.name} comes down with {flyer.name}.", PAGE, fighter.id)


def _was_lost(play: TabletopPlay, flyer: Fighter) -> bool:
    """Return whether a flyer has fallen, crashed or left the board, which is no safe landing."""
    fell = any(each.code in ("fall", "crash") and each.subject == flyer.id for each in play.happenings)
    return fell or bool(flyer.down) or not flyer.figure.fielded


def _lose_hold(play: TabletopPlay, fighter: Fighter) -> None:
    """Drop a model, unless the step is one by hand, which rolls nothing."""
    if isinstance(play.step, RollingStep):
        _fall_off(play, fighter, fighter.figure.level)
        return
    fighter.figure.hanging_from = None
    if fighter.figure.level and not fighter.has("killed"):
        play.warn("fall-due", f"{fighter.name} has lost its hold, and falls from level {fighter.figure.level}.", PAGE)
