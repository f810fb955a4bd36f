"""Playing an episode at the table."""

from fastapi import Response

from cliffhanger.api.reference import MAY_CONFLICT
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.desk import Desk
from cliffhanger.campaigns.live import look, read_game, take_step
from cliffhanger.campaigns.rules.episodes import require_part_in
from cliffhanger.campaigns.rules.live.deciding import not_begun, require_unmoved
from cliffhanger.campaigns.rules.live.games import LiveGame
from cliffhanger.games.fantastic_worlds.routes.entrances import EpisodeVisit, EpisodeWriter
from cliffhanger.games.fantastic_worlds.routes.episodes import record_report
from cliffhanger.games.fantastic_worlds.rules.live.finishing import report_from
from cliffhanger.games.fantastic_worlds.rules.reports import Report
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.games.fantastic_worlds.views.episodes import result_of
from cliffhanger.games.fantastic_worlds.views.live import live_view
from cliffhanger.schemas.fantastic_worlds.episodes import Result, WrittenEpisode
from cliffhanger.schemas.fantastic_worlds.live.board import Tabletop
from cliffhanger.schemas.fantastic_worlds.live.games import FinishIn, LiveEpisode
from cliffhanger.schemas.fantastic_worlds.live.steps import StepIn

router = api_router("Live games")


@router.get("/episodes/{episode_id}/live")
async def get_live_episode(visit: EpisodeVisit) -> LiveEpisode:
    """The game as it stands. Until a `begin` step, `begun` is false and it has no models."""
    return live_view(await look(visit))


@router.post("/episodes/{episode_id}/live/steps", status_code=201, response_model=LiveEpisode)
async def take_live_step(body: StepIn, writer: EpisodeWriter) -> Response:
    """By an organiser, or any player in the episode, for any model. A preview stops at the first die."""

    async def take(desk: Desk) -> LiveEpisode:
        return live_view(await take_step(desk, writer.number, body), preview=desk.previewing)

    return await writer.transact(take, status=201)


@router.get("/episodes/{episode_id}/live/result", responses=MAY_CONFLICT)
async def get_live_result(visit: EpisodeVisit) -> Result:
    """The result if the game ended now. To change it first, edit it and `PUT` it as the episode's result."""
    scene = await look(visit)
    return result_of(visit.campaign, _report(scene.at.rules, scene.game).model_dump(mode="json"))


@router.post("/episodes/{episode_id}/live/finish", response_model=WrittenEpisode)
async def finish_live_episode(writer: EpisodeWriter, body: FinishIn | None = None) -> Response:
    """Records the game as it stands as the episode's result. A preview shows the awards."""
    asked = body or FinishIn()

    async def finish(desk: Desk) -> WrittenEpisode:
        at, game = await desk.situation([writer.number]), await read_game(desk.connection, desk.campaign, writer.number)
        require_part_in(at, writer.number)
        require_unmoved(game, asked.after)
        return await record_report(desk, game, _report(at.rules, game), asked.waive)

    return await writer.transact(finish, status=200)


def _report(rules: Rules, game: LiveGame) -> Report:
    if not game.begun:
        raise not_begun()
    return report_from(rules, Tabletop.model_validate_json(game.board))
