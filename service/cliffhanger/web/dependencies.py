"""The dependencies that give a page its `Visitor`. Each checks a posted form's CSRF token, and most check a role."""

import hmac
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Request

from cliffhanger.client import AsyncClient, Refused
from cliffhanger.schemas.campaigns import Me
from cliffhanger.web import background, cookies
from cliffhanger.web.errors import refused_because
from cliffhanger.web.forms import Form
from cliffhanger.web.local_api import local_client
from cliffhanger.web.visitor import Visitor

_MOST_FIELDS = 10_000


async def token_holder(api: AsyncClient) -> Me | None:
    """Return whoever holds this client's token, or None if the token is unknown or revoked."""
    try:
        return await api.get_me(brief=True)
    except Refused as refusal:
        if refusal.status != 401:
            raise
        return None


async def _visitor_from_cookie(request: Request, form: Form) -> Visitor:
    """Return the visitor whom the cookie signs in. A cookie whose token has been revoked counts as none."""
    if token := cookies.token_of(request):
        api = local_client(request, token)
        if me := await token_holder(api):
            request.state.me = me  # The error page has no dependencies, and reads it from here.
            return Visitor(request, api, me, form)
    return Visitor(request, local_client(request), None, form)


async def _read_form(request: Request) -> Form:
    """Return the posted form, or raise a 403 if its CSRF token is wrong."""
    form = Form(await request.form(max_fields=_MOST_FIELDS, max_files=1))
    if not hmac.compare_digest(form.text("_csrf").encode(), cookies.csrf_token(request).encode()):
        detail = "This form is out of date, or came from another site. Go back, reload the page and try again."
        raise refused_because(detail, status=403, code="stale-form")
    request.state.form = form  # For the error page, which may offer to send it again with a waiver.
    return form


async def _get_visitor(request: Request) -> AsyncIterator[Visitor]:
    form = await _read_form(request) if request.method == "POST" else Form()
    visitor = await _visitor_from_cookie(request, replace(form, earlier_answers=cookies.answers_of(request)))
    async with background.in_turn(visitor) as admitted:
        yield admitted


Anyone = Annotated[Visitor, Depends(_get_visitor)]


async def _require_signed_in(visitor: Anyone) -> Visitor:
    if visitor.me is None:
        raise refused_because("Sign in first.", status=401, code="unauthenticated")
    return visitor


Reader = Annotated[Visitor, Depends(_require_signed_in)]


async def _require_player(visitor: Reader) -> Visitor:
    if not visitor.plays:
        raise refused_because("This link only lets you watch.", status=403, code="forbidden")
    return visitor


async def _require_organiser(visitor: Reader) -> Visitor:
    if not visitor.organises:
        raise refused_because("This page is for organisers.", status=403, code="forbidden")
    return visitor


def _before_upload(require: Callable[[Visitor], Awaitable[Visitor]]) -> Callable[[Request], AsyncIterator[Visitor]]:
    """Return a dependency that checks the role before it reads the form, so that nobody else's large body is read."""

    async def get_visitor(request: Request) -> AsyncIterator[Visitor]:
        visitor = await require(await _require_signed_in(await _visitor_from_cookie(request, Form())))
        try:
            yield replace(visitor, form=await _read_form(request))
        finally:
            await request.close()

    return get_visitor


Player = Annotated[Visitor, Depends(_require_player)]
Organiser = Annotated[Visitor, Depends(_require_organiser)]
UploadingOrganiser = Annotated[Visitor, Depends(_before_upload(_require_organiser))]
UploadingPlayer = Annotated[Visitor, Depends(_before_upload(_require_player))]
