"""Dice thrown at the table. The API names the next one that it needs, and the form goes round until it has them all."""

from fastapi import Response

from cliffhanger.web.forms import Form
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Visitor

_MADE_ANEW = ("_csrf", "_key", "_form")
_SENT_IN_PAIRS = ("stamina", "luck-test")


def _thrown(form: Form) -> dict[str, list[object]]:
    dice: dict[str, list[object]] = {}
    for name, _, face in (each.partition(":") for each in form.all("thrown")):
        dice.setdefault(name, []).append(int(face) if face in set("123456") else face)
    return dice


def dice_in(form: Form) -> Json:
    """The API refuses half a pair, so that is held back, and it asks for the same name again."""
    dice = {name: faces for name, faces in _thrown(form).items() if len(faces) > 1 or name not in _SENT_IN_PAIRS}
    return {"dice": dice, "ask_for_dice": form.flag("_throw")}


def ask_for_die(visitor: Visitor, campaign: Json, refusal: Refused, back: str) -> Response:
    form = visitor.form
    carried = [(name, value) for name in form.data if name not in _MADE_ANEW for value in form.all(name)]
    return visitor.page(
        "die.html",
        campaign=campaign,
        needed=refusal.problem["needed"],
        thrown=_thrown(form),
        carried=carried,
        back=back,
    )
