"""Playing an episode at the table."""

from fastapi import Response

from cliffhanger.api.long_work import in_thread_if
from cliffhanger.api.openapi import MAY_CONFLICT
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.dependencies import Replays
from cliffhanger.campaigns.read.live import live_reply, read_game, read_live_state
from cliffhanger.campaigns.rules.episodes import require_part_in
from cliffhanger.campaigns.rules.live.deciding import not_begun, require_unmoved
from cliffhanger.campaigns.rules.live.games import LiveGame
from cliffhanger.campaigns.rules.records import Episode
from cliffhanger.campaigns.rulesets import is_large
from cliffhanger.campaigns.write.executor import CommandExecutor
from cliffhanger.campaigns.write.steps import answer_step
from cliffhanger.core.faults import Advice
from cliffhanger.games.fantastic_worlds.routes.dependencies import AccessToEpisode, EpisodeWriter
from cliffhanger.games.fantastic_worlds.routes.episodes import record_report
from cliffhanger.games.fantastic_worlds.rules.live.finishing import extra_treatments, report_from, unclaimed_takedowns
from cliffhanger.games.fantastic_worlds.rules.live.reconciling import Reconciliation
from cliffhanger.games.fantastic_worlds.rules.models import GameContext
from cliffhanger.games.fantastic_worlds.rules.reports import Report, forces_in
from cliffhanger.games.fantastic_worlds.views.episodes import result_of
from cliffhanger.games.fantastic_worlds.views.live import live_view
from cliffhanger.schemas.fantastic_worlds.episodes import Result, WrittenEpisode
from cliffhanger.schemas.fantastic_worlds.live.board import Tabletop
from cliffhanger.schemas.fantastic_worlds.live.games import FinishIn, LiveEpisode
from cliffhanger.schemas.fantastic_worlds.live.steps import StepIn

router = api_router("Live games")


@router.get("/episodes/{episode_id}/live", response_model=LiveEpisode)
async def get_live_episode(access: AccessToEpisode) -> Response:
    """Return the live game as it stands. Until a `begin` step, `begun` is false and it has no models."""
    return await live_reply(access, live_view)


@router.post("/episodes/{episode_id}/live/steps", status_code=201, response_model=LiveEpisode)
async def take_live_step(body: StepIn, writer: EpisodeWriter, replays: Replays) -> Response:
    """Take one step in a live game.

    An organiser, or any player in the episode, may take it for any model. A preview stops at the first die.
    """
    return await answer_step(writer, replays, body, live_view)


@router.get("/episodes/{episode_id}/live/result", responses=MAY_CONFLICT)
async def get_live_result(access: AccessToEpisode) -> Result:
    """Return the result that the game would have if it ended now.

    To change the result before it is recorded, edit it and `PUT` it as the episode's result.
    """
    live = await read_live_state(access)
    report, _ = await in_thread_if(is_large(live.ctx.state), _report, live.ctx, live.game)
    return result_of(access.campaign, report.model_dump(mode="json"))


@router.post("/episodes/{episode_id}/live/finish", response_model=WrittenEpisode)
async def finish_live_episode(writer: EpisodeWriter, body: FinishIn | None = None) -> Response:
    """Record the game as it stands as the episode's result. A preview shows the awards.

    A team, model, item or bonus that the episode no longer has is left out, with the warning `left-out`.
    """
    asked = body or FinishIn()

    async def finish(executor: CommandExecutor) -> WrittenEpisode:
        ctx = await executor.rule_context([writer.path_number])
        game = await read_game(executor.connection, executor.campaign, writer.path_number)
        require_part_in(ctx, writer.path_number)
        require_unmoved(game, asked.after)
        report, warnings = await in_thread_if(is_large(ctx.state), _report, ctx, game)
        written = await record_report(executor, game, report, asked.waive)
        return written.model_copy(update={"warnings": [*warnings, *written.warnings]})

    return await writer.transact(finish, status=200)


def _report(ctx: GameContext, game: LiveGame) -> tuple[Report, list[Advice]]:
    """Return a game's result as it stands, with warnings of what is left out, unclaimed or irregular."""
    if not game.begun:
        raise not_begun()
    board = Tabletop.model_validate_json(game.board)
    shown = report_from(ctx.rules, board)
    if (episode := ctx.state.need(Episode, game.episode)).status == "played":
        return shown, []
    reconciled = Reconciliation(ctx, game.episode, board, shown)
    report = reconciled.report()
    unclaimed = unclaimed_takedowns(forces_in(ctx, episode, report))
    return report, [*reconciled.warnings(), *unclaimed, *extra_treatments(board)]
