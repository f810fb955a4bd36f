"""The rules in force: an edition of the book's data, with a campaign's house rules laid over it."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from pydantic import ValidationError

from cliffhanger.core.faults import Fault, Refusal, invalid, suggestion
from cliffhanger.games.fantastic_worlds.rules.house_rules import overlay
from cliffhanger.schemas.fantastic_worlds.book import Ability, Archetype, Entry, Item, Pregen, Table, TableRow, Weapon
from cliffhanger.schemas.fantastic_worlds.campaigns import HouseRules, Setup, TeamRule

SECTIONS: Mapping[str, type[Entry]] = {
    "archetypes": Archetype,
    "abilities": Ability,
    "weapons": Weapon,
    "equipment": Item,
    "pregens": Pregen,
    "tables": Table,
}

EntryT = TypeVar("EntryT", bound=Entry)


@dataclass(frozen=True, eq=False)
class Rules:
    house: HouseRules
    team_rule: TeamRule | None
    archetypes: Mapping[str, Archetype]
    abilities: Mapping[str, Ability]
    weapons: Mapping[str, Weapon]
    equipment: Mapping[str, Item]
    pregens: Mapping[str, Pregen]
    tables: Mapping[str, Table]

    @cached_property
    def takeable(self) -> Mapping[str, Ability]:
        """All that can be on a sheet. To a build or an upgrade, a weapon is one more ability."""
        return {id_: _as_ability(weapon) for id_, weapon in self.weapons.items()} | dict(self.abilities)

    def row(self, table: str, row: str) -> TableRow:
        return next(found for found in self.tables[table].rows if found.id == row)

    def price(self, of: str) -> int:
        return self.row("prices", of).points


def _as_ability(weapon: Weapon) -> Ability:
    shared = weapon.model_dump(include={"id", "name", "page", "source", "aliases", "retired"})
    return Ability.model_construct(**shared, area="weapons", cost=weapon.cost or 0, levelled=True)


def look_up(
    entries: Mapping[str, EntryT], id_: str, noun: str, pointer: str, code: str | None = None
) -> EntryT | Fault:
    """The entry if it can be taken, or else why not."""
    cause = f"unknown-{noun}"
    if (entry := entries.get(id_)) is None:
        detail = f"There is no {noun} '{id_}'.{suggestion(id_, entries)}"
        return Fault(code or cause, detail, pointer=pointer, status=422, cause=cause)
    if entry.retired:
        return Fault(code or "retired", f"This campaign has retired {entry.name}.", None, pointer, cause="retired")
    return entry


def compile_rules(ruleset: str, setup: str = "{}", house_rules: str = "{}", former_rules: str = "{}") -> Rules:
    printed, parsed = _edition(ruleset)
    house, former = HouseRules.model_validate_json(house_rules), json.loads(former_rules)
    sections: dict[str, Any] = {name: dict(entries) for name, entries in parsed.items()}
    faults: list[Fault] = []
    for name, entries in sections.items():
        dropped = {id_: entry | {"retired": True} for id_, entry in former.get(name, {}).items() if id_ not in entries}
        for id_, changes in (dropped | getattr(house, name, {})).items():
            try:
                entries[id_] = SECTIONS[name].model_validate(overlay(printed[name].get(id_, {}), changes) | {"id": id_})
            except ValidationError as error:
                faults += _faults_in(error, f"/house_rules/{name}/{id_}")
    rules = Rules(house, Setup.model_validate_json(setup).team_rule, **sections)
    if faults := faults or list(_dangling(rules)):
        raise Refusal(*faults)
    return rules


@lru_cache(maxsize=8)
def _edition(ruleset: str) -> tuple[dict[str, dict[str, Any]], dict[str, dict[str, Entry]]]:
    printed = {name: {entry["id"]: entry for entry in entries} for name, entries in json.loads(ruleset).items()}
    return printed, {
        name: {id_: kind.model_validate(entry) for id_, entry in printed[name].items()}
        for name, kind in SECTIONS.items()
    }


def _faults_in(error: ValidationError, base: str) -> Iterator[Fault]:
    for found in error.errors()[:20]:
        pointer = "/".join([base, *(ascii(part).strip("'")[:80] for part in found["loc"])])
        yield invalid("invalid-house-rule", f"{pointer[1:].replace('/', '.')}: {found['msg']}", pointer)


def _dangling(rules: Rules) -> Iterator[Fault]:
    """Ids that one entry names and no entry has."""
    references: list[tuple[str, str, list[str], Mapping[str, Entry]]] = []
    for id_, archetype in rules.archetypes.items():
        options = [item for area in archetype.areas.values() for item in area.options.items()]
        references += [
            ("archetypes", id_, archetype.jumps, rules.archetypes),
            ("archetypes", id_, [name for name, _ in options], rules.takeable),
            ("archetypes", id_, [weapon for _, option in options for weapon in option.upgrades], rules.weapons),
        ]
    for id_, ability in rules.abilities.items():
        named = [
            *ability.excludes,
            *ability.requires.abilities,
            *ability.grants,
            *ability.grants_one_of,
            *ability.unlocks,
        ]
        references += [
            ("abilities", id_, named, rules.abilities),
            ("abilities", id_, ability.requires.weapons, rules.weapons),
        ]
        if id_ in rules.weapons:
            yield invalid("invalid-house-rule", f"'{id_}' is both an ability and a weapon.", "/house_rules")
    for id_, pregen in rules.pregens.items():
        references.append(("pregens", id_, [held.id for held in pregen.abilities], rules.takeable))
    for section, id_, names, known in references:
        for name in names:
            if name not in known:
                detail = f"{section}.{id_} names '{name}', which does not exist.{suggestion(name, known)}"
                yield invalid("invalid-house-rule", detail, f"/house_rules/{section}/{id_}")
