"""CSV that a spreadsheet opens safely: text stays text, and numbers stay numbers."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO

Cell = str | int | None

# With their full-width forms.
_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20", "\t", "\r", "\n")


def to_csv(rows: Iterable[Sequence[Cell]]) -> str:
    """It begins with a byte order mark, without which Excel garbles UTF-8."""
    text = StringIO()
    text.write("\ufeff")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_defused(cell) for cell in row] for row in rows)
    return text.getvalue()


def _defused(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
