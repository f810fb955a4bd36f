"""Reversing a journal entry, and amending a result."""

from fastapi import Response
from pydantic import ValidationError

from cliffhanger.api.routing import api_router
from cliffhanger.api.validation import refusal_of
from cliffhanger.campaigns.corrections.commit import correct
from cliffhanger.campaigns.dependencies import CampaignOrganiserWriter, EpisodeOrganiserWriter, Replays
from cliffhanger.campaigns.routes.journal import Seq
from cliffhanger.campaigns.rules.codec import codec_for
from cliffhanger.campaigns.rules.command import refuse
from cliffhanger.campaigns.rules.episodes import result_seq
from cliffhanger.campaigns.rules.history import History, ParsedEntry
from cliffhanger.campaigns.rules.records import Episode
from cliffhanger.campaigns.rules.revisions import Amend, Reverse
from cliffhanger.campaigns.rules.state import State
from cliffhanger.core.faults import not_found
from cliffhanger.schemas.corrections import CorrectionIn, WrittenCorrection
from cliffhanger.schemas.games import AmendmentIn

router = api_router("Trust")


@router.post("/campaigns/{campaign_id}/journal/{seq}/reversal", status_code=201, response_model=WrittenCorrection)
async def reverse_entry(seq: Seq, body: CorrectionIn, writer: CampaignOrganiserWriter, replays: Replays) -> Response:
    """Organisers only. Undoes an entry by adding one; reversing a correction restores what it removed.

    With `"dependants": "refuse"`, a 409 `has-dependants` lists the entries in the way under `dependants`. With
    `"redo"`, it lists the played games that could not stand.
    """
    reversal = Reverse(seq=seq, reason=body.reason, dependants=body.dependants)
    return await correct(writer, replays, lambda *_: reversal, body)


@router.post("/episodes/{episode_id}/amendments", status_code=201, response_model=WrittenCorrection)
async def amend_result(body: AmendmentIn, writer: EpisodeOrganiserWriter, replays: Replays) -> Response:
    """Organisers only. The new result is judged as things stood then, and only the difference is posted.

    Rolls for an injury that it removes are undone and refunded. An injury that it adds is pending from now on.
    """
    if (episodes := writer.campaign.game.episodes) is None:
        raise not_found("episode")
    try:
        result = episodes.amending.result.model_validate(body.result)
    except ValidationError as error:
        raise refusal_of(error, "/result") from None
    engine = writer.campaign.game.engine

    def amendment(state: State, history: History) -> Amend:
        episode = state.need(Episode, writer.path_number)
        seq = result_seq(episode)
        if episode.forfeited_by is not None:
            detail = f"{episode.title} was forfeited, which cannot be amended. Undo entry {seq}, then report the game."
            raise refuse("forfeited", detail)
        amended = ParsedEntry.read(engine, history.entries[seq - 1].body)
        restated = codec_for(engine).dump_command(
            episodes.amending.restate(writer.campaign, writer.path_number, result, amended)
        )
        return Amend(seq=seq, reason=body.reason, dependants=body.dependants, command=restated)

    return await correct(writer, replays, amendment, body)
