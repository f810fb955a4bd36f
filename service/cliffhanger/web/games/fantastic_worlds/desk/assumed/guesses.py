"""Finding the assumed values in an entry of the book, and writing the house rule that confirms one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from cliffhanger.schemas.fantastic_worlds.book import Ability, Archetype, Entry, Option, Pregen, Weapon
from cliffhanger.schemas.fantastic_worlds.labels import stat_label
from cliffhanger.schemas.fantastic_worlds.scenarios import Scenario
from cliffhanger.web.form_filters import options_of
from cliffhanger.web.forms import Body
from cliffhanger.web.games.fantastic_worlds.desk.fields import Field, Number, OneOf, Paragraph, Posted, SomeOf, Track
from cliffhanger.web.games.fantastic_worlds.desk.rule_labels import LIFESPANS, UPGRADE_TESTS
from cliffhanger.web.games.fantastic_worlds.lookups import Book
from cliffhanger.web.nested import ABSENT, value_at, with_value

_Path = tuple[str, ...]

_YES_OR_NO = [(True, "Yes"), (False, "No")]
_EFFECTS = {
    "range": "Inches added",
    "flight": "FLIGHT",
    "trade": "SPEED it may trade",
    "hero_points_a_turn": "Hero Points a turn",
}
_HOUSE_MARK = {"source": "house", "why": "Changed by a house rule."}


class _Listed(OneOf):
    """Whether an option is on an archetype's list. A house rule takes one off by giving null for it."""

    def shown(self, entry: Body) -> str:
        return str(value_at(entry, self.path) is not None)

    def write(self, entry: Body, posted: str) -> Body:
        return entry if self.parse(posted) else with_value(entry, self.path, None)


def _number(name: str, label: str = "", low: int = 0, high: int = 99, *, default: int | None = None) -> Number:
    return Number(name, label, low, high, default=default, required=True)


@dataclass(frozen=True)
class Guess:
    """One assumed thing in an entry, which is ticked off as a whole."""

    title: str
    mark: _Path
    """Where the entry says that it is assumed."""
    fields: Sequence[Field]
    why: str = ""
    also: Mapping[_Path, object] = field(default_factory=dict)
    """The marks that confirming it must write, because the rules do not move them when its values are typed."""

    def confirm(self, changes: Body, posted: Sequence[Posted]) -> Body:
        """Return an entry's house rule with this guess replaced by what was posted for each field."""
        # An entry that was read and sent back whole has marks of its own, which outlast any typed value.
        if self.mark[0] == "field_sources" and "field_sources" in changes:
            changes = with_value(changes, self.mark[:-1], _HOUSE_MARK)
        elif value_at(changes, self.mark):
            changes = with_value(changes, self.mark, "house")
        for path, value in self.also.items():
            changes = with_value(changes, path, value)
        # Backwards, since a first field that takes an option off its list must also erase what the others wrote.
        for each, value in reversed(list(zip(self.fields, posted, strict=True))):
            changes = each.write(changes, value)
        return changes

    def take_back(self, changes: Body) -> Body:
        """Return an entry's house rule without what confirmed this guess."""
        mark = self.mark[:-1] if self.mark[0] == "field_sources" else self.mark
        for path in (mark, *self.also, *(each.path for each in self.fields)):
            if value_at(changes, path, ABSENT) is not ABSENT:
                changes = with_value(changes, path, ABSENT)
        return changes


def guesses_in(entry: Entry, book: Book) -> Iterator[Guess]:
    """Yield all that `entry` marks as assumed. `book` gives the names and usual prices of what it refers to."""
    for name, provenance in entry.field_sources.items():
        if provenance.source == "assumed" and (asked := _ask_for_field(entry, name, book)):
            # An entry that is a guess as a whole stands or falls with its effect.
            also: dict[_Path, object] = {("source",): "house"} if entry.source == "assumed" else {}
            yield Guess(asked[0], ("field_sources", name, "source"), asked[1], provenance.why, also)
    if isinstance(entry, Archetype):
        yield from _in_archetype(entry, book)
    elif isinstance(entry, Scenario):
        yield from _in_clues(entry)
    elif isinstance(entry, Pregen) and entry.source == "assumed":
        yield _whole_sheet(entry)


def _ask_for_field(entry: Entry, name: str, book: Book) -> tuple[str, list[Field]] | None:
    """Return the title and form fields for one of an entry's values, or None if no form can hold it."""
    items, weapons = (options_of(book[section].values()) for section in ("equipment", "weapons"))
    asked: dict[str, tuple[str, list[Field]]] = {
        "cost": ("Price", [_number("cost", "", -20 if isinstance(entry, Ability) else 0, 20)]),
        "hands": ("Hands needed", [_number("hands", high=2)]),
        "lifespan": ("How long it lasts", [OneOf("lifespan", "", LIFESPANS, required=True)]),
        "upgrade_test": ("Its upgrade is tested on", [OneOf("upgrade_test", "", UPGRADE_TESTS, required=True)]),
        "outdoors": ("It is outdoors", [OneOf("outdoors", "", _YES_OR_NO, required=True)]),
        "effect": ("What it does", [Paragraph("effect", "", required=True)]),
        "modifies": ("Its effect", list(_numbers_in(entry.model_dump(exclude_defaults=True), ("modifies",)))),
        "requires": ("The weapons that it fits", [SomeOf("requires/weapons", "", weapons, required=True)]),
        "shop": (
            "Before the game",
            [
                SomeOf("shop/on_sale", "On sale", items, default=list(book["equipment"])),
                OneOf("shop/recruiting", "Teams may recruit", _YES_OR_NO, required=True),
            ],
        ),
    }
    return asked.get(name)


def _numbers_in(entry: Body, path: _Path) -> Iterator[Field]:
    value, at = value_at(entry, path), "/".join(path)
    if isinstance(value, dict):
        for key in value:
            yield from _numbers_in(entry, (*path, key))
        if path[-1] == "wings":
            yield Track(f"{at}/later_boxes", "FLIGHT once wounded", fewest=0, most=19, required=True)
    elif type(value) is int:
        yield _number(at, _EFFECTS.get(path[-1], path[-1].replace("_", " ").capitalize()), 1, 20, default=0)


def _in_archetype(archetype: Archetype, book: Book) -> Iterator[Guess]:
    for name, title in (("points", "Points to spend"), ("flaws", "Most virtues and flaws")):
        if getattr(archetype, name).source == "assumed":
            yield Guess(title, (name, "source"), [_number(name)])
    for name, area in archetype.areas.items():
        if area.max.source == "assumed":
            most = _number(f"areas/{name}/max")
            yield Guess(f"{name.capitalize()} maximum", (*most.path, "source"), [most])
        for id_, option in area.options.items():
            if isinstance(offered := book["abilities"].get(id_) or book["weapons"].get(id_), Ability | Weapon):
                yield from _in_option(("areas", name, "options", id_), option, offered)


def _in_option(path: _Path, option: Option, offered: Ability | Weapon) -> Iterator[Guess]:
    at = "/".join(path)
    level = partial(_number, f"{at}/max", low=1, high=20, default=option.max)
    price = partial(_number, f"{at}/cost", default=(offered.cost or 0) if option.cost is None else option.cost)
    if option.source == "assumed":
        levels = [level("Highest level")] if isinstance(offered, Ability) and offered.levelled else []
        yield Guess(offered.name, (*path, "source"), [_Listed(at, "On the list", _YES_OR_NO), *levels, price("Price")])
        return
    if option.max_source == "assumed":
        yield Guess(f"{offered.name}: highest level", (*path, "max_source"), [level()])
    if option.cost_source == "assumed":
        yield Guess(f"{offered.name}: price", (*path, "cost_source"), [price()])


def _in_clues(scenario: Scenario) -> Iterator[Guess]:
    for id_, clue in scenario.clues.items():
        if clue.source == "assumed":
            mark, points = ("clues", id_, "source"), _number(f"clues/{id_}/points", high=5)
            yield Guess(f"{clue.name}: points", mark, [points], clue.note or "", {mark: "house"})


def _whole_sheet(pregen: Pregen) -> Guess:
    stats = (stat for stat, boxes in pregen.tracks.items() if boxes)
    tracks = [Track(f"tracks/{stat}", stat_label(stat), required=True) for stat in stats]
    armor = [_number(f"dr/{location}", f"{location.capitalize()} DR", high=50) for location in pregen.dr]
    abilities = [held.model_dump(exclude_defaults=True) | {"source": "house"} for held in pregen.abilities]
    also: dict[_Path, object] = {("source",): "house", ("abilities",): abilities}
    return Guess("Its sheet", ("source",), [*tracks, *armor], " ".join(pregen.notes), also)
