"""Moves that take a test: under strange gravity (p. 80), or improvised (pp. 13-14)."""

from math import ceil

from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.live import falls, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_roll
from cliffhanger.schemas.fantastic_worlds.labels import inches_label
from cliffhanger.schemas.fantastic_worlds.live.surroundings import Improvise, Move
from cliffhanger.schemas.fantastic_worlds.terrain import Terrain

IMPROVISED_PAGE = 14
_IMPROVISED_INCHES = 6


def gravities(fighter: Fighter) -> list[Terrain]:
    """Return the terrain that tests a model when it moves. None tests a flyer or a passenger."""
    return [] if fighter.figure.flying or fighter.carrier else [each for each in fighter.terrains if each.gravity]


def move(play: TabletopPlay, step: Move) -> str:
    """Roll gravity's tests, and say how far the model goes."""
    fighter = able_to_roll(play, step.model_id)
    cancelled, overruns = [], False
    for terrain in gravities(fighter):
        assert terrain.gravity is not None
        if not rolls.stat_test(play, "test", fighter, terrain.gravity.stat, f"for {terrain.name}", terrain.page):
            overruns |= terrain.gravity.failure_overruns
        elif terrain.gravity.pass_cancels:
            cancelled.append(terrain.id)
    speed = fighter.stat("flight") if fighter.figure.flying else fighter.stat("speed", ignoring=cancelled)
    return f"{fighter.name} {'must move the whole' if overruns else 'may move up to'} {inches_label(speed)}."


def improvise(play: TabletopPlay, step: Improvise) -> str:
    """Test an improvised movement. A model that fails goes half its SPEED, and ends prone after any fall."""
    fighter = able_to_roll(play, step.model_id)
    figure, items = fighter.figure, talents.use_items(play, fighter, step.equipment_ids)
    terms = [*rolls.stat_terms(fighter, step.stat, (), items), *talents.other_modifier(step.modifier)]
    if rolls.test(play, "test", fighter, terms, "to improvise a move", IMPROVISED_PAGE):
        figure.level = figure.level if step.level is None else step.level
        return f"{fighter.name} pulled it off, and may move up to {inches_label(_IMPROVISED_INCHES)}."
    stumble = inches_label(ceil(fighter.stat("speed") / 2))
    if step.drop:
        falls.fall(play, fighter, step.drop)
    fighter.set_condition("prone")
    fell = f", falls {counted(step.drop, 'level')}" if step.drop else ""
    return f"{fighter.name} slipped. It moves {stumble}{fell}, and is {fighter.down or 'prone'}."
