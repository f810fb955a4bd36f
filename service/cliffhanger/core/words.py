"""Small helpers for sentences that players read."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(names) or ["nothing"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last
