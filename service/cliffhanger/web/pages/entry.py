"""Getting in, with no passwords: invites, one-time links, cards and shares.

Opening a link only shows a button, so a chat that fetches it for a preview uses nothing up.
"""

import re

from fastapi import Response

from cliffhanger.web import cookies
from cliffhanger.web.gateway import Gateway, Json, Refused
from cliffhanger.web.visitor import Anyone, Visitor, page_router

router = page_router()

_SHORT_CODE = re.compile(r"([a-z0-9]{4})[ -]*([a-z0-9]{4})[ -]*([a-z0-9]{4})[ -]*([a-z0-9]{4})")
_UNKNOWN = "That code is unknown, used up or revoked. Ask an organiser for a new one."


def signed_in(visitor: Visitor, token: str, path: str = "/", *notices: str) -> Response:
    response = visitor.redirect(path, *notices)
    cookies.sign_in(visitor.request, response, token)
    return response


async def show_card(visitor: Visitor, member: Json, back: str) -> Response:
    """Makes a card for the member, and shows it this once."""
    card = await visitor.api.post(f"members/{member['id']}/cards")
    return visitor.page(
        "entry/card.html",
        member=member,
        code=card["token"],
        link=f"{visitor.public_url}/card/{card['token']}",
        back=back,
    )


async def _holder(visitor: Visitor, token: str) -> Json | None:
    if not cookies.is_token(token):
        return None
    try:
        return await Gateway(visitor.request, token).get("me")
    except Refused as refusal:
        if refusal.status != 401:
            raise
        return None


@router.get("/join/{code}")
async def invitation(code: str, visitor: Anyone) -> Response:
    return visitor.page("entry/join.html", code=code)


@router.post("/join")
async def join(visitor: Anyone) -> Response:
    code = visitor.form.text("code")
    try:
        member = await Gateway(visitor.request, None).post("join", {"code": code, "name": visitor.form.text("name")})
    except Refused as refusal:
        return await invitation(code, visitor.refused(refusal))
    return signed_in(
        visitor,
        member["token"],
        "/",
        f"Welcome, {member['name']}. Make your card now, so that you can always get back in.",
    )


@router.get("/sign-in")
async def door(visitor: Anyone) -> Response:
    return visitor.page("entry/door.html")


@router.get("/sign-in/{code}")
@router.get("/card/{code}")
async def link(code: str, visitor: Anyone) -> Response:
    return visitor.page("entry/link.html", code=code)


@router.get("/watch/{token}")
async def watch(token: str, visitor: Anyone) -> Response:
    """A stranger goes straight in. Someone signed in is asked first, since it would replace their sign-in."""
    holder = await _holder(visitor, token)
    if visitor.me is None and holder and holder["role"] == "spectator":
        return signed_in(visitor, token)
    return await link(token, visitor)


@router.post("/sign-in")
async def sign_in(visitor: Anyone) -> Response:
    """Takes a token, a card's code or a one-time code; or a link that ends in one, even to last week's address."""
    typed = visitor.form.text("code")
    last_part = typed.rpartition("/")[2]
    code = "-".join(short.groups()) if (short := _SHORT_CODE.fullmatch(last_part.lower())) else last_part
    for token in dict.fromkeys((code, typed)):
        if await _holder(visitor, token):
            return signed_in(visitor, token)
    try:
        made = await Gateway(visitor.request, None).post("sign-in", {"code": code, "name": "Browser"})
    except Refused as refusal:
        unknown = refusal.status in (404, 422)
        return await door(visitor.refused(Refused.because(_UNKNOWN, pointer="/code") if unknown else refusal))
    return signed_in(visitor, made["token"])


@router.post("/sign-out")
async def sign_out(visitor: Anyone) -> Response:
    """The token stays good, since it may be a card's. Revoking is on the account page."""
    response = visitor.redirect("/sign-in", "You are signed out.")
    cookies.sign_out(response)
    return response
