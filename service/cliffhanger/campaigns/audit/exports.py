"""Writing an export, and auditing one. `cliffhanger verify` and an import run the same check."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue, ValidationError

from cliffhanger.campaigns.audit.comparison import report
from cliffhanger.campaigns.audit.replay import replay
from cliffhanger.campaigns.rules.command import Engine
from cliffhanger.campaigns.rules.entries import Columns
from cliffhanger.campaigns.rules.history import History, Line
from cliffhanger.campaigns.rules.library import Library
from cliffhanger.campaigns.rules.state import Record
from cliffhanger.core.chain import canonical
from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.findings import Finding, error
from cliffhanger.schemas.exports import EXPORT_FORMAT, ExportCover, NamedSeat
from cliffhanger.schemas.journal import Audit

_NUL = re.compile(r"(?<!\\)(\\\\)*\\u0000")


def export_text(history: History, seats: Sequence[NamedSeat]) -> str:
    """An entry a line, each as it was hashed with its hash added, so the file can be read and compared as text."""
    cover = ExportCover(
        format=EXPORT_FORMAT,
        game=history.library.engine.id,
        head_hash=history.lines[-1].hash,
        seats=list(seats),
        rulesets=dict(history.library.rulesets),
    )
    entries = ",\n".join(f'{line.body[:-1]},"hash":"{line.hash}"}}' for line in history.lines)
    return f'{cover.model_dump_json()[:-1]},"journal":[\n{entries}\n]}}\n'


class _Document(ExportCover):
    """The entries are left as they came, because it is that text which the hashes cover."""

    journal: list[dict[str, JsonValue]]


@dataclass(frozen=True)
class AuditedExport:
    """With the rows that the journal gives, ready to be stored."""

    audit: Audit
    cover: ExportCover
    lines: list[Line]
    records: list[Record]
    ledger: list[Columns]
    dice: list[Columns]
    last_number: int
    last_seat: int


def audit_export(content: bytes, engines: Mapping[str, Engine[Any]], known_hash: str | None = None) -> AuditedExport:
    """Refuses what is not an export at all. All else that is wrong with it is a finding."""
    document = _read(content)
    if (engine := engines.get(document.game)) is None:
        raise _not_an_export(f"it is of the game '{document.game}', which this release does not have", "/game")
    lines = [_line(position, entry) for position, entry in enumerate(document.journal, start=1)]
    done = replay(History(Library(engine, document.rulesets), lines), known_hash)
    actors = [seat or 0 for step in done.steps for seat in (step.entry.actor.seat, step.entry.actor.bot_seat)]
    return AuditedExport(
        audit=report(done, _check_whole(document, lines)),
        cover=ExportCover(**{name: getattr(document, name) for name in ExportCover.model_fields}),
        lines=lines,
        records=list(done.state),
        ledger=done.ledger,
        dice=done.dice.rows(),
        last_number=done.last_number,
        last_seat=max([0, *actors, *(named.seat for named in document.seats)]),
    )


def _read(content: bytes) -> _Document:
    try:
        # Saving a reply from PowerShell or Notepad can add a byte order mark, or turn it into UTF-16.
        document = _Document.model_validate_json(content.decode(json.detect_encoding(content)))
    except UnicodeError:
        raise _not_an_export("it is not text in UTF-8 or UTF-16", None) from None
    except ValidationError as failure:
        found = failure.errors()[0]
        place = "/".join(ascii(part).strip("'")[:80] for part in found["loc"])
        raise _not_an_export(
            f"{place}: {found['msg']}" if place else found["msg"], f"/{place}" if place else None
        ) from None
    if document.format != EXPORT_FORMAT:
        raise _not_an_export(
            f"it is in format {document.format}, and this release reads format {EXPORT_FORMAT}", "/format"
        )
    return document


def _not_an_export(why: str, pointer: str | None) -> Refusal:
    return Refusal(invalid("not-an-export", f"This cannot be read as a Cliffhanger export: {why}.", pointer))


def _line(position: int, entry: dict[str, JsonValue]) -> Line:
    seq = entry.get("seq")
    try:
        body = canonical({name: value for name, value in entry.items() if name != "hash"})
    except ValueError:
        raise _not_an_export(
            f"entry {position} holds a number that JSON does not allow", f"/journal/{position - 1}"
        ) from None
    return Line(seq if type(seq) is int else position, str(entry.get("kind")), body, str(entry.get("hash")))


def _check_whole(document: _Document, lines: Sequence[Line]) -> Iterator[Finding]:
    if lines and lines[-1].hash != document.head_hash:
        yield error("entry-missing", "The journal does not end at the export's own head_hash.", lines[-1].seq + 1)
    for line in lines:
        if "\\u0000" in line.body and _NUL.search(line.body):
            yield error("entry-unreadable", f"Entry {line.seq} holds a NUL character, which no write allows.", line.seq)
