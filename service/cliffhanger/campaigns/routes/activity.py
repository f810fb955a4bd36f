"""The journal as people read it."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated

from fastapi import Query
from sqlalchemy import ColumnElement, select

from cliffhanger.api.paging import Paging
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.dependencies import AccessToCampaign, Games
from cliffhanger.campaigns.game import Game
from cliffhanger.campaigns.read.activity import activity_of, parsed_rows
from cliffhanger.campaigns.read.bylines import made_between, made_by
from cliffhanger.campaigns.read.journal import journal_of
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.codec import codec_for
from cliffhanger.campaigns.tables import EPISODE, JOURNAL, SUBJECT, TEAM
from cliffhanger.core.faults import Refusal, invalid, suggestion
from cliffhanger.schemas.activity import Activity
from cliffhanger.schemas.common import Page

router = api_router("Trust")


@router.get("/campaigns/{campaign_id}/activity")
async def list_activity(
    access: AccessToCampaign,
    paginator: Paging,
    games: Games,
    kind: Annotated[
        list[str], Query(default_factory=list, description="Only entries of these kinds. May be repeated.")
    ],
    team_id: Annotated[str | None, Query(description="Only entries about this team.")] = None,
    episode_id: Annotated[str | None, Query(description="Only entries about this episode.")] = None,
    member_id: Annotated[str | None, Query(description="Only entries that this member made.")] = None,
    since: Annotated[datetime | None, Query(description="Only entries made at or after this time.")] = None,
    until: Annotated[datetime | None, Query(description="Only entries made before this time.")] = None,
) -> Page[Activity]:
    """The journal with names, ids and what has become of each entry. A cursor here is a `seq`."""
    campaign = access.campaign
    query = journal_of(campaign.id).where(*_about(campaign, team_id, episode_id), *made_between(since, until))
    if member_id is not None:
        query = query.where(made_by(campaign.seat_of(member_id)))
    if kind:
        # As a subquery, or SQLite would walk the whole journal in order rather than use the index of kinds.
        of_kind = journal_of(campaign.id).where(JOURNAL.c.kind.in_(_known_kinds(kind, games.values())))
        query = query.where(JOURNAL.c.seq.in_(of_kind.with_only_columns(JOURNAL.c.seq).correlate(None)))
    async with access.database.snapshot() as connection:
        rows, following = await paginator.fetch(connection, query, JOURNAL.c.seq)
        with_names = access.caller.role != "spectator"
        items = await activity_of(connection, campaign, await parsed_rows(campaign, rows), with_names=with_names)
    return Page(items=items, next=following)


def _about(campaign: CampaignRef, team_id: str | None, episode_id: str | None) -> Iterator[ColumnElement[bool]]:
    entries = select(SUBJECT.c.seq).where(SUBJECT.c.campaign_id == campaign.id)
    for table, public_id in ((TEAM, team_id), (EPISODE, episode_id)):
        if public_id is not None:
            number = campaign.number(public_id)
            yield select(table.c.number).where(table.c.campaign_id == campaign.id, table.c.number == number).exists()
            yield JOURNAL.c.seq.in_(entries.where(SUBJECT.c.number == number))


def _known_kinds(kinds: Iterable[str], games: Iterable[Game]) -> set[str]:
    """Return the kinds, or refuse one that no game has. Another game's is allowed, so one list serves any campaign."""
    known = {kind for game in games for kind in codec_for(game.engine).command_kinds}
    if (unknown := next((kind[:80] for kind in kinds if kind not in known), None)) is not None:
        detail = f"kind: No entry is of the kind '{unknown}'.{suggestion(unknown, known)}"
        raise Refusal(invalid("invalid-request", detail, None))
    return set(kinds)
