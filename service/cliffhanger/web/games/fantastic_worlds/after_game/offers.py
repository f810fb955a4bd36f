"""The API's spending options, sorted onto the shelves that the page shows."""

from collections import defaultdict
from dataclasses import dataclass

from cliffhanger.web.gateway import Json


@dataclass(frozen=True)
class Shelf:
    options: list[Json]

    @property
    def allowed(self) -> list[Json]:
        return [option for option in self.options if option["allowed"]]

    @property
    def barred(self) -> list[tuple[Json, list[Json]]]:
        """Each reason once, with the options that it bars."""
        by_reason: dict[str, list[Json]] = defaultdict(list)
        for option in self.options:
            if not option["allowed"]:
                by_reason[option["detail"]].append(option)
        return [(options[0], options) for options in by_reason.values()]

    @property
    def shared_warnings(self) -> list[str]:
        """Those that every allowed option gives, to be said once."""
        allowed = self.allowed
        first = allowed[0]["warnings"] if allowed else []
        return [warning for warning in first if all(warning in option["warnings"] for option in allowed)]


def shelves(options: list[Json]) -> dict[tuple[str, str | None], Shelf]:
    """By kind and model. A shelf that has nothing on it is empty, not missing."""
    found: dict[tuple[str, str | None], Shelf] = defaultdict(lambda: Shelf([]))
    for option in options:
        found[option["kind"], option["character_id"]].options.append(option | {"value": _value(option)})
    return found


def _value(option: Json) -> str:
    body = option["body"]
    return ":".join([option["kind"], option["target"], body.get("weapon", ""), *body.get("choices", [])])


def attempt_named(value: str) -> tuple[str, Json] | None:
    """The end of the path, and the body, for the upgrade or jump whose button has this value."""
    match value.split(":"):
        case ["upgrade", ability, weapon, *choices]:
            return "upgrades", {"ability": ability, "weapon": weapon or None, "choices": choices}
        case ["jump", archetype, ""]:
            return "jumps", {"archetype": archetype}
    return None
