"""Storing an audited export as a new campaign."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sqlalchemy import Table
from sqlalchemy.exc import StatementError
from sqlmodel import SQLModel

from cliffhanger.campaigns import rulesets
from cliffhanger.campaigns.audit.exports import AuditedExport
from cliffhanger.campaigns.rules.entries import Columns
from cliffhanger.campaigns.rules.imports import ImportCampaign
from cliffhanger.campaigns.tables import DIE, FORMER_SEAT, JOURNAL, LEDGER, LIVE_GAME, SUBJECT
from cliffhanger.campaigns.write.erasing import forget_erased_members
from cliffhanger.campaigns.write.executor import CommandExecutor, WriteResult
from cliffhanger.campaigns.write.recording import move_head
from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.store.sql import execute_in_batches, is_bad_data

_MOST_SHOWN = 20


def require_clean(export: AuditedExport) -> None:
    """Refuse an export whose audit found an error."""
    if errors := [finding for finding in export.audit.findings if finding.severity == "error"][:_MOST_SHOWN]:
        raise Refusal(
            *(invalid("audit-failed", f"The export fails its audit. {finding.detail}", None) for finding in errors)
        )


async def store_import(executor: CommandExecutor, export: AuditedExport, commitment: str) -> WriteResult[Any]:
    """Store an export's history in a campaign whose journal is empty, and add the entry that records the import."""
    try:
        await _store_history(executor, export)
    except (StatementError, OverflowError) as failure:
        if not is_bad_data(failure):
            raise
        raise Refusal(
            invalid("audit-failed", "The export holds a value that no campaign could have.", None)
        ) from failure
    await forget_erased_members(executor.connection, executor.campaign.club_id)
    head = replace(
        executor.head, seq=export.audit.head_seq, hash=export.audit.head_hash, last_number=export.last_number
    )
    # A preview writes no entry of its own, yet its reply is read from the history that has been stored.
    await move_head(executor.connection, executor.campaign.id, head)
    return await replace(executor, head=head).execute(ImportCampaign(commitment=commitment))


async def _store_history(executor: CommandExecutor, export: AuditedExport) -> None:
    async def insert(table: Table, rows: Iterable[Columns]) -> None:
        here = {"campaign_id": executor.campaign.id}
        await execute_in_batches(executor.connection, table.insert(), (row | here for row in rows))

    # In one order, so that two imports at once cannot deadlock on rulesets that both bring.
    for _, ruleset in sorted(export.rulesets.items()):
        await rulesets.keep(executor.connection, ruleset)
    for stream, entries in export.streams.items():
        await insert(JOURNAL, (stored._asdict() | {"stream": stream} for stored in entries))
    await insert(LIVE_GAME, export.live_games)
    await insert(SUBJECT, export.subjects)
    await insert(LEDGER, export.ledger)
    await insert(DIE, export.dice)
    await insert(FORMER_SEAT, [{"seat": seat, "name": name} for seat, name in export.names.items()])
    for mapping in executor.campaign.game.storage.tables:
        await insert(mapping.table, export.records.get(mapping.record, ()))
    for name, rows in export.attachments.items():
        await insert(SQLModel.metadata.tables[name], rows)
