"""The rules for falling, from a height or out of the air (pp. 13, 20)."""

from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.live import hits, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay

PAGE = 13
_WS_AND_HITS = {1: (3, 1), 2: (6, 1), 3: (8, 2), 4: (10, 2)}
_HIGHEST = max(_WS_AND_HITS)


def fall(play: TabletopPlay, fighter: Fighter, levels: int, ws_change: int = 0, *, by: Fighter | None = None) -> None:
    """Make a model fall, and land the hits. More than four levels are a fall of four and one of the rest (p. 12)."""
    figure = fighter.figure
    figure.flying, figure.level = False, max(0, figure.level - levels)
    fighter.set_condition("tumbling", False)
    if levels > 0:
        play.tell("fall", f"{fighter.name} falls {counted(levels, 'level')}.", PAGE, fighter.id)
    for left in range(levels, 0, -_HIGHEST):
        ws, count = _WS_AND_HITS[min(left, _HIGHEST)]
        terms = [*hits.plain_ws(ws, PAGE), *talents.terms_if((True, "Manner of the fall", ws_change, None))]
        for _ in range(count):
            hits.land(play, fighter, hits.Hit(terms, by))


def drop(play: TabletopPlay, flyer: Fighter, levels: int, by: Fighter | None = None) -> None:
    """Lower a flyer by `levels`. If it reaches the ground, it has fallen from the level where it was."""
    if flyer.figure.level > levels:
        flyer.figure.level -= levels
        play.tell("drop", f"{flyer.name} drops to level {flyer.figure.level}.", PAGE, flyer.id)
        return
    fall(play, flyer, flyer.figure.level, by=by)
    if flyer.down or flyer.figure.inanimate:
        return
    if not rolls.stat_test(play, "dodge", flyer, "dodge", "to keep its feet", PAGE):
        flyer.set_condition("prone")
