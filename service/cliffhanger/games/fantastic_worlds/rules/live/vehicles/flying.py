"""The rules for a vehicle's speed and banking, and for what each new turn does to it (pp. 22-24)."""

from cliffhanger.games.fantastic_worlds.rules.dice import TARGET
from cliffhanger.games.fantastic_worlds.rules.live import hero_points, rolls
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.vehicles.crews import PAGE, Flyer, airworthy
from cliffhanger.schemas.fantastic_worlds.labels import inches_label
from cliffhanger.schemas.fantastic_worlds.live.vehicles import Bank, Throttle
from cliffhanger.schemas.live import Term

TESTS_PAGE = 23
_REACTION_PER_DODGE = 3
_INCHES_TO_BANK = 1


def dodge_terms(rider: Fighter) -> list[Term]:
    """Return the terms for a model's DODGE, with what Pilot adds to any roll to do with a vehicle (p. 73)."""
    return rolls.stat_terms(rider, "dodge", ["piloting"])


def _pilot_of(play: TabletopPlay, flyer: Flyer) -> Fighter:
    if flyer.pilot is None:
        raise play.refusal("no-pilot", f"Nobody is flying {flyer.name}.", TESTS_PAGE, "/vehicle_id")
    return flyer.pilot


def throttle(play: TabletopPlay, step: Throttle) -> str:
    """Set a vehicle's speed for this turn. Each inch over its maximum costs the pilot a Hero Point."""
    flyer = airworthy(play, step.vehicle_id)
    pilot, craft, kind = _pilot_of(play, flyer), flyer.craft, flyer.kind
    if craft.moved:
        play.forbid("already-moving", f"{flyer.name} has begun its move, so its speed is set.", PAGE, "/speed")
    slowest = max(0, craft.last_speed - kind.deceleration)
    fastest = craft.last_speed + kind.acceleration if craft.last_speed else kind.from_standstill
    if not slowest <= step.speed <= fastest:
        detail = f"From a speed of {craft.last_speed}, {flyer.name} can fly at {slowest} to {fastest} this turn."
        play.forbid("speed-out-of-reach", detail, PAGE, "/speed")
    unpaid = max(0, step.speed - max(kind.maximum_speed, craft.speed))
    hero_points.require_points(play, [(pilot, unpaid)], "/speed")
    hero_points.pay(play, pilot, unpaid, f"to pass the maximum speed of {kind.maximum_speed}")
    craft.speed = step.speed
    return f"{flyer.name} flies at {inches_label(step.speed)}."


def bank(play: TabletopPlay, step: Bank) -> str:
    """Fly a vehicle straight for the step's inches, and then try to turn it."""
    flyer = airworthy(play, step.vehicle_id)
    pilot, craft = _pilot_of(play, flyer), flyer.craft
    if (needed := step.inches + _INCHES_TO_BANK) > _left(flyer):
        detail = f"That takes {needed} of the move's inches, and {flyer.name} has {_left(flyer)}."
        raise play.refusal("out-of-movement", detail, PAGE, "/inches")
    _fly_straight(flyer, step.inches)
    if not _steers(play, flyer, pilot):
        return f"{flyer.name} did not turn."
    craft.moved, craft.straight = craft.moved + _INCHES_TO_BANK, 0
    return f"{flyer.name} turned, with {inches_label(_left(flyer))} left to fly."


def _steers(play: TabletopPlay, flyer: Flyer, pilot: Fighter) -> bool:
    """Return whether the vehicle turns. The pilot must test to turn early, or faster than its reaction score."""
    early, reaction = _early_by(flyer), pilot.stat("dodge") * _REACTION_PER_DODGE
    too_fast = flyer.craft.speed > reaction
    if not (early or too_fast):
        return True
    penalty = [Term(label="Turning early", value=-early, page=TESTS_PAGE)] if early else []
    purpose = f"to turn faster than a reaction score of {reaction}" if too_fast else "to turn early"
    if rolls.test(play, "steering", pilot, [*dodge_terms(pilot), *penalty], purpose, TESTS_PAGE):
        return True
    if not too_fast:
        return False
    overshoot = min(TARGET - (play.happenings[-1].total or 0), _left(flyer))
    _fly_straight(flyer, overshoot)
    text = f"{flyer.name} flies on for {inches_label(overshoot)} before it can turn."
    play.tell("overshoot", text, TESTS_PAGE, flyer.hull.id)
    return _left(flyer) >= _INCHES_TO_BANK and not _early_by(flyer)


def _left(flyer: Flyer) -> int:
    """Return the inches that are left of the vehicle's move."""
    return max(0, flyer.craft.speed - flyer.craft.moved)


def _early_by(flyer: Flyer) -> int:
    """Return how many more inches the vehicle should fly straight before it turns again."""
    return 0 if flyer.craft.straight is None else max(0, flyer.kind.grade - flyer.craft.straight)


def _fly_straight(flyer: Flyer, inches: int) -> None:
    flyer.craft.moved += inches
    if flyer.craft.straight is not None:
        flyer.craft.straight += inches


def begin_turn(play: TabletopPlay) -> None:
    """Start the new turn's move for every vehicle that is fielded and not wrecked."""
    for id_, figure in sorted(play.board.models.items()):
        hull = Fighter(play.rules, play.board, id_)
        if figure.craft and figure.fielded and not hull.down:
            _fly_on(play, Flyer(hull, figure.craft))


def _fly_on(play: TabletopPlay, flyer: Flyer) -> None:
    """Reset a vehicle's move, lower it if it has lost its lift, and warn of a crash or a missing pilot."""
    craft, figure = flyer.craft, flyer.hull.figure
    craft.speed = craft.last_speed = min(craft.speed, flyer.kind.maximum_speed)
    craft.moved, craft.straight = 0, None
    if craft.crashes_on_turn is not None and craft.crashes_on_turn <= play.board.turn:
        play.warn("crash-due", f"{flyer.name} hits the ground this turn.", 24)
    elif craft.crashes_on_turn is not None:
        figure.level = min(figure.level, craft.crashes_on_turn - play.board.turn + 1)
        play.tell("sinking", f"{flyer.name} sinks to Level {figure.level}.", 24, flyer.hull.id)
    if craft.speed and flyer.pilot is None:
        play.warn("no-pilot", f"Nobody is flying {flyer.name}, so it goes out of control.", TESTS_PAGE)
