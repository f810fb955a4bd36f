"""Resolves a shot: the roll, the weapon's failures, and what a hit does (pp. 15-16, 67-68)."""

from cliffhanger.games.fantastic_worlds.rules.dice import beats
from cliffhanger.games.fantastic_worlds.rules.live import guards, hero_points, nerve, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.attacks import blows, energy, exchange, rays, shots
from cliffhanger.games.fantastic_worlds.rules.live.attacks.blows import WEAPONS_PAGE, Blow
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.schemas.fantastic_worlds.live.combat import Shoot


def shoot(play: TabletopPlay, step: Shoot) -> str:
    """Play a step's one or two shots.

    The second is built after the first is resolved, and is not taken if the target is down or the shooter cannot fire.
    """
    target, declared = shots.declare(play, step)
    shooter, outcomes = declared[0][0].fighter, list[str]()
    talents.remind(play, "shoot", shooter)
    talents.remind(play, "targeted", target)
    hero_points.pay(play, shooter, step.range_points, "on range")
    if step.action in ("go-prone", "stand"):
        shooter.set_condition("prone", step.action == "go-prone")
    for hand, band in declared:
        if not outcomes or not (target.down or blows.why_cannot_attack(hand, "shoot")):
            outcomes.append(_fire(play, step, shots.build_blow(step, hand, target, band)))
    return f"{shooter.name} shot at {target.name}, and {', then '.join(outcomes)}."


def _fire(play: TabletopPlay, step: Shoot, blow: Blow) -> str:
    """Roll and apply one shot, and return the outcome in words."""
    target = blow.target
    face, margin = exchange.roll_attack(play, blow, WEAPONS_PAGE)
    outcome = "misfired"
    if margin is not None:
        price = blows.hero_point_cost(target, step.target_using, "shot-at", "/target_using")
        hero_points.pay(play, target, price, "to dodge")
        if target.knack("dives-prone", step.target_using):
            target.set_condition("prone")
        outcome = _hit(play, step, blow) if beats(margin) else _miss(play, blow, margin)
    _update_weapon_status(play, blow, face)
    exchange.suffer_mishap(play, blow, "shoot", face)
    if margin is None:
        return outcome
    if "thrown" not in blow.hand.weapon.special:
        guards.alert_all(play, "The shot is heard")
    return " and ".join([outcome, *energy.follow_shot(play, blow, missed=not beats(margin))])


def _miss(play: TabletopPlay, blow: Blow, margin: int) -> str:
    if margin < 0:
        return "missed"
    play.tell("near-miss", f"The shot all but hits {blow.target.name}.", WEAPONS_PAGE, blow.target.id)
    if blow.purpose == "suppress":
        _suppress(play, blow.target)
    else:
        nerve.keeps_nerve(play, blow.target, WEAPONS_PAGE)
    return "barely missed"


def _hit(play: TabletopPlay, step: Shoot, blow: Blow) -> str:
    exchange.pay_for_hit(play, step, blow)
    if blow.purpose == "wound":
        return exchange.wound(play, blow)
    if blow.purpose == "suppress":
        return "suppressed it" if _suppress(play, blow.target) else "did not cow it"
    return rays.apply_ray(play, blow)


def _suppress(play: TabletopPlay, target: Fighter) -> bool:
    """Test a target's GUTS under suppressing fire, and return whether it is suppressed."""
    if not nerve.feels_fear(target) or rolls.stat_test(play, "guts", target, "guts", "under fire", shots.PAGE):
        return False
    target.set_condition("suppressed")
    text = f"{target.name} is suppressed: it makes for cover or, with none, lies prone."
    play.tell("suppressed", text, shots.PAGE, target.id)
    return True


def _update_weapon_status(play: TabletopPlay, blow: Blow, face: int) -> None:
    """Update a weapon after a shot. A thrown one is dropped, and a 1 may overheat, destroy or empty another."""
    arm, special, shooter = blow.hand.arm, blow.hand.weapon.special, blow.attacker
    named = f"The {arm.name} of {shooter.name}"
    if "thrown" in special:
        arm.status = "dropped"
    elif face != shots.FUMBLE:
        return
    elif arm.status == "overheated":
        arm.status = "destroyed"
        play.tell("exploded", f"{named} explodes, and hits all within half an inch.", WEAPONS_PAGE, shooter.id)
        exchange.backfire(play, blow, None, WEAPONS_PAGE)
    elif "overheats" in special:
        arm.status = "overheated"
        play.tell(
            "overheated", f"{named} overheats. Unless it is drained, another 1 blows it up.", WEAPONS_PAGE, shooter.id
        )
    elif "ammunition" in special and play.board.turn > 1:
        arm.status = "empty"
        play.tell("out-of-ammunition", f"{named} is out of ammunition.", WEAPONS_PAGE, shooter.id)
