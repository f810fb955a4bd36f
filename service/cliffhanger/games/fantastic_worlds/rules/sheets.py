"""Computing a sheet: the base's wound boxes, changed by each trait in the order in which it came (pp. 7-8, 90)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import get_args

from cliffhanger.games.fantastic_worlds.rules.records import Trait
from cliffhanger.schemas.fantastic_worlds.book import Ability, Archetype, PrintedSheet
from cliffhanger.schemas.fantastic_worlds.effects import Mount, Shell, Wings
from cliffhanger.schemas.fantastic_worlds.values import BodyLocation, CoreStat, Location, Stat

STATS_AT: Mapping[Location, tuple[Stat, ...]] = {
    "head": ("brains",),
    "torso": ("brawn", "guts"),
    "arms": ("ray-gun", "blade"),
    "legs": ("dodge", "speed"),
    "wings": ("flight", "flight-dodge"),
}
HitLocations = dict[Location, tuple[int, int]]
USUAL_HITS: HitLocations = {"head": (1, 1), "torso": (2, 4), "arms": (5, 7), "legs": (8, 10)}
_WINGED_HITS: HitLocations = {"head": (1, 1), "torso": (2, 4), "arms": (5, 6), "wings": (7, 8), "legs": (9, 10)}
_INJURIES: Mapping[str, Callable[[int], int]] = {
    "minus-one": lambda box: box - 1,
    "halved": lambda box: ceil(box / 2),
    "set-to-one": lambda box: 1,
}
_FROM_THE_START = ("build", "feature", "printed")


@dataclass
class Sheet:
    """A model's computed wound tracks, DR and hit locations.

    It is shared between requests once computed, so nothing outside this module may change it.
    """

    tracks: dict[Stat, list[int] | None]
    dr: dict[Location, int]
    hit_locations: HitLocations
    mount: Mount | None = None

    def stat(self, stat: Stat) -> int | None:
        """Return a stat's value between games, which is the first box of its track."""
        track = self.tracks.get(stat)
        return track[0] if track else None


def compute_sheet(base: Archetype | PrintedSheet, traits: Sequence[Trait], abilities: Mapping[str, Ability]) -> Sheet:
    """Return the sheet that results from applying a model's traits, in order, to its archetype or printed sheet."""
    hits = getattr(base, "hit_locations", None) or (_WINGED_HITS if "wings" in base.dr else USUAL_HITS)
    sheet = Sheet(dict.fromkeys(get_args(CoreStat)) | base.tracks, dict(base.dr), hits)
    build = [trait for trait in traits if trait.source in _FROM_THE_START]
    if isinstance(base, Archetype):
        # A build has no order, so its sums are taken whole before any box is held at 0. Wings come first, to be raised.
        for trait in sorted(build, key=lambda trait: abilities[trait.name].modifies.wings is None):
            _learn(sheet, base, trait, abilities[trait.name])
        _hold_at_zero(sheet)
    for trait in traits[len(build) :]:
        if trait.source == "injury":
            _injure(sheet, trait)
        else:
            _learn(sheet, base, trait, abilities[trait.name])
            _hold_at_zero(sheet)
    mounts = (abilities[trait.name].modifies.mount for trait in reversed(traits) if trait.source != "injury")
    sheet.mount = next(filter(None, mounts), None)
    return sheet


def _change(sheet: Sheet, stats: Sequence[str], change: Callable[[int], int]) -> None:
    for stat, track in sheet.tracks.items():
        if track and stat in stats:
            sheet.tracks[stat] = [change(box) for box in track]


def _add(sheet: Sheet, stat: str, amount: int) -> None:
    _change(sheet, (stat,), lambda box: box + amount)


def _hold_at_zero(sheet: Sheet) -> None:
    _change(sheet, tuple(sheet.tracks), lambda box: max(box, 0))


def _injure(sheet: Sheet, injury: Trait) -> None:
    # Never below 1, and never up from the 0 that a flaw may have left.
    _change(sheet, injury.choices.split(), lambda box: min(box, max(1, _INJURIES[injury.name](box))))


def _learn(sheet: Sheet, base: Archetype | PrintedSheet, trait: Trait, ability: Ability) -> None:
    modifies, choices = ability.modifies, trait.choices.split()
    if modifies.wings and "wings" not in sheet.dr:
        _grow_wings(sheet, base, modifies.wings, swift="swift" in choices)
    for stat, amount in modifies.tracks.items():
        _add(sheet, stat, amount * trait.level)
    for location, amount in modifies.dr.items():
        if location in sheet.dr:
            sheet.dr[location] = max(0, sheet.dr[location] + amount * trait.level)
    if modifies.shell:
        _grow_shell(sheet, modifies.shell, choices)
    if modifies.restores_last_box:
        for stat in (stat for location, stats in STATS_AT.items() if location in choices for stat in stats):
            if track := sheet.tracks.get(stat):
                sheet.tracks[stat] = [*track[:-1], track[0]]


def _grow_wings(sheet: Sheet, base: Archetype | PrintedSheet, wings: Wings, *, swift: bool) -> None:
    """Add wings to a sheet. They use the base's values, so they are the same whether Flight came early or late."""
    traded = wings.trade * swift
    flight, dodge = [box + traded for box in (wings.flight, *wings.later_boxes)], base.tracks["dodge"] or [0]
    sheet.tracks |= {"flight": flight, "flight-dodge": (dodge + dodge[-1:] * len(flight))[: len(flight)]}
    sheet.dr["wings"] = base.dr["arms"]
    sheet.hit_locations = _WINGED_HITS
    _add(sheet, "speed", -traded)


def shell_penalties(shell: Shell, choices: Sequence[str]) -> tuple[list[BodyLocation], int]:
    """Return the locations that an exo-skeleton covers (all, if none is named), and how many penalties that costs."""
    covered = [location for location in get_args(BodyLocation) if location in choices] or list(get_args(BodyLocation))
    return covered, ceil(shell.dr * len(covered) / shell.dr_per_penalty)


def _grow_shell(sheet: Sheet, shell: Shell, choices: Sequence[str]) -> None:
    covered, penalties = shell_penalties(shell, choices)
    for location in covered:
        sheet.dr[location] += shell.dr
    named = [choice for choice in choices if choice in ("dodge", "speed")] or ["speed"]
    for index in range(penalties):
        _add(sheet, named[index % len(named)], -1)
