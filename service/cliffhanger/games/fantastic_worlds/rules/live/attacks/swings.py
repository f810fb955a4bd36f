"""Checks an attack in close combat, and builds its `Blow` (pp. 10, 16-20, 24)."""

from collections.abc import Iterator
from math import ceil

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.live import hits, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.attacks import blows, sneaking
from cliffhanger.games.fantastic_worlds.rules.live.attacks.blows import WEAPONS_PAGE, Blow, Wielded
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import weapon_named
from cliffhanger.games.fantastic_worlds.rules.weapons import close_band
from cliffhanger.schemas.fantastic_worlds.live.board import Arm
from cliffhanger.schemas.fantastic_worlds.live.combat import Fight
from cliffhanger.schemas.live import Term

THROWS_PAGE = 19
_BRAWN_NEEDED = {"throw": 1, "lift": 2}


def declare(play: TabletopPlay, step: Fight) -> Blow:
    """Check a close combat step, and return its `Blow`."""
    attacker, target = blows.opponents(play, step.model_id, step.target_id)
    hand = blows.wield(play, attacker, step.weapon, "fight", step.using, "/weapon")
    if hand.weapon.close is None:
        raise play.refusal("out-of-range", f"A {hand.arm.name} is no use in close combat.", WEAPONS_PAGE, "/weapon")
    ours = step.ws_points + blows.hero_point_cost(attacker, step.using, "fight", "/using", hand.arm.weapon)
    for code, broken, detail, page, pointer in _restrictions(step, hand, target):
        if broken:
            raise play.refusal(code, detail, page, pointer)
    if step.intent == "disarm":
        weapon_to_disarm(play, step, target)
    blows.require_points(play, (attacker, ours), (target, sum(step.dr_points.values())))
    _check_reach(play, attacker, target)
    return build_blow(step, hand, target)


def _check_reach(play: TabletopPlay, attacker: Fighter, target: Fighter) -> None:
    """Warn if a model that is not flying strikes at one in the air, with no ability that reaches so far (p. 20)."""
    aloft = target.figure.flying or target.figure.craft or target.carrier
    apart = abs(attacker.level - target.level)
    reach = max((held.ability.modifies.reach for held in attacker.holdings), default=0)
    if aloft and not attacker.figure.flying and apart > reach:
        detail = f"{target.name} is in the air {counted(apart, 'level')} away, out of the reach of {attacker.name}."
        play.warn("out-of-reach", detail, 20)


def _restrictions(step: Fight, hand: Wielded, target: Fighter) -> Iterator[tuple[str, object, str, int, str]]:
    """Yield each restriction on an attack: its code, whether it is broken, and the detail, page and pointer."""
    attacker, flying = hand.fighter, hand.fighter.figure.flying
    grapples = step.intent in _BRAWN_NEEDED or hand.knack("entangles")
    yield "needs-bare-hands", grapples and not hand.unarmed, "That is done with no weapon.", THROWS_PAGE, "/weapon"
    detail = f"{target.name} can only be struck."
    yield (
        "invalid-target",
        target.figure.inanimate and (grapples or step.intent != "wound"),
        detail,
        THROWS_PAGE,
        "/intent",
    )
    if step.intent in _BRAWN_NEEDED and target.figure.held_by != attacker.id:
        has, needs = attacker.stat("brawn"), target.stat("brawn") + _BRAWN_NEEDED[step.intent]
        detail = f"To {step.intent} {target.name} takes BRAWN {needs}, and {attacker.name} has {has}."
        yield "too-weak", has < needs, detail, THROWS_PAGE, "/intent"
    apart = abs(attacker.level - target.level)
    detail = f"{target.name} is {apart} levels away, and a flyer strikes within one."
    yield "out-of-range", flying and apart > 1, detail, 20, "/target_id"
    detail = f"{target.name} is prone, and cannot be charged from the air."
    yield "cannot-charge", step.charge and flying and blows.lying(target), detail, 10, "/charge"
    rooted = attacker.figure.held_by or ("legs" in attacker.disabled and not (flying or attacker.riding))
    yield "cannot-charge", step.charge and rooted, f"{attacker.name} cannot run.", 8, "/charge"


def weapon_to_disarm(play: TabletopPlay, step: Fight, target: Fighter) -> Arm:
    """Return the weapon that a disarming would knock away, or refuse the step if the target holds none."""

    def in_hand(arm: Arm) -> bool:
        return arm.status not in ("dropped", "destroyed") and not Wielded(target, arm).unarmed

    if step.target_weapon is None:
        arms = [arm for _, arm in sorted(target.figure.weapons.items())]
    else:
        arms = [weapon_named(target, step.target_weapon, "/target_weapon")]
    if (arm := next(filter(in_hand, arms), None)) is None:
        raise Refusal(invalid("no-such-weapon", f"{target.name} holds no such weapon to lose.", "/target_weapon"))
    return arm


def build_blow(step: Fight, hand: Wielded, target: Fighter) -> Blow:
    """Return the `Blow` for an attack in close combat, with all its modifiers."""
    attacker, stat = hand.fighter, hand.weapon.close_stat
    profile = hand.profile(close_band(attacker.rules, hand.weapon, hand.talents), ranged=False)
    assert profile is not None  # Only weapons with a close band get this far.
    seen = blows.circumstances(step, target, 0, "fighting", "unarmed" if hand.unarmed else "armed")
    skill = rolls.stat_term(attacker, stat)
    aloft = attacker.figure.flying or attacker.figure.hanging_from == target.id
    attack = [
        skill,
        *_held_or_prone_terms(attacker, skill.value),
        *blows.attack_terms(step, hand, target, stat, profile, seen),
        *_charge_and_wall_terms(attacker, step.charge, step.against_wall),
        *talents.terms_if(
            (step.terrain, "Terrain", -2, 18),
            (step.height == "above", "Higher ground", 1, 18),
            (step.height == "below", "Lower ground", -1, 18),
            (target.figure.flying and not aloft, "Flying target", -2, 20),
        ),
    ]
    defence = blows.defence_term(target, "blade")
    if attacker.figure.held_by == target.id:
        defence += talents.terms_if((True, "Holding a model", -talents.total(defence), THROWS_PAGE))
    else:
        defence += _held_or_prone_terms(target, talents.total(defence))
    lost_now, lost_if_better = (talents.total(_held_or_prone_terms(attacker, skill.value + more)) for more in (0, 1))
    blow = Blow(
        hand,
        target,
        "close",
        attack,
        [*defence, *_charge_and_wall_terms(target, step.counter_charge, step.target_against_wall)],
        blows.build_hit(step, hand, target, profile, seen, {}),
        purpose="entangle" if step.intent == "wound" and hand.knack("entangles") else step.intent,
        skill_per_upgrade=1 + lost_if_better - lost_now,
        ws_per_upgrade=2 if hand.knack("doubles-ws") else 1,
    )
    return sneaking.with_surprise(blow, step.ws_points)


def _held_or_prone_terms(fighter: Fighter, skill: int) -> list[Term]:
    """Return the term that halves the skill of a model that is held aloft or lying down."""
    if fighter.figure.held_by:
        return talents.terms_if((True, "Held aloft", skill // 2 - skill, THROWS_PAGE))
    halved = blows.lying(fighter) and not fighter.knack("fights-prone")
    return talents.terms_if((halved, "Prone", ceil(skill / 2) - skill, 10))


def _charge_and_wall_terms(fighter: Fighter, charges: bool, against_wall: bool) -> list[Term]:
    return talents.terms_if(
        (charges, "Charge", 2, 17),
        (charges and fighter.riding, "Mounted charge", 1, hits.MOUNTS_PAGE),
        (against_wall, "Back to a wall", -1, 18),
    )
