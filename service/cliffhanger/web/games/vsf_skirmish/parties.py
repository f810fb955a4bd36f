"""Founding a party, and its sheet: recovery rolls, replacements and other changes."""

from collections.abc import Awaitable, Callable

from fastapi import Response

from cliffhanger.web.forms import Form
from cliffhanger.web.games.vsf_skirmish import BOOK, GAME_ID
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.pages.live.fields import Options, worded
from cliffhanger.web.pages.lookups import episodes_of, players_of
from cliffhanger.web.visitor import Player, Reader, Visitor, page_router

router = page_router()

_RECOVERIES = {
    "dies": "does not pull through",
    "lasting-penalty": "returns, with a lasting penalty",
    "whole": "returns as good as new",
}


async def _builds(visitor: Visitor) -> Options:
    """Each class that can be on a roster, once for each weapon that it may choose."""
    return [
        (f"{each['id']}/{weapon}", each["name"] + (f" ({weapon})" if weapon else ""))
        for each in await visitor.api.items(f"{BOOK}/classes")
        if each["id"] != "sidekick"
        for weapon in each["choice"] or [""]
    ]


def _figure(form: Form, row: int) -> Json:
    class_id, _, weapon = form.text(f"build-{row}").partition("/")
    name = form.text(f"name-{row}") or f"{worded(class_id)} {row}"
    return {"name": name, "class": class_id, "weapon": weapon or None}


@router.get("/campaigns/{campaign_id}/parties/new")
async def new_party(campaign_id: str, visitor: Player) -> Response:
    campaign = await visitor.campaign(campaign_id, GAME_ID)
    return visitor.page(
        "vsf_skirmish/new_party.html",
        campaign=campaign,
        tables=await visitor.api.get(f"{BOOK}/tables"),
        builds=await _builds(visitor),
        players=await players_of(visitor, campaign) if visitor.organises else [],
    )


@router.post("/campaigns/{campaign_id}/parties/new")
async def found_party(campaign_id: str, visitor: Player) -> Response:
    form, most = visitor.form, (await visitor.api.get(f"{BOOK}/tables"))["most_figures"]
    body = {
        "name": form.text("name"),
        "figures": [_figure(form, row) for row in range(1, most + 1) if form.text(f"build-{row}")],
        "player_id": form.text("player_id") or None,
        "waive": form.waiver,
    }
    try:
        party = await visitor.api.post(f"campaigns/{campaign_id}/parties", body, key=form.key)
    except Refused as refusal:
        return await new_party(campaign_id, visitor.refused(refusal))
    return visitor.redirect(f"/parties/{party['id']}", f"{party['name']} has been founded.", warnings=party["warnings"])


@router.get("/parties/{party_id}")
async def party_page(party_id: str, visitor: Reader) -> Response:
    party = await visitor.api.get(f"parties/{party_id}")
    campaign = await visitor.api.get(f"campaigns/{party['campaign_id']}")
    return visitor.page(
        "vsf_skirmish/party.html",
        campaign=campaign,
        party=party,
        battles=[each for each in await episodes_of(visitor, campaign) if party_id in each["party_ids"]],
        builds=await _builds(visitor),
    )


async def _change(visitor: Visitor, party_id: str, write: Awaitable[Json], notice: Callable[[Json], str]) -> Response:
    try:
        reply = await write
    except Refused as refusal:
        if refusal.status in (403, 404):
            raise
        return await party_page(party_id, visitor.refused(refusal))
    return visitor.redirect(f"/parties/{party_id}", notice(reply), warnings=reply["warnings"])


async def _edit(visitor: Visitor, party_id: str, path: str) -> Response:
    """A party or a figure: each has a name to change, and can retire."""
    form = visitor.form
    body: Json = {name: form.text(name) for name in ("name", "status") if form.flag(name)}
    notice = {"retired": "{} has retired.", "active": "{} is back."}.get(form.text("status"), "The name is now {}.")
    write = visitor.api.patch(path, body, key=form.key)
    return await _change(visitor, party_id, write, lambda reply: notice.format(reply["name"]))


@router.post("/parties/{party_id}")
async def change_party(party_id: str, visitor: Player) -> Response:
    return await _edit(visitor, party_id, f"parties/{party_id}")


@router.post("/parties/{party_id}/figures/{figure_id}")
async def change_figure(party_id: str, figure_id: str, visitor: Player) -> Response:
    return await _edit(visitor, party_id, f"figures/{figure_id}")


@router.post("/parties/{party_id}/figures")
async def take_on(party_id: str, visitor: Player) -> Response:
    form = visitor.form
    body = _figure(form, 1) | {"name": form.text("name-1"), "waive": form.waiver}
    write = visitor.api.post(f"parties/{party_id}/figures", body, key=form.key)
    return await _change(visitor, party_id, write, lambda figure: f"{figure['name']} has joined.")


@router.post("/parties/{party_id}/figures/{figure_id}/recovery")
async def roll_recovery(party_id: str, figure_id: str, visitor: Player) -> Response:
    form = visitor.form
    body = {"dice": {"recovery": [form.number("die")]}} if form.flag("die") else {}
    write = visitor.api.post(f"figures/{figure_id}/recovery", body, key=form.key)
    return await _change(visitor, party_id, write, _recovered)


def _recovered(roll: Json) -> str:
    return f"On a {roll['die']}, {roll['figure']['name']} {_RECOVERIES[roll['outcome']]}."
