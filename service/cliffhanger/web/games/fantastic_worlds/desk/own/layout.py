"""An entry's form as groups of rows of fields, and how what was typed in it changes the entry."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from cliffhanger.schemas.common import ProblemFault
from cliffhanger.schemas.fantastic_worlds.book import Entry
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.games.fantastic_worlds.desk.fields import (
    Field,
    Mistake,
    Options,
    Posted,
    Tick,
    fault_at,
    refuse_if_any,
)
from cliffhanger.web.games.fantastic_worlds.desk.rule_ids import id_for
from cliffhanger.web.merging import merged_changes
from cliffhanger.web.nested import ABSENT, value_at, with_value

NEW = "_new"
"""The key of a blank row, which adds a part. No id looks like it."""


@dataclass(frozen=True)
class Row:
    """Fields that stand side by side.

    With `part`, they edit an object at that path, which can be added and removed. It is there while `tick` is ticked
    or, if the row has no tick, while any field is filled in. A part whose key is `NEW` gets one from its first field.
    """

    fields: Sequence[Field]
    label: str = ""
    part: str | None = None
    tick: Tick | None = None

    @property
    def controls(self) -> list[Field]:
        return [self.tick, *self.fields] if self.tick else list(self.fields)


def ticked_row(part: str, label: str, *fields: Field) -> Row:
    """Return the row of a part that a checkbox adds and removes."""
    return Row(fields, label, part, Tick(part, label))


def rows_of(*fields: Field) -> list[Row]:
    return [Row([field]) for field in fields]


@dataclass(frozen=True)
class Group:
    """Rows under one heading. A `folded` group is closed until it is wanted, or holds a fault."""

    title: str
    rows: Sequence[Row]
    hint: str | None = None
    folded: bool = False


def choices(entries: Mapping[str, Entry], chosen: Iterable[str | None] = ()) -> Options:
    """Return the id and name of each entry that can be taken or is already `chosen`, in order of name."""
    kept = set(chosen)
    offered = (entry for entry in entries.values() if not entry.retired or entry.id in kept)
    return [(entry.id, entry.name) for entry in sorted(offered, key=lambda entry: entry.name.casefold())]


def shown_values(groups: Iterable[Group], entry: Body) -> dict[str, Posted]:
    """Return what each field shows of the entry, by the field's name."""
    return {field.name: field.shown(entry) for group in groups for row in group.rows for field in row.controls}


def edited(groups: Sequence[Group], entry: Body, form: Form) -> Body:
    """Return the entry with what the visitor changed in the form, and all else as it stands.

    Raises `Refused` with a fault for each field that cannot be read, or `EditConflict`.
    """
    rows = [row for group in groups for row in group.rows]
    shown, stored = form.shown or {}, shown_values(groups, entry)
    # An unticked box is not sent, so only `shown` tells it from one that was not yet on the form.
    on_form = [field for row in rows for field in row.controls if field.name in shown or form.flag(field.name)]
    changes = merged_changes(shown, {field.name: field.posted(form) for field in on_form}, stored)
    faults: list[ProblemFault] = []
    for row in rows:
        entry = _with_row(entry, row, stored | changes, changes, faults)
    refuse_if_any(faults)
    return entry


def _with_row(entry: Body, row: Row, values: Body, changes: Body, faults: list[ProblemFault]) -> Body:
    """Return the entry with one row's changes, and add the row's mistakes to `faults`."""
    part = row.part.split("/") if row.part else []
    if part and not any(values[field.name] for field in ([row.tick] if row.tick else row.fields)):
        return with_value(entry, part, ABSENT) if any(field.name in changes for field in row.controls) else entry
    is_added = value_at(entry, part) is None
    for field in row.fields:
        if is_added or field.name in changes or (field.required and not values[field.name]):
            try:
                entry = field.write(entry, values[field.name])
            except Mistake as mistake:
                where = f"{row.label}, {field.label}" if row.label else field.label
                faults.append(fault_at(field.name, f"{where}: {mistake}."))
    return _with_key(entry, part, values[row.fields[0].name]) if part[-1:] == [NEW] else entry


def _with_key(entry: Body, part: Sequence[str], name: str) -> Body:
    """Return the entry with its new part under a key made from `name`. A form that is sent twice adds one part."""
    added = value_at(entry, part)
    entry = with_value(entry, part, ABSENT)
    others = value_at(entry, part[:-1]) or {}
    if added is None or added in others.values():
        return entry
    return with_value(entry, [*part[:-1], id_for(name, others)], added)
