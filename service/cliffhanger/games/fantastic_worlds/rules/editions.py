"""Checking that an edition of the data has all that the rules rely on. An import brings its own, written by anyone."""

from collections.abc import Iterator, Mapping

from cliffhanger.campaigns.rules.command import refuse
from cliffhanger.games.fantastic_worlds.rules.dice import FACES, row_for
from cliffhanger.schemas.fantastic_worlds.book import Table

_ROLLED_ON = ("disability", "head", "torso", "arms", "legs")
_ROWS_READ = {
    "heroic-experience": ("taking-part", "clue", "acts", "victory", "unused-hero-points"),
    "reputation-experience": ("standing", "takedown", "acts", "underdog"),
    "prices": ("upgrade", "jump", "recruit"),
}


def require_whole(tables: Mapping[str, Table]) -> None:
    """Raise `Refusal` if the tables lack a row that the rules read or roll on."""
    if missing := next(_missing_from(tables), None):
        raise refuse("ruleset-incomplete", f"This edition of the game's data lacks {missing}.")


def _missing_from(tables: Mapping[str, Table]) -> Iterator[str]:
    for name in (*_ROLLED_ON, *_ROWS_READ):
        rows = tables[name].rows if name in tables else []
        for id_ in _ROWS_READ.get(name, ()):
            if all(row.id != id_ for row in rows):
                yield f"the row '{id_}' of the table '{name}'"
        for face in FACES if name in _ROLLED_ON else ():
            if row_for(rows, face) is None:
                yield f"a row for a {face} in the table '{name}'"
