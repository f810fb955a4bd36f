"""`Kind`: what the pages need to know of one kind of entry, and how an entry is copied."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from pydantic import BaseModel

from cliffhanger.schemas.common import ProblemFault
from cliffhanger.schemas.fantastic_worlds.book import Entry
from cliffhanger.web.forms import Body
from cliffhanger.web.games.fantastic_worlds.desk.fields import Line
from cliffhanger.web.games.fantastic_worlds.desk.own.layout import Group
from cliffhanger.web.games.fantastic_worlds.lookups import Book

NAME = Line("name", "Name", required=True)

_SOURCES = ("page", "source", "field_sources", "max_source", "cost_source")
_NOT_COPIED = ("id", "name", "aliases", "notes", "retired", "list_complete", "sold_as")


class Kind(ABC):
    """A kind of entry that a club can make by a form.

    A form edits a *draft*: the entry as the house rules store it, unless a kind reshapes it in `draft` and `save`.
    """

    section: ClassVar[str]
    noun: ClassVar[str]
    blank: ClassVar[Body | None] = None
    """The entry to start from when none is copied, or None if one must be."""
    rivals: ClassVar[tuple[str, ...]] = ()
    """The other sections whose names and ids an entry must not take."""

    def __init__(self, book: Book) -> None:
        self.book = book

    @abstractmethod
    def groups(self, draft: Body) -> list[Group]:
        """Return the form for a draft."""

    @abstractmethod
    def faults(self, draft: Body) -> Iterable[ProblemFault]:
        """Return what is wrong with a draft whose fields are each right by themselves."""

    def copy(self, original: Entry | None) -> Body:
        """Return the draft of a new entry, with no name yet."""
        fields = _without_sources(original) if original else self.blank or {}
        return {name: value for name, value in fields.items() if name not in _NOT_COPIED}

    def draft(self, rules: Body, id_: str) -> Body:
        """Return the draft of an entry that the house rules have."""
        return dict(rules[self.section][id_])

    def save(self, rules: Body, id_: str, draft: Body, original: Entry | None = None) -> Body:
        """Return the house rules with the draft in them. `original` is the entry that a new one copies."""
        return rules | {self.section: rules[self.section] | {id_: draft}}

    def remove(self, rules: Body, id_: str) -> Body:
        """Return the house rules without an entry. The campaign keeps it as retired, for the sheets that have it."""
        return rules | {self.section: {key: entry for key, entry in rules[self.section].items() if key != id_}}


def _without_sources(value: object) -> Any:
    """Return a value as JSON, less its defaults and where in the book it comes from, at any depth."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        kept = ((name, each) for name, each in value if name not in _SOURCES and each != fields[name].default)
        return {name: _without_sources(each) for name, each in kept}
    if isinstance(value, dict):
        return {key: _without_sources(each) for key, each in value.items()}
    return [_without_sources(each) for each in value] if isinstance(value, list | tuple) else value
