"""Serving the photographs of teams and models, and the page on which they are replaced and removed."""

from functools import partial
from hashlib import sha256

from fastapi import Response

from cliffhanger.api.bodies import MIB, body_limit
from cliffhanger.schemas.pictures import JPEG, MAX_UPLOAD_MIB, Picture
from cliffhanger.web.dependencies import Player, Reader, UploadingPlayer
from cliffhanger.web.errors import refused_because
from cliffhanger.web.forms import Form
from cliffhanger.web.pages.attachments import pictures_of
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.pages.team_edits import own_team_and_models
from cliffhanger.web.routing import page_router

router = page_router()

_REST_OF_THE_FORM = MIB


@router.get("/pictures/{picture_id}")
async def picture(picture_id: str, visitor: Reader, version: str = "") -> Response:
    """Send a photograph. A browser may keep it if `version` is its hash, since a new one then has a new address."""
    jpeg = await visitor.api.get_picture(picture_id)
    response = visitor.download(jpeg, JPEG)
    if version == sha256(jpeg).hexdigest():
        response.headers["Cache-Control"] = "private, max-age=86400"
    return response


@router.get("/teams/{team_id}/photographs")
async def photographs(team_id: str, visitor: Player) -> Response:
    campaign, team, subjects = await own_team_and_models(visitor, team_id)
    pictures = await pictures_of(visitor.api, team)
    return visitor.page(
        "photographs.html", campaign=campaign, team=team, subjects=subjects, pictures=pictures, most_mib=MAX_UPLOAD_MIB
    )


@router.post(
    "/teams/{team_id}/photographs/{picture_id}", openapi_extra=body_limit(MAX_UPLOAD_MIB * MIB + _REST_OF_THE_FORM)
)
async def replace_photograph(team_id: str, picture_id: str, visitor: UploadingPlayer) -> Response:
    async with visitor.show_again_if_refused(partial(photographs, team_id), unless=(403, 404)):
        _, team, _ = await own_team_and_models(visitor, team_id)
        _require_seen(visitor.form, (await pictures_of(visitor.api, team)).get(picture_id))
        await visitor.api.replace_picture(picture_id, await visitor.form.file("file"))
    return visitor.redirect(f"/teams/{team_id}/photographs#of-{picture_id}", "The photograph has been saved.")


@router.post("/teams/{team_id}/photographs/{picture_id}/removal")
async def remove_photograph(team_id: str, picture_id: str, visitor: Player) -> Response:
    campaign, team, subjects = await own_team_and_models(visitor, team_id)
    back = f"/teams/{team_id}/photographs"
    # It is already gone if the form was sent twice, or from two phones.
    if stored := (await pictures_of(visitor.api, team)).get(picture_id):
        async with visitor.show_again_if_refused(partial(photographs, team_id)):
            _require_seen(visitor.form, stored)
        if not visitor.form.confirmed:
            question = f"Remove the photograph of {by_id(subjects)[picture_id].name}?"
            return visitor.confirmation_page(question, "This cannot be undone.", "Remove it", back, campaign=campaign)
        await visitor.api.remove_picture(picture_id)
    return visitor.redirect(back, "The photograph has been removed.")


def _require_seen(form: Form, stored: Picture | None) -> None:
    """Refuse a form that would erase a photograph which its page did not show."""
    if stored and stored.sha256 != form.text("seen"):
        detail = "This photograph has been saved since you opened the page, so it is kept. Look at it first."
        raise refused_because(detail, status=409, code="changed-since")
