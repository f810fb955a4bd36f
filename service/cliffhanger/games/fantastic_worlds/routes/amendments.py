"""Amending a result, however old."""

from typing import Annotated

from fastapi import Depends, Response

from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.correcting import correct
from cliffhanger.campaigns.replays import Replays
from cliffhanger.campaigns.rules.corrections import Amend
from cliffhanger.campaigns.rules.episodes import result_seq
from cliffhanger.campaigns.rules.records import Episode
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.writing import Writer, writing
from cliffhanger.games.fantastic_worlds.rules.pages import GAME
from cliffhanger.games.fantastic_worlds.rules.results import RestateResult
from cliffhanger.games.fantastic_worlds.views.episodes import report_of
from cliffhanger.schemas.corrections import WrittenCorrection
from cliffhanger.schemas.fantastic_worlds.episodes import AmendmentIn

router = api_router("Trust")

EpisodeOrganiser = Annotated[Writer, Depends(writing("episode", GAME, organisers=True))]


@router.post("/episodes/{episode_id}/amendments", status_code=201, response_model=WrittenCorrection)
async def amend_result(body: AmendmentIn, writer: EpisodeOrganiser, replays: Replays) -> Response:
    """Organisers only. The new result is judged as things stood then, and only the difference is posted.

    Rolls for an injury that it removes are undone and refunded. An injury that it adds is pending from now on.
    """
    restated = RestateResult(episode=writer.number, result=report_of(writer.campaign, body.result)).model_dump(
        mode="json"
    )

    def amendment(state: State) -> Amend:
        seq = result_seq(state.need(Episode, writer.number))
        return Amend(seq=seq, reason=body.reason, dependants=body.dependants, command=restated)

    return await correct(writer, replays, amendment, body.waive)
