"""Finding the approved games that have changed, without reading every period.

The journal's index rules out the games that nothing can have touched. `status_of` decides the few that are left.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Integer,
    ScalarSelect,
    Select,
    bindparam,
    exists,
    func,
    or_,
    select,
    union,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.paging import AnyRow
from cliffhanger.campaigns.read.activity import parsed_rows
from cliffhanger.campaigns.read.incremental import TOUCHED, IncrementalCache
from cliffhanger.campaigns.read.journal import journal_of
from cliffhanger.campaigns.read.periods import next_result, read_periods
from cliffhanger.campaigns.read.verdicts import SIGNS_OFF_EPISODE, read_sign_offs
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM
from cliffhanger.campaigns.rules.excerpts import CAMPAIGN_WIDE_KINDS
from cliffhanger.campaigns.rules.history import ParsedEntry
from cliffhanger.campaigns.rules.periods import STILL_OPEN
from cliffhanger.campaigns.rules.review_status import status_of
from cliffhanger.campaigns.rules.state import CAMPAIGN as WHOLE_CAMPAIGN
from cliffhanger.campaigns.rules.subjects import entries_touched
from cliffhanger.campaigns.tables import APPEARANCE, EPISODE, JOURNAL, SIGN_OFF, SUBJECT, TEAM
from cliffhanger.schemas.activity import CORRECTION_KINDS

_CAMPAIGN: BindParameter[str] = bindparam("campaign")
_NOT_BETWEEN_GAMES = ("attendance.", "battle.", "entry.", "episode.", "result.", "review.", "round.", "tables.")
"""The kinds of entry that are not a team's own business. One that is missing here only costs time."""
_REGULAR = '"waived":[],"warnings":[]'


class _Touch(NamedTuple):
    """Says that entry `by` touched the history at entry `place`."""

    place: int
    by: int


_CACHE = IncrementalCache(frozenset[int](), capacity=1_000_000, size_of=lambda episodes: 100 * (len(episodes) + 3))


async def changed_games(connection: AsyncConnection, campaign: CampaignRef) -> frozenset[int]:
    """Return the episodes whose status is `changed`, in a fixed number of queries. Use a snapshot."""
    return await _CACHE.read(connection, campaign.id, partial(_updated, connection, campaign))


async def _updated(
    connection: AsyncConnection, campaign: CampaignRef, changed: frozenset[int], after: int, _until: int
) -> frozenset[int]:
    """Decide again the games that the entries `after` this one can have reached."""
    verdicts = (await connection.execute(_REACHED, {"campaign": campaign.id, "after": after})).all()
    suspects = {episode for episode, _ in verdicts if episode in changed}
    if approved := [episode for episode, verdict in verdicts if verdict == "approved"]:
        sides = await connection.execute(_SIDES, {"campaign": campaign.id, "episodes": approved})
        touches = await _touches(connection, campaign, after)
        suspects |= {side.episode for side in sides if side.active or _is_touched(side, touches)}
    if not suspects:
        return changed
    sign_offs = await read_sign_offs(connection, campaign, suspects)
    periods = {period.episode.number: period for period in await read_periods(connection, campaign, suspects)}
    found = {number for number, period in periods.items() if status_of(period, sign_offs[number]) == "changed"}
    return (changed - suspects) | found


def _is_touched(side: AnyRow, touches: dict[int, list[_Touch]]) -> bool:
    """Return whether a correction or a change to the whole campaign has reached a team's span since the verdict."""
    span = range(side.start, side.stop)
    in_span = (
        touch for number in (side.team, WHOLE_CAMPAIGN) for touch in touches.get(number, ()) if touch.place in span
    )
    return any(touch.by > side.seq for touch in (*in_span, *touches.get(side.episode, ())))


async def _touches(connection: AsyncConnection, campaign: CampaignRef, after: int) -> dict[int, list[_Touch]]:
    """Return what the later corrections and changes to the whole campaign touch, by the number that it is about."""
    query = journal_of(campaign.id).where(JOURNAL.c.kind.in_([*CAMPAIGN_WIDE_KINDS, *CORRECTION_KINDS]))
    rows = sorted(await connection.execute(query.where(JOURNAL.c.seq > after)), key=lambda row: row.seq)
    entries = await parsed_rows(campaign, rows)
    last_touched = _last_touched(entries)
    touches = defaultdict[int, list[_Touch]](list)
    for row in await connection.execute(_subjects(campaign.id, last_touched)):
        touches[row.number].append(_Touch(row.seq, last_touched[row.seq]))
    for seq in (parsed.seq for parsed in entries if parsed.entry.kind in CAMPAIGN_WIDE_KINDS):
        touches[WHOLE_CAMPAIGN].append(_Touch(seq, last_touched.get(seq, seq)))
    return touches


def _last_touched(entries: Sequence[ParsedEntry]) -> dict[int, int]:
    """Return the latest correction of each ordinary entry that has one, through any corrections of corrections."""
    latest: dict[int, int] = {}
    for parsed in reversed(entries):
        if touched := entries_touched(parsed.facts):
            by = latest.pop(parsed.seq, parsed.seq)
            latest |= {seq: max(by, latest.get(seq, 0)) for seq in touched}
    return latest


def _subjects(campaign_id: str, seqs: Collection[int]) -> Select[int, int]:
    # Written into the statement, since both databases limit the number of parameters.
    wanted: BindParameter[Any] = bindparam("seqs", list(seqs), Integer, expanding=True, literal_execute=True)
    return select(SUBJECT.c.number, SUBJECT.c.seq).where(
        SUBJECT.c.campaign_id == campaign_id, SUBJECT.c.seq.in_(wanted)
    )


def _of_entry(value: ColumnElement[bool]) -> ScalarSelect[bool]:
    key = JOURNAL.c.campaign_id == _CAMPAIGN, JOURNAL.c.stream == CAMPAIGN_STREAM, JOURNAL.c.seq == SUBJECT.c.seq
    return select(value).where(*key).correlate_except(JOURNAL).scalar_subquery()


def _begins_with(prefixes: Iterable[str]) -> ColumnElement[bool]:
    return or_(*(JOURNAL.c.kind.startswith(prefix) for prefix in prefixes))


def _reached() -> Select[int, str]:
    """Build the query for the verdict on each episode that ordinary entries `after` some `seq` can reach.

    They are those that the entries are about, and each team's games from the last that it had played by then.
    """
    games_since = select(func.count()).where(
        EPISODE.c.campaign_id == _CAMPAIGN, EPISODE.c.status == "played", EPISODE.c.result_seq > bindparam("after")
    )
    latest = (
        select(APPEARANCE.c.episode)
        .join(TEAM)
        .where(TEAM.c.campaign_id == _CAMPAIGN)
        .where(APPEARANCE.c.ordinal >= TEAM.c.played - games_since.correlate(None).scalar_subquery())
    )
    reached = SIGN_OFF.c.episode.in_(union(latest.correlate(None), TOUCHED.correlate(None)))
    return select(SIGN_OFF.c.episode, SIGN_OFF.c.verdict).where(SIGN_OFF.c.campaign_id == _CAMPAIGN, reached)


def _sides() -> Select[*tuple[Any, ...]]:
    """Build the query for each team of some approved games: its span, and whether it was `active` in it since."""
    episodes: BindParameter[Any] = bindparam("episodes", expanding=True, literal_execute=True, type_=Integer)
    side = (
        select(SIGN_OFF.c.episode, SIGN_OFF.c.seq, APPEARANCE.c.team, TEAM.c.kind, EPISODE.c.result_seq.label("start"))
        .add_columns(func.coalesce(next_result(), STILL_OPEN).label("stop"))
        .select_from(APPEARANCE.join(EPISODE).join(SIGN_OFF, SIGNS_OFF_EPISODE))
        .join(TEAM, (TEAM.c.campaign_id == _CAMPAIGN) & (TEAM.c.number == APPEARANCE.c.team))
        .where(SIGN_OFF.c.campaign_id == _CAMPAIGN, SIGN_OFF.c.episode.in_(episodes))
        .where(EPISODE.c.status == "played", APPEARANCE.c.ordinal.is_not(None))
        .subquery("side")
    )
    since = exists().where(SUBJECT.c.campaign_id == _CAMPAIGN, SUBJECT.c.seq > side.c.seq).correlate_except(SUBJECT)
    by_team = since.where(SUBJECT.c.number == side.c.team, SUBJECT.c.seq < side.c.stop, side.c.kind == "player")
    active = or_(
        side.c.start > side.c.seq,
        by_team.where(~_of_entry(_begins_with(_NOT_BETWEEN_GAMES))),
        since.where(SUBJECT.c.number == side.c.episode, ~_of_entry(JOURNAL.c.body.contains(_REGULAR))),
    )
    return select(side, active.label("active"))


_REACHED = _reached()
_SIDES = _sides()
