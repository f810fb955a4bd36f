"""The steps for a vehicle that goes out of control or crashes, and for jumping out of one (p. 23)."""

from cliffhanger.games.fantastic_worlds.rules.dice import SIDES
from cliffhanger.games.fantastic_worlds.rules.live import rolls
from cliffhanger.games.fantastic_worlds.rules.live.damage import strike
from cliffhanger.games.fantastic_worlds.rules.live.falls import fall
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_act
from cliffhanger.games.fantastic_worlds.rules.live.vehicles.crews import Flyer, airworthy, carrier_of
from cliffhanger.games.fantastic_worlds.rules.live.vehicles.flying import TESTS_PAGE as PAGE
from cliffhanger.games.fantastic_worlds.rules.live.vehicles.flying import dodge_terms
from cliffhanger.schemas.fantastic_worlds.live.vehicles import Crash, JumpOut, LoseControl
from cliffhanger.schemas.live import Term

_HITS, _HITS_IF_THROWN_BADLY = 2, 4
_ENCLOSED = Term(label="Enclosed vehicle", value=4, page=PAGE)
_GOOD_JUMP = -2


def lose_control(play: TabletopPlay, step: LoseControl) -> str:
    """Veer a vehicle to a random side and drop it a level, or crash it if it is at Level 1 or below."""
    flyer = airworthy(play, step.vehicle_id)
    figure, die = flyer.hull.figure, play.roll("veer", flyer.hull.id, SIDES)
    way, half = "left" if die <= SIDES // 2 else "right", f"{flyer.craft.speed / 2:g}"
    text = f"{flyer.name} flies {half} inches, swings 90 degrees to the {way}, and flies {half} more."
    play.tell("veer", text, PAGE, flyer.hull.id, die=die)
    if figure.level <= 1:
        _crash(play, flyer)
        return f"{flyer.name} went out of control, and crashed."
    figure.level -= 1
    return f"{flyer.name} went out of control, and dropped to Level {figure.level}."


def jump_out(play: TabletopPlay, step: JumpOut) -> str:
    """Have a model jump from its vehicle, and fall from the vehicle's level."""
    rider = able_to_act(play, step.model_id)
    flyer = carrier_of(play, rider)
    flyer.let_off(rider)
    if levels := flyer.hull.figure.level:
        landed_well = rolls.test(play, "jump", rider, dodge_terms(rider), "to land well", PAGE)
        fall(play, rider, levels, _GOOD_JUMP if landed_well else 0)
    return f"{rider.name} jumped from {flyer.name}."


def crash(play: TabletopPlay, step: Crash) -> str:
    flyer = airworthy(play, step.vehicle_id)
    _crash(play, flyer)
    return f"{flyer.name} crashed."


def _crash(play: TabletopPlay, flyer: Flyer) -> None:
    craft, figure = flyer.craft, flyer.hull.figure
    text = f"{flyer.name} crashes at a speed of {craft.speed}, from Level {figure.level}."
    play.tell("crash", text, PAGE, flyer.hull.id)
    for rider in flyer.crew:
        if not rider.has("killed"):
            _hurt_in_crash(play, flyer, rider)
    craft.speed = craft.last_speed = craft.moved = figure.level = 0
    craft.straight = craft.crashes_on_turn = None
    flyer.hull.set_condition("killed", not flyer.hull.boxes_left("torso"))


def _hurt_in_crash(play: TabletopPlay, flyer: Flyer, rider: Fighter) -> None:
    """Apply a crash to one model aboard: the hits for the speed, and the fall."""
    craft, hits = flyer.craft, _HITS
    if not craft.enclosed:
        flyer.let_off(rider)
        play.tell("thrown", f"{rider.name} is thrown 2 inches, and lands prone.", PAGE, rider.id)
        if craft.speed and (rider.down or not rolls.test(play, "crash", rider, dodge_terms(rider), "to roll", PAGE)):
            hits = _HITS_IF_THROWN_BADLY
        rider.set_condition("prone")
    for _ in range(hits if craft.speed else 0):
        strike(play, rider, craft.speed, dr_terms=[_ENCLOSED] if craft.enclosed else [], page=PAGE)
    if flyer.hull.figure.level and not rider.has("killed"):
        fall(play, rider, flyer.hull.figure.level)
