"""The desk's pages that download a campaign's roster, and that found teams from a spreadsheet."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress

from fastapi import Response

from cliffhanger.api.bodies import MIB, body_limit
from cliffhanger.client import Refused
from cliffhanger.client.operations.fantastic_worlds.rosters import SheetFormat
from cliffhanger.core.words import counted
from cliffhanger.schemas.fantastic_worlds.moving import ImportedRoster
from cliffhanger.web.dependencies import UploadingOrganiser
from cliffhanger.web.errors import Unanswered, refused_because
from cliffhanger.web.forms import Body, Form, fingerprint
from cliffhanger.web.games.fantastic_worlds import GAME_ID
from cliffhanger.web.games.fantastic_worlds.desk.dependencies import FantasticWorldsDesk
from cliffhanger.web.pages.desk.context import CampaignDeskContext
from cliffhanger.web.pages.desk.files import files
from cliffhanger.web.pages.players import players_of
from cliffhanger.web.questions import is_likely_slip, write_or_ask
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")

# The API's 1 MiB grows by a third when a preview carries it, in fields that must each be under 1 MiB.
_LARGEST_UPLOAD = 2 * MIB
_PIECE = MIB // 2
_MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


def _requested_format(desk: CampaignDeskContext) -> SheetFormat:
    """Return the format that the suffix of the page's address names."""
    return "xlsx" if desk.visitor.request.url.path.endswith(".xlsx") else "csv"


@router.get("/roster.csv")
@router.get("/roster.xlsx")
async def roster(desk: FantasticWorldsDesk) -> Response:
    suffix = _requested_format(desk)
    content = await desk.api.get_roster(desk.campaign.id, format=suffix)
    return desk.visitor.download(content, _MEDIA_TYPES[suffix], f"roster.{suffix}")


@router.get("/template.csv")
@router.get("/template.xlsx")
async def template(desk: FantasticWorldsDesk) -> Response:
    suffix = _requested_format(desk)
    content = await desk.api.get_roster_template(format=suffix)
    return desk.visitor.download(content, _MEDIA_TYPES[suffix], f"roster-template.{suffix}")


def _pieces(content: bytes) -> list[str]:
    """Return a file as base64, cut into pieces for the hidden fields of the preview's form.

    The form carries the file so that the server keeps nothing, and the same bytes are imported.
    """
    text = urlsafe_b64encode(content).decode()
    return [text[start : start + _PIECE] for start in range(0, len(text), _PIECE)]


async def _posted_file(form: Form) -> bytes:
    """Return the file that was uploaded, or else the one that the preview's form carried."""
    if not form.flag("piece"):
        return await form.file("file")
    try:
        return urlsafe_b64decode("".join(form.all("piece")))
    except ValueError:
        raise refused_because("The file was damaged on its way. Choose it again.") from None


@router.post("/roster", openapi_extra=body_limit(_LARGEST_UPLOAD))
async def import_roster(campaign_id: str, visitor: UploadingOrganiser) -> Response:
    """Preview the uploaded roster, or found its teams once the preview has been confirmed."""
    desk = CampaignDeskContext(visitor, await visitor.campaign(campaign_id, GAME_ID))
    async with desk.show_again_if_refused(files):
        content = await _posted_file(desk.form)

    async def send(
        id_: str, body: Body, *, preview: bool = False, idempotency_key: str | None = None
    ) -> ImportedRoster:
        waiver = body.get("waive")
        return await desk.api.import_roster(
            id_,
            content,
            waive=",".join(waiver["codes"]) if waiver else None,
            reason=waiver["reason"] if waiver else None,
            preview=preview,
            idempotency_key=idempotency_key,
        )

    try:
        if desk.form.confirmed:
            # If a team's name has been taken since the preview, the preview is shown again.
            with suppress(Unanswered):
                imported = await write_or_ask(desk.form, send, desk.campaign.id, {})
                return desk.redirect("/teams", f"Imported {counted(len(imported.teams), 'team')}.")
        previewed = await send(desk.campaign.id, desk.form.with_waiver({}), preview=True)
    except Refused as refusal:
        # The faults are in the file, not the form, so they have a page of their own.
        return desk.page("roster_faults", status=refusal.status, problem=refusal.problem, pieces=_pieces(content))
    return desk.page(
        "roster_preview",
        roster=previewed,
        owners={player.id: player.name for player in await players_of(desk.api, desk.campaign)},
        answers=[fingerprint(warning) for warning in previewed.warnings if is_likely_slip(warning)],
        pieces=_pieces(content),
    )
