"""Reversing a journal entry."""

from fastapi import Response

from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.correcting import correct
from cliffhanger.campaigns.replays import Replays
from cliffhanger.campaigns.routes.journal import Seq
from cliffhanger.campaigns.rules.corrections import Reverse
from cliffhanger.campaigns.writing import CampaignOrganiser
from cliffhanger.schemas.corrections import CorrectionIn, WrittenCorrection

router = api_router("Trust")


@router.post("/campaigns/{campaign_id}/journal/{seq}/reversal", status_code=201, response_model=WrittenCorrection)
async def reverse_entry(seq: Seq, body: CorrectionIn, writer: CampaignOrganiser, replays: Replays) -> Response:
    """Organisers only. Undoes an entry by adding one; reversing a correction restores what it removed.

    With `"dependants": "refuse"`, a 409 `has-dependants` lists the entries in the way under `dependants`.
    """
    reversal = Reverse(seq=seq, reason=body.reason, dependants=body.dependants)
    return await correct(writer, replays, lambda _: reversal, None)
