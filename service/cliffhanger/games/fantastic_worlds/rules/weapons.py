"""A model's weapon lines, with its upgrades and abilities worked in (pp. 14-15)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from cliffhanger.core.memo import cached_on_instance
from cliffhanger.games.fantastic_worlds.rules.models import Holding, Model
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.schemas.fantastic_worlds.book import Band, BrawnPlus, Weapon
from cliffhanger.schemas.fantastic_worlds.effects import Knack, Situational
from cliffhanger.schemas.fantastic_worlds.odds import BandName
from cliffhanger.schemas.fantastic_worlds.teams import HeldWeapon, WeaponBand, WeaponLine, WeaponRule
from cliffhanger.schemas.fantastic_worlds.values import Stat

RELOADS = 3
_BARE_HANDS = "fist"
_RULES = {
    "ammunition": "Out of ammunition on a 1, after the first turn.",
    "overheats": "Overheats on a 1: drain it, or another 1 blows it up.",
    "no-snap-shot": "No snap shot.",
    "sustained-shot": "Sustained: +1 to hit for each further turn, while neither model moves.",
    "thrown": "No snap shot, and out of hand once thrown.",
    "only-spear-thrown": "Only a spear is thrown.",
}
_NOTHING_TO_SAY = ("knife", "improvised", "uses-ray-gun-stat")


@cached_on_instance
def weapons_of(model: Model) -> list[HeldWeapon]:
    """Return a model's weapons as its sheet shows them, with a fist unless it has a natural close weapon."""
    weapons = model.rules.weapons
    counts = {held.ability.id: held.level for held in model.holdings if held.ability.id in weapons}
    counts |= {id_: 1 for id_, weapon in weapons.items() if _comes_with_a_feature(model, weapon)}
    if not any(weapons[id_].type == "natural" and weapons[id_].close for id_ in counts):
        counts = {_BARE_HANDS: 1} | counts
    return [_held_weapon(model, weapons[id_], count) for id_, count in counts.items()]


def _comes_with_a_feature(model: Model, weapon: Weapon) -> bool:
    return weapon.type == "natural" and weapon.sold_as in model.held_ids


def _held_weapon(model: Model, weapon: Weapon, count: int) -> HeldWeapon:
    upgrades = [held for held in model.holdings if held.weapon == weapon.id]
    brawn, attacks = model.sheet.stat("brawn") or 0, list(plain_attacks(model, weapon))
    return HeldWeapon(
        id=weapon.id,
        name=weapon.name,
        count=count,
        upgrades=[held.ability.id for held in upgrades],
        close=band_with(weapon.close, brawn, upgrades, ranged=False),
        short=band_with(weapon.short, brawn, upgrades),
        medium=band_with(weapon.medium, brawn, upgrades),
        long=band_with(weapon.long, brawn, upgrades),
        lines=[attack.line() for attack in attacks],
        counted=[held.ability.id for held in model.holdings if any(attack.counts(held) for attack in attacks)],
        rules=rules_of(weapon),
        reloads=reloads_of(weapon),
    )


def rules_of(weapon: Weapon) -> list[WeaponRule]:
    """Return those of a weapon's own rules that a player must know."""
    return [_rule(id_) for id_ in weapon.special if id_ not in _NOTHING_TO_SAY]


def _rule(id_: str) -> WeaponRule:
    """Return a weapon's rule in words. A club's own has only its name."""
    return WeaponRule(id=id_, text=_RULES.get(id_) or f"{id_.replace('-', ' ').capitalize()}.")


def reloads_of(weapon: Weapon) -> int | None:
    """Return the reloads that a weapon starts a game with, or None if it uses no ammunition."""
    return RELOADS if "ammunition" in weapon.special else None


def band_with(band: Band | None, brawn: int, upgrades: Sequence[Holding], *, ranged: bool = True) -> WeaponBand | None:
    """Return a weapon's range band with the model's BRAWN and the weapon's upgrades worked in."""
    if band is None:
        return None
    reach, ws = (brawn + value.brawn_plus if isinstance(value, BrawnPlus) else value for value in (band.range, band.ws))
    for held in upgrades:
        if change := held.ability.modifies.weapon:
            ws += change.ws * held.level
            reach += change.range * held.level * ranged
    return WeaponBand(range=reach, to_hit=band.to_hit, ws=ws)


def close_band(rules: Rules, weapon: Weapon, talents: Sequence[Holding]) -> Band | None:
    """Return a weapon's close band. Fists that count as a club have its numbers, but not its range (p. 70)."""
    club = rules.weapons["club"].close
    if weapon.close and club and weapon.type == "unarmed" and _has(talents, "club-fists"):
        return club.model_copy(update={"range": weapon.close.range})
    return weapon.close


def shooting_stat(weapon: Weapon, talents: Sequence[Holding]) -> Stat:
    """Return the stat that a weapon is fired or thrown with."""
    return "blade" if "knife" in weapon.special and _has(talents, "throws-with-blade") else "ray-gun"


def _has(talents: Sequence[Holding], knack: Knack) -> bool:
    return any(knack in held.ability.modifies.knacks for held in talents)


@dataclass(frozen=True, slots=True)
class PlainAttack:
    """An attack with a weapon at one range band, with no option chosen and nothing known about the target."""

    rules: Rules
    weapon: Weapon
    name: BandName
    talents: Sequence[Holding]

    @property
    def _close(self) -> bool:
        return self.name == "close"

    @property
    def _unarmed(self) -> bool:
        return self.weapon.type in ("unarmed", "natural")

    @property
    def _stat(self) -> Stat:
        return self.weapon.close_stat if self._close else shooting_stat(self.weapon, self.talents)

    def always_has(self, change: Situational) -> bool:
        """Return whether a situational modifier applies to every such attack."""
        known = {"fighting", "unarmed" if self._unarmed else "armed"} if self._close else {"shooting"}
        # One that needs nothing applies to tests too, so it is left for the player to add everywhere.
        met = bool(change.needs) and known.issuperset(change.needs or ())
        fits = not change.weapons or self.weapon.id in change.weapons
        return met and fits and change.target in (self._stat, "to-hit", "ws")

    def counts(self, held: Holding) -> bool:
        """Return whether an ability changes this attack's line."""
        modifies = held.ability.modifies
        return any(each is held for each in self.talents) and bool(
            modifies.weapon
            or any(map(self.always_has, modifies.situational))
            or (self._close and (modifies.close_range or (self._unarmed and modifies.unarmed_range)))
            or (self._close and close_band(self.rules, self.weapon, [held]) is not self.weapon.close)
            or (not self._close and shooting_stat(self.weapon, [held]) != "ray-gun")
        )

    def line(self) -> WeaponLine:
        band = close_band(self.rules, self.weapon, self.talents) if self._close else getattr(self.weapon, self.name)
        numbers = band_with(band, 0, self.talents, ranged=not self._close)
        assert band is not None  # `plain_attacks` gives only the bands that the weapon has.
        assert numbers is not None
        return WeaponLine(
            band=self.name,
            stat=self._stat,
            stat_bonus=self._bonus(self._stat),
            to_hit=numbers.to_hit + self._bonus("to-hit"),
            range=self._extended(numbers.range) if self._close else numbers.range,
            range_adds_brawn=isinstance(band.range, BrawnPlus),
            ws=numbers.ws + self._bonus("ws"),
            ws_adds_brawn=isinstance(band.ws, BrawnPlus),
        )

    def _bonus(self, target: str) -> int:
        return sum(
            change.add * held.level
            for held in self.talents
            for change in held.ability.modifies.situational
            if change.target == target and self.always_has(change)
        )

    def _extended(self, inches: int) -> int:
        least = [held.ability.modifies.unarmed_range for held in self.talents if self._unarmed]
        return max([inches, *least]) + sum(held.ability.modifies.close_range * held.level for held in self.talents)


def printed_lines(rules: Rules, weapon: Weapon) -> list[WeaponLine]:
    """Return a weapon's lines as the weapons chart has them, in the hands of a model with no abilities."""
    return [PlainAttack(rules, weapon, name, ()).line() for name in get_args(BandName) if getattr(weapon, name)]


def plain_attacks(model: Model, weapon: Weapon) -> Iterator[PlainAttack]:
    """Yield the model's attack with a weapon at each band that the weapon has, nearest first."""
    talents = [
        held for held in model.holdings if held.weapon in (None, weapon.id) and held.ability.modifies.opt_in is None
    ]
    for name in get_args(BandName):
        if getattr(weapon, name):
            yield PlainAttack(model.rules, weapon, name, talents)
