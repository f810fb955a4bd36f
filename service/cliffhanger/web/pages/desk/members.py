"""The desk's pages for a club's members, and the ways to sign one in."""

from functools import partial
from typing import Annotated

from fastapi import Depends, Response

from cliffhanger.schemas.clubs import Member
from cliffhanger.web.editing import read_then_write, save_changes
from cliffhanger.web.form_filters import options_of
from cliffhanger.web.pages.demo import is_invented
from cliffhanger.web.pages.desk.context import ClubDesk, ClubDeskContext
from cliffhanger.web.pages.leaving import leaving_page, settle_and_leave
from cliffhanger.web.pages.membership import is_self, member_methods, sign_out_everywhere
from cliffhanger.web.pages.signing_in import redirect_signed_out, show_new_card
from cliffhanger.web.questions import write_or_ask
from cliffhanger.web.routing import page_router

router = page_router("/clubs/{club_id}/desk")


async def get_club_member(member_id: str, desk: ClubDesk) -> Member:
    """Return a member of the desk's club, or raise a 404."""
    return desk.require_own(await desk.api.get_member(member_id))


ClubMember = Annotated[Member, Depends(get_club_member)]


@router.get("/members")
async def members(desk: ClubDesk) -> Response:
    everyone = await desk.api.list_members(desk.club.id)
    return desk.page("members", members=[each for each in everyone if each.status == "active" or not is_invented(each)])


@router.post("/members")
async def add_member(desk: ClubDesk) -> Response:
    body = {"name": desk.form.text("name"), "role": desk.form.text("role")}
    async with desk.show_again_if_refused(members):
        added = await write_or_ask(desk.form, desk.api.create_member, desk.club.id, body)
    # Nobody is shown the token that came with the member, so it would only clutter their account.
    for token in await desk.api.list_member_tokens(added.id, limit=1):
        await desk.api.update_token(token.id, {"status": "revoked"})
    return desk.redirect(f"/members/{added.id}", f"{added.name} is in. Now give them a link or a card.")


@router.get("/members/{member_id}")
async def member_page(member: ClubMember, desk: ClubDesk) -> Response:
    return desk.page(
        "member",
        member=member,
        label=dict(options_of(await desk.api.list_members(desk.club.id)))[member.id],
        tokens=await desk.api.list_member_tokens(member.id, status="active", order="desc"),
        loose_ends=await desk.api.get_loose_ends(member.id),
    )


def _page_of(desk: ClubDeskContext, member: Member) -> str:
    return f"{desk.url}/members/{member.id}"


@router.post("/members/{member_id}")
async def edit_member(member: ClubMember, desk: ClubDesk) -> Response:
    """Save the changes and return to the member's page, or go home if organisers have just demoted themselves."""
    form = desk.form
    typed = {"name": form.text("name"), "role": form.text("role"), "discord_id": form.text("discord_id") or None}
    async with desk.show_again_if_refused(partial(member_page, member)):
        await save_changes(desk.visitor, member_methods, member.id, typed)
    demoted = is_self(desk.visitor, member) and typed["role"] != "organiser"
    return desk.visitor.redirect("/" if demoted else _page_of(desk, member), "Saved.")


@router.get("/members/{member_id}/retire")
async def retiring(member: ClubMember, desk: ClubDesk) -> Response:
    return await leaving_page(member, _page_of(desk, member), desk.visitor)


@router.post("/members/{member_id}/retire")
async def retire_member(member: ClubMember, desk: ClubDesk) -> Response:
    return await settle_and_leave(member, _page_of(desk, member), desk.visitor)


@router.post("/members/{member_id}/restore")
async def restore_member(member: ClubMember, desk: ClubDesk) -> Response:
    async with desk.show_again_if_refused(partial(member_page, member)):
        await read_then_write(desk.visitor, member_methods, member.id, lambda _: {"status": "active"})
    return desk.redirect(f"/members/{member.id}", "They are back, and need a new link or card.")


@router.post("/members/{member_id}/erase")
async def erase_member(member: ClubMember, desk: ClubDesk) -> Response:
    async with desk.show_again_if_refused(partial(member_page, member)):
        erased = await desk.api.update_member(member.id, {"erase": True}, preview=not desk.form.confirmed)
    if not desk.form.confirmed:
        consequence = (
            "They are retired, and their name and Discord id are forgotten for good. So are the photographs, notes and "
            "own write-ups that their teams were given while they held them. Their games stay."
        )
        details = [warning.detail for warning in erased.warnings]
        details += ["To settle these, cancel and retire them first."] if details else []
        back = f"/members/{member.id}"
        return desk.confirmation_page(f"Erase {member.name}?", consequence, "Erase them", back, details=details)
    if is_self(desk.visitor, member):
        return redirect_signed_out(desk.visitor, "Your name is forgotten.")
    return desk.redirect(f"/members/{member.id}", "Their name is forgotten.")


@router.post("/members/{member_id}/sign-out")
async def sign_member_out_everywhere(member: ClubMember, desk: ClubDesk) -> Response:
    return await sign_out_everywhere(desk.visitor, member, _page_of(desk, member))


@router.post("/members/{member_id}/link")
async def make_sign_in_link(member: ClubMember, desk: ClubDesk) -> Response:
    link = await desk.api.create_sign_in_link(member.id, idempotency_key=desk.form.key)
    return desk.page("new_link", member=member, link=link, warnings=link.warnings)


@router.post("/members/{member_id}/card")
async def make_card(member: ClubMember, desk: ClubDesk) -> Response:
    return await show_new_card(desk.visitor, member, _page_of(desk, member))
