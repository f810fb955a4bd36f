"""The arithmetic of one attack, which both the dice and the odds go by (pp. 6, 15-16, 20-21, 24)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from cliffhanger.games.fantastic_worlds.rules.dice import FACES, beats, moved, succeeds
from cliffhanger.games.fantastic_worlds.rules.sheets import HitLocations
from cliffhanger.schemas.fantastic_worlds.odds import Improvement
from cliffhanger.schemas.fantastic_worlds.values import Location

ON_THE_MOUNT = range(1, 6)
_MOST_BOXES = 3


def location_at(hit_locations: HitLocations, face: int) -> Location:
    return next(location for location, (low, high) in hit_locations.items() if low <= face <= high)


def save_bonus(ws: int, dr: int) -> int | None:
    """Return the bonus to the armor save against a hit, or None if there is no save."""
    return dr - ws if dr > ws else None


def boxes_lost(ws: int, dr: int) -> int:
    """Return how many wound boxes are lost to a hit that is not saved."""
    return min(max(ws // dr, 1), _MOST_BOXES) if dr else _MOST_BOXES


class Chances(NamedTuple):
    """The exact chances of an attack hitting and wounding, and the boxes that it takes on average."""

    hit: Fraction
    wound: Fraction
    expected_boxes: Fraction


@dataclass(frozen=True, slots=True)
class Attack:
    """The numbers that decide one attack.

    `dr` is the DR of whatever a hit on each location would strike. A `..._pips` field holds the Hero Points spent on
    that die, and `duds` the attack dice that miss whatever the total.
    """

    skill: int
    modifier: int
    opposing: int
    ws: int
    dr: Mapping[Location, int]
    hit_locations: HitLocations
    mount_dr: int | None = None
    wounds: bool = True
    defence_dice: int = 1
    duds: frozenset[int] = frozenset()
    automatic: bool = False
    attack_pips: int = 0
    location_pips: int = 0
    save_pips: int = 0
    skill_per_upgrade: int = 1
    ws_per_upgrade: int = 1

    def odds(self) -> Chances:
        """Work out the exact chances, by going through every fall of the dice."""
        rolls = [self._hits(die, sum(dice)) for die, *dice in product(FACES, repeat=1 + self.defence_dice)]
        lost = [self._boxes(dr, save) for dr in self._armor_struck() for save in FACES]
        hit = Fraction(sum(rolls), len(rolls))
        return Chances(hit, hit * Fraction(sum(map(bool, lost)), len(lost)), hit * Fraction(sum(lost), len(lost)))

    def improved(self) -> dict[Improvement, "Attack"]:
        """Return this attack as it would be with each single upgrade or Hero Point."""
        return {
            "skill-upgrade": replace(self, skill=self.skill + self.skill_per_upgrade),
            "ws-upgrade": replace(self, ws=self.ws + self.ws_per_upgrade),
            "hero-point-on-die": replace(self, attack_pips=self.attack_pips + 1),
            "hero-point-on-ws": replace(self, ws=self.ws + 1),
        }

    def _hits(self, die: int, defence: int) -> bool:
        margin = die + self.attack_pips + self.skill + self.modifier - defence - self.opposing
        return self.automatic or (beats(margin) and moved(die, self.attack_pips) not in self.duds)

    def _armor_struck(self) -> Iterator[int]:
        """Yield the DR met by each equally likely fall of the location die and, for a rider, of the mount's die."""
        for die in FACES:
            location = location_at(self.hit_locations, moved(die, self.location_pips))
            if self.mount_dr is None:
                yield self.dr[location]
            else:
                mount = ON_THE_MOUNT if location == "legs" else ()
                yield from (self.mount_dr if second in mount else self.dr[location] for second in FACES)

    def _boxes(self, dr: int, save_die: int) -> int:
        ws = max(0, self.ws)
        bonus = save_bonus(ws, dr)
        saved = bonus is not None and succeeds(save_die + self.save_pips + bonus)
        return boxes_lost(ws, dr) if self.wounds and not saved else 0
