"""Writes CSV and xlsx files that a spreadsheet opens safely: text stays text, and numbers stay numbers."""

import csv
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO

Cell = str | int | None

_WIDEST_COLUMN = 80
# What a formula can begin with, in both the usual and the full-width form.
_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20", "\t", "\r", "\n")


def to_csv(rows: Iterable[Sequence[Cell]]) -> str:
    """Return the rows as CSV. It begins with a byte order mark, without which Excel garbles UTF-8."""
    text = StringIO()
    text.write("\ufeff")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_escape_formula(cell) for cell in row] for row in rows)
    return text.getvalue()


def to_xlsx(rows: Sequence[Sequence[Cell]], title: str) -> bytes:
    """Return the rows as a workbook of one sheet, called `title`."""
    from openpyxl import Workbook  # Slow to import, and seldom needed.
    from openpyxl.utils import get_column_letter

    book, file = Workbook(), BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "A2"
    for row in rows:
        sheet.append([_escape_formula(cell) for cell in row])
    for number, column in enumerate(zip(*rows, strict=True), start=1):
        longest = max(len(str(cell or "")) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 2, _WIDEST_COLUMN)
    book.save(file)
    return file.getvalue()


def _escape_formula(cell: Cell) -> Cell:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    # Looking past apostrophes lets `unescape_formula` tell ours from the text's own.
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip("'").startswith(_FORMULA_STARTS) else cell


def unescape_formula(text: str) -> str:
    """Remove the apostrophe that was added to keep the text from running as a formula."""
    return text.removeprefix("'") if text.lstrip("'").startswith(_FORMULA_STARTS) else text
