"""Small helpers for sentences that players read."""

from collections.abc import Iterable, Sequence


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Return a number with its noun in the singular or plural, such as "1 box" or "2 boxes"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    """Return a place in an order, such as "2nd" or "12th"."""
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    """Join names as "a, b and c". Return "nothing" if there are none."""
    *most, last = list(names) or ["nothing"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def listed_briefly(names: Sequence[str], most: int = 5) -> str:
    """Join names as `listed` does, but only count those after the first `most`: "a, b and 3 more"."""
    return listed([*names[:most], f"{len(names) - most} more"] if len(names) > most else names)


def possessive(name: str) -> str:
    """Return a name as an owner, such as "Pip's" or "Rangers'"."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def suffixed(name: str, suffix: str, longest: int = 80) -> str:
    """Return a name with a suffix, such as "Guard" and " 2". The name is cut short if the two would not fit."""
    return name[: longest - len(suffix)].rstrip() + suffix


def versus(names: Iterable[str], longest: int = 80) -> str:
    """Return the title of a game between these teams, such as "A v B", cut short if it would not fit."""
    title = " v ".join(names)
    return title if len(title) <= longest else f"{title[: longest - 1].rstrip()}…"
