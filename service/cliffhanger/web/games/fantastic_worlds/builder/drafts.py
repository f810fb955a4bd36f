"""Builds that are not yet saved. They travel in the form, so the server keeps nothing between steps."""

import re
from dataclasses import dataclass, field

from pydantic import BaseModel, ValidationError

from cliffhanger.web.forms import Form
from cliffhanger.web.gateway import Json, Refused

_LONGEST_NAME = 80


class Line(BaseModel):
    id: str
    level: int | str | None = 1
    weapon: str | None = None
    choices: list[str] = []
    vouched: bool = False

    @classmethod
    def of(cls, key: str, form: Form, *, vouched: bool) -> "Line":
        ability, _, weapon = key.partition(".")
        level, choices = form.number(f"level.{key}", 1), form.all(f"choices.{key}")
        return cls(id=ability, weapon=weapon or None, level=level, choices=choices, vouched=vouched)

    @property
    def key(self) -> str:
        return line_key(self.id, self.weapon)


def line_key(ability: str, weapon: str | None) -> str:
    return f"{ability}.{weapon}" if weapon else ability


class Build(BaseModel):
    """Looser than the API's own, so that it can hold whatever was typed."""

    id: str | None = None
    name: str = ""
    archetype: str | None = None
    pregen: str | None = None
    sheet: Json | None = None
    leader: bool = False
    abilities: list[Line] = []

    def edited(self, form: Form) -> "Build":
        vouched = form.all("vouched")
        lines = {key: Line.of(key, form, vouched=key in vouched) for key in form.all("take")}
        if form.text("do") == "vouch" and (key := form.text("vouch")):
            lines[key] = Line.of(key, form, vouched=True)
        changes = {"name": form.text("model_name"), "leader": form.flag("leader"), "abilities": list(lines.values())}
        return self.model_copy(update=changes)

    def body(self) -> Json:
        return self.model_dump(exclude_none=True)

    def trial_body(self) -> Json:
        """With a name that will pass, so that a missing one does not hide the sheet and its faults."""
        name = "".join(filter(str.isprintable, self.name))[:_LONGEST_NAME].strip()
        return self.model_dump(exclude_none=True, exclude={"id"}) | {"name": name or "This model"}


@dataclass
class Draft:
    """`editing` is the index of the one model whose fields are on the page."""

    builds: list[Build] = field(default_factory=list)
    editing: int | None = None

    @classmethod
    def read(cls, form: Form) -> "Draft":
        try:
            draft = cls([Build.model_validate_json(packed) for packed in form.all("model")])
        except ValidationError as error:
            raise Refused.because("This form is damaged. Go back and reload the page.") from error
        if (index := draft.index(form.text("editing"))) is not None:
            draft.editing, draft.builds[index] = index, draft.builds[index].edited(form)
            if draft.builds[index].leader:
                for other, build in enumerate(draft.builds):
                    build.leader = other == index
        return draft

    def index(self, typed: str) -> int | None:
        return next((index for index in range(len(self.builds)) if str(index) == typed), None)

    def add(self, build: Build) -> None:
        self.editing = len(self.builds)
        self.builds.append(build)

    def copy(self, index: int) -> None:
        name = self.unused(self.builds[index].name)
        self.builds.append(self.builds[index].model_copy(update={"id": None, "name": name, "leader": False}))
        self.editing = None

    def remove(self, index: int) -> None:
        del self.builds[index]
        self.editing = None

    def unused(self, name: str) -> str:
        """Guard, then Guard 2, then Guard 3."""
        taken, stem, number = {build.name for build in self.builds}, re.sub(r" [0-9]+$", "", name), 1
        while name in taken:
            number += 1
            name = f"{stem[: _LONGEST_NAME - len(str(number)) - 1]} {number}"
        return name
