"""Brings on the creatures that a card calls for.

Dice may have been rolled by then, so a game with no room for them gives a warning, and never a refusal.
"""

from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.dice import SIDES
from cliffhanger.games.fantastic_worlds.rules.live import extras, fielding
from cliffhanger.games.fantastic_worlds.rules.live.fighters import TabletopPlay, fighters
from cliffhanger.schemas.fantastic_worlds.live.scenery import Wave
from cliffhanger.schemas.fantastic_worlds.scenarios import Arrival

_MAX_WAVES = 10


def arrive(play: TabletopPlay, arrival: Arrival, drawer: str | None, page: int | None) -> None:
    """Bring on a card's creatures, and record those that come in later turns. `drawer` is the team that drew it."""
    wave = Wave(arrival=arrival, team_id=drawer if arrival.joins else None)
    if (arrival.each_turn or arrival.next_turn) and len(play.board.waves) < _MAX_WAVES:
        play.board.waves.append(wave)
    if not arrival.next_turn:
        bring_wave(play, wave, page)


def bring_wave(play: TabletopPlay, wave: Wave, page: int | None = None) -> None:
    """Bring on one wave of creatures, as many as its dice, its limit and the room in the game allow."""
    arrival, rules = wave.arrival, play.rules
    if arrival.model.pregen not in (None, *rules.pregens) or arrival.model.archetype not in (None, *rules.archetypes):
        play.warn("no-longer-defined", "The rules no longer define some models that were due, so they do not come on.")
        return
    figure = extras.creature(play, arrival.model, wave.team_id, horde=arrival.horde)
    figure.role = arrival.role
    if arrival.role.flies_at:
        figure.flying, figure.level = True, arrival.role.flies_at
    count = sum(_roll(play, figure.name, page) for _ in range(arrival.dice)) if arrival.dice else arrival.count
    if arrival.most is not None:
        alike = (each for each in fighters(play.rules, play.board) if each.figure.brought_as == figure.name)
        count = min(count, max(0, arrival.most - sum(each.figure.fielded and not each.down for each in alike)))
    if count > (room := fielding.room(play.board)):
        count = room
        play.warn("limit-reached", f"{fielding.FULL} Only {count} came on.")
    brought = extras.bring(play, figure, count)
    subject = brought[0].id if brought else None
    play.tell("arrival", f"{figure.name} comes on: {counted(count, 'model')}.", page, subject)


def _roll(play: TabletopPlay, name: str, page: int | None) -> int:
    die = play.roll("arrivals", "table", SIDES)
    play.tell("arrivals", f"A die for the number of {name}.", page, die=die)
    return die
