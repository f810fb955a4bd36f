"""What abilities and weapons share: a model can buy one only once it is on its archetype's list."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import get_args

from cliffhanger.schemas.common import ProblemFault
from cliffhanger.schemas.fantastic_worlds.book import Archetype, Entry, ListedArea, Option, Weapon
from cliffhanger.web.forms import Body
from cliffhanger.web.games.fantastic_worlds.desk.fields import Tick, fault_at
from cliffhanger.web.games.fantastic_worlds.desk.own.kind import Kind
from cliffhanger.web.games.fantastic_worlds.desk.own.layout import Group, Row
from cliffhanger.web.nested import ABSENT, value_at, with_value

_AREAS = get_args(ListedArea)


class ListedKind(Kind):
    """A kind whose draft also has `lists`, the archetypes that offer it. Saving it changes their lists to match."""

    rivals = ("abilities", "weapons")

    @abstractmethod
    def area(self, draft: Body) -> str:
        """Return the area that the entry belongs in."""

    @property
    def _archetypes(self) -> list[Archetype]:
        found = (each for each in self.book["archetypes"].values() if isinstance(each, Archetype) and not each.retired)
        return sorted(found, key=lambda each: each.name.casefold())

    def buyers(self) -> Group:
        """Return the group in which the archetypes that may buy the entry are ticked."""
        rows = [
            Row(
                [Tick(f"lists/{each.id}", each.name) for each in self._archetypes if each.grade == grade],
                f"Grade {grade}",
            )
            for grade in (3, 2, 1)
        ]
        return Group("Who may buy it", rows)

    def faults(self, draft: Body) -> Iterator[ProblemFault]:
        area = self.area(draft)
        for archetype in self._archetypes:
            limits = (found.max.value for name, found in archetype.areas.items() if name == area)
            if archetype.id in draft.get("lists", {}) and 0 in limits:
                yield fault_at(f"lists/{archetype.id}", f"{archetype.name} may spend no points on {area.capitalize()}.")

    def copy(self, original: Entry | None) -> Body:
        lists = {each.id: True for each in self._archetypes if _line_of(each, original)}
        return super().copy(original) | {"lists": lists}

    def draft(self, rules: Body, id_: str) -> Body:
        return super().draft(rules, id_) | {"lists": {path[1]: True for path in _stored_lines(rules, id_)}}

    def save(self, rules: Body, id_: str, draft: Body, original: Entry | None = None) -> Body:
        entry = {name: value for name, value in draft.items() if name != "lists"}
        before, area = rules[self.section].get(id_, entry), self.area(draft)
        wanted = draft.get("lists", {}) if area in _AREAS else {}
        top = {"max": entry["max_level"]} if entry.get("max_level") else {}
        lines = _stored_lines(rules, id_)
        for path, line in lines.items():
            place = path if area == self.area(before) else _path(path[1], area, id_)
            changed = line | top if entry.get("max_level") != before.get("max_level") else line
            if place != path or path[1] not in wanted:
                rules = _without(rules, path)
            if path[1] in wanted:
                rules = with_value(rules, place, changed | {"max": changed.get("max", 1)})
        for archetype in self._archetypes:
            if archetype.id in wanted and all(path[1] != archetype.id for path in lines):
                # The original's price on this list is left behind, so that the form's cost is the one paid.
                like = _line_of(archetype, original) or Option()
                line = like.model_dump(include={"levels_per_point", "upgrades"}, exclude_defaults=True)
                rules = with_value(rules, _path(archetype.id, area, id_), line | {"max": like.max} | top)
        return super().save(rules, id_, entry)

    def remove(self, rules: Body, id_: str) -> Body:
        for path in _stored_lines(rules, id_):
            rules = _without(rules, path)
        return super().remove(rules, id_)


def _path(archetype_id: str, area: str, id_: str) -> tuple[str, ...]:
    return ("archetypes", archetype_id, "areas", area, "options", id_)


def _without(rules: Body, path: tuple[str, ...]) -> Body:
    return rules | {"archetypes": with_value(rules["archetypes"], path[1:], ABSENT)}


def _stored_lines(rules: Body, id_: str) -> dict[tuple[str, ...], Body]:
    """Return each line that the house rules give an entry on a list, by its path."""
    paths = (_path(archetype_id, area, id_) for archetype_id in rules["archetypes"] for area in _AREAS)
    return {path: line for path in paths if (line := value_at(rules, path)) is not None}


def _line_of(archetype: Archetype, entry: Entry | None) -> Option | None:
    """Return the line under which an archetype buys an entry, if it has one."""
    ids = (entry.id, entry.sold_as if isinstance(entry, Weapon) else None) if entry else ()
    lines = (line for area in archetype.areas.values() for id_, line in area.options.items() if id_ in ids)
    return next(lines, None)
