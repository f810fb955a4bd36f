"""Writing a journal entry and the rows that follow from it. The caller must hold the campaign's lock."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import in_thread_if
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.entries import JOURNAL_FORMAT, ledger_rows
from cliffhanger.campaigns.rules.facts import Fact
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.rules.subjects import entries_touched, subjects_of
from cliffhanger.campaigns.rulesets import is_large
from cliffhanger.campaigns.tables import CAMPAIGN, JOURNAL, LEDGER, SUBJECT
from cliffhanger.campaigns.write.rolling import Resolved
from cliffhanger.core.chain import canonical, canonical_slowly, link
from cliffhanger.schemas.journal import Actor, UnhashedEntry

_HEAD = select(CAMPAIGN.c.head_seq, CAMPAIGN.c.head_hash, CAMPAIGN.c.last_number).where(
    CAMPAIGN.c.id == bindparam("campaign")
)
# FOR NO KEY UPDATE, so that rows which refer to the campaign can still be added meanwhile.
_LOCKED_HEAD = _HEAD.add_columns(CAMPAIGN.c.seed).with_for_update(key_share=True)
_UPDATE_CAMPAIGN = CAMPAIGN.update().where(CAMPAIGN.c.id == bindparam("campaign"))
_INSERT_ENTRY = JOURNAL.insert()
_INSERT_LEDGER_LINE = LEDGER.insert()
_INSERT_SUBJECT = SUBJECT.insert()


@dataclass(frozen=True, slots=True)
class JournalHead:
    """The last entry of a campaign's journal, with the last record number used. A preview is never given the `seed`."""

    seq: int
    hash: str
    last_number: int
    seed: str | None = None


async def read_head(connection: AsyncConnection, campaign_id: str, *, lock: bool) -> JournalHead:
    """Read the journal's head. With `lock`, also lock the campaign's row until the commit, and read the seed."""
    return JournalHead(*(await connection.execute(_LOCKED_HEAD if lock else _HEAD, {"campaign": campaign_id})).one())


async def move_head(connection: AsyncConnection, campaign_id: str, head: JournalHead) -> None:
    moved = {"head_seq": head.seq, "head_hash": head.hash, "last_number": head.last_number}
    await connection.execute(_UPDATE_CAMPAIGN, moved | {"campaign": campaign_id})


async def replace_seed(connection: AsyncConnection, campaign_id: str, seed: str) -> None:
    await connection.execute(_UPDATE_CAMPAIGN, {"campaign": campaign_id, "seed": seed})


def timestamp() -> str:
    """Return the time now, as the journal writes it."""
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def common_entry_fields(
    campaign: CampaignRef, actor: Actor, stream: int, seq: int, kind: str, summary: str
) -> dict[str, Any]:
    """Return the fields that a campaign's entry and a live game's step both have."""
    return {
        "format": JOURNAL_FORMAT,
        "rules_revision": campaign.game.engine.revision,
        "stream": stream,
        "seq": seq,
        "kind": kind,
        "at": timestamp(),
        "actor": actor,
        "summary": summary,
    }


async def append_entry(
    connection: AsyncConnection, campaign_id: str, entry: UnhashedEntry, previous_hash: str, *, is_long: bool = False
) -> str:
    """Append an entry to its stream's hash chain, and return its hash."""
    encode = canonical_slowly if is_long else canonical
    body = await in_thread_if(is_long, lambda: encode(entry.model_dump(mode="json")))
    entry_hash = link(body, previous_hash)
    row = {"campaign_id": campaign_id, "stream": entry.stream, "seq": entry.seq, "kind": entry.kind}
    await connection.execute(_INSERT_ENTRY, row | {"body": body, "hash": entry_hash})
    return entry_hash


async def record_entry(
    connection: AsyncConnection,
    campaign: CampaignRef,
    head: JournalHead,
    entry: UnhashedEntry,
    before: State,
    after: State,
    resolved: Resolved[Sequence[Fact]],
) -> str:
    """Write a campaign's entry and all the rows that follow from it, move the head, and return the hash."""
    entry_hash = await append_entry(connection, campaign.id, entry, head.hash, is_long=is_large(after))
    await _index_entry(connection, campaign, entry.seq, resolved.outcome, before, after)
    if lines := [line | {"campaign_id": campaign.id} for line in ledger_rows(before, resolved.outcome, entry.seq)]:
        await connection.execute(_INSERT_LEDGER_LINE, lines)
    await resolved.store_new_dice(connection, campaign.id, entry.seq)
    await campaign.game.storage.save(connection, campaign.id, before, after)
    last_number = max([head.last_number, *entry.outcome.numbers])
    await move_head(connection, campaign.id, JournalHead(entry.seq, entry_hash, last_number))
    return entry_hash


async def _index_entry(
    connection: AsyncConnection, campaign: CampaignRef, seq: int, facts: Sequence[Fact], before: State, after: State
) -> None:
    inherited: Iterable[int] = ()
    if touched := entries_touched(facts):
        # A range, since a correction can touch more entries than a statement can have parameters.
        query = select(SUBJECT).where(SUBJECT.c.campaign_id == campaign.id)
        rows = await connection.execute(query.where(SUBJECT.c.seq.between(min(touched), max(touched))))
        inherited = (row.number for row in rows if row.seq in touched)
    if numbers := subjects_of(campaign.game.engine, facts, before, after, inherited):
        subjects = [{"campaign_id": campaign.id, "number": number, "seq": seq} for number in numbers]
        await connection.execute(_INSERT_SUBJECT, subjects)
