"""The steps that bring a vehicle on, and that change who is aboard it."""

from dataclasses import dataclass

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import counted, listed
from cliffhanger.games.fantastic_worlds.rules.live import extras
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_act, entry_named, on_the_table
from cliffhanger.schemas.fantastic_worlds.live.scenery import Craft
from cliffhanger.schemas.fantastic_worlds.live.vehicles import BringVehicle, Disembark, Embark, SetVehicle
from cliffhanger.schemas.fantastic_worlds.vehicles import Vehicle

PAGE = 22


@dataclass(frozen=True)
class Flyer:
    """A vehicle on the table. `hull` is its inanimate model, and `craft` records how it is flying."""

    hull: Fighter
    craft: Craft

    @property
    def name(self) -> str:
        return self.hull.name

    @property
    def kind(self) -> Vehicle:
        """The vehicle's statistics in the book. One whose edition a correction has undone cannot move."""
        if known := self.hull.rules.vehicles.get(self.craft.vehicle):
            return known
        grounded = dict.fromkeys(("from_standstill", "acceleration", "deceleration", "maximum_speed", "dr"), 0)
        return Vehicle.model_validate(
            grounded | {"id": self.craft.vehicle, "name": "Wreck", "grade": 1, "wounds": 1, "passengers": 1}
        )

    @property
    def crew(self) -> list[Fighter]:
        """The fielded models that are aboard, including the pilot."""
        aboard = (Fighter(self.hull.rules, self.hull.board, id_) for id_ in self.craft.aboard)
        return [each for each in aboard if each.figure.fielded]

    @property
    def pilot(self) -> Fighter | None:
        """The pilot, or None if there is none who is still able to fly the vehicle."""
        return next((each for each in self.crew if each.id == self.craft.pilot_id and not each.down), None)

    def let_off(self, rider: Fighter) -> None:
        """Take a model off the vehicle, which leaves it with no pilot if that model was flying it."""
        self.craft.aboard.remove(rider.id)
        if self.craft.pilot_id == rider.id:
            self.craft.pilot_id = None


def flyer_named(play: TabletopPlay, id_: str) -> Flyer:
    """Return the vehicle with this id, or refuse the step."""
    hull = on_the_table(play, id_, "/vehicle_id")
    if hull.figure.craft is None:
        raise Refusal(invalid("not-a-vehicle", f"{hull.name} is not a vehicle.", "/vehicle_id"))
    return Flyer(hull, hull.figure.craft)


def airworthy(play: TabletopPlay, id_: str) -> Flyer:
    """Return the vehicle with this id, or refuse the step if it is a wreck."""
    flyer = flyer_named(play, id_)
    if flyer.hull.down:
        raise play.refusal("wrecked", f"{flyer.name} is a wreck.", 24, "/vehicle_id")
    return flyer


def carrier_of(play: TabletopPlay, rider: Fighter) -> Flyer:
    """Return the vehicle that a model is aboard, or refuse the step."""
    if (hull := rider.carrier) is None:
        raise play.refusal("not-aboard", f"{rider.name} is not aboard a vehicle.", pointer="/model_id")
    return flyer_named(play, hull.id)


def bring_vehicle(play: TabletopPlay, step: BringVehicle) -> str:
    kind = entry_named(play.rules.vehicles, step.vehicle, "vehicle")
    figure = extras.inanimate_figure(step.name or kind.name, dr=kind.dr, wounds=kind.wounds, grade=kind.grade)
    figure.craft, figure.level = Craft(vehicle=kind.id, enclosed=step.enclosed), step.level
    return f"{extras.bring(play, figure)[0].name} came on."


def embark(play: TabletopPlay, step: Embark) -> str:
    """Put a model aboard a vehicle. It becomes the pilot if the step says so, or if nobody else is flying."""
    flyer, rider = airworthy(play, step.vehicle_id), on_the_table(play, step.model_id)
    _require_free(play, flyer, rider, "/model_id")
    if rider.id not in flyer.craft.aboard:
        if len(flyer.crew) >= flyer.kind.passengers:
            detail = f"{flyer.name} carries {counted(flyer.kind.passengers, 'model')} at most."
            play.forbid("vehicle-full", detail, PAGE, "/model_id")
        flyer.craft.aboard.append(rider.id)
    if step.pilot or not (flyer.pilot or rider.down):
        flyer.craft.pilot_id = able_to_act(play, rider.id).id
    return f"{rider.name} is {'the pilot of' if flyer.craft.pilot_id == rider.id else 'aboard'} {flyer.name}."


def _require_free(play: TabletopPlay, flyer: Flyer, rider: Fighter, pointer: str) -> None:
    """Refuse the step if the model is inanimate, or is aboard another vehicle."""
    if rider.figure.inanimate:
        raise Refusal(invalid("not-a-character", f"{rider.name} cannot ride in a vehicle.", pointer))
    if (other := rider.carrier) and other.id != flyer.hull.id:
        raise play.refusal("already-aboard", f"{rider.name} is aboard {other.name}.", pointer=pointer)


def disembark(play: TabletopPlay, step: Disembark) -> str:
    rider = on_the_table(play, step.model_id)
    flyer = carrier_of(play, rider)
    if flyer.craft.speed:
        detail = f"{flyer.name} is moving at {flyer.craft.speed} inches. Stop it first, or jump."
        raise play.refusal("vehicle-moving", detail, 23, "/model_id")
    flyer.let_off(rider)
    return f"{rider.name} left {flyer.name}."


def set_vehicle(play: TabletopPlay, step: SetVehicle) -> str:
    """Set by hand a vehicle's speed, movement, crew or pilot."""
    flyer = flyer_named(play, step.vehicle_id)
    craft, changes = flyer.craft, []
    if step.speed is not None:
        craft.last_speed = step.speed
    for name in ("enclosed", "speed", "last_speed", "moved", "straight", "crashes_on_turn"):
        if (value := getattr(step, name)) is not None:
            setattr(craft, name, None if value == "none" else value)
            changes.append(f"{name.replace('_', ' ')} {value}".lower())
    if step.aboard is not None:
        for index, id_ in enumerate(step.aboard):
            _require_free(play, flyer, on_the_table(play, id_, f"/aboard/{index}"), f"/aboard/{index}")
        craft.aboard = list(dict.fromkeys(step.aboard))
        changes.append(f"{len(craft.aboard)} aboard")
    if step.pilot_id and step.pilot_id not in craft.aboard:
        raise Refusal(invalid("not-aboard", f"The pilot must be aboard {flyer.name}.", "/pilot_id"))
    pilot = craft.pilot_id if step.pilot_id is None else step.pilot_id
    craft.pilot_id = pilot if pilot in craft.aboard else None
    if step.pilot_id is not None:
        changes.append(f"pilot {play.board.models[step.pilot_id].name if step.pilot_id else 'none'}")
    return f"{flyer.name}: {listed(changes)}."
