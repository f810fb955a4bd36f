"""One step's form: its fields, what is in them, and the step that they come to."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, get_args

from starlette.datastructures import FormData

from cliffhanger.schemas.live import Step
from cliffhanger.web.forms import Form
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.pages.live.fields import Builder, Field, as_form, changes, read
from cliffhanger.web.pages.live.table import Action
from cliffhanger.web.visitor import Visitor


def steps_in(union: object) -> dict[str, type[Step]]:
    return {get_args(step.model_fields["kind"].annotation)[0]: step for step in get_args(union)}


@cache
def schema_of(step: type[Step]) -> Json:
    return step.model_json_schema()


def need(things: Mapping[str, Json], id_: str) -> Json:
    if id_ not in things:
        raise Refused.because("That is no longer in the game.", status=404, code="not-found")
    return things[id_]


@dataclass(frozen=True)
class Opening:
    """How a form is reached: by a link, whose query settles some of its fields, or by being sent."""

    visitor: Visitor

    @property
    def source(self) -> Form:
        sent = self.visitor.form
        return sent if sent.sent else Form(FormData(self.visitor.request.query_params))

    def given(self, *names: str | None) -> dict[str, str]:
        return {name: self.source.text(name) for name in names if name and self.source.text(name)}

    def values(self, step: type[Step], presets: Json) -> Form:
        if self.visitor.form.sent:
            return self.visitor.form
        defaults = {name: part.get("default") for name, part in schema_of(step)["properties"].items()}
        return as_form(defaults | presets | dict(self.source.data))

    def before(self, builder: Builder) -> Json:
        """What a form that sets things by hand began with."""
        sent = self.visitor.form
        return sent.json("_was") if sent.sent else read(builder.fields(), builder.values)


@dataclass(frozen=True)
class StepForm:
    """`given` is what the link that opened it has settled. With `was`, only what has been changed is sent."""

    action: Action[Any]
    subject: Json
    given: dict[str, str]
    builder: Builder
    was: Json | None = None

    @property
    def values(self) -> Form:
        return self.builder.values

    @cached_property
    def fields(self) -> list[Field]:
        return _worth_asking(self.builder.fields())

    @property
    def carried(self) -> dict[str, str]:
        return self.given | ({} if self.was is None else {"_was": json.dumps(self.was)})

    @property
    def usual(self) -> list[Field]:
        usual = self.action.usual
        return [field for field in self.fields if usual is None or field.required or field.name in usual]

    @property
    def unusual(self) -> list[Field]:
        return [field for field in self.fields if field not in self.usual]

    @property
    def step(self) -> Json:
        chosen = read(self.fields, self.values)
        if self.was is not None and not (chosen := changes(self.was, chosen)):
            raise Refused.because("Nothing has been changed.")
        return {"kind": self.action.kind, **self.given, **chosen}


def _worth_asking(fields: list[Field]) -> list[Field]:
    """Not a choice among nothing, unless the step needs it and so the form must say that there is none."""
    return [replace(each, parts=_worth_asking(each.parts)) for each in fields if each.options != [] or each.required]
