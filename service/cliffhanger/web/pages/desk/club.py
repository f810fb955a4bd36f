"""The desk's page that renames or retires the club, and imports a campaign from another server."""

from fastapi import Response

from cliffhanger.api.bodies import MIB, import_limit
from cliffhanger.web.dependencies import UploadingOrganiser
from cliffhanger.web.merging import merged_changes
from cliffhanger.web.pages.desk.context import ClubDesk, get_club_desk
from cliffhanger.web.routing import page_router

router = page_router("/clubs/{club_id}/desk")

_REST_OF_THE_FORM = MIB


@router.get("/club")
async def club(desk: ClubDesk) -> Response:
    return desk.page("club", import_limit_mib=desk.visitor.settings.import_limit_mib)


@router.post("/club")
async def rename_club(desk: ClubDesk) -> Response:
    async with desk.show_again_if_refused(club):
        api = desk.api.with_if_match()
        stored = (await api.get_club(desk.club.id)).model_dump(mode="json")
        await api.update_club(
            desk.club.id, merged_changes(desk.form.shown or {}, {"name": desk.form.text("name")}, stored)
        )
    return desk.redirect("/club", "The club has its new name.")


@router.post("/club/status")
async def retire_or_bring_back(desk: ClubDesk) -> Response:
    status = desk.form.text("status")
    if status == "retired" and not desk.form.confirmed:
        return desk.visitor.confirmation_page(
            f"Retire {desk.club.name}?",
            "Nothing is lost, but nobody can change anything in it until an organiser brings it back.",
            "Retire the club",
            back=f"{desk.url}/club",
        )
    async with desk.show_again_if_refused(club):
        await desk.api.update_club(desk.club.id, {"status": status})
    return desk.redirect("/club", "The club is retired." if status == "retired" else "The club is back.")


@router.post("/import", openapi_extra=import_limit(room=_REST_OF_THE_FORM))
async def import_campaign(club_id: str, visitor: UploadingOrganiser) -> Response:
    desk = await get_club_desk(club_id, visitor)
    async with desk.show_again_if_refused(club):
        campaign = await desk.api.import_campaign(club_id, await desk.form.file("file"), idempotency_key=desk.form.key)
    return visitor.redirect(
        f"/campaigns/{campaign.id}/desk/teams",
        f"{campaign.name} is here. Its teams are yours until you hand each to its player.",
        warnings=campaign.warnings,
    )
