"""Reads and writes what goes in a roster's cells: names, abilities and injuries as people write them."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import cast

from cliffhanger.games.fantastic_worlds.rules.importing import Harm, Learned, Suffered
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.games.fantastic_worlds.rules.sheets import STATS_AT
from cliffhanger.games.fantastic_worlds.rules.traits import Gain
from cliffhanger.schemas.fantastic_worlds.book import Entry
from cliffhanger.schemas.fantastic_worlds.builds import AbilityIn
from cliffhanger.schemas.fantastic_worlds.labels import ability_label
from cliffhanger.schemas.fantastic_worlds.values import Stat
from cliffhanger.spreadsheets.names import Names, UnreadableText, folded, quoted

_MOST_ENTRIES = 60
_LONGEST_ENTRY = 200
_NOTHING = ("", "none", "na")
_DASHES = str.maketrans("\u2212\u2013\u2014", "---")
_COUNT_AFTER = re.compile(r"(?:\+|\bx|[\u00d7*]|\blevel|\s)\s*([0-9]{1,3})$", re.IGNORECASE)
_COUNT_BEFORE = re.compile(r"([0-9]{1,3})\s*[x\u00d7]?\s+", re.IGNORECASE)
_NOTES = re.compile(r"\[([^\[\]]*)\]$|\(((?:[^()]|\([^()]*\))*)\)$|\son\s(.+)$", re.IGNORECASE)
_HARMS: Mapping[Harm, tuple[str, re.Pattern[str]]] = {
    "minus-one": ("-1", re.compile(r"(?:-\s*1|minus[ -](?:one|1))\b", re.IGNORECASE)),
    "halved": ("halved", re.compile(r"\bhal(?:ved|f)\b", re.IGNORECASE)),
    "set-to-one": ("falls to 1", re.compile(r"\b(?:(?:falls|set|reduced)[ -])?to[ -](?:1|one)\b", re.IGNORECASE)),
}


def plain_dashes(text: str) -> str:
    """Replace minus signs, en dashes and em dashes with hyphens."""
    return text.translate(_DASHES)


def entries(text: str) -> list[str]:
    """Split a cell into the items that it lists. A separator inside brackets does not count."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if character in ",;|\r\n" and depth <= 0:
            parts.append("")
        else:
            parts[-1] += character
    found = [" ".join(part.split()) for part in parts if folded(part) not in _NOTHING]
    if len(found) > _MOST_ENTRIES or any(len(entry) > _LONGEST_ENTRY for entry in found):
        raise UnreadableText(f"A cell may list {_MOST_ENTRIES} things, of {_LONGEST_ENTRY} characters each.")
    return found


def unread_marks(text: str) -> list[str]:
    """Return the marks, such as "?" or a tick, that `entries` passes over though they may not mean "nothing"."""
    parts = (part.strip() for part in re.split(r"[,;|\r\n]", plain_dashes(text)))
    return [part for part in parts if part.strip("-.()[] ") and not folded(part)]


def _names(noun: str, known: Mapping[str, Entry]) -> Names[str]:
    spellings = [(entry.name, id_) for id_, entry in known.items()] + [(id_, id_) for id_ in known]
    return Names(noun, spellings + [(alias, id_) for id_, entry in known.items() for alias in entry.aliases])


def _counted(text: str) -> tuple[str, int] | None:
    """Split text such as "Rope x2" or "2 Rope" into its name and number. Return None if it has no number."""
    if found := _COUNT_AFTER.search(text):
        return text[: found.start()].strip(), int(found[1])
    if found := _COUNT_BEFORE.match(text):
        return text[found.end() :], int(found[1])
    return None


class Notation:
    """The reader and writer of cells under one campaign's rules. An id can always stand for a name."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.archetypes = _names("archetype", rules.archetypes)
        self.pregens = _names("pregen", rules.pregens)
        self._abilities = _names("ability", rules.abilities_and_weapons)
        self._weapons = _names("weapon", rules.weapons)
        self._items = _names("item", rules.equipment)
        self._stats_at = {
            location: tuple(rules.tables[location].stats) if location in rules.tables else stats
            for location, stats in STATS_AT.items()
        }
        places: list[tuple[str, tuple[Stat, ...]]] = list(self._stats_at.items())
        places += [(joiner.join(stats), stats) for stats in self._stats_at.values() for joiner in (" and ", " ")]
        self._places = Names("location", places + [(name.removesuffix("s"), stats) for name, stats in places])

    def fits(self, column: str, text: str) -> bool:
        """Return whether a text lists something, and only what belongs in a column of lists."""
        readers: Mapping[str, Callable[[str], object]] = {
            "abilities": self.read_ability,
            "upgrades": self.read_upgrade_or_injury,
            "injuries": self.read_injury,
            "equipment": self.read_items,
        }
        try:
            return bool([readers[column](entry) for entry in entries(text)])
        except ValueError:
            return False

    def read_items(self, text: str) -> list[str]:
        """Return an item's id once for each copy that text such as "Medkit x2" names."""
        name, count = (text, 1) if self._items.get(text) else _counted(text) or (text, 1)
        return [id_of(self.rules.equipment, self._items, name)] * count

    def read_injury(self, text: str) -> Suffered:
        """Parse an injury such as "arms -1" or "legs halved"."""
        for effect, (_, pattern) in _HARMS.items():
            place, found = pattern.subn("", plain_dashes(text), count=1)
            if found and (stats := self._places.get(place)):
                return Suffered(effect=effect, stats=stats)
        raise UnreadableText(
            f"{quoted(text)} is no injury. Write such as 'arms -1', 'legs halved' or 'head falls to 1'."
        )

    def read_upgrade_or_injury(self, text: str) -> Learned | Suffered:
        """Parse an entry of the upgrades column, which may be an injury or an ability."""
        with suppress(UnreadableText):
            return self.read_injury(text)
        return self.read_ability(text)

    def read_ability(self, text: str) -> Learned:
        """Parse an ability, with its level and its notes in brackets.

        Names hold brackets and numbers too, so levels and notes are stripped only until the rest is a known name.
        """
        name, level, notes = text, None, list[str]()
        while self._abilities.get(name) is None:
            if level is None and (counted := _counted(name)):
                name, level = counted
            elif (found := _NOTES.search(name)) and found.start():
                name, notes = name[: found.start()].strip(), entries(found[found.lastindex or 0]) + notes
            else:
                self._abilities.need((_counted(text) or (text,))[0].partition("[")[0])
                raise UnreadableText(
                    f"{quoted(text)} cannot be read. Write a name, then a level, then notes in brackets."
                )
        return self._with_notes(id_of(self.rules.abilities_and_weapons, self._abilities, name), level, notes)

    def _with_notes(self, id_: str, level: int | None, notes: list[str]) -> Learned:
        """Return the ability with its notes read as a level, a weapon, choices, "vouched" or "granted"."""
        ability, weapon, choices = self.rules.abilities_and_weapons[id_], None, []
        offered = Names("choice", ((choice, choice) for choice in (*ability.choices, *ability.grants_one_of)))
        flags = {folded(note) for note in notes} & {"vouched", "granted"}
        for note in (note for note in notes if folded(note) not in flags):
            if level is None and (counted := _counted(f" {note}")) and not counted[0]:
                level = counted[1]
            elif ability.upgrades_weapon and weapon is None:
                weapon = id_of(self.rules.weapons, self._weapons, note)
            else:
                companion = self._abilities.get(note) if ability.requires.companion else None
                choices.append(companion or offered.need(note))
        wanted = AbilityIn(
            id=id_, level=1 if level is None else level, weapon=weapon, choices=choices, vouched="vouched" in flags
        )
        return Learned(ability=wanted, granted="granted" in flags)

    def write_item(self, id_: str, count: int) -> str:
        return name_or_id(self.rules.equipment[id_], self._items) + (f" x{count}" if count > 1 else "")

    def write_gain(self, gain: Gain) -> str:
        """Return the text for an ability or injury, in the form that is read back."""
        if gain.source == "injury":
            place = next((name for name, stats in self._stats_at.items() if stats == gain.choices), None)
            return f"{place or ' and '.join(gain.choices)} {_HARMS[cast(Harm, gain.name)][0]}"
        ability = self.rules.abilities_and_weapons[gain.name]
        text = name_or_id(ability, self._abilities)
        if gain.name in self.rules.weapons:
            text += f" x{gain.level}" if gain.level > 1 else ""
        else:
            text = ability_label(text, gain.level, levelled=ability.levelled)
        notes = [name_or_id(self.rules.abilities_and_weapons[gain.weapon], self._abilities)] if gain.weapon else []
        notes += [*gain.choices, *["vouched"] * gain.vouched, *["granted"] * (gain.source == "grant")]
        return f"{text} [{', '.join(notes)}]" if notes else text


def id_of(known: Mapping[str, Entry], names: Names[str], text: str) -> str:
    """Return the id of the entry that a text names. An exact id comes before another entry's name."""
    return text if text in known else names.need(text)


def name_or_id(entry: Entry, names: Names[str]) -> str:
    """Return an entry's name, or its id if the name would not be read back as that entry.

    A name that a club chose may hold a separator, or be another entry's name too.
    """
    readable = names.get(entry.name) == entry.id and entries(f"{entry.name},x") == [entry.name, "x"]
    return entry.name if readable else entry.id
