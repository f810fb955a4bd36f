"""Every team's ledger lines together, as pages of JSON or as one CSV file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Label, Table, null, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.paging import MAX_PAGE, AnyRow, Paginator
from cliffhanger.campaigns.access import CampaignAccess, where_given
from cliffhanger.campaigns.read.activity import parsed_rows
from cliffhanger.campaigns.read.bylines import made_between
from cliffhanger.campaigns.read.journal import journal_of
from cliffhanger.campaigns.read.ledgers import line_fields
from cliffhanger.campaigns.read.people import names_for
from cliffhanger.campaigns.read.periods import credited_actors
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.taking_back import taken_back
from cliffhanger.campaigns.tables import EPISODE, JOURNAL, LEDGER, TEAM
from cliffhanger.schemas.common import Page
from cliffhanger.schemas.ledgers import Category
from cliffhanger.schemas.spending import CampaignLedgerEntry
from cliffhanger.spreadsheets.writing import Cell, to_csv

_CSV_COLUMNS = {
    "entry": "seq",
    "at": "at",
    "team": "team_name",
    "model": "character_name",
    "game": "episode_title",
    **{name: name for name in ("ledger", "category", "code", "points", "balance", "reason", "by")},
    "corrects": "corrects_seq",
    "undone_by": "undone_by",
}
"""Each heading of the CSV, with the field that fills it."""


@dataclass(frozen=True)
class LedgerFilter:
    """Which of a campaign's ledger lines are wanted. None stands for any."""

    team: int | None = None
    character: int | None = None
    ledger: str | None = None
    since: datetime | None = None
    category: Category | None = None

    def conditions(self, campaign: CampaignRef, dated_by: ColumnElement[int]) -> Iterator[ColumnElement[bool]]:
        """Yield the conditions on `ledger_entry`. `dated_by` is the entry whose time counts as a line's."""
        yield LEDGER.c.campaign_id == campaign.id
        yield from where_given(
            LEDGER, team=self.team, character=self.character, ledger=self.ledger, category=self.category
        )
        if self.since:
            entries = journal_of(campaign.id).with_only_columns(JOURNAL.c.seq)
            yield dated_by.in_(entries.where(*made_between(self.since, None)))


def _looked_up(campaign: CampaignRef, table: Table, column: str, number: ColumnElement[int]) -> Label[str | None]:
    found = select(table.c[column]).where(table.c.campaign_id == campaign.id, table.c.number == number)
    return found.scalar_subquery().label(f"{table.name}_{column}")


def character_name(campaign: CampaignRef, number: ColumnElement[int]) -> Label[str | None]:
    """Return a column of the name of the model with this number."""
    if (model := campaign.game.engine.model) is None:
        return Label("character_name", null())
    return _looked_up(campaign, campaign.game.storage.mapping_of(model).table, "name", number).label("character_name")


async def campaign_ledger_page(
    connection: AsyncConnection, access: CampaignAccess, wanted: LedgerFilter, paginator: Paginator
) -> Page[CampaignLedgerEntry]:
    """Return a page of the wanted lines, in five queries at most. Use a snapshot."""
    campaign = access.campaign
    query = select(
        LEDGER,
        _looked_up(campaign, TEAM, "name", LEDGER.c.team),
        _looked_up(campaign, EPISODE, "title", LEDGER.c.episode),
        character_name(campaign, LEDGER.c.character),
    ).where(*wanted.conditions(campaign, dated_by=LEDGER.c.seq))
    rows, following = await paginator.fetch(connection, query, LEDGER.c.seq, LEDGER.c.line)
    of_lines = journal_of(campaign.id).where(JOURNAL.c.seq.in_({row.seq for row in rows}))
    entries = {parsed.seq: parsed for parsed in await parsed_rows(campaign, await connection.execute(of_lines))}
    actors = await credited_actors(connection, campaign, entries.values())
    names = await names_for(connection, access, actors.values())
    undone_by = await _undone_by(connection, campaign, rows)
    lines = [
        CampaignLedgerEntry(
            **line_fields(campaign, row._mapping),
            seq=row.seq,
            at=entries[row.seq].entry.at,
            by=names.get(actors[row.seq].seat),
            undone=(row.seq, row.line) in undone_by,
            undone_by=undone_by.get((row.seq, row.line)),
            team_name=row.team_name,
            character_name=row.character_name,
            episode_title=row.episode_title,
        )
        for row in rows
    ]
    return Page(items=lines, next=following)


async def _undone_by(
    connection: AsyncConnection, campaign: CampaignRef, rows: Sequence[AnyRow]
) -> dict[tuple[int, int], int]:
    places = {row.corrects_seq or row.seq for row in rows}
    query = select(LEDGER).where(
        LEDGER.c.campaign_id == campaign.id,
        LEDGER.c.seq >= min(places, default=0),
        or_(LEDGER.c.seq.in_(places), LEDGER.c.corrects_seq.in_(places)),
    )
    return taken_back((await connection.execute(query.order_by(LEDGER.c.seq, LEDGER.c.line))).mappings())


async def campaign_ledger_csv(
    connection: AsyncConnection, access: CampaignAccess, wanted: LedgerFilter, descending: bool
) -> str:
    """Return all the wanted lines as CSV. They are read a page at a time, so that other requests get their turn."""
    rows: list[Sequence[Cell]] = [list(_CSV_COLUMNS)]
    paginator = Paginator(MAX_PAGE, descending=descending)
    while True:
        page = await campaign_ledger_page(connection, access, wanted, paginator)
        rows += ([getattr(line, field) for field in _CSV_COLUMNS.values()] for line in page.items)
        if page.next is None:
            return to_csv(rows)
        paginator = paginator.continued(page.next)
