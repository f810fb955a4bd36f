"""A campaign's history: its journal as people read it, newest first."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated

from fastapi import Query, Response
from pydantic import Field

from cliffhanger.schemas.activity import Activity
from cliffhanger.web.dependencies import Reader
from cliffhanger.web.form_filters import options_of
from cliffhanger.web.pages.audit.days import DayField, ZonedQuery
from cliffhanger.web.routing import page_router

router = page_router()

_ENTRIES_A_PAGE = 40
_ROUTINE = {"attendance.set": "answers about who is coming"}

_Seq = Annotated[int, Field(ge=1, lt=999_999_999)]


class HistoryQuery(ZonedQuery):
    """The page's filters, and where it starts: at `entry`, or just `before` one."""

    team: str = ""
    person: str = ""
    first_day: DayField = None
    last_day: DayField = None
    before: _Seq | None = None
    entry: _Seq | None = None

    @property
    def filters(self) -> dict[str, str]:
        """The filters that are set, for the links to other pages of the same list."""
        return self.model_dump(mode="json", exclude={"before", "entry"}, exclude_defaults=True)

    @property
    def cursor(self) -> str | None:
        before = self.entry + 1 if self.entry else self.before
        return str(before) if before else None


@dataclass
class HistoryLine:
    """Entries that take one line of the page, newest first: a lone one, an injury's, or a run of routine ones."""

    items: list[Activity]
    routine: str | None
    """What to call them, if they are routine."""


def folded(items: Iterable[Activity], routine: Mapping[str, str]) -> list[HistoryLine]:
    """Gather entries into lines. What is undone never shares a line with what stands."""
    lines: list[HistoryLine] = []
    threads: dict[tuple[str, bool], HistoryLine] = {}
    for item in items:
        line = HistoryLine([], None if item.undone_by else routine.get(item.kind))
        if item.thread:
            line = threads.setdefault((item.thread, item.undone_by is None), line)
        elif line.routine and lines and lines[-1].routine == line.routine:
            line = lines[-1]
        if not line.items:
            lines.append(line)
        line.items.append(item)
    return lines


@router.get("/campaigns/{campaign_id}/history")
@router.get("/campaigns/{campaign_id}/journal")
async def history_page(campaign_id: str, visitor: Reader, query: Annotated[HistoryQuery, Query()]) -> Response:
    api = visitor.api
    campaign = await api.get_campaign(campaign_id)
    found = await api.list_activity(
        campaign_id,
        team_id=query.team or None,
        member_id=query.person or None,
        since=query.midnight(query.first_day),
        until=query.midnight(query.last_day, days_later=1),
        order="desc",
        after=query.cursor,
        limit=_ENTRIES_A_PAGE + 1,
    )
    items = found[:_ENTRIES_A_PAGE]
    members = await api.list_members(campaign.club_id) if visitor.plays else []
    return visitor.page(
        "audit/history.html",
        campaign=campaign,
        query=query,
        teams=options_of(await visitor.operations(campaign).list_teams(campaign_id), members),
        people=options_of(members),
        lines=folded(items, {**_ROUTINE, **visitor.game_pages(campaign.game).routine}),
        earlier=items[-1].seq if len(found) > len(items) else None,
    )
