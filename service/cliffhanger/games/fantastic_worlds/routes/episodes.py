"""Episodes and their results."""

from functools import partial
from typing import Any

from fastapi import Response

from cliffhanger.api.etags import IfMatch
from cliffhanger.api.paging import Paging
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.dependencies import Replays
from cliffhanger.campaigns.read.dates import latest_games
from cliffhanger.campaigns.read.journal import read_entry
from cliffhanger.campaigns.read.listings import Ids, Since, Sorting, Until, page_of_episodes, show_episode
from cliffhanger.campaigns.read.live import read_game
from cliffhanger.campaigns.read.past import teams_before_result
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules import records
from cliffhanger.campaigns.rules.episodes import DisputeResult, EpisodeChanges, EpisodeOpened
from cliffhanger.campaigns.rules.facts import only
from cliffhanger.campaigns.rules.live.games import LiveGame
from cliffhanger.campaigns.write.executor import CommandExecutor, WriteResult
from cliffhanger.campaigns.write.rounds import reseating
from cliffhanger.games.fantastic_worlds.routes.dependencies import (
    AccessToCampaign,
    AccessToEpisode,
    CampaignWriter,
    EpisodeWriter,
)
from cliffhanger.games.fantastic_worlds.rules.game_order import teams_dated_ahead
from cliffhanger.games.fantastic_worlds.rules.planning import PlanEpisode, TermsChanges, UpdateEpisode
from cliffhanger.games.fantastic_worlds.rules.reports import Report
from cliffhanger.games.fantastic_worlds.rules.results import ConfirmResult, RecordResult
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.games.fantastic_worlds.views.episodes import episode_view, report_of, written_episode
from cliffhanger.games.fantastic_worlds.views.teams import team_view
from cliffhanger.schemas.campaigns import ConfirmIn, DisputeIn, EpisodeStatus
from cliffhanger.schemas.common import Page, Waiver
from cliffhanger.schemas.fantastic_worlds.episodes import Episode, EpisodeIn, EpisodePatch, ResultIn, WrittenEpisode
from cliffhanger.schemas.fantastic_worlds.teams import Team

router = api_router("Episodes")


def _plan(campaign: CampaignRef, body: EpisodeIn | EpisodePatch) -> dict[str, Any]:
    """Return the fields that a request sent, as keyword arguments for an episode's command."""
    sent = body.model_dump(
        mode="json", exclude_unset=True, exclude={name for name in ("title", "status") if not getattr(body, name, None)}
    )
    if "storyline_id" in sent:
        sent["storyline"] = campaign.number_or_none(body.storyline_id)
    return {
        "changes": {name: sent[name] for name in EpisodeChanges.__annotations__ if name in sent},
        "terms": {name: sent[name] for name in TermsChanges.__annotations__ if name in sent},
        "teams": [campaign.number(team) for team in body.team_ids] if body.team_ids else None,
    }


def _planned(written: WriteResult[Rules]) -> WrittenEpisode:
    return written_episode(written, only(EpisodeOpened, written.facts).episode)


@router.post("/campaigns/{campaign_id}/episodes", status_code=201, response_model=WrittenEpisode)
async def create_episode(body: EpisodeIn, writer: CampaignWriter) -> Response:
    """Plan an episode. The caller must be an organiser, or a player with a team in it."""
    return await writer.create(PlanEpisode(**_plan(writer.campaign, body)), _planned, body)


@router.get("/campaigns/{campaign_id}/episodes")
async def list_episodes(
    access: AccessToCampaign,
    paginator: Paging,
    ids: Ids,
    status: EpisodeStatus | None = None,
    team_id: str | None = None,
    storyline_id: str | None = None,
    round_id: str | None = None,
    since: Since = None,
    until: Until = None,
    sort: Sorting = "entry",
) -> Page[Episode]:
    return await page_of_episodes(
        access,
        paginator,
        episode_view,
        status=status,
        team_id=team_id,
        sort=sort,
        storyline_id=storyline_id,
        round_id=round_id,
        since=since,
        until=until,
        ids=ids,
    )


@router.get("/episodes/{episode_id}")
async def get_episode(access: AccessToEpisode) -> Episode:
    return await show_episode(access, episode_view)


@router.get("/episodes/{episode_id}/teams")
async def list_episode_teams(access: AccessToEpisode, paginator: Paging, replays: Replays) -> Page[Team]:
    """List an episode's teams. Once it is played, they are as they stood before its result."""
    return paginator.slice(await teams_before_result(access, replays, team_view))


@router.patch("/episodes/{episode_id}", response_model=WrittenEpisode)
async def update_episode(body: EpisodePatch, writer: EpisodeWriter, if_match: IfMatch) -> Response:
    """Change an episode's details, teams or terms. `"status": "retired"` calls a planned episode off."""
    command = UpdateEpisode(episode=writer.path_number, **_plan(writer.campaign, body))
    return await writer.if_episode_unchanged(if_match, episode_view).run(
        partial(reseating, command, command.episode, command.teams),
        partial(written_episode, number=writer.path_number),
        body,
    )


@router.put("/episodes/{episode_id}/result", response_model=WrittenEpisode)
async def record_result(body: ResultIn, writer: EpisodeWriter) -> Response:
    """Record an episode's result, which pays experience, removes the dead, and opens injuries and upgrade sessions.

    Sending the same result again changes nothing. Under the house rule `confirm_results` the episode is `pending`
    instead, until the result is confirmed.
    """

    async def record(executor: CommandExecutor) -> WrittenEpisode:
        game = await read_game(executor.connection, executor.campaign, writer.path_number)
        return await record_report(executor, game, report_of(executor.campaign, body), body.waive)

    return await writer.transact(record, status=200)


async def dated_fields(executor: CommandExecutor, episode: int) -> dict[str, Any]:
    """Return the `Dated` fields of a command that is sent today, as keyword arguments."""
    ahead = teams_dated_ahead((await executor.rule_context([episode])).state, episode, executor.today)
    latest = await latest_games(executor.connection, executor.campaign.id, ahead, executor.today)
    return {"entered_on": executor.today, "latest_games": latest}


async def record_report(
    executor: CommandExecutor, game: LiveGame, report: Report, waiver: Waiver | None
) -> WrittenEpisode:
    """Record a report as the episode's result, together with the seal of its live game if it had one."""
    command = RecordResult(
        episode=game.episode, result=report, live=game.seal, **await dated_fields(executor, game.episode)
    )
    return written_episode(await executor.execute(command, waiver), game.episode)


@router.post("/episodes/{episode_id}/confirm", response_model=WrittenEpisode)
async def confirm_result(writer: EpisodeWriter, body: ConfirmIn | None = None) -> Response:
    """Confirm a pending result. It is posted once every other player has confirmed it, or an organiser has.

    What was waived when it was reported is not asked again. If a team has retired since, only an organiser can post it.
    """
    asked, episode = body or ConfirmIn(), writer.path_number

    async def confirm(executor: CommandExecutor) -> WrittenEpisode:
        reported = (await executor.rule_context([episode])).state.need(records.Episode, episode).result_seq
        entry = await read_entry(executor.connection, executor.campaign.id, reported) if reported else None
        command = ConfirmResult(
            episode=episode,
            result_seq=asked.result_seq,
            already_waived=[waived.code for waived in entry.outcome.waived] if entry else [],
            **await dated_fields(executor, episode),
        )
        return written_episode(await executor.execute(command, asked.waive), episode)

    return await writer.transact(confirm, status=200)


@router.post("/episodes/{episode_id}/dispute", response_model=WrittenEpisode)
async def dispute_result(writer: EpisodeWriter, body: DisputeIn | None = None) -> Response:
    """Send a pending result back. The episode is `planned` again, and anyone in it may report anew.

    Until someone does, the episode shows the result as its `disputed_result`.
    """
    asked = body or DisputeIn()
    command = DisputeResult(
        episode=writer.path_number, reason=asked.reason, result_seq=asked.result_seq, keep_result=True
    )
    return await writer.run(command, partial(written_episode, number=writer.path_number), body)
