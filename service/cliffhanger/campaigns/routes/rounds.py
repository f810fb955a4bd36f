"""Rounds: a club's nights, with who is coming and who plays whom."""

from functools import partial
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import Depends, Query, Response

from cliffhanger.api.etags import IfMatch
from cliffhanger.api.paging import Paging
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.dependencies import (
    AccessToCampaign,
    CampaignOrganiserWriter,
    campaign_access,
    campaign_writer,
)
from cliffhanger.campaigns.read.rounds import page_of_rounds, round_resource, round_view
from cliffhanger.campaigns.rules.facts import only
from cliffhanger.campaigns.rules.records import RoundStatus
from cliffhanger.campaigns.rules.rounds.scheduling import CloseRound, RoundOpened
from cliffhanger.campaigns.write.executor import CommandExecutor, WriteResult
from cliffhanger.campaigns.write.rounds import attending, scheduling, seating, updating
from cliffhanger.campaigns.write.writer import Writer
from cliffhanger.schemas.common import Day, Page, WriteIn
from cliffhanger.schemas.rounds import (
    AttendanceIn,
    Round,
    RoundIn,
    RoundPatch,
    RoundTablesIn,
    WeeklyRoundsIn,
    WrittenRound,
    WrittenRounds,
)

router = api_router("Rounds")

AccessToRound = Annotated[CampaignAccess, Depends(campaign_access("round"))]
RoundWriter = Annotated[Writer, Depends(campaign_writer("round"))]
RoundOrganiser = Annotated[Writer, Depends(campaign_writer("round", organisers_only=True))]
Since = Annotated[Day | None, Query(description="Only the rounds on or after this date.")]


def _written(number: int, written: WriteResult[Any]) -> WrittenRound:
    return written.reply(WrittenRound, round_view(written.campaign, written.after.state, number))


def _scheduled(written: WriteResult[Any]) -> Round:
    return round_view(written.campaign, written.after.state, only(RoundOpened, written.facts).round)


@router.post("/campaigns/{campaign_id}/rounds", status_code=201, response_model=WrittenRound)
async def create_round(body: RoundIn, writer: CampaignOrganiserWriter) -> Response:
    """Set the date of a club night. Organisers only."""
    writer.access.require_episodes()

    async def schedule(executor: CommandExecutor) -> WrittenRound:
        (written,) = await executor.execute_all(await scheduling(executor, body), body.waive)
        return written.reply(WrittenRound, _scheduled(written))

    return await writer.transact(schedule, status=HTTPStatus.CREATED)


@router.post("/campaigns/{campaign_id}/weekly-rounds", status_code=201, response_model=WrittenRounds)
async def create_weekly_rounds(body: WeeklyRoundsIn, writer: CampaignOrganiserWriter) -> Response:
    """Set a run of club nights, a week apart: all of them, or none. Organisers only.

    They are numbered on from the rounds that already have the name, so "Week" follows "Week 10" with "Week 11".
    """
    writer.access.require_episodes()

    async def schedule(executor: CommandExecutor) -> WrittenRounds:
        run = await executor.execute_all(await scheduling(executor, body), body.waive)
        warnings = dict.fromkeys(warning for written in run for warning in written.warnings)
        return WrittenRounds(items=list(map(_scheduled, run)), seq=run[-1].seq, warnings=list(warnings))

    return await writer.transact(schedule, status=HTTPStatus.CREATED)


@router.get("/campaigns/{campaign_id}/rounds")
async def list_rounds(
    access: AccessToCampaign,
    paginator: Paging,
    status: Annotated[list[RoundStatus], Query(default_factory=list, description="Only these. May be repeated.")],
    since: Since = None,
) -> Page[Round]:
    """List a campaign's rounds by date."""
    access.require_episodes()
    return await page_of_rounds(access, paginator, statuses=status, since=since)


@router.get("/rounds/{round_id}")
async def get_round(access: AccessToRound) -> Round:
    return await access.show(round_resource)


@router.patch("/rounds/{round_id}", response_model=WrittenRound)
async def update_round(body: RoundPatch, writer: RoundOrganiser, if_match: IfMatch) -> Response:
    """Change, cancel or reopen a round. Organisers only.

    The tables that have not begun take its new date, storyline and terms. Cancelling drops its tables and byes, and is
    refused with `table-begun` once one has begun.
    """
    number = writer.path_number
    return await writer.if_unchanged(if_match, round_resource).run(
        partial(updating, number, body), partial(_written, number), body
    )


@router.put("/rounds/{round_id}/attendance", response_model=WrittenRound)
async def set_attendance(body: AttendanceIn, writer: RoundWriter) -> Response:
    """Say whether a team is coming. The caller must be its player or an organiser. Saying it again changes nothing.

    A player brings one team, so saying yes for a second marks the first as not coming. That does not apply to a
    gamemaster's team, or to the teams that an organiser holds.
    """
    number = writer.path_number
    return await writer.run(partial(attending, number, body), partial(_written, number), body)


@router.put("/rounds/{round_id}/tables", response_model=WrittenRound)
async def set_tables(body: RoundTablesIn, writer: RoundOrganiser, if_match: IfMatch) -> Response:
    """Set all of a round's tables and byes, planning an episode for each table. Organisers only.

    A table of the same teams as before keeps its number and its episode. Any other that the round had is deleted, or
    refused with `table-begun` if it has a result, a live game or a draft. `If-Match` takes the round's `ETag`.
    """
    number = writer.path_number
    return await writer.if_unchanged(if_match, round_resource).run(
        partial(seating, number, body), partial(_written, number), body
    )


@router.post("/rounds/{round_id}/close", response_model=WrittenRound)
async def close_round(writer: RoundOrganiser, body: WriteIn | None = None) -> Response:
    """Close a round, with a warning for each thing still owed. Its games can still be reported. Organisers only."""
    return await writer.run(CloseRound(round=writer.path_number), partial(_written, writer.path_number), body)
