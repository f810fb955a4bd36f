"""The form of a club's own archetype."""

from collections.abc import Iterator
from typing import get_args

from cliffhanger.schemas.common import ProblemFault
from cliffhanger.schemas.fantastic_worlds.book import Ability, BodyLocation, CoreStat, Entry, ListedArea, Weapon
from cliffhanger.schemas.fantastic_worlds.labels import stat_label
from cliffhanger.web.forms import Body
from cliffhanger.web.games.fantastic_worlds.desk.fields import Field, Number, OneOf, SomeOf, Tick, Track, fault_at
from cliffhanger.web.games.fantastic_worlds.desk.own.kind import NAME, Kind
from cliffhanger.web.games.fantastic_worlds.desk.own.layout import Group, Row, choices, rows_of, ticked_row
from cliffhanger.web.nested import value_at


class ArchetypeKind(Kind):
    section, noun = "archetypes", "archetype"

    def groups(self, draft: Body) -> list[Group]:
        grade = OneOf("grade", "Grade", [(grade, f"Grade {grade}") for grade in (3, 2, 1)], required=True)
        limits = [Number("points", "Points to spend"), Number("flaws", "Virtues and flaws")]
        tracks = [Track(f"tracks/{stat}", stat_label(stat), required=stat != "guts") for stat in get_args(CoreStat)]
        armour = [Number(f"dr/{place}", place.capitalize(), high=50, required=True) for place in get_args(BodyLocation)]
        jumps = SomeOf("jumps", "May become", choices(self.book["archetypes"], draft.get("jumps", ())))
        return [
            Group("", [*rows_of(NAME, grade, Tick("robot", "It is a robot")), Row(limits)]),
            Group("Wound boxes", [Row(tracks)], "From unhurt to the last box. With no GUTS, it never tests them."),
            Group("Damage resistance", [Row(armour)]),
            *(self._area(draft, area) for area in get_args(ListedArea)),
            Group("Jumps", rows_of(jumps), folded=True),
        ]

    def _area(self, draft: Body, area: str) -> Group:
        """Return the group of one area: its limits, the lines that it has, and then those that it could have."""
        entries = {**self.book["weapons"], **self.book["abilities"]}
        listed = [id_ for id_ in _lines(draft, area) if id_ in entries]
        elsewhere = {id_ for each in get_args(ListedArea) for id_ in _lines(draft, each)}
        unlisted = {id_: entry for id_, entry in entries.items() if id_ not in elsewhere and _area_of(entry) == area}
        limits = [
            Number(f"areas/{area}/max", "Most points here"),
            Number(f"areas/{area}/must_choose", "Must take", default=0),
        ]
        lines = [
            self._line(draft, area, entries[str(id_)]) for id_ in (*listed, *(id_ for id_, _ in choices(unlisted)))
        ]
        hint = "Tick what it may buy. An empty cost is the usual one."
        return Group(f"{area.capitalize()}: {len(listed)} on its list", [Row(limits), *lines], hint, folded=True)

    def _line(self, draft: Body, area: str, entry: Entry) -> Row:
        at = f"areas/{area}/options/{entry.id}"
        fields: list[Field] = [
            Number(f"{at}/max", "Up to", 1, 20, default=1, required=True),
            Number(f"{at}/cost", "Cost"),
        ]
        if isinstance(entry, Ability) and entry.upgrades_weapon:
            chosen = value_at(draft, f"{at}/upgrades".split("/")) or ()
            ids = {*chosen, *_lines(draft, "weapons")}
            weapons = {id_: weapon for id_, weapon in self.book["weapons"].items() if id_ in ids}
            fields.append(
                SomeOf(f"{at}/upgrades", "Fits (with none ticked, the usual weapons)", choices(weapons, chosen))
            )
        return ticked_row(at, entry.name, *fields)

    def faults(self, draft: Body) -> Iterator[ProblemFault]:
        for area in get_args(ListedArea):
            lines, name = len(_lines(draft, area)), area.capitalize()
            if (value_at(draft, ("areas", area, "must_choose")) or 0) > lines:
                yield fault_at(f"areas/{area}/must_choose", f"{name}: it cannot take more than the {lines} ticked.")
            if lines and Number(f"areas/{area}/max", name).shown(draft) == "0":
                yield fault_at(f"areas/{area}/max", f"{name}: with 0 points here, it can buy nothing that is ticked.")


def _lines(draft: Body, area: str) -> list[str]:
    return [id_ for id_, line in (value_at(draft, ("areas", area, "options")) or {}).items() if line is not None]


def _area_of(entry: Entry) -> str | None:
    """Return the area in which a list would usually have an entry, or None for a weapon that none sells by name."""
    if isinstance(entry, Ability):
        return entry.area
    return "weapons" if isinstance(entry, Weapon) and entry.cost is not None and not entry.sold_as else None
