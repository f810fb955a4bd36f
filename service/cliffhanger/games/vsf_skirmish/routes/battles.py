"""Battles and their results."""

from functools import partial
from typing import Any

from fastapi import Response

from cliffhanger.api.etags import IfMatch
from cliffhanger.api.paging import Paging
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.dependencies import Replays
from cliffhanger.campaigns.read.awards import awards_in
from cliffhanger.campaigns.read.listings import Ids, Since, Sorting, Until, page_of_episodes, show_episode
from cliffhanger.campaigns.read.live import read_game
from cliffhanger.campaigns.read.past import teams_before_result
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.episodes import EpisodeOpened
from cliffhanger.campaigns.rules.facts import only
from cliffhanger.campaigns.rules.live.games import LiveGame
from cliffhanger.campaigns.write.executor import CommandExecutor, WriteResult
from cliffhanger.campaigns.write.rounds import reseating
from cliffhanger.games.vsf_skirmish.routes.dependencies import (
    AccessToBattle,
    AccessToCampaign,
    BattleWriter,
    CampaignWriter,
)
from cliffhanger.games.vsf_skirmish.rules.battles import PlanBattle, UpdateBattle
from cliffhanger.games.vsf_skirmish.rules.records import NAME
from cliffhanger.games.vsf_skirmish.rules.results import RecordResult, Report
from cliffhanger.games.vsf_skirmish.rules.ruleset import Rules
from cliffhanger.games.vsf_skirmish.views import battle_view, party_view, report_of
from cliffhanger.schemas.campaigns import EpisodeStatus
from cliffhanger.schemas.common import Page, Waiver
from cliffhanger.schemas.vsf_skirmish.battles import (
    VsfBattle,
    VsfBattleIn,
    VsfBattlePatch,
    VsfResultIn,
    WrittenVsfBattle,
)
from cliffhanger.schemas.vsf_skirmish.parties import VsfParty

router = api_router(NAME)


def _plan(campaign: CampaignRef, body: VsfBattleIn | VsfBattlePatch) -> dict[str, Any]:
    """Return the fields that a request sent, as keyword arguments for a battle's command.

    Only the date and the storyline can be cleared.
    """
    changes = body.model_dump(mode="json", include={"title", "status"}, exclude_none=True)
    changes |= body.model_dump(mode="json", include={"played_on", "write_up"}, exclude_unset=True)
    if "storyline_id" in body.model_fields_set:
        changes["storyline"] = campaign.number_or_none(body.storyline_id)
    return {"changes": changes, "teams": body.party_ids and list(map(campaign.number, body.party_ids))}


def written_battle(written: WriteResult[Rules], number: int) -> WrittenVsfBattle:
    battle = battle_view(written.campaign, written.after.state, number, awards_in(written.campaign, written.facts))
    return written.reply(WrittenVsfBattle, battle, possible_duplicate_ids=written.possible_duplicate_ids)


@router.post("/campaigns/{campaign_id}/battles", status_code=201, response_model=WrittenVsfBattle)
async def create_battle(body: VsfBattleIn, writer: CampaignWriter) -> Response:
    """Plan a battle. The caller must be an organiser, or a player with a party in it.

    A battle may have a single party, which then faces only the creatures.
    """
    command = PlanBattle(**_plan(writer.campaign, body))
    return await writer.create(
        command, lambda written: written_battle(written, only(EpisodeOpened, written.facts).episode), body
    )


@router.get("/campaigns/{campaign_id}/battles")
async def list_battles(
    access: AccessToCampaign,
    paginator: Paging,
    ids: Ids,
    status: EpisodeStatus | None = None,
    party_id: str | None = None,
    round_id: str | None = None,
    since: Since = None,
    until: Until = None,
    sort: Sorting = "entry",
) -> Page[VsfBattle]:
    return await page_of_episodes(
        access,
        paginator,
        battle_view,
        status=status,
        team_id=party_id,
        sort=sort,
        round_id=round_id,
        since=since,
        until=until,
        ids=ids,
    )


@router.get("/battles/{battle_id}")
async def get_battle(access: AccessToBattle) -> VsfBattle:
    return await show_episode(access, battle_view)


@router.get("/battles/{battle_id}/parties")
async def list_battle_parties(access: AccessToBattle, paginator: Paging, replays: Replays) -> Page[VsfParty]:
    """List a battle's parties. Once it is played, they are as they stood before its result."""
    return paginator.slice(await teams_before_result(access, replays, party_view))


@router.patch("/battles/{battle_id}", response_model=WrittenVsfBattle)
async def update_battle(body: VsfBattlePatch, writer: BattleWriter, if_match: IfMatch) -> Response:
    """Change a battle's details or parties.

    `"status": "retired"` calls a planned battle off. After changing its parties, begin its live game again.
    """
    command = UpdateBattle(episode=writer.path_number, **_plan(writer.campaign, body))
    return await writer.if_episode_unchanged(if_match, battle_view).run(
        partial(reseating, command, command.episode, command.teams),
        lambda written: written_battle(written, writer.path_number),
        body,
    )


async def record_report(
    executor: CommandExecutor, game: LiveGame, report: Report, waiver: Waiver | None
) -> WrittenVsfBattle:
    """Record a report as the battle's result, together with the seal of its live game if it had one."""
    written = await executor.execute(RecordResult(episode=game.episode, result=report, live=game.seal), waiver)
    return written_battle(written, game.episode)


@router.put("/battles/{battle_id}/result", response_model=WrittenVsfBattle)
async def record_battle_result(body: VsfResultIn, writer: BattleWriter) -> Response:
    """Record the result of a battle that was not played live, or that ended otherwise than its board says.

    Sending the same result again changes nothing.
    """

    async def record(executor: CommandExecutor) -> WrittenVsfBattle:
        game = await read_game(executor.connection, executor.campaign, writer.path_number)
        return await record_report(executor, game, report_of(executor.campaign, body), body.waive)

    return await writer.transact(record, status=200)
