"""One attack: the opposed roll, the hit location, and weapon strength against armor (pp. 15-16, 20-21)."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules import pages
from cliffhanger.games.fantastic_worlds.rules.models import Model
from cliffhanger.games.fantastic_worlds.rules.sheets import HitLocations
from cliffhanger.games.fantastic_worlds.rules.spending import SIDES, TARGET
from cliffhanger.games.fantastic_worlds.rules.weapons import weapons_of
from cliffhanger.schemas.fantastic_worlds.book import Location
from cliffhanger.schemas.fantastic_worlds.odds import BandName
from cliffhanger.schemas.fantastic_worlds.teams import WeaponBand

_FACES = range(1, SIDES + 1)
_MOST_BOXES = 3


ON_THE_MOUNT = range(1, 6)


def succeeds(total: int) -> bool:
    return total >= TARGET


def moved(die: int, pips: int) -> int:
    """A die that Hero Points have turned stays within its faces."""
    return min(max(die + pips, 1), SIDES)


def location_at(hit_locations: HitLocations, face: int) -> Location:
    return next(location for location, (low, high) in hit_locations.items() if low <= face <= high)


def boxes_lost(ws: int, dr: int) -> int:
    """By a hit that is not saved."""
    return min(max(ws // dr, 1), _MOST_BOXES) if dr else _MOST_BOXES


@dataclass(frozen=True, slots=True)
class Attack:
    skill: int
    modifier: int
    opposing: int
    ws: int
    dr: Mapping[Location, int]
    hit_locations: HitLocations

    def hits(self, attack_die: int, defence_die: int) -> bool:
        return attack_die + self.skill + self.modifier > defence_die + self.opposing

    def boxes(self, location_die: int, save_die: int) -> int:
        dr = next(
            self.dr[location] for location, (low, high) in self.hit_locations.items() if low <= location_die <= high
        )
        if dr > self.ws:
            return 0 if save_die + dr - self.ws >= TARGET else 1
        return min(self.ws // dr, _MOST_BOXES) if dr else _MOST_BOXES

    def odds(self) -> tuple[Fraction, Fraction, Fraction]:
        """The chance to hit, the chance to wound, and the boxes expected, by going through every die."""
        pairs = list(product(_FACES, _FACES))
        hit = Fraction(sum(self.hits(*dice) for dice in pairs), len(pairs))
        lost = [self.boxes(*dice) for dice in pairs]
        return hit, hit * Fraction(sum(map(bool, lost)), len(lost)), hit * Fraction(sum(lost), len(lost))


def attack_between(
    attacker: Model, defender: Model, weapon_id: str, band: BandName | None, modifier: int
) -> tuple[Attack, BandName]:
    """By default at the nearest band. What depends on the situation, such as Fencing, is left to `modifier`."""
    band, line = _band(attacker, weapon_id, band)
    weapon, close = attacker.rules.weapons[weapon_id], band == "close"
    dr = dict(defender.sheet.dr)
    for held in defender.holdings if weapon.type == "energy" else ():
        for location, more in held.ability.modifies.dr_vs_energy.items():
            if location in dr:
                dr[location] = max(0, dr[location] + more * held.level)
    attack = Attack(
        skill=attacker.sheet.stat(weapon.close_stat if close else "ray-gun") or 0,
        modifier=line.to_hit + modifier,
        opposing=defender.sheet.stat("blade" if close else "dodge") or 0,
        ws=line.ws,
        dr=dr,
        hit_locations=defender.sheet.hit_locations,
    )
    return attack, band


def _band(attacker: Model, weapon_id: str, band: BandName | None) -> tuple[BandName, WeaponBand]:
    held = {weapon.id: weapon for weapon in weapons_of(attacker)}
    if (weapon := held.get(weapon_id)) is None:
        raise Refusal(invalid("no-such-weapon", f"weapon: {attacker.name} has only {listed(held)}.", None))
    lines: dict[BandName, WeaponBand | None] = {
        "close": weapon.close,
        "short": weapon.short,
        "medium": weapon.medium,
        "long": weapon.long,
    }
    usable = {name: line for name, line in lines.items() if line}
    if (chosen := band or next(iter(usable), None)) not in usable or chosen is None:
        raise Refusal(
            invalid("out-of-range", f"band: The {weapon.name} has {listed(usable)} range.", None, pages.WEAPONS)
        )
    return chosen, usable[chosen]
