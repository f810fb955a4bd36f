"""Sends the bot's writes, and previews them. Every write that can be previewed goes through `write`."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from http import HTTPStatus
from typing import TypeVar

from cliffhanger.bot.context import Context
from cliffhanger.bot.errors import waivable_codes
from cliffhanger.bot.features.questions import Question
from cliffhanger.bot.messages import Button
from cliffhanger.bot.wording import cited
from cliffhanger.client import Refused
from cliffhanger.core.faults import Advice
from cliffhanger.schemas.common import Receipt, Waiver, Warned

WrittenT = TypeVar("WrittenT", bound=Receipt | Warned)

# These warnings are put to the user before the write. Any other is shown after it, as a note.
_QUESTIONS = {
    "possible-duplicate": "Is this another game?",
    "double-booked": "Play twice on one date?",
    "date-doubtful": "Is the date right?",
    "date-taken": "Set two rounds on one date?",
    "write-up-dropped": "Lose a write-up?",
    "stake-dropped": "Withdraw a prize?",
    "player-left": "Plan it without their player?",
    "discord-moved": "Move your Discord account?",
    "discord-replaced": "Replace the other account?",
    "name-taken": "Use a name that is taken?",
}


async def write(
    context: Context,
    operation: Callable[..., Awaitable[WrittenT]],
    *path: str | int,
    body: Mapping[str, object] | None = None,
    assuming: Mapping[str, object] | None = None,
    alternatives: Callable[[Context, WrittenT], Awaitable[Sequence[Button]]] | None = None,
) -> WrittenT:
    """Call one of the client's write operations, with the interaction's idempotency key and any organiser's waiver.

    `path` is the operation's arguments before its body. The write is first previewed, with the fields of `assuming`
    in its body, and the user is asked about its warnings. Given that preview, `alternatives` returns buttons for what
    they may have meant to do instead.
    """
    body = _with_waiver(body, context.waiver)
    try:
        outcome = await operation(
            *path, {**body, **(assuming or {})}, preview=True, idempotency_key=context.idempotency_key
        )
    except Refused as refused:
        # A refusal is left to the write, which after a double tap gets the first tap's reply. But a preview that the
        # server failed to give is no reason to write unasked.
        if refused.status == HTTPStatus.TOO_MANY_REQUESTS or refused.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise
    else:
        if question := _question_about(context, outcome.warnings):
            raise replace(question, alternatives=await alternatives(context, outcome) if alternatives else ())
    return await operation(*path, body, idempotency_key=context.idempotency_key)


def _question_about(context: Context, warnings: Sequence[Advice]) -> Question | None:
    """Return the question for any warnings that suggest a mistake, and that the user has not yet agreed to."""
    if any(each.code == "idempotency-key-used" for each in warnings):
        return None  # The write has been made, and these warnings may be about its own work.
    # Each topic is the warning's own words, so that agreeing to one does not agree to another that arises later.
    if not (doubts := [each for each in warnings if each.code in _QUESTIONS and each.detail not in context.agreed]):
        return None
    return Question(
        frozenset(doubt.detail for doubt in doubts),
        " ".join(dict.fromkeys(_QUESTIONS[doubt.code] for doubt in doubts)),
        [*(cited(doubt.detail, doubt.rule) for doubt in doubts), "Nothing has changed yet."],
        "Yes, go on",
    )


async def preview(
    context: Context,
    operation: Callable[..., Awaitable[WrittenT]],
    *path: str | int,
    body: Mapping[str, object] | None = None,
) -> tuple[WrittenT, list[str]]:
    """Return what a write would do, and a line of markdown if it would need a waiver.

    An organiser is shown what it would do once waived, and so can go on to `write`, which offers the waiver.
    """
    try:
        return await operation(*path, body, preview=True), []
    except Refused as refused:
        if not (codes := waivable_codes(refused)) or not await context.is_organiser():
            raise
    waived = await operation(*path, _with_waiver(body, Waiver(codes=codes, reason="Preview")), preview=True)
    return waived, ["**This needs your waiver.** You will be asked for a reason."]


def _with_waiver(body: Mapping[str, object] | None, waiver: Waiver | None) -> dict[str, object]:
    return {**(body or {}), **({"waive": waiver.model_dump()} if waiver else {})}
