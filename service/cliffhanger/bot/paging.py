"""Cutting long lists into pages that fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from cliffhanger.bot import limits
from cliffhanger.bot.screens import Button, Link, Row, Screen
from cliffhanger.core.discord_text import clip

_LINES = 25
ItemT = TypeVar("ItemT")
Turn = Callable[[int], Link]


@dataclass(frozen=True)
class Page(Generic[ItemT]):
    items: Sequence[ItemT]
    number: int
    count: int

    @property
    def footer(self) -> str:
        return f"Page {self.number + 1} of {self.count}" if self.count > 1 else ""

    def buttons(self, turn: Turn) -> list[Button]:
        neighbours = (("Previous page", self.number - 1), ("Next page", self.number + 1))
        return [Button(label, turn(number)) for label, number in neighbours if 0 <= number < self.count]


def menu_page(items: Sequence[ItemT], number: int) -> Page[ItemT]:
    """As many as one menu holds."""
    return _nearest([items[start : start + limits.CHOICES] for start in range(0, len(items), limits.CHOICES)], number)


def paged(title: str, lines: Sequence[str], number: int, turn: Turn, *rows: Row) -> Screen:
    page = _nearest(_filled(lines), number)
    return Screen(title, page.items, [page.buttons(turn), *rows], page.footer)


def _filled(lines: Sequence[str]) -> list[list[str]]:
    pages: list[list[str]] = []
    for line in lines:
        if pages and len(pages[-1]) < _LINES and _fits([*pages[-1], line]):
            pages[-1].append(line)
        else:
            pages.append([line])
    return pages


def _fits(lines: Sequence[str]) -> bool:
    text = "\n".join(lines)
    return clip(text, limits.DESCRIPTION) == text


def _nearest(pages: Sequence[Sequence[ItemT]], number: int) -> Page[ItemT]:
    """A list may have shrunk since its buttons were drawn."""
    pages = pages or [[]]
    number = min(number, len(pages) - 1)
    return Page(pages[number], number, len(pages))
