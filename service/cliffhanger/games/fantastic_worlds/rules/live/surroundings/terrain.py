"""Switches terrain on, and applies what it does as models enter it and as turns begin (pp. 80-82)."""

from collections.abc import Iterator, Sequence

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules.dice import SIDES, row_for
from cliffhanger.games.fantastic_worlds.rules.live import perils, talents
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay, fighters, terrains_in_play
from cliffhanger.games.fantastic_worlds.rules.live.lookups import entry_named, exposed_model, on_the_table
from cliffhanger.schemas.fantastic_worlds.labels import inches_label
from cliffhanger.schemas.fantastic_worlds.live.surroundings import EnterTerrain, LeaveTerrain, SetTerrain
from cliffhanger.schemas.fantastic_worlds.terrain import Terrain
from cliffhanger.schemas.live import Term

PAGE = 81


def set_terrain(play: TabletopPlay, step: SetTerrain) -> str:
    """Replace the terrain in play. Models are taken out of any that goes."""
    board = play.board
    if step.terrains is not None:
        for index, id_ in enumerate(step.terrains):
            if id_ not in board.terrains:
                entry_named(play.rules.terrains, id_, "terrain", f"/terrains/{index}")
        board.terrains = list(dict.fromkeys(step.terrains))
        for figure in board.models.values():
            figure.patches = {id_: lost for id_, lost in figure.patches.items() if id_ in board.terrains}
    return f"Terrain in play: {listed([each.name for each in terrains_in_play(play.rules, board)] or ['none'])}."


def enter(play: TabletopPlay, step: EnterTerrain) -> str:
    """Apply a patch of terrain to a model that enters it. The terrain is in play from then on."""
    fighter = exposed_model(play, step.model_id)
    terrain = entry_named(play.rules.terrains, step.terrain_id, "terrain", "/terrain_id")
    if (patch := terrain.patch) is None:
        detail = f"{terrain.name} covers the whole board. Switch it on with set-terrain."
        raise Refusal(invalid("not-a-patch", detail, "/terrain_id"))
    if terrain.id not in play.board.terrains:
        play.board.terrains.append(terrain.id)
    if patch.stays:
        fighter.figure.patches.setdefault(terrain.id, 0)
        fighter.claim_test(terrain.id)
    outcomes = _test(play, fighter, terrain, talents.other_modifier(step.modifier))
    if patch.leap:
        outcomes.append(f"may leap {inches_label(patch.leap * fighter.stat('brawn'))}")
    if patch.teleports:
        place = 1 + _pick(play, step.places)
        outcomes.append(
            f"comes out at number {place} of the other {step.places}, counting from the nearest"
            if step.places > 1
            else "comes out at the other one"
        )
    return f"{terrain.name}: {fighter.name} {listed(outcomes or ['is there' if patch.stays else 'is unharmed'])}."


def leave(play: TabletopPlay, step: LeaveTerrain) -> str:
    """Take a model out of a patch of terrain, with a warning if it is stuck there."""
    fighter = on_the_table(play, step.model_id)
    if step.terrain_id not in fighter.figure.patches:
        raise play.refusal("not-in-terrain", f"{fighter.name} is not in that terrain.", PAGE, "/terrain_id")
    stuck = not fighter.stat("speed")
    if fighter.figure.patches.pop(step.terrain_id) and stuck:
        play.warn("cannot-move", f"{fighter.name} was stuck fast, and needed another model's help.", PAGE)
    terrain = play.rules.terrains.get(step.terrain_id)
    return f"{fighter.name} left the {terrain.name if terrain else 'terrain'}."


def linger(play: TabletopPlay, fighter: Fighter) -> Iterator[str]:
    """Test an activating model that is not down for each patch that it is in, and yield the outcomes."""
    for terrain in fighter.terrains:
        if terrain.id in fighter.figure.patches and not fighter.down and fighter.claim_test(terrain.id):
            yield from _test(play, fighter, terrain, ())


def _test(play: TabletopPlay, fighter: Fighter, terrain: Terrain, more: Sequence[Term]) -> list[str]:
    """Put a model to a patch's peril, unless all it could do is slow a model that is already stuck."""
    if not (terrain.patch and (peril := terrain.patch.peril)):
        return []
    if fighter.figure.patches.get(terrain.id) and not fighter.stat("speed") and not peril.failed.harm:
        return ["is stuck fast"]
    return perils.face(play, fighter, terrain, peril, [*talents.bonuses(fighter.talents(), [peril.stat], ()), *more])


def begin_turn(play: TabletopPlay) -> None:
    """Roll for each terrain that may hinder a random model for the turn."""
    everyone = fighters(play.rules, play.board)
    exposed = [each for each in everyone if each.figure.fielded and not (each.down or each.figure.inanimate)]
    for terrain in terrains_in_play(play.rules, play.board):
        if not (terrain.each_turn and exposed):
            continue
        die = play.roll("table", "table", SIDES)
        text = "all is quiet"
        if quirk := row_for(terrain.each_turn, die):
            victim = exposed[_pick(play, len(exposed))]
            victim.hinder(f"{terrain.name}: {quirk.text}", quirk, terrain.page, play.board.turn)
            text = f"{victim.name} is {quirk.text} for this turn"
        play.tell("terrain", f"{terrain.name}: {text}.", terrain.page, die=die)


def _pick(play: TabletopPlay, choices: int) -> int:
    """Return a random index below `choices`, using only the d10s that a table has.

    The dice are the digits of a number, which is rolled again if it is past the last whole round of the choices.
    """
    digits = len(str(choices - 1)) if choices > 1 else 0
    while True:
        number = sum((play.roll("table", "table", SIDES) - 1) * SIDES**place for place in reversed(range(digits)))
        if number < SIDES**digits // choices * choices:
            return int(number % choices)
