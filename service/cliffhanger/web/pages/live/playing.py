"""The game's page, and taking a step from it. A step is either a button that holds it whole, or a `StepForm`."""

import json
from hashlib import sha256
from typing import Any, get_args

from fastapi import Response

from cliffhanger.schemas.fantastic_worlds.live.board import Condition
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.pages.after_game.result_form import waiver_in
from cliffhanger.web.pages.after_game.trail import teams_in
from cliffhanger.web.pages.live.actions import menu_for
from cliffhanger.web.pages.live.boosting import seen_dice
from cliffhanger.web.pages.live.game import Game
from cliffhanger.web.pages.live.step_forms import StepForm, rolls
from cliffhanger.web.visitor import Player, Reader, Visitor, page_router

router = page_router()


@router.get("/episodes/{episode_id}/live")
async def game_page(episode_id: str, visitor: Reader, menu: str = "", told: bool = False) -> Response:
    """`menu` opens what can be done with a model, a team or the `game`. `told` opens the last step's account."""
    game = await Game.seen_by(visitor, episode_id)
    if not (menu and game.live["begun"]):
        return await _page(visitor, game, told=told)
    subject = game.models.get(menu) or game.teams.get(menu)
    abilities = (
        await visitor.api.items(f"campaigns/{game.campaign['id']}/rules/abilities") if menu in game.models else []
    )
    return await _page(
        visitor,
        game,
        "menu",
        subject=subject,
        conditions=get_args(Condition),
        actions=menu_for(game, subject),
        abilities={ability["id"]: ability for ability in abilities},
    )


@router.get("/episodes/{episode_id}/live/steps/{kind}")
async def step_form(episode_id: str, kind: str, visitor: Player) -> Response:
    game = await Game.seen_by(visitor, episode_id)
    return await _form_page(visitor, game, await StepForm.of(visitor, game, kind))


@router.post("/episodes/{episode_id}/live/steps/{kind}")
async def send_step_form(episode_id: str, kind: str, visitor: Player) -> Response:
    """A table die comes back here too, as a button that holds the step, so that a refusal can show the form again."""
    game, sent = await Game.seen_by(visitor, episode_id), visitor.form
    form = await StepForm.of(visitor, game, kind)
    try:
        step = sent.json("step") if sent.flag("step") else form.step
        return await _take(visitor, episode_id, step | ({"ask_for_dice": True} if sent.flag("_throw") else {}))
    except Refused as refusal:
        return await _form_page(visitor.refused(refusal), game, form)


@router.post("/episodes/{episode_id}/live/steps/{kind}/odds")
async def preview_odds(episode_id: str, kind: str, visitor: Player) -> Response:
    game = await Game.seen_by(visitor, episode_id)
    return visitor.fragment(
        "live/odds.html", game=game, **await _odds(visitor, game, await StepForm.of(visitor, game, kind))
    )


@router.post("/episodes/{episode_id}/live/steps")
async def tap(episode_id: str, visitor: Player) -> Response:
    step = visitor.form.json("step")
    try:
        return await _take(visitor, episode_id, step)
    except Refused as refusal:
        return await _page(visitor.refused(refusal), await Game.seen_by(visitor, episode_id), "refusal", step=step)


@router.post("/episodes/{episode_id}/live/begin")
async def begin(episode_id: str, visitor: Player) -> Response:
    form = visitor.form
    step = {"kind": "begin", "model_ids": form.all("model_ids"), "after": form.number("after")}
    try:
        return await _take(visitor, episode_id, step)
    except Refused as refusal:
        game = await Game.seen_by(visitor, episode_id)
        return await _page(visitor.refused(refusal), game, "refusal" if game.live["begun"] else None, step=step)


async def _take(visitor: Visitor, episode_id: str, step: Json) -> Response:
    """One form has many buttons, so its key is joined to the step: only the same tap again counts as a repeat."""
    form, at = visitor.form, f"episodes/{episode_id}/live"
    step = step | ({"waive": waiver} if (waiver := waiver_in(form)) else {})
    key = form.key and sha256(json.dumps([form.key, step]).encode()).hexdigest()
    try:
        live = await visitor.api.post(f"{at}/steps", step, key=key)
    except Refused as refusal:
        if refusal.code != "die-required":
            raise
        game = await Game.seen_by(visitor, episode_id)
        needed = refusal.problem["needed"]
        chosen = [(name, value) for name, value in form.data.multi_items() if name not in ("_csrf", "_key", "step")]
        return await _page(visitor, game, "die", needed=needed, step=step, faces=_faces(step, needed), chosen=chosen)
    told = live["warnings"] or rolls(live["step"]["kind"])
    return visitor.redirect(f"/{at}{'?told=1' if told else ''}")


def _faces(step: Json, needed: Json) -> dict[int, Json]:
    """The step once more for each way that the die can fall."""
    dice, name = step.get("dice", {}), needed["name"]
    return {face: step | {"dice": dice | {name: [*dice.get(name, ()), face]}} for face in range(1, needed["sides"] + 1)}


async def _form_page(visitor: Visitor, game: Game, form: StepForm) -> Response:
    return await _page(visitor, game, "form", form=form, **await _odds(visitor, game, form))


async def _odds(visitor: Visitor, game: Game, form: StepForm) -> Json:
    forecast: Json = {"odds": None, "obstacle": None}
    if form.action.has_odds and "target_id" in form.step:
        try:
            forecast["odds"] = await visitor.api.post(f"episodes/{game.episode['id']}/live/odds", form.step)
        except Refused as refusal:
            forecast["obstacle"] = refusal.problem
    return forecast


async def _page(visitor: Visitor, game: Game, panel: str | None = None, told: bool = False, **context: Any) -> Response:
    """`panel` names the template that opens over the sheets."""
    last = await _last_entry(visitor, game)
    return visitor.page(
        "live/game.html",
        game=game,
        campaign=game.campaign,
        rosters=[] if game.live["begun"] else await teams_in(visitor, game.episode),
        last=last,
        dice=seen_dice(game, last) if last and game.may_play else [],
        told=told,
        panel=panel,
        **context,
    )


async def _last_entry(visitor: Visitor, game: Game) -> Json | None:
    """The step that an undo would take back."""
    if (step := game.live["step"]) is None:
        return None
    journal = await visitor.api.get(f"episodes/{game.episode['id']}/live/journal", after=step["seq"] - 1, limit=1)
    return dict(journal["items"][0])
