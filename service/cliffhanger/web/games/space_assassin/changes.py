"""Handles the forms that take a step of play. Each form is one call to the API."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from fastapi import Response

from cliffhanger.client import AsyncClient, Refused
from cliffhanger.schemas.space_assassin.adventures import Adventure, AdventureStep
from cliffhanger.web.dependencies import Player
from cliffhanger.web.errors import no_such_page
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.game import TeamWrite
from cliffhanger.web.games.space_assassin.dice import ask_for_dice, die_page, read_dice
from cliffhanger.web.games.space_assassin.encounters import encounter_page, read_encounter
from cliffhanger.web.games.space_assassin.sheet import (
    adventure_sheet,
    back_to_sheet,
    is_fighting,
    load_adventure,
    sheet_page,
)
from cliffhanger.web.questions import was_sent_before
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()


@dataclass(frozen=True)
class _FormHandler:
    """The client's method that one of the sheet's forms calls, and how the form is read into that call's body."""

    operation: Callable[[AsyncClient], TeamWrite]
    read: Callable[[Form], Body] = lambda form: {}


def _read_reason(form: Form) -> Body:
    return {"reason": reason} if (reason := form.text("reason")) else {}


def _read_roll(form: Form) -> Body:
    return {"count": form.number("count"), **_read_reason(form), **read_dice(form)}


def _read_ending(form: Form) -> Body:
    return {"outcome": form.text("outcome"), **_read_reason(form)}


def _read_gain_or_loss(form: Form) -> Body:
    amount = form.number("amount")
    shift = -amount if isinstance(amount, int) and form.flag("lose") else amount
    return {form.text("tally"): shift, **_read_reason(form)}


def _read_kit(form: Form) -> Body:
    return {name: form.all(name) for name in ("take_items", "drop_items", "take_weapons", "drop_weapons")}


def _read_rounds(form: Form) -> Body:
    return {"to_the_end": form.flag("to_the_end"), "use_pep_pills": form.flag("use_pep_pills"), **read_dice(form)}


_HANDLERS = {
    "section": _FormHandler(lambda api: api.turn_to_section, lambda form: {"section": form.number("section")}),
    "luck": _FormHandler(lambda api: api.try_luck, read_dice),
    "roll": _FormHandler(lambda api: api.roll_adventure_dice, _read_roll),
    "pill": _FormHandler(lambda api: api.take_pep_pill),
    "shift": _FormHandler(lambda api: api.change_sheet, _read_gain_or_loss),
    "take": _FormHandler(lambda api: api.change_sheet, _read_kit),
    "kit": _FormHandler(lambda api: api.change_sheet, _read_kit),
    "fight": _FormHandler(lambda api: api.begin_fight, lambda form: read_encounter(form) | read_dice(form)),
    "round": _FormHandler(lambda api: api.fight_rounds, _read_rounds),
    "finish": _FormHandler(lambda api: api.fight_rounds, _read_rounds),
    "break-off": _FormHandler(lambda api: api.break_off_fight),
    "ending": _FormHandler(lambda api: api.end_adventure, _read_ending),
}


async def _is_fatal(visitor: Visitor, hero: Adventure, change: Body) -> bool:
    """Return whether this change to the sheet would kill the hero. One that was already sent changes nothing."""
    try:
        after = await visitor.api.change_sheet(hero.id, change, preview=True, idempotency_key=visitor.form.key)
    except Refused:
        return False
    return after.stage == "dead" and not was_sent_before(after.warnings)


async def _question(visitor: Visitor, hero: Adventure, name: str, body: Body) -> tuple[str, str, str] | None:
    """Return the question, consequence and verb to ask with, if this step would end the fight or the adventure."""
    over = f"The adventure of {hero.name} will be over, and cannot be played on."
    if name == "ending" and body["outcome"] == "completed":
        return "Is the mission completed?", over, "Mission completed"
    if name == "ending":
        return f"Is {hero.name} dead?", over, "I am dead"
    if name == "break-off":
        return "Break off the fight?", "The fight will end as it stands, and cannot be taken up again.", "Break off"
    if name == "shift" and await _is_fatal(visitor, hero, body):
        return f"Is {hero.name} dead?", f"This loss is fatal. {over}", "I am dead"
    return None


@router.post("/adventures/{adventure_id}/steps/{name}")
async def take_step(adventure_id: str, name: str, visitor: Player) -> Response:
    """Send the sheet's form of this name to the API, after asking for a yes or a die if the step needs one."""
    if (handler := _HANDLERS.get(name)) is None:
        raise no_such_page()
    form, adventure = visitor.form, await load_adventure(visitor, adventure_id)
    body = form.with_waiver(handler.read(form))
    forms_page = encounter_page if name == "fight" else adventure_sheet
    pad_page = (
        partial(die_page, visitor, adventure.campaign, adventure.path)
        if name == "fight"
        else partial(sheet_page, visitor, adventure)
    )
    async with visitor.show_again_if_refused(partial(forms_page, adventure_id)), ask_for_dice(pad_page):
        if not form.confirmed and (question := await _question(visitor, adventure.hero, name, body)):
            return visitor.confirmation_page(*question, back=adventure.path, campaign=adventure.campaign)
        reply = await handler.operation(visitor.api)(adventure_id, body, idempotency_key=form.key)
    if name == "round" and isinstance(reply, AdventureStep) and reply.adventure and is_fighting(reply.adventure):
        # The sheet shows the round itself, and a notice would push its dice off the screen.
        return visitor.redirect(adventure.path)
    return await back_to_sheet(visitor, adventure, reply)
