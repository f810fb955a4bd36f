"""The routes that every live game shares: taking a step, a step's form and its odds, and the log.

A step comes either from a button that holds all of it, or from a `StepForm`. Each game supplies the templates
`live/begin.html`, `live/board.html` and `live/odds.html`, and the static file `game.css`.
"""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Generic, TypeVar

from fastapi import APIRouter, Response

from cliffhanger.client import Refused
from cliffhanger.schemas.live import LiveEntry
from cliffhanger.web import cookies
from cliffhanger.web.dependencies import Player, Reader
from cliffhanger.web.forms import Body
from cliffhanger.web.pages.live.dice import NeededDie, needed_die, thrown_dice, with_die
from cliffhanger.web.pages.live.journal import undone_in
from cliffhanger.web.pages.live.live_game import EpisodeRef, LiveGame, LiveState, is_redraw
from cliffhanger.web.pages.live.step_forms import StepForm
from cliffhanger.web.pages.live.two_phones import send_once
from cliffhanger.web.routing import page_router
from cliffhanger.web.templating import Context
from cliffhanger.web.visitor import Visitor

GameT = TypeVar("GameT", bound=LiveGame[EpisodeRef, LiveState])

_STEPS_PER_PAGE = 100


@dataclass(frozen=True)
class LivePages(Generic[GameT]):
    """The shared live pages, set up for one game."""

    game_class: type[GameT]
    form_for: Callable[[Visitor, GameT, str], Awaitable[StepForm]]
    """Returns the form for a kind of step."""
    may_roll_dice: Callable[[str], bool]
    """Says whether a kind of step may roll dice."""
    extra_context: Callable[[Visitor, GameT, LiveEntry | None], Awaitable[Context]]
    """Returns the further variables that the game's templates need, given the last step's entry if it is shown."""

    def router(self) -> APIRouter:
        """Return a router with the routes below the game's page. The game adds the route of that page itself."""
        router, path = page_router(), self.game_class.path_template
        router.get(f"{path}/log")(self._show_log)
        router.post(f"{path}/steps")(self._submit_button)
        router.get(f"{path}/steps/{{kind}}")(self._show_form)
        router.post(f"{path}/steps/{{kind}}")(self._submit_form)
        router.post(f"{path}/steps/{{kind}}/odds")(self._preview_odds)
        return router

    async def page(
        self, visitor: Visitor, game: GameT, panel: str | None = None, told: bool = False, **context: object
    ) -> Response:
        """Render the game's page. `panel` names a template to open over it; `told` opens the last step's account.

        A redraw leaves out what will not be seen: the layout, an account that is closed, and the board under a panel.
        """
        redraw = is_redraw(visitor)
        with_board = not (redraw and panel) or visitor.form.problem is not None
        last = await last_entry(visitor, game) if told or not redraw else None
        variables: Context = {
            "redraw": redraw,
            "with_board": with_board,
            **context,
            **await self.extra_context(visitor, game, last),
        }
        return visitor.page(
            "live/game.html", game=game, campaign=game.campaign, last=last, told=told, panel=panel, **variables
        )

    async def take_step(self, visitor: Visitor, episode_id: str, step: Body) -> Response:
        """Send a step to the API and go back to the game, or ask for a die that must be thrown at the table."""
        form = visitor.form
        step = form.with_waiver(step)

        async def send(body: Body) -> LiveState:
            # One form has many buttons, so its key is joined to the step: only the same tap again counts as a repeat.
            key = form.key and sha256(json.dumps([form.key, body]).encode()).hexdigest()
            return await self.game_class.take_step(visitor.api, episode_id, body, key)

        try:
            live = await send_once(visitor, episode_id, step, send)
        except Refused as refusal:
            if (needed := needed_die(refusal)) is None:
                raise
            return await self._die_page(visitor, episode_id, step, needed)
        happenings = live.step.happenings if live.step else []
        reminds = any(line.code == "reminder" for line in happenings)
        told = live.warnings or reminds or (live.step and self.may_roll_dice(live.step.kind))
        response = await self._back_to_game(visitor, episode_id, live, told=bool(told))
        if any(line.die for line in happenings):
            path = self.game_class.path_template.format(episode_id=episode_id)
            cookies.keep_choice_of_dice(visitor.request, response, path, own=bool(step.get("ask_for_dice")))
        return response

    async def _back_to_game(self, visitor: Visitor, episode_id: str, live: LiveState, *, told: bool) -> Response:
        """Redirect to the game's page. The script is given the page at once: it has no reload to send a step again."""
        if not is_redraw(visitor):
            query = "?told=1" if told else ""
            return visitor.redirect(self.game_class.path_template.format(episode_id=episode_id) + query)
        # An undo's reply tells of the undo, where the page tells of the step that now stands last.
        is_undo = live.step is not None and live.step.kind == "undo"
        game = await self.game_class.load(visitor, episode_id, None if is_undo else live)
        return await self.page(visitor, game, told=told)

    async def _submit_button(self, episode_id: str, visitor: Player) -> Response:
        step = visitor.form.json("step")

        async def refusal_page(refused: Visitor) -> Response:
            return await self.page(refused, await self.game_class.load(refused, episode_id), "refusal")

        async with visitor.show_again_if_refused(refusal_page):
            # A button with no choice of dice beside it goes on as this phone last rolled. A retake keeps its own.
            undecided = not step.keys() & {"ask_for_dice", "replace_last"} and self.may_roll_dice(str(step.get("kind")))
            if undecided and cookies.chose_own_dice(visitor.request):
                step |= {"ask_for_dice": True}
            return await self.take_step(visitor, episode_id, step)

    async def _show_form(self, episode_id: str, kind: str, visitor: Player) -> Response:
        game = await self.game_class.load(visitor, episode_id)
        return await self._form_page(game, await self.form_for(visitor, game, kind), visitor)

    async def _submit_form(self, episode_id: str, kind: str, visitor: Player) -> Response:
        """Take the step that a form describes.

        The first die thrown at the table comes with the form, as `_face`. Each later one is posted here too, by a
        button that holds the whole step, so that a refusal can show the form again.
        """
        game, posted = await self.game_class.load(visitor, episode_id), visitor.form
        form = await self.form_for(visitor, game, kind)
        async with visitor.show_again_if_refused(partial(self._form_page, game, form)):
            step = posted.json("step") if posted.flag("step") else form.step
            if posted.flag("_face") and (die := form.action.first_die):
                step = with_die(step, die.name, posted.number("_face"))
            own_dice = {"ask_for_dice": True} if posted.flag("_throw") or posted.flag("_face") else {}
            return await self.take_step(visitor, episode_id, own_dice | step)

    async def _preview_odds(self, episode_id: str, kind: str, visitor: Player) -> Response:
        game = await self.game_class.load(visitor, episode_id)
        form = await self.form_for(visitor, game, kind)
        odds = await _odds_context(game, form)
        return visitor.fragment("live/odds.html", game=game, campaign=game.campaign, form=form, **odds)

    async def _show_log(self, episode_id: str, visitor: Reader, before: str | None = None) -> Response:
        game = await self.game_class.load(visitor, episode_id)
        journal = await visitor.api.get_live_journal(episode_id, order="desc", after=before, limit=_STEPS_PER_PAGE)
        # A step on an earlier page may have been undone on a later one.
        later = (
            await visitor.api.get_live_journal(episode_id, after=str(journal[0].seq)) if before and len(journal) else ()
        )
        undone = undone_in([*journal, *later])
        return visitor.page("live/log.html", game=game, campaign=game.campaign, journal=journal, undone=undone)

    async def _form_page(self, game: GameT, form: StepForm, visitor: Visitor) -> Response:
        rolls, odds = self.may_roll_dice(form.action.kind), await _odds_context(game, form)
        return await self.page(visitor, game, "form", form=form, rolls=rolls, **odds)

    async def _die_page(self, visitor: Visitor, episode_id: str, step: Body, needed: NeededDie) -> Response:
        game, posted = await self.game_class.load(visitor, episode_id), visitor.form.data.multi_items()
        chosen = [(name, value) for name, value in posted if name not in ("_csrf", "_key", "_face", "step")]
        faces = {face: with_die(step, needed.name, face) for face in range(1, needed.sides + 1)}
        thrown = thrown_dice(step)
        return await self.page(
            visitor, game, "die", step=step, needed=needed, thrown=thrown, faces=faces, chosen=chosen
        )


async def _odds_context(game: LiveGame[EpisodeRef, LiveState], form: StepForm) -> Context:
    """Return the `odds` of a form's attack or the `obstacle` to it. Both are None until the form says enough."""
    odds, obstacle = None, None
    if form.action.has_odds and all(field.name in form.step for field in form.fields if field.required):
        try:
            odds = await game.compute_odds(form.step)
        except Refused as refusal:
            obstacle = refusal.problem
    return {"odds": odds, "obstacle": obstacle}


async def last_entry(visitor: Visitor, game: LiveGame[EpisodeRef, LiveState]) -> LiveEntry | None:
    """Return the journal entry of the step that an undo would take back."""
    if (step := game.live.step) is None or step.seq is None:
        return None
    return (await visitor.api.get_live_journal(game.episode.id, after=str(step.seq - 1), limit=1))[0]
