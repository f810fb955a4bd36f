"""A form made from a step's JSON Schema, and read back into the step. A field's name is its path, with dots."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from starlette.datastructures import FormData

from cliffhanger.web.forms import Form
from cliffhanger.web.gateway import Json

Options = list[tuple[str, str]]
Shape = Literal["flag", "number", "text", "several", "group", "rows"]

_SHAPES: dict[str, Shape] = {"boolean": "flag", "integer": "number"}
_MOST_NUMBERS_TAPPED = 11
_MOST_ROWS = 200
_IN_ORDER = ("order", "drawn")
_WORDS = {"hero points": "Hero Points", "ws": "WS", "dr": "DR", "id": "", "ids": ""}


@dataclass(frozen=True)
class Field:
    """`options` are what can be tapped; with None, it is typed. One that is `erasable` sends a blank as a blank."""

    name: str
    label: str
    shape: Shape
    required: bool = False
    default: Any = None
    options: Options | None = None
    erasable: bool = False
    hint: str | None = None
    parts: list["Field"] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def pointer(self) -> str:
        return "/" + self.name.replace(".", "/")


def worded(name: str) -> str:
    text = f" {name.replace('_', ' ').replace('-', ' ')} "
    for plain, proper in _WORDS.items():
        text = text.replace(f" {plain} ", f" {proper} ")
    text = text.strip() or "model"
    return text[0].upper() + text[1:]


@dataclass(frozen=True)
class Builder:
    """`known` gives what the game offers for a field, or for a mapping's keys. `values` decides how many rows show."""

    schema: Json
    known: Callable[[str], Options | None]
    wanted: Callable[[str], bool]
    labels: Mapping[str, str]
    values: Form
    first: tuple[str, ...] = ()
    """Fields to ask before the rest, which keep the schema's order."""

    def fields(self) -> list[Field]:
        return sorted(self._properties(self.schema, ""), key=lambda each: each.name not in self.first)

    def _properties(self, schema: Json, prefix: str) -> list[Field]:
        return [
            replace(
                self._field(part, prefix + key, self.labels.get(prefix + key, worded(key))),
                required=key in schema.get("required", ()),
                hint=part.get("description"),
            )
            for key, part in schema["properties"].items()
            if self.wanted(prefix + key)
        ]

    def _alternatives(self, schema: Json) -> Iterator[Json]:
        if "$ref" in schema:
            yield from self._alternatives(self.schema["$defs"][schema["$ref"].rpartition("/")[2]])
        elif "anyOf" in schema:
            yield from (each for part in schema["anyOf"] for each in self._alternatives(part))
        elif schema.get("type") != "null":
            yield schema

    def _field(self, schema: Json, name: str, label: str) -> Field:
        main, *others = self._alternatives(schema)
        if main.get("type") == "object":
            return Field(name, label, "group", parts=self._members(main, name))
        if main.get("type") == "array":
            return self._list(main["items"], name, label)
        options, present = self.known(name), self.values.text(name)
        if options is not None and present not in ("", str(schema.get("default")), *dict(options)):
            # Such as a bonus that is no longer on offer because this team has it. Saving must not drop it.
            options = [*options, (present, worded(present))]
        return Field(
            name,
            label,
            _SHAPES.get(main.get("type", ""), "text"),
            default=schema.get("default"),
            options=_listed(main, *others) if options is None else options,
            erasable=any(other.get("const") == "" for other in others),
        )

    def _members(self, schema: Json, name: str) -> list[Field]:
        if "properties" in schema:
            return self._properties(schema, f"{name}.")
        each = schema.get("additionalProperties") or next(iter(schema["patternProperties"].values()))
        keys = self.known(name) or _listed(*self._alternatives(schema.get("propertyNames", {}))) or []
        return [self._field(each, f"{name}.{key}", label) for key, label in keys]

    def _list(self, item: Json, name: str, label: str) -> Field:
        first = self._field(item, f"{name}.0", label)
        if first.options is not None and name.rpartition(".")[2] not in _IN_ORDER:
            return Field(name, label, "several", options=first.options)
        names = [each for each, value in self.values.data.multi_items() if value]
        rows = range(_MOST_ROWS)
        used = [row + 1 for row in rows if any(f"{each}.".startswith(f"{name}.{row}.") for each in names)]
        shown = len(first.options or ()) if name == "order" else max(used, default=0) + 1
        return Field(
            name, label, "rows", parts=[self._field(item, f"{name}.{row}", f"{row + 1}.") for row in range(shown)]
        )


def _listed(main: Json, *others: Json) -> Options | None:
    """Every value that the schema allows, if they are few."""
    words = [word for each in (main, *others) for word in each.get("enum", [each.get("const")]) if word]
    if main.get("type") == "integer":
        numbers = range(main.get("minimum", 0), main.get("maximum", 1000) + 1)
        if len(numbers) > _MOST_NUMBERS_TAPPED and not words:
            return None
        words = [*words, *numbers]
    return [(str(word), worded(word) if isinstance(word, str) else str(word)) for word in words] or None


def read(fields: list[Field], form: Form) -> Json:
    """What is blank, or is the default, is left out."""
    values = ((each, _value(each, form)) for each in fields)
    return {each.key: value for each, value in values if value is not None and value != each.default}


def _value(field: Field, form: Form) -> Any:
    match field.shape:
        case "flag":
            return form.flag(field.name)
        case "number":
            return form.number(field.name)
        case "text":
            return form.text(field.name) or ("" if field.erasable else None)
        case "several":
            return form.all(field.name) or None
        case "group":
            return read(field.parts, form) or None
        case "rows":
            return [value for row in field.parts if (value := _value(row, form)) is not None] or None


def as_form(values: Json) -> Form:
    """The opposite of `read`."""
    return Form(FormData([pair for name, value in values.items() for pair in _pairs(name, value)]))


def _pairs(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        yield from (pair for key, each in value.items() for pair in _pairs(f"{name}.{key}", each))
    elif isinstance(value, list):
        for row, each in enumerate(value):
            # A list of plain values may be shown as boxes to tick, or as rows.
            yield from _pairs(f"{name}.{row}", each)
            if isinstance(each, str):
                yield name, each
    elif value is not None and value is not False:
        yield name, str(value)


def changes(before: Json, after: Json) -> Json:
    """So that a form which showed the whole sheet does not undo what another phone did meanwhile."""
    changed: Json = {key: [] for key, old in before.items() if isinstance(old, list) and key not in after}
    for key, new in after.items():
        old = before.get(key)
        if new != old:
            changed[key] = changes(old, new) if isinstance(old, dict) and isinstance(new, dict) else new
    return changed
