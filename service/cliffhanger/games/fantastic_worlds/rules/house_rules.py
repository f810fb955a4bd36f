"""Laying a club's changes over an entry of the book. It is a JSON merge patch that also keeps the marks true."""

from typing import Any

_LIMITS = ("points", "flaws", "max")
_MARKED_OPTION_FIELDS = ("max", "cost")


def overlay(entry: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = _merge(entry, changes, ())
    if entry and (changed := [name for name in changes if name in entry and name not in ("id", "areas", *_LIMITS)]):
        marks = {name: {"source": "house", "why": "Changed by a house rule."} for name in changed}
        merged.setdefault("field_sources", {})
        if isinstance(merged["field_sources"], dict):
            merged["field_sources"] = merged["field_sources"] | marks
    return merged


def _merge(old: dict[str, Any], changes: dict[str, Any], path: tuple[str, ...]) -> dict[str, Any]:
    merged = dict(old)
    for name, value in changes.items():
        here = (*path, name)
        if _is_limit(here):
            # A bare number will do. Whatever the club types in is enforced, unless it says that it is assumed.
            merged[name] = {"source": "house"} | (value if isinstance(value, dict) else {"value": value})
        elif isinstance(value, dict):
            before = old.get(name)
            merged[name] = _merge(before if isinstance(before, dict) else {}, _marked(here, value), here)
        elif value is None and name in merged:
            del merged[name]
        else:
            merged[name] = value
    return merged


def _is_limit(path: tuple[str, ...]) -> bool:
    return path in (("points",), ("flaws",)) or (len(path) == 3 and path[0] == "areas" and path[2] == "max")


def _marked(path: tuple[str, ...], changes: dict[str, Any]) -> dict[str, Any]:
    if len(path) != 4 or path[0] != "areas" or path[2] != "options":
        return changes
    return (
        {"source": "house"} | {f"{name}_source": "house" for name in _MARKED_OPTION_FIELDS if name in changes} | changes
    )
