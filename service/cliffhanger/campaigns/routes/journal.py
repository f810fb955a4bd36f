"""The journal and the dice seed."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import Path, Query, Response
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.paging import Paging
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.access import CampaignAccess, where_given
from cliffhanger.campaigns.dependencies import AccessToCampaign, AccessToEpisode, CampaignOrganiserWriter
from cliffhanger.campaigns.read.journal import entry_in, journal_of, parse_each, step_in
from cliffhanger.campaigns.read.people import seated, seats_of
from cliffhanger.campaigns.rules.records import Episode
from cliffhanger.campaigns.rules.settings import RevealSeed
from cliffhanger.campaigns.tables import JOURNAL
from cliffhanger.campaigns.write.executor import CommandExecutor
from cliffhanger.campaigns.write.recording import replace_seed
from cliffhanger.core import dice
from cliffhanger.core.faults import not_found
from cliffhanger.schemas.common import WriteIn
from cliffhanger.schemas.journal import Journal, JournalEntry, Revelation, Seated, UnhashedEntry
from cliffhanger.schemas.live import LiveJournal

router = api_router("Trust")

Seq = Annotated[int, Path(ge=1, le=999_999_999)]


async def _actors(
    connection: AsyncConnection, access: CampaignAccess, entries: Sequence[UnhashedEntry]
) -> list[Seated]:
    seats = set() if access.caller.role == "spectator" else seats_of(entry.actor for entry in entries)
    return await seated(connection, access.campaign, seats)


@router.get("/campaigns/{campaign_id}/journal")
async def get_journal(
    access: AccessToCampaign, paginator: Paging, kind: Annotated[str | None, Query(pattern=r"^[a-z.-]{1,80}$")] = None
) -> Journal:
    """Every change to the campaign, each entry exactly as it was hashed. A cursor here is a `seq`."""
    query = journal_of(access.campaign.id).where(*where_given(JOURNAL, kind=kind))
    async with access.database.reading() as connection:
        rows, following = await paginator.fetch(connection, query, JOURNAL.c.seq)
        entries = await parse_each(rows, entry_in)
        return Journal(items=entries, next=following, seats=await _actors(connection, access, entries))


@router.get("/campaigns/{campaign_id}/journal/{seq}")
async def get_journal_entry(access: AccessToCampaign, seq: Seq) -> JournalEntry:
    async with access.database.reading() as connection:
        row = (await connection.execute(journal_of(access.campaign.id).where(JOURNAL.c.seq == seq))).first()
    if row is None:
        raise not_found("journal entry")
    return (await parse_each([row], entry_in))[0]


@router.get("/episodes/{episode_id}/live/journal")
async def get_live_journal(access: AccessToEpisode, paginator: Paging) -> LiveJournal:
    """Every step of the episode's live game, each exactly as it was hashed. A cursor here is a `seq`."""
    async with access.database.reading() as connection:
        await access.require_exists(connection, Episode)
        query = journal_of(access.campaign.id, access.path_number)
        rows, following = await paginator.fetch(connection, query, JOURNAL.c.seq)
        steps = await parse_each(rows, step_in)
        return LiveJournal(items=steps, next=following, seats=await _actors(connection, access, steps))


@router.post("/campaigns/{campaign_id}/dice/reveal", response_model=Revelation)
async def reveal_seed(writer: CampaignOrganiserWriter, body: WriteIn | None = None) -> Response:
    """Organisers only. Publishes the seed, so that anyone can check the dice so far, and commits to a new one."""

    async def reveal(executor: CommandExecutor) -> Revelation:
        if executor.head.seed is None:
            return Revelation(seed=None, commitment=None, seq=None, warnings=[])
        seed = dice.new_seed()
        command = RevealSeed(seed=executor.head.seed, commitment=dice.commitment(seed))
        written = await executor.execute(command)
        await replace_seed(executor.connection, executor.campaign.id, seed)
        return Revelation(seed=command.seed, commitment=command.commitment, **written.receipt)

    return await writer.transact(reveal, status=200)
