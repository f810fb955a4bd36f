"""Wording the API's faults for someone who fills in a form.

The API names a bad value by its path, for a programmer: "team_rule.total: Must be a valid integer." A page says
"Grades in all: Type a whole number." Faults against the rules of a game are already in a player's words.
"""

import re

from cliffhanger.core.faults import Advice
from cliffhanger.schemas.common import ProblemFault

_VALIDATION_CODES = ("invalid-request", "unknown-field", "invalid-house-rule")
_REWORDINGS = {
    r"Required|Field required|name is required|String should have at least 1 character|Must not be blank": (
        "This cannot be left empty"
    ),
    r"Must be a valid (integer|number).*": "Type a whole number",
    r"Must be greater than or equal to (.+)": r"Must be \1 or more",
    r"Must be less than or equal to (.+)": r"Must be \1 or less",
    r"String should have (at (?:least|most) .+)": r"Must have \1",
    r"\w+ should have at least 1 item.*": "Choose at least one",
    r"\w+ should have (at (?:least|most) \d+) item.*": r"There must be \1",
    r"String should match pattern '\^\[0-9\]\{.*": "Type only digits",
    r"String should match pattern '\^\[a-z0-9\].*": "Use only small letters, digits and hyphens",
    r"Must be one line, with no control characters": "Must be one line, with no hidden characters",
    r"Must have no control characters.*": "Must have no hidden characters",
    r"Must be a valid (date|datetime).*|Must be an RFC 3339 time.*": "Choose a date",
    r"Must be '.*|Its .+ must be one of .*|Must have a '.*|Must be a valid boolean.*": "Choose one of those offered",
    r"Unknown field\.? ?(Did you mean .*)?.*|Extra inputs are not permitted": r"There is no such setting. \1",
    r"Must be a (valid|JSON) .*|String should match pattern.*": "This is not written as it should be",
}


def steps_of(pointer: str | None) -> list[str]:
    """Return the keys and indexes that make up a JSON Pointer."""
    return [step.replace("~1", "/").replace("~0", "~") for step in (pointer or "").split("/")[1:]]


def cause_of(fault: ProblemFault) -> str | None:
    """Return what is wrong with a value, without its path, or None if the fault does not begin with a path."""
    paths = [(fault.pointer or "")[1:].replace("/", "."), ".".join(steps_of(fault.pointer))]
    named = "|".join(map(re.escape, paths)) if fault.pointer else "The body|[a-z_]+"
    found = re.fullmatch(rf"(?:{named}): (.+?)\.?", fault.detail, re.DOTALL)
    if found is None or fault.code not in _VALIDATION_CODES:
        return None
    cause = found[1].replace("Input should", "Must")
    matches = (match.expand(words) for said, words in _REWORDINGS.items() if (match := re.fullmatch(said, cause)))
    cause = next(matches, cause.replace("_", " ")).strip()
    return _capitalised(cause if cause.endswith((".", "?")) else f"{cause}.")


def beside_field(fault: ProblemFault) -> str:
    """Return a fault's words where its field is in view."""
    return cause_of(fault) or fault.detail


def on_its_own(fault: ProblemFault | Advice, label: str | None = None) -> str:
    """Return a fault's words away from its field, which is named by its `label`, or else by its key in words."""
    if isinstance(fault, Advice) or (cause := cause_of(fault)) is None:
        return fault.detail.replace("The body is too large: this route", "What you sent is too large: this form")
    keys = [step for step in steps_of(fault.pointer) if not step.isdigit() and step != "[key]"]
    key = re.sub(r"_ids?$", "", keys[-1]).replace("_", " ") if keys else ""
    name = label.removesuffix(", if you like") if label else _capitalised(key)
    return f"{name}{'' if name.endswith('?') else ':'} {cause}" if name else cause


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
