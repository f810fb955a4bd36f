"""`Blow`, an attack that is ready to roll, and the code that shooting and close combat share to build one."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules.live import hero_points, hits, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_act, on_the_table, weapon_named
from cliffhanger.games.fantastic_worlds.rules.models import Holding
from cliffhanger.games.fantastic_worlds.rules.weapons import band_with
from cliffhanger.schemas.fantastic_worlds.book import Ability, Band, Weapon
from cliffhanger.schemas.fantastic_worlds.effects import Action, Circumstance, Knack, Mishap, Ray
from cliffhanger.schemas.fantastic_worlds.live.board import Arm, Condition, Part
from cliffhanger.schemas.fantastic_worlds.live.combat import AttackStep
from cliffhanger.schemas.fantastic_worlds.odds import BandName
from cliffhanger.schemas.fantastic_worlds.teams import WeaponBand
from cliffhanger.schemas.fantastic_worlds.values import Stat
from cliffhanger.schemas.live import Term

WEAPONS_PAGE = 15
MOUNTED_TO_BE_HIT = 2
_BARS_ATTACKS: Mapping[Condition, int] = {"stunned": 67, "panicked": 21, "suppressed": 16}

Purpose = Literal["wound", "suppress", "disarm", "throw", "lift", "entangle", Ray]


@dataclass(frozen=True, slots=True)
class Wielded:
    """A weapon in a model's hand, with the abilities that count for this attack."""

    fighter: Fighter
    arm: Arm
    using: Collection[str] = ()

    @property
    def weapon(self) -> Weapon:
        return self.fighter.weapon_in(self.arm)

    @property
    def talents(self) -> list[Holding]:
        """The model's abilities that count for this attack with this weapon."""
        return self.fighter.talents(self.using, self.arm.weapon)

    @property
    def unarmed(self) -> bool:
        return self.weapon.type in ("unarmed", "natural")

    def knack(self, knack: Knack) -> Ability | None:
        """Return the ability that gives the model a special rule in this attack, or None."""
        return self.fighter.knack(knack, self.using, self.arm.weapon)

    def profile(self, band: Band | None, *, ranged: bool) -> WeaponBand | None:
        """Return the weapon's numbers at one band, with the model's BRAWN and abilities applied."""
        return band_with(band, self.fighter.stat("brawn"), self.talents, ranged=ranged)

    def mishaps(self, action: Action) -> dict[int, Mishap]:
        """Return the mishaps that the model's abilities can cause, by the face of the attack die."""
        found = (held.ability.modifies.mishap for held in self.talents)
        return {each.die: each for each in found if each and each.action == action}


@dataclass(frozen=True, slots=True)
class Blow:
    """One attack, with every number known but the dice.

    The first term of `attack` and of `defence` is the stat. An attack die that shows one of `duds` cannot hit.
    """

    hand: Wielded
    target: Fighter
    band: BandName
    attack: Sequence[Term]
    defence: Sequence[Term]
    hit: hits.Hit
    purpose: Purpose = "wound"
    defence_dice: int = 1
    duds: Collection[int] = ()
    skill_per_upgrade: int = 1
    ws_per_upgrade: int = 1

    @property
    def attacker(self) -> Fighter:
        return self.hand.fighter

    @property
    def automatic(self) -> bool:
        """Whether it hits without a roll."""
        return self.band == "close" and self.target.figure.role.defenceless


def opponents(play: TabletopPlay, model_id: str, target_id: str) -> tuple[Fighter, Fighter]:
    """Return the acting model and its target. Refuse the step unless one can act and the other is alive."""
    actor, target = able_to_act(play, model_id), on_the_table(play, target_id, "/target_id")
    if actor.id == target.id:
        raise Refusal(invalid("invalid-target", f"{actor.name} needs a target other than itself.", "/target_id"))
    if target.has("killed"):
        raise play.refusal("invalid-target", f"{target.name} is already dead.", 8, "/target_id")
    if target.figure.role.protected and isinstance(play.step, AttackStep):
        play.warn("protected", f"No team may harm {target.name} on purpose.", 94)
    return actor, target


def why_cannot_attack(hand: Wielded, action: Action) -> tuple[str, str, int | None] | None:
    """Return the code, reason and page of what stops this attack, or None if nothing does."""
    fighter, arm = hand.fighter, hand.arm
    if fighter.down or "arms" in fighter.disabled:
        return "cannot-attack", f"{fighter.name} cannot attack, being {fighter.down or 'without arms'}.", 8
    if arm.status not in ("ready", "overheated"):
        return "weapon-not-ready", f"The {arm.name} of {fighter.name} is {arm.status}.", WEAPONS_PAGE
    for condition, page in _BARS_ATTACKS.items():
        if fighter.has(condition):
            return "cannot-attack", f"{fighter.name} cannot attack while {condition}.", page
    for setback in fighter.setbacks:
        if action in setback.bars:
            return "cannot-attack", f"{fighter.name} cannot {action} yet. {setback.label}.", setback.page
    if action == "fight" and (flaw := hand.knack("never-fights")):
        return "cannot-attack", f"{fighter.name} cannot fight, having {flaw.name}.", flaw.page
    return None


def wield(
    play: TabletopPlay, fighter: Fighter, key: str, action: Action, using: Sequence[str], pointer: str
) -> Wielded:
    """Return the model's weapon `key` ready for an attack, or refuse the step if it cannot attack with it.

    Any model may pick up a weapon that is `improvised`.
    """
    loose = play.rules.weapons.get(key)
    if loose and "improvised" in loose.special and key not in fighter.figure.weapons:
        arm = Arm(weapon=key, name=loose.name)
    elif key in fighter.figure.confiscated and key not in fighter.figure.weapons:
        arm = fighter.figure.confiscated[key]
        play.warn("unarmed", f"{fighter.name} began this game without the {arm.name}.")
    else:
        arm = weapon_named(fighter, key, pointer)
    if arm.weapon not in play.rules.weapons:
        raise play.refusal("no-longer-defined", f"The rules no longer define the {arm.name}.", pointer=pointer)
    hand = Wielded(fighter, arm, using)
    if found := why_cannot_attack(hand, action):
        raise play.refusal(*found, pointer if found[0] == "weapon-not-ready" else "/model_id")
    return hand


def hero_point_cost(fighter: Fighter, using: Sequence[str], when: str, pointer: str, weapon: str | None = None) -> int:
    """Return the Hero Points that the abilities in `using` cost. Refuse any that the model may not choose now."""
    prices = {
        held.ability.id: choice.hero_points
        for held in fighter.holdings
        if (choice := held.ability.modifies.opt_in) and choice.when == when and held.weapon in (None, weapon)
    }
    if wrong := [id_ for id_ in using if id_ not in prices]:
        offer = f"It may choose {listed(prices, 'or')}." if prices else "It has none to choose."
        raise Refusal(invalid("no-such-ability", f"{fighter.name} cannot use {wrong[0]} for this. {offer}", pointer))
    return sum(prices[id_] for id_ in set(using))


def require_points(play: TabletopPlay, *wanted: tuple[Fighter, int]) -> None:
    """Refuse the step unless the Hero Points `wanted` and the step's boosts can all be paid.

    They are checked at once, before any roll, so that no die decides whether the step is refused.
    """
    hero_points.require_points(play, [*rolls.promised_points(play), *wanted])


def attack_terms(
    step: AttackStep, hand: Wielded, target: Fighter, stat: Stat, profile: WeaponBand, seen: Collection[Circumstance]
) -> Iterator[Term]:
    """Yield the modifiers that any attack may have. `seen` is the attack's circumstances."""
    yield from talents.terms_if(
        (True, hand.arm.name, profile.to_hit, WEAPONS_PAGE),
        (target.riding, "Mounted target", MOUNTED_TO_BE_HIT, hits.MOUNTS_PAGE),
    )
    yield from blinded_term(hand.fighter)
    if briefing := hand.fighter.marked("briefed", target):
        yield Term(label="Briefed", value=1, page=briefing.page)
    yield from talents.bonuses(hand.talents, [stat, "to-hit"], seen, weapon=hand.arm.weapon)
    yield from talents.bonuses(target.talents(), ["to-be-hit"], seen)
    yield from talents.other_modifier(step.modifier)


def blinded_term(attacker: Fighter) -> list[Term]:
    """Return the term for an attacker that a card has blinded for this turn, or no term."""
    return talents.terms_if((attacker.figure.blinded_turn == attacker.board.turn, "Blinded", -1, 110))


def circumstances(step: AttackStep, target: Fighter, moved: int, *known: Circumstance) -> set[Circumstance]:
    """Return an attack's circumstances: those of the step, those `known`, and those of the target's state."""
    seen: set[Circumstance] = {*step.circumstances, *known, "target-moved" if moved else "target-still"}
    if lying(target) and moved <= 1:
        seen.add("target-lying-low")
    if any(each.target == "to-be-hit" for held in target.talents() for each in held.ability.modifies.situational):
        seen.add("target-camouflaged")
    return seen


def lying(fighter: Fighter) -> bool:
    """Return whether a model is lying down: prone, stunned or unconscious."""
    return fighter.has("prone") or fighter.has("stunned") or fighter.has("unconscious")


def defence_term(target: Fighter, stat: Stat) -> list[Term]:
    """Return the terms of the stat that a target defends with. They total 0 if it is unconscious."""
    term = rolls.stat_term(target, stat)
    return [term, *talents.terms_if((target.has("unconscious"), "Unconscious", -term.value, 21))]


def build_hit(
    step: AttackStep,
    hand: Wielded,
    target: Fighter,
    profile: WeaponBand,
    seen: Collection[Circumstance],
    shelter: Mapping[Part, Sequence[Term]],
) -> hits.Hit:
    """Return the hit that the attack would land, with its WS and the target's extra DR.

    `shelter` is the DR that cover adds to each part.
    """
    ws = [
        Term(label=hand.arm.name, value=profile.ws, page=WEAPONS_PAGE),
        *talents.bonuses(hand.talents, ["ws"], seen, weapon=hand.arm.weapon),
    ]
    if doubled := hand.knack("doubles-ws"):
        ws.append(talents.term_of(doubled, talents.total(ws)))
    armor = hits.hero_point_armor(target, step.dr_points)
    for part in target.parts:
        armor[part] += shelter.get(part, ())
    for held in target.talents() if hand.weapon.type == "energy" else ():
        for location, more in held.ability.modifies.dr_vs_energy.items():
            armor.setdefault(location, []).append(talents.term_of(held.ability, more * held.level))
    ws += rolls.pips_term(step.ws_points)
    return hits.Hit(ws, hand.fighter, armor=armor, aimed=True, poisons=bool(hand.knack("poisons")))
