"""Writing an export, and auditing one. `cliffhanger verify` and an import run the same check."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from cliffhanger.campaigns.audit.attachments import check_attachments
from cliffhanger.campaigns.audit.comparison import report
from cliffhanger.campaigns.audit.replay import replay
from cliffhanger.campaigns.rules.engine import Engine
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM, Columns
from cliffhanger.campaigns.rules.history import History, StoredEntry, seats_in
from cliffhanger.campaigns.rules.records import Team
from cliffhanger.campaigns.rules.resolver import RulesetResolver, rulesets_named
from cliffhanger.campaigns.rules.state import Record, columns_of
from cliffhanger.core.chain import canonical
from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.findings import Finding, error
from cliffhanger.core.import_limit import size_warnings
from cliffhanger.schemas.exports import EXPORT_FORMAT, Attachments, ExportCover, NamedSeat
from cliffhanger.schemas.journal import Audit

_NUL = re.compile(r"(?<!\\)(\\\\)*\\u0000")
_LAST_IMPORTED_SEAT = 50_000_000
"""The importing club's members are seated after the history's, and need room."""


def export_json(history: History, seats: Sequence[NamedSeat], attachments: Attachments) -> bytes:
    """Return an export's JSON. Each entry has a line, as it was hashed plus its hash, so files compare as text."""
    # It is made in pieces, since no other thread can run while one long text is written or encoded.
    return b"".join(piece.encode() for piece in _pieces(history, seats, attachments))


def _pieces(history: History, seats: Sequence[NamedSeat], attachments: Attachments) -> Iterator[str]:
    cover = ExportCover(
        format=EXPORT_FORMAT,
        game=history.resolver.engine.id,
        head_hash=history.entries[-1].hash,
        seats=list(seats),
        rulesets=dict(history.resolver.rulesets),
    )
    yield cover.model_dump_json().removesuffix("}")
    yield from _array(',"journal":', map(_line, history.entries))
    yield from _array(',"live":', map(_line, chain(*history.live.values())))
    if attachments != Attachments():
        yield ',"attachments":' + attachments.model_dump_json(exclude={"pictures"}).removesuffix("}")
        yield from _array(',"pictures":', (picture.model_dump_json() for picture in attachments.pictures))
        yield "}"
    yield "}\n"


def _line(stored: StoredEntry) -> str:
    return f'{stored.body[:-1]},"hash":"{stored.hash}"}}'


def _array(before: str, items: Iterable[str]) -> Iterator[str]:
    """Yield the text `before`, and then a JSON array that has each item on a line."""
    yield f"{before}["
    for index, item in enumerate(items):
        yield f",\n{item}" if index else f"\n{item}"
    yield "\n]"


def with_size_warning(export: bytes, limit_mib: int) -> bytes:
    """Return an export as it is or, if it is too large to import, with `warnings` as its first field."""
    if not (warnings := size_warnings(len(export), limit_mib)):
        return export
    return b"".join([b'{"warnings":%b,' % to_json(warnings), memoryview(export)[1:]])


class _Document(ExportCover):
    """An export whose entries are left as they came, because it is that text which the hashes cover."""

    journal: list[dict[str, Any]]
    live: list[dict[str, Any]] = []
    attachments: Attachments | None = None


@dataclass(frozen=True)
class AuditedExport:
    """An export's audit, with the rows that its journal gives, ready to be stored."""

    audit: Audit
    game: str
    rulesets: dict[str, str]
    names: dict[int, str]
    streams: dict[int, Sequence[StoredEntry]]
    live_games: list[Columns]
    records: dict[type[Record], list[Columns]]
    subjects: list[Columns]
    ledger: list[Columns]
    dice: list[Columns]
    attachments: dict[str, list[Columns]]
    """The rows of what is kept beside the journal, by the name of their table."""
    last_number: int
    last_seat: int


def audit_export(content: bytes, engines: Mapping[str, Engine[Any]], known_hash: str | None = None) -> AuditedExport:
    """Audit an export. What is not an export at all is refused; anything else that is wrong becomes a finding."""
    document = _read(content)
    if (engine := engines.get(document.game)) is None:
        raise _not_an_export(f"it is of the game '{document.game}', which this release does not have", "/game")
    entries = [_stored_entry("journal", index, entry) for index, entry in enumerate(document.journal)]
    history = History(RulesetResolver(engine, document.rulesets), entries, live=_live_streams(document))
    replayed = replay(history, known_hash)
    actors, used = seats_in(history.all_entries), rulesets_named(stored.body for stored in entries)
    last_seat = max(actors, default=0)
    owners = [record.seat for record in replayed.state if isinstance(record, Team)]
    records: dict[type[Record], list[Columns]] = {}
    for record in replayed.state:
        records.setdefault(type(record), []).append(columns_of(record))
    attachments, unusable = check_attachments(document.attachments or Attachments(), engine, replayed.state)
    return AuditedExport(
        audit=report(replayed, chain(_check_whole(document, history, max([last_seat, *owners])), unusable)),
        game=document.game,
        rulesets={pinned: text for pinned, text in document.rulesets.items() if pinned in used},
        names={named.seat: named.name for named in document.seats if named.seat in actors},
        streams={CAMPAIGN_STREAM: entries, **history.live},
        live_games=list(map(asdict, replayed.live_games.values())),
        records=records,
        subjects=list(replayed.subject_rows()),
        ledger=replayed.ledger,
        dice=replayed.dice.rows(),
        attachments=attachments,
        last_number=replayed.last_number,
        last_seat=last_seat,
    )


def _read(content: bytes) -> _Document:
    document = _parsed(content)
    if not isinstance(document, dict):
        raise _not_an_export("it is not a JSON object", None)
    # The format comes first, since another may differ in every field.
    if type(found := document.get("format")) is int and found != EXPORT_FORMAT:
        raise _not_an_export(f"it is in format {found}, and this release reads format {EXPORT_FORMAT}", "/format")
    if found is None and {"status", "code"} <= document.keys():
        raise _not_an_export("it is a server's error reply, saved in place of the export", None)
    try:
        return _Document.model_validate(document)
    except ValidationError as failure:
        fault = failure.errors()[0]
        place = "/".join(ascii(part).strip("'")[:80] for part in fault["loc"])
        raise _not_an_export(f"{place}: {fault['msg']}", f"/{place}") from None


def _parsed(content: bytes) -> object:
    try:
        # Saving a reply from PowerShell or Notepad can add a byte order mark, or turn it into UTF-16.
        # An incremental decoder holds back half a last character, so a file cut there is reported as cut.
        text = codecs.getincrementaldecoder(json.detect_encoding(content))().decode(content)
    except UnicodeError:
        raise _not_an_export("it is not text in UTF-8 or UTF-16", None) from None
    if not text.strip():
        raise _not_an_export("it is empty", None)
    try:
        return from_json(text)
    except ValueError as failure:
        cause = "it has been cut short" if str(failure).startswith("EOF") else "it is not JSON"
        raise _not_an_export(f"{cause} ({failure})", None) from None


def _not_an_export(why: str, pointer: str | None) -> Refusal:
    return Refusal(invalid("not-an-export", f"This cannot be read as a Cliffhanger export: {why}.", pointer))


def _live_streams(document: _Document) -> dict[int, list[StoredEntry]]:
    streams: dict[int, list[StoredEntry]] = {}
    for index, entry in enumerate(document.live):
        if type(stream := entry.get("stream")) is not int or stream == CAMPAIGN_STREAM:
            raise _not_an_export(f"live step {index + 1} names no episode as its stream", f"/live/{index}")
        streams.setdefault(stream, []).append(_stored_entry("live", index, entry))
    return streams


def _stored_entry(section: str, index: int, entry: dict[str, Any]) -> StoredEntry:
    seq, position = entry.get("seq"), index + 1
    try:
        body = canonical({name: value for name, value in entry.items() if name != "hash"})
    except ValueError:
        raise _not_an_export(
            f"entry {position} holds a number that JSON does not allow", f"/{section}/{index}"
        ) from None
    return StoredEntry(seq if type(seq) is int else position, str(entry.get("kind")), body, str(entry.get("hash")))


def _check_whole(document: _Document, history: History, last_seat: int) -> Iterator[Finding]:
    entries = history.entries
    if last_seat > _LAST_IMPORTED_SEAT:
        yield error("entry-unreadable", f"Someone has seat {last_seat}, which no club could have given.")
    if entries and entries[-1].hash != document.head_hash:
        yield error("entry-missing", "The journal does not end at the export's own head_hash.", entries[-1].seq + 1)
    for stored in history.all_entries:
        if "\\u0000" in stored.body and _NUL.search(stored.body):
            yield error(
                "entry-unreadable", f"Entry {stored.seq} holds a NUL character, which no write allows.", stored.seq
            )
