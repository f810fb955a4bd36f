"""Playing a battle at the table."""

from fastapi import Response

from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.dependencies import Replays
from cliffhanger.campaigns.read.live import live_reply, read_game, with_local_ids
from cliffhanger.campaigns.rules.episodes import require_part_in
from cliffhanger.campaigns.rules.live.deciding import not_begun, require_unmoved
from cliffhanger.campaigns.rules.live.games import LiveGame
from cliffhanger.campaigns.write.executor import CommandExecutor
from cliffhanger.campaigns.write.steps import answer_step
from cliffhanger.games.vsf_skirmish.routes.battles import record_report
from cliffhanger.games.vsf_skirmish.routes.dependencies import AccessToBattle, BattleWriter
from cliffhanger.games.vsf_skirmish.rules.live.fielding import reconciled, report_from
from cliffhanger.games.vsf_skirmish.rules.records import NAME
from cliffhanger.games.vsf_skirmish.views import live_view
from cliffhanger.schemas.vsf_skirmish.battles import WrittenVsfBattle
from cliffhanger.schemas.vsf_skirmish.board import Battlefield, VsfFinishIn, VsfLiveBattle
from cliffhanger.schemas.vsf_skirmish.steps import VsfStepIn

router = api_router(NAME)


def begun_board(game: LiveGame) -> Battlefield:
    """Return a live battle's board, or raise `Refusal` if the battle has not begun."""
    if not game.begun:
        raise not_begun()
    return Battlefield.model_validate_json(game.board)


@router.get("/battles/{battle_id}/live", response_model=VsfLiveBattle)
async def get_live_battle(access: AccessToBattle) -> Response:
    """Return the battle as it stands. Its steps are at `/v1/episodes/{battle_id}/live/journal` and `…/live/events`."""
    return await live_reply(access, live_view)


@router.post("/battles/{battle_id}/steps", status_code=201, response_model=VsfLiveBattle)
async def take_battle_step(body: VsfStepIn, writer: BattleWriter, replays: Replays) -> Response:
    """Take one step in a live battle.

    An organiser, or any player in the battle, may take it for any figure. A preview stops at the first die.
    """
    return await answer_step(writer, replays, body, live_view)


@router.post("/battles/{battle_id}/finish", response_model=WrittenVsfBattle)
async def finish_battle(writer: BattleWriter, body: VsfFinishIn | None = None) -> Response:
    """Record the board as the battle's result. A preview shows that result.

    A figure that the battle no longer has is left out, with the warning `left-out`.
    """
    asked = with_local_ids(writer.campaign, body or VsfFinishIn())

    async def finish(executor: CommandExecutor) -> WrittenVsfBattle:
        ctx = await executor.rule_context([writer.path_number])
        require_part_in(ctx, writer.path_number)
        game = await read_game(executor.connection, executor.campaign, writer.path_number)
        require_unmoved(game, asked.after)
        board, left_out = reconciled(ctx.state, game.episode, begun_board(game))
        written = await record_report(executor, game, report_from(board, asked.victor_ids), asked.waive)
        return written.model_copy(update={"warnings": [*left_out, *written.warnings]})

    return await writer.transact(finish, status=200)
