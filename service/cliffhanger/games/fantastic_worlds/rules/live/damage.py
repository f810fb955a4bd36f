"""Lands a hit with all that follows it, including a flyer's loss of height (pp. 20-21)."""

from collections.abc import Sequence

from cliffhanger.games.fantastic_worlds.rules.live import falls, hits
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.schemas.fantastic_worlds.live.board import Part
from cliffhanger.schemas.fantastic_worlds.values import Location
from cliffhanger.schemas.live import Term


def strike(
    play: TabletopPlay,
    victim: Fighter,
    ws: int,
    *,
    by: Fighter | None = None,
    location: Location | None = None,
    dr_terms: Sequence[Term] = (),
    page: int | None = None,
) -> int:
    """Land a hit with a plain WS, and return the boxes that it costs."""
    return deal(play, victim, hits.Hit(hits.plain_ws(ws, page), by, location, dict.fromkeys(victim.parts, dr_terms)))


def deal(play: TabletopPlay, victim: Fighter, hit: hits.Hit) -> int:
    """Land a hit, drop a flyer that it wounds, and return the boxes that it costs."""
    if boxes := hits.land(play, victim, hit):
        _lose_height(play, victim, hit.by)
    return boxes


def lose_box(play: TabletopPlay, victim: Fighter, part: Part, by: Fighter | None = None) -> None:
    """Take one box from a part whatever its DR, as poison does, with all that follows a wound."""
    hits.wound(play, victim, part, 1, by)
    _lose_height(play, victim, by)


def _lose_height(play: TabletopPlay, wounded: Fighter, by: Fighter | None) -> None:
    """Drop a wounded flyer by one level, or all the way if it can fly no more."""
    figure = wounded.figure
    grounded = wounded.down or "wings" in wounded.lost
    if figure.flying and not figure.inanimate and (grounded or not figure.role.flies_at):
        falls.drop(play, wounded, figure.level if grounded else 1, by)
