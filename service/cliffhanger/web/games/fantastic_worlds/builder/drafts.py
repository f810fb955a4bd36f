"""Holds the builds that are not yet saved. They travel in the form and are kept by the browser, not the server."""

import re
from dataclasses import dataclass, field

from pydantic import BaseModel, ValidationError

from cliffhanger.core.words import suffixed
from cliffhanger.schemas.common import MAX_NAME
from cliffhanger.schemas.fantastic_worlds.teams import RosterEntry
from cliffhanger.web.errors import refused_because
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.games.fantastic_worlds.builder.written_sheets import (
    Sheet,
    read_sheet,
    sheet_faults,
    starting_sheet,
)


class DraftAbility(BaseModel):
    """An ability or weapon that is ticked for a model. Its `level` stays as typed, even if that is no number."""

    id: str
    level: int | str | None = 1
    weapon: str | None = None
    choices: list[str] = []
    vouched: bool = False

    @classmethod
    def from_form(cls, key: str, form: Form, *, vouched: bool) -> "DraftAbility":
        ability, _, weapon = key.partition(".")
        level, choices = form.number(f"level.{key}", 1), form.all(f"choices.{key}")
        return cls(id=ability, weapon=weapon or None, level=level, choices=choices, vouched=vouched)

    @property
    def key(self) -> str:
        return ability_key(self.id, self.weapon)

    def body(self) -> Body:
        """Return this ability as the API takes it."""
        return self.model_dump(exclude_none=True)


def ability_key(ability: str, weapon: str | None) -> str:
    """Return the name by which the form knows an ability, or an ability that upgrades one weapon."""
    return f"{ability}.{weapon}" if weapon else ability


class Build(BaseModel):
    """One model in a draft. It is looser than the API's `CharacterIn`, so that it can hold whatever was typed."""

    id: str | None = None
    name: str = ""
    archetype: str | None = None
    pregen: str | None = None
    sheet: Sheet | None = None
    leader: bool = False
    abilities: list[DraftAbility] = []

    @classmethod
    def written(cls, name: str = "Creature") -> "Build":
        """Return a build whose sheet is to be written out by hand."""
        return cls(name=name, sheet=starting_sheet())

    @classmethod
    def from_saved(cls, entry: RosterEntry) -> "Build":
        """Return the build of a model that is already in a team."""
        return cls.model_validate(entry.model_dump(mode="json"))

    def edited(self, form: Form) -> "Build":
        """Return a copy with the name, leadership, abilities and written sheet that the editor's fields give."""
        vouched = form.all("vouched")
        abilities = {key: DraftAbility.from_form(key, form, vouched=key in vouched) for key in form.all("take")}
        if form.text("do") == "vouch" and (key := form.text("vouch")):
            abilities[key] = DraftAbility.from_form(key, form, vouched=True)
        changes = {
            "name": form.text("model_name"),
            "leader": form.flag("leader"),
            "abilities": list(abilities.values()),
            "sheet": read_sheet(form) if self.sheet and "grade" in form.data else self.sheet,
        }
        return self.model_copy(update=changes)

    @property
    def sheet_faults(self) -> list[str]:
        """What is wrong with its written sheet, if it has one."""
        return sheet_faults(self.sheet) if self.sheet else []

    def body(self) -> Body:
        """Return this build as the API takes it, or refuse it if its written sheet cannot be read."""
        if faults := self.sheet_faults:
            raise refused_because(f"Mend the sheet of {self.name}. {faults[0]}")
        return self.model_dump(exclude_none=True)

    def preview_body(self) -> Body:
        """Return `body` with a name and a sheet that are sure to pass, so that a bad one hides no other fault."""
        name = "".join(filter(str.isprintable, self.name))[:MAX_NAME].strip()
        stand_in = {"sheet": starting_sheet()} if self.sheet_faults else {}
        return self.model_dump(exclude_none=True, exclude={"id"}) | {"name": name or "This model", **stand_in}


@dataclass
class Draft:
    """The models of a team that is being built. `editing` is the index of the one whose fields are on the page."""

    builds: list[Build] = field(default_factory=list)
    editing: int | None = None

    @classmethod
    def from_form(cls, form: Form) -> "Draft":
        """Return the draft that the form carries, with the changes to the model that was being edited."""
        try:
            draft = cls([Build.model_validate_json(packed) for packed in form.all("model")])
        except ValidationError as error:
            raise refused_because("This form is damaged. Go back and reload the page.") from error
        if (index := draft.index(form.text("editing"))) is not None:
            draft.editing, draft.builds[index] = index, draft.builds[index].edited(form)
            if draft.builds[index].leader:
                for other, build in enumerate(draft.builds):
                    build.leader = other == index
        return draft

    def index(self, typed: str) -> int | None:
        """Return the index that `typed` spells, or None if no build has it."""
        return next((index for index in range(len(self.builds)) if str(index) == typed), None)

    def add(self, build: Build) -> None:
        self.editing = len(self.builds)
        self.builds.append(build)

    def copy(self, index: int) -> None:
        name = self.unused_name(self.builds[index].name)
        self.builds.append(self.builds[index].model_copy(update={"id": None, "name": name, "leader": False}))
        self.editing = None

    def remove(self, index: int) -> None:
        del self.builds[index]
        self.editing = None

    def unused_name(self, name: str) -> str:
        """Return `name`, numbered if a build already has it: Guard, then Guard 2, then Guard 3."""
        taken, stem, number = {build.name for build in self.builds}, re.sub(r" [0-9]+$", "", name), 1
        while name in taken:
            number += 1
            name = suffixed(stem, f" {number}")
        return name
