"""Amending a result, in any game: the preview of all that would change, and the confirmation."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from fastapi import Response
from pydantic import BaseModel

from cliffhanger.client import Refused
from cliffhanger.schemas.corrections import WrittenCorrection
from cliffhanger.schemas.games import Campaign
from cliffhanger.web.errors import refused_because
from cliffhanger.web.forms import Body, Form, digest_of
from cliffhanger.web.game import AnyEpisode
from cliffhanger.web.pages.audit.correcting import Preview, way_back_after
from cliffhanger.web.questions import require_answers, was_sent_before
from cliffhanger.web.visitor import Visitor

ResultT = TypeVar("ResultT", bound=BaseModel)


def result_to_amend(episode: AnyEpisode, result: ResultT | None) -> ResultT:
    """Return an episode's result, or refuse with a 409 if that is not posted or is a forfeit."""
    if episode.status != "played" or result is None:
        raise refused_because(f"{episode.title} has no posted result to amend.", status=409, code="no-result")
    if episode.forfeited_by:
        detail = f"{episode.title} was forfeited, which cannot be amended. Undo the forfeit on its page."
        raise refused_because(detail, status=409, code="forfeited")
    return result


@dataclass(frozen=True)
class Amendment:
    """A game's own part in amending a result. Its form has a `reason`, and the `result_digest` that it opened with."""

    campaign: Campaign
    episode: AnyEpisode
    recorded: BaseModel
    """The result as it stands now."""
    read_result: Callable[[Form], Body]
    show_form: Callable[[Visitor], Awaitable[Response]]

    async def preview_or_write(self, visitor: Visitor) -> Response:
        """Preview the posted form, or write it once the organiser has confirmed the effects that it has now."""
        form, episode_id = visitor.form, self.episode.id
        if form.flag("edit"):
            return await self.show_form(visitor)
        chosen = form.text("confirm") or form.text("dependants") or "redo"

        async def send(policy: str, seen: str | None = None) -> WrittenCorrection:
            """Preview the amendment or, given the mark of the effects that were `seen`, write it."""
            fields = {"reason": form.text("reason"), "dependants": policy, "seen": seen}
            body = form.with_waiver({**fields, "result": self.read_result(form)})
            return await visitor.api.amend_result(episode_id, body, preview=seen is None, idempotency_key=form.key)

        async with visitor.show_again_if_refused(self.show_form):
            preview = await Preview.of(send, chosen)
            warnings = preview.correction.warnings if preview.correction else []
            if not (form.flag("confirm") and was_sent_before(warnings)):
                self._require_shown(form)
                require_answers(form, (each for each in warnings if each.code == "date-doubtful"))
            if form.flag("confirm") and preview.correction:
                try:
                    written = await send(chosen, form.text("seen"))
                except Refused as refusal:
                    if refusal.code != "changed-since":
                        raise
                    visitor = visitor.with_refusal(refusal)
                else:
                    path = way_back_after(visitor, written) or f"/episodes/{episode_id}/review"
                    return visitor.redirect(path, "The result is amended.", warnings=written.warnings)
        return visitor.page("audit/amend_preview.html", campaign=self.campaign, episode=self.episode, preview=preview)

    def _require_shown(self, form: Form) -> None:
        """Refuse a form that was opened before the result was last amended, and so would undo that amendment unseen."""
        if form.text("result_digest") != digest_of(self.recorded):
            detail = "Nothing has been changed, because someone else has amended this result since you opened the form."
            raise refused_because(detail, status=409, code="result-changed")
