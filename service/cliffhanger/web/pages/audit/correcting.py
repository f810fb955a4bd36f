"""What the pages that undo and amend share: the preview, and the way back."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from cliffhanger.client import Refused
from cliffhanger.schemas.common import Problem
from cliffhanger.schemas.corrections import WrittenCorrection
from cliffhanger.web.routing import is_own_path
from cliffhanger.web.visitor import Visitor


@dataclass(frozen=True)
class Preview:
    """What a correction would do under one policy: its `correction`, or the `obstacle` if played games prevent it."""

    policy: str
    correction: WrittenCorrection | None = None
    obstacle: Problem | None = None

    @classmethod
    async def of(cls, send: Callable[[str], Awaitable[WrittenCorrection]], policy: str) -> "Preview":
        """Ask for a preview through `send`, which is given the policy for the dependants."""
        try:
            return cls(policy, await send(policy))
        except Refused as refusal:
            if refusal.code != "has-dependants":
                raise
            return cls(policy, obstacle=refusal.problem)


def way_back(visitor: Visitor) -> str:
    """Return the page of this site that the form or the address names as `next`, or "" if there is none."""
    path = visitor.form.text("next") or visitor.request.query_params.get("next", "")
    return path if is_own_path(path) else ""


def way_back_after(visitor: Visitor, correction: WrittenCorrection) -> str:
    """Return `way_back`, unless it may be the page of something that the correction has taken away."""
    path = way_back(visitor)
    # A result that is taken back loses its review and statement. A numbered, named row is a record with its own page.
    rows = [(change.before or {}, change.after) for change in correction.changes]
    unplayed = any(old.get("status") == "played" and new and new.get("status") != "played" for old, new in rows)
    removed = any(new is None and ("name" in old or "title" in old) and "number" in old for old, new in rows)
    of_a_game = path.endswith(("/review", "/statement"))
    gone = unplayed if of_a_game else removed and not path.startswith("/campaigns/")
    return "" if gone else path
