"""Asking before a write that looks like a slip, such as a game entered twice or a name that is taken."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Protocol, TypeVar

from cliffhanger.client import Refused
from cliffhanger.core.faults import Advice
from cliffhanger.schemas.common import Receipt, Warned
from cliffhanger.web.errors import Unanswered
from cliffhanger.web.forms import Body, Form, fingerprint

ReceiptT_co = TypeVar("ReceiptT_co", bound=Receipt | Warned, covariant=True)

_LIKELY_SLIPS = (
    "possible-duplicate",
    "double-booked",
    "date-doubtful",
    "name-taken",
    "write-up-dropped",
    "stake-dropped",
)


class Write(Protocol[ReceiptT_co]):
    """A method of the client that can preview its write, such as `update_team`. It takes an id and a body."""

    def __call__(
        self, id_: str, body: Body, /, *, preview: bool = False, idempotency_key: str | None = None
    ) -> Awaitable[ReceiptT_co]: ...


def is_likely_slip(warning: Advice) -> bool:
    return warning.code in _LIKELY_SLIPS


def was_sent_before(warnings: Iterable[Advice]) -> bool:
    """Return whether a preview with the form's key says that the form has already been written."""
    return any(warning.code == "idempotency-key-used" for warning in warnings)


def require_answers(form: Form, warnings: Iterable[Advice]) -> None:
    """Raise `Unanswered`, which shows the form again with these warnings, unless it has already shown them all."""
    asked = list(warnings)
    if any(fingerprint(warning) not in form.answers for warning in asked):
        raise Unanswered(asked)


async def write_or_ask(
    form: Form, write: Write[ReceiptT_co], id_: str, body: Body, asks_about: Callable[[Advice], bool] = is_likely_slip
) -> ReceiptT_co:
    """Write `body` with the form's waiver and key, once the visitor has seen each warning that `asks_about` picks."""
    body = form.with_waiver(body)
    warnings: list[Advice] = []
    # The write itself gives the same refusal, or else its first reply if this form has succeeded before.
    with suppress(Refused):
        warnings = (await write(id_, body, preview=True, idempotency_key=form.key)).warnings
    if not was_sent_before(warnings):
        require_answers(form, filter(asks_about, warnings))
    return await write(id_, body, idempotency_key=form.key)
