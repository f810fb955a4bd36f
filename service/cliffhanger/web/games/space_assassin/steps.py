"""Every form that changes an adventure. Each is one request to the API."""

from collections.abc import Callable
from dataclasses import dataclass

from fastapi import Response

from cliffhanger.web.forms import Form
from cliffhanger.web.games.space_assassin import GAME_ID
from cliffhanger.web.games.space_assassin.dice import ask_for_die, dice_in
from cliffhanger.web.games.space_assassin.encounters import encounter_in, encounter_page
from cliffhanger.web.games.space_assassin.sheet import about, sheet_page
from cliffhanger.web.gateway import Json, Refused, no_such_page
from cliffhanger.web.visitor import Player, Visitor, page_router

router = page_router()

_FORM_IS_GONE = {
    "adventure-over",
    "no-fight",
    "fight-under-way",
    "outfitting-closed",
    "team-retired",
    "campaign-retired",
    "forbidden",
    "idempotency-key-reused",
}
"""After these refusals the sheet may no longer have the form that was sent."""


@dataclass(frozen=True)
class _Step:
    route: str
    read: Callable[[Form], Json] = lambda form: {}
    method: str = "POST"


def _outfit(form: Form) -> Json:
    if form.flag("choice"):
        return form.json("choice")
    counts = {name: form.number(name, 0) for name in ("grenades", "gravity_bombs", "armor")}
    return {"weapons": form.all("weapons"), **counts}


def _shift(form: Form) -> Json:
    amount = form.number("amount")
    return {form.text("tally"): -amount if isinstance(amount, int) and form.flag("lose") else amount}


def _kit(form: Form) -> Json:
    return {name: form.all(name) for name in ("take_items", "drop_items", "take_weapons", "drop_weapons")}


def _rounds(form: Form) -> Json:
    return {"to_the_end": form.flag("to_the_end"), "use_pep_pills": form.flag("use_pep_pills"), **dice_in(form)}


_STEPS = {
    "outfit": _Step("/outfit", _outfit, "PUT"),
    "section": _Step("/sections", lambda form: {"section": form.number("section")}),
    "luck": _Step("/luck-tests", dice_in),
    "roll": _Step("/rolls", lambda form: {"count": form.number("count"), **dice_in(form)}),
    "pill": _Step("/pep-pills"),
    "shift": _Step("/changes", _shift),
    "take": _Step("/changes", _kit),
    "kit": _Step("/changes", _kit),
    "fight": _Step("/fights", lambda form: encounter_in(form) | dice_in(form)),
    "round": _Step("/fight/rounds", _rounds),
    "finish": _Step("/fight/rounds", _rounds),
    "break-off": _Step("/fight/break-off"),
    "ending": _Step("/ending", lambda form: {"outcome": form.text("outcome")}),
    "notes": _Step("", lambda form: {"notes": form.text("notes").replace("\r\n", "\n")}, "PATCH"),
    "name": _Step("", lambda form: {"name": form.text("name")}, "PATCH"),
    "status": _Step("", lambda form: {"status": form.text("status")}, "PATCH"),
}


@router.post("/adventures/{adventure_id}/steps/{name}")
async def take_step(adventure_id: str, name: str, visitor: Player) -> Response:
    if (step := _STEPS.get(name)) is None:
        raise no_such_page()
    form, context = visitor.form, await about(visitor, adventure_id)
    body = step.read(form) | {"waive": form.waiver}
    try:
        reply = await visitor.api.send(step.method, f"adventures/{adventure_id}{step.route}", body, key=form.key)
    except Refused as refusal:
        if refusal.code == "die-required":
            return ask_for_die(visitor, context["campaign"], refusal, context["at"])
        return await _refused(visitor, adventure_id, name, refusal)
    written = reply.json()
    if name == "round" and written["adventure"]["fight"]["status"] == "fighting":
        # The sheet tells the round itself, and a notice would push its dice off the screen.
        return visitor.redirect(context["at"])
    entry = await visitor.api.get(f"campaigns/{context['campaign']['id']}/journal/{written['seq']}")
    return visitor.redirect(context["at"], entry["summary"], warnings=written["warnings"])


@router.post("/adventures/{adventure_id}/outfit/total")
async def outfit_total(adventure_id: str, visitor: Player) -> Response:
    try:
        hero = await visitor.api.put(f"adventures/{adventure_id}/outfit", _outfit(visitor.form), preview=True)
    except Refused as refusal:
        return visitor.fragment("total.html", game_id=GAME_ID, faults=refusal.problem["errors"])
    return visitor.fragment("total.html", game_id=GAME_ID, faults=[], left=hero["points_left"])


async def _refused(visitor: Visitor, adventure_id: str, name: str, refusal: Refused) -> Response:
    if refusal.code in _FORM_IS_GONE:
        return await sheet_page(visitor, adventure_id, visitor.refused(refusal).form.problem)
    if name == "fight":
        return await encounter_page(adventure_id, visitor.refused(refusal))
    return await sheet_page(visitor.refused(refusal), adventure_id)
