"""The fields in which the desk edits an entry of the rules. Each shows one value, and reads it back as typed."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from pydantic import TypeAdapter, ValidationError

from cliffhanger.schemas.common import MAX_NAME, ProblemFault, Prose, Reason
from cliffhanger.web.errors import refused_for
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.nested import ABSENT, value_at, with_value

Posted = Any
"""A field's value as a browser sends it: text, or a sorted list of texts for a group of checkboxes."""

Options = Sequence[tuple[object, str]]

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_BRAWN_PLUS = re.compile(r"(?:brawn|bw)([+-][0-9]{1,2})?", re.IGNORECASE)
_LINE, _PROSE = TypeAdapter[str](Reason), TypeAdapter[str](Prose)


class Mistake(Exception):
    """Says, to whoever typed it, why a field cannot be read."""


def fault_at(name: str, detail: str) -> ProblemFault:
    """Return a fault that is shown beside the field of this name."""
    return ProblemFault(code="invalid-request", detail=detail, pointer=f"/{name}")


def refuse_if_any(faults: Iterable[ProblemFault]) -> None:
    if found := list(faults):
        raise refused_for(found)


def _number(text: str, low: int, high: int) -> int | None:
    """Return the whole number that `text` spells, or None if it spells none from `low` to `high`."""
    return int(text) if _NUMBER.fullmatch(text) and low <= int(text) <= high else None


@dataclass(frozen=True)
class Field(ABC):
    """A field whose `name` is the path of its value in the entry, such as `dr/head`.

    `default` is what the value is taken to be when the entry lacks it.
    """

    widget: ClassVar[str] = "text"
    name: str
    label: str
    _: KW_ONLY
    hint: str | None = None
    default: object = None
    required: bool = False

    @property
    def path(self) -> list[str]:
        return self.name.split("/")

    def shown(self, entry: Body) -> Posted:
        """Return the entry's value, as the field would post it if it were left alone."""
        value = value_at(entry, self.path)
        value = self.default if value is None else value
        return "" if value is None else self.spell(value)

    def posted(self, form: Form, name: str | None = None) -> Posted:
        """Return what the form holds for this field, under `name` if the page has given it another."""
        return form.text(name or self.name)

    def write(self, entry: Body, posted: Posted) -> Body:
        """Return the entry with the posted value. Raises `Mistake`."""
        return with_value(entry, self.path, self.value(posted))

    def value(self, posted: Posted) -> object:
        """Return the value to store, or `ABSENT` for none."""
        return self.parse(posted) if posted or self.required else ABSENT

    def spell(self, value: Any) -> Posted:
        return str(value)

    @abstractmethod
    def parse(self, posted: Posted) -> object: ...


@dataclass(frozen=True)
class Line(Field):
    """One line of text."""

    widget = "line"
    longest: int = MAX_NAME

    def parse(self, posted: str) -> str:
        if not posted:
            raise Mistake("fill this in")
        if len(posted) > self.longest:
            raise Mistake(f"keep it to {self.longest} characters")
        try:
            return _LINE.validate_python(posted)
        except ValidationError:
            raise Mistake("type one line of ordinary text") from None


class Paragraph(Field):
    widget = "paragraph"

    def parse(self, posted: str) -> str:
        if not posted:
            raise Mistake("fill this in")
        try:
            return _PROSE.validate_python(posted)
        except ValidationError:
            raise Mistake("type a few sentences of ordinary text") from None


@dataclass(frozen=True)
class Number(Field):
    widget = "number"
    low: int = 0
    high: int = 1000

    def spell(self, value: Any) -> str:
        # A limit may be stored alone, or as the `value` of an object that also gives its source.
        number = value.get("value") if isinstance(value, dict) else value
        return "" if number is None else str(number)

    def parse(self, posted: str) -> int:
        if (number := _number(posted, self.low, self.high)) is None:
            raise Mistake(f"type a whole number from {self.low} to {self.high}")
        return number


@dataclass(frozen=True)
class NumberOrBrawn(Field):
    """A weapon's range or strength, which is a number or the model's BRAWN plus one."""

    high: int = 1000

    def spell(self, value: Any) -> str:
        return f"BW{value['brawn_plus']:+}".removesuffix("+0") if isinstance(value, dict) else str(value)

    def parse(self, posted: str) -> object:
        text = posted.replace(" ", "").replace("\N{MINUS SIGN}", "-")
        if (brawn := _BRAWN_PLUS.fullmatch(text)) and (plus := _number(brawn[1] or "0", -20, 20)) is not None:
            return {"brawn_plus": plus}
        if (number := _number(text.removesuffix('"'), 0, self.high)) is None:
            raise Mistake(f"type a whole number up to {self.high}, or BW+2 for 2 more than BRAWN")
        return number


@dataclass(frozen=True)
class Track(Field):
    """A stat's wound boxes, written as 3/2/1."""

    widget = "track"
    fewest: int = 1
    most: int = 20

    def spell(self, value: list[int]) -> str:
        return "/".join(map(str, value))

    def parse(self, posted: str) -> object:
        boxes = [_number(box, 0, 50) for box in re.findall(r"[^\s,/]+", posted)]
        if None in boxes or not self.fewest <= len(boxes) <= self.most:
            raise Mistake(f"type {self.fewest} to {self.most} boxes, each a number up to 50, such as 3/3/2/1")
        return boxes


class Tick(Field):
    widget = "tick"

    def spell(self, value: object) -> str:
        return "" if value is False else "yes"

    def value(self, posted: str) -> object:
        return ABSENT if bool(posted) == bool(self.default) else self.parse(posted)

    def parse(self, posted: str) -> bool:
        return bool(posted)


@dataclass(frozen=True)
class OneOf(Field):
    widget = "one-of"
    options: Options = ()

    def parse(self, posted: str) -> object:
        for value, _ in self.options:
            if str(value) == posted:
                return value
        raise Mistake("choose one from the list")


@dataclass(frozen=True)
class SomeOf(Field):
    """A group of checkboxes. Its `options` must include all that the entry has, or saving would drop the rest."""

    widget = "some-of"
    options: Options = ()
    _: KW_ONLY
    default: Sequence[str] = ()

    def shown(self, entry: Body) -> list[str]:
        value = value_at(entry, self.path)
        return sorted(self.default if value is None else value)

    def posted(self, form: Form, name: str | None = None) -> list[str]:
        return sorted(form.all(name or self.name))

    def value(self, posted: list[str]) -> object:
        return ABSENT if posted == sorted(self.default) and not self.required else self.parse(posted)

    def parse(self, posted: list[str]) -> list[str]:
        if not set(posted) <= {value for value, _ in self.options}:
            raise Mistake("choose from the list")
        return posted
