"""The Jinja filters with which the macros of `parts/ui.html` draw a form."""

from collections import Counter
from collections.abc import Iterable
from html.parser import HTMLParser
from typing import Protocol

from pydantic import BaseModel

from cliffhanger.web.forms import Body, Form


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


def values_of(record: BaseModel, *names: str) -> Body:
    """Return some fields of a record as the API sends them, for a form to carry as `shown`."""
    return record.model_dump(mode="json", by_alias=True, include=set(names))


def in_words(value: object, options: Iterable[tuple[object, str]] = ()) -> str:
    """Return a stored value as a person would read it. `options` are a field's values, each with its text."""
    texts = {str(option): text for option, text in options}
    if isinstance(value, dict):
        parts = {
            key: f"({in_words(each)})" if isinstance(each, dict) else in_words(each, texts.items())
            for key, each in value.items()
        }
        return ", ".join(f"{key.replace('_', ' ')} {words}" for key, words in parts.items()) or "nothing"
    if isinstance(value, list):
        return ", ".join(in_words(each, texts.items()) for each in value) or "none"
    if isinstance(value, bool):
        value = "yes" if value else "no"
    posted = "" if value is None else str(value)
    return texts.get(posted, posted or "nothing")


class _Buttons(HTMLParser):
    """Collects the attributes of each button in some HTML."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[dict[str, str | None]] = []
        self.feed(str(html))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "button":
            self.found.append(dict(attrs))


def pressed_button(html: str, form: Form) -> dict[str, str | None]:
    """Return the attributes that make a button act as the one in `html` that sent `form`, if that one has a name."""
    for button in _Buttons(html).found:
        if (button.get("value") or "") in form.all(button.get("name") or ""):
            return {name: button.get(name) for name in ("name", "value", "formaction")}
    return {}


class _FaultLabels(HTMLParser):
    """Finds, for each fault that some HTML shows, the first text of the label or fieldset around it, or before it."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: dict[str, str] = {}
        self._around: list[str] = []
        self._before = ""
        self.feed(str(html))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("label", "fieldset"):
            self._around.append("")
        elif identity := dict(attrs).get("data-fault"):
            self.found.setdefault(identity.partition(" ")[2], self._around[-1] if self._around else self._before)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("label", "fieldset") and self._around:
            self._before = self._around.pop()

    def handle_data(self, data: str) -> None:
        if self._around and not self._around[-1]:
            self._around[-1] = data.strip()


def fault_labels(html: str) -> dict[str, str]:
    """Return the label of each field in `html` that has a fault beside it, by the fault's pointer."""
    return _FaultLabels(html).found


def options_of(records: Iterable[Named], owners: Iterable[Named] = (), by: str = "player_id") -> list[tuple[str, str]]:
    """Return the id and name of each record, for a menu, with more added to any name that two of them share.

    A record gets the name of its owner, if its field `by` is the id of one of `owners`. Names that are still alike are
    numbered in order.
    """
    listed, owner_names = list(records), dict(options_of(owners)) if owners else {}
    names = [record.name for record in listed]
    with_owners = _told_apart(names, [owner_names.get(getattr(record, by, "")) for record in listed])
    folded = [name.casefold() for name in with_owners]
    numbers = [str(folded[:place].count(name) + 1) for place, name in enumerate(folded)]
    return list(zip((record.id for record in listed), _told_apart(with_owners, numbers), strict=True))


def _told_apart(names: list[str], marks: Iterable[str | None]) -> list[str]:
    uses = Counter(name.casefold() for name in names)
    pairs = zip(names, marks, strict=True)
    return [f"{name} ({mark})" if mark and uses[name.casefold()] > 1 else name for name, mark in pairs]
