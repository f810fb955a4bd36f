"""Erasing what a club's campaigns hold of a member: their photographs and texts, and their name in imported copies."""

from sqlalchemy import ColumnElement, FromClause, String, and_, cast, exists, func, literal, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM
from cliffhanger.campaigns.tables import CAMPAIGN, FORMER_SEAT, JOURNAL, NOTE, PICTURE
from cliffhanger.clubs.keys import RecordKey
from cliffhanger.clubs.members import ERASED_NAME
from cliffhanger.clubs.tables import MEMBER

_LONGEST_ACTOR = 100


async def erase_attachments_of(connection: AsyncConnection, member: RecordKey) -> None:
    """Erase the photographs, notes and write-ups that were stored for a team while this member held it."""
    campaigns = select(CAMPAIGN.c.id).where(CAMPAIGN.c.club_id == member.club_id)
    for table in (PICTURE, NOTE):
        await connection.execute(
            table.delete().where(table.c.campaign_id.in_(campaigns), table.c.member == member.number)
        )


async def forget_erased_members(connection: AsyncConnection, club_id: str) -> None:
    """Take the name of every erased member out of the club's imported campaigns. The club must be locked.

    An import keeps the names of its history's seats, but not who they were. The journal's hashes tell: a seat of a
    copy is a member if that member made an entry which the copy shares with one of the club's campaigns.
    """
    first, made = JOURNAL.alias(), JOURNAL.alias()
    is_erased = exists().where(
        CAMPAIGN.c.club_id == club_id,
        MEMBER.c.club_id == club_id,
        MEMBER.c.erased,
        MEMBER.c.number == FORMER_SEAT.c.seat - CAMPAIGN.c.first_seat,
        # Live games of unrelated campaigns can begin with the same entry, but no two campaigns can.
        _shares_entry(first, and_(first.c.stream == CAMPAIGN_STREAM, first.c.seq == 1)),
        _shares_entry(made, _is_made_by_seat(made)),
    )
    campaigns = CAMPAIGN.alias()
    in_club = FORMER_SEAT.c.campaign_id.in_(select(campaigns.c.id).where(campaigns.c.club_id == club_id))
    await connection.execute(
        FORMER_SEAT.update().where(in_club, FORMER_SEAT.c.name != ERASED_NAME, is_erased).values(name=ERASED_NAME)
    )


def _shares_entry(entry: FromClause, condition: ColumnElement[bool]) -> ColumnElement[bool]:
    """Return whether the campaign has an `entry` that meets the condition, and is also in the former seat's copy."""
    copied = JOURNAL.alias()
    return (
        exists()
        .where(entry.c.campaign_id == CAMPAIGN.c.id, copied.c.campaign_id == FORMER_SEAT.c.campaign_id, condition)
        .where(copied.c.stream == entry.c.stream, copied.c.seq == entry.c.seq, copied.c.hash == entry.c.hash)
        .correlate(CAMPAIGN, FORMER_SEAT)
    )


def _is_made_by_seat(entry: FromClause) -> ColumnElement[bool]:
    """Return whether the former seat is an entry's actor or its bot. Canonical JSON begins with `actor`, then `at`."""
    start, seat = func.substr(entry.c.body, 1, _LONGEST_ACTOR), cast(FORMER_SEAT.c.seat, String)
    return or_(start.like(literal('%"seat":') + seat + '},"at":%'), start.like(literal('%"bot_seat":') + seat + ",%"))
