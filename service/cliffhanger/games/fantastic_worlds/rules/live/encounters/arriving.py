"""Creatures that a card brings on. The dice may have spoken by then, so a full table warns and never refuses."""

from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.live import extras, fielding
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Table, fighters
from cliffhanger.games.fantastic_worlds.rules.spending import SIDES
from cliffhanger.schemas.fantastic_worlds.live.scenery import Wave
from cliffhanger.schemas.fantastic_worlds.scenarios import Arrival

_MAX_WAVES = 10


def arrive(table: Table, arrival: Arrival, drawer: str | None, page: int | None) -> None:
    """`drawer` is the team that drew the card."""
    wave = Wave(arrival=arrival, team_id=drawer if arrival.joins else None)
    if arrival.each_turn and len(table.board.waves) < _MAX_WAVES:
        table.board.waves.append(wave)
    break_on(table, wave, page)


def break_on(table: Table, wave: Wave, page: int | None = None) -> None:
    arrival = wave.arrival
    figure = extras.creature(table, arrival.model, wave.team_id, horde=arrival.horde)
    count = sum(_roll(table, figure.name, page) for _ in range(arrival.dice)) if arrival.dice else arrival.count
    if arrival.most is not None:
        alike = (each for each in fighters(table.rules, table.board) if each.figure.brought_as == figure.name)
        count = min(count, max(0, arrival.most - sum(each.figure.fielded and not each.down for each in alike)))
    if count > (room := fielding.room(table.board)):
        count = room
        table.warn("limit-reached", f"{fielding.FULL} Only {count} came on.")
    brought = extras.bring(table, figure, count)
    subject = brought[0].id if brought else None
    table.tell("arrival", f"{figure.name} comes on: {counted(count, 'model')}.", page, subject)


def _roll(table: Table, name: str, page: int | None) -> int:
    die = table.roll("arrivals", "table", SIDES)
    table.tell("arrivals", f"A die for the number of {name}.", page, die=die)
    return die
