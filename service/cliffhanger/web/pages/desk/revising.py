"""Changing one part of the house rules, once the organiser has seen what it does to the present teams."""

import hashlib
import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from fastapi import Response

from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.pages.desk.place import Desk


@dataclass(frozen=True)
class Preview:
    """Sending `fingerprint` back as `seen` agrees to these warnings. Any others are shown afresh."""

    warnings: list[Json]

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps(self.warnings).encode()).hexdigest()

    def needs_showing(self, desk: Desk) -> bool:
        return bool(self.warnings) and desk.form.text("seen") != self.fingerprint


PreviewingPage = Callable[[Desk, Preview | None], Awaitable[Response]]


async def revise(desk: Desk, part: Json, back: str, page: PreviewingPage) -> Response:
    """The API replaces every house rule at once, so those outside `part` are sent back as they stand."""
    path, body = f"{desk.path}/rules", {"house_rules": desk.subject["house_rules"] | part}
    try:
        preview = Preview((await desk.api.put(path, body, preview=True))["warnings"])
        if preview.needs_showing(desk):
            return await page(desk, preview)
        await desk.api.put(path, body, key=desk.form.key)
    except Refused as refusal:
        return await page(desk.refused(refusal), None)
    return desk.done(back, "Saved. It counts from now on.")


def value_at(tree: object, path: Sequence[str]) -> object:
    for step in path:
        tree = tree.get(step) if isinstance(tree, dict) else None
    return tree


def with_value(tree: Json, path: Sequence[str], value: object) -> Json:
    """A copy of `tree`. None removes the value, and each branch that this leaves empty."""
    step, *rest = path
    if rest:
        branch = tree.get(step)
        value = with_value(branch if isinstance(branch, dict) else {}, rest, value) or None
    return {name: kept for name, kept in tree.items() if name != step} if value is None else tree | {step: value}
