"""Resolving a shot: the roll, the weapon's troubles, and what a hit does (pp. 15-16, 67-68)."""

from cliffhanger.games.fantastic_worlds.rules import combat
from cliffhanger.games.fantastic_worlds.rules.live import hero_points, nerve, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.attacks import blows, exchange, rays, shots
from cliffhanger.games.fantastic_worlds.rules.live.attacks.blows import WEAPONS, Blow
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, Table
from cliffhanger.schemas.fantastic_worlds.live.combat import Shoot


def shoot(table: Table, step: Shoot) -> str:
    """A second shot is sized up after the first, and is not taken if the first has ended the matter."""
    target, declared = shots.declare(table, step)
    shooter, outcomes = declared[0][0].fighter, list[str]()
    talents.remind(table, "shoot", shooter)
    talents.remind(table, "targeted", target)
    hero_points.pay(table, shooter, step.range_points, "on range")
    if step.action in ("go-prone", "stand"):
        shooter.mark("prone", step.action == "go-prone")
    for hand, band in declared:
        if not outcomes or not (target.down or blows.obstacle(hand, "shoot")):
            outcomes.append(_fire(table, step, shots.size_up(step, hand, target, band)))
    return f"{shooter.name} shot at {target.name}, and {', then '.join(outcomes)}."


def _fire(table: Table, step: Shoot, blow: Blow) -> str:
    target = blow.target
    face, margin = exchange.roll_attack(table, blow, WEAPONS)
    outcome = "misfired"
    if margin is not None:
        price = blows.price_of(target, step.target_using, "shot-at", "/target_using")
        hero_points.pay(table, target, price, "to dodge")
        if target.knack("dives-prone", step.target_using):
            target.mark("prone")
        outcome = _hit(table, step, blow) if combat.beats(margin) else _miss(table, blow, margin)
    _wear(table, blow, face)
    exchange.suffer_mishap(table, blow, "shoot", face)
    return outcome


def _miss(table: Table, blow: Blow, margin: int) -> str:
    if margin < 0:
        return "missed"
    table.tell("near-miss", f"The shot all but hits {blow.target.name}.", WEAPONS, blow.target.id)
    if blow.purpose == "suppress":
        _suppress(table, blow.target)
    else:
        nerve.keeps_nerve(table, blow.target, WEAPONS)
    return "barely missed"


def _hit(table: Table, step: Shoot, blow: Blow) -> str:
    exchange.pay_for_hit(table, step, blow)
    if blow.purpose == "wound":
        return exchange.wound(table, blow)
    if blow.purpose == "suppress":
        return "suppressed it" if _suppress(table, blow.target) else "did not cow it"
    return rays.bathe(table, blow)


def _suppress(table: Table, target: Fighter) -> bool:
    if not nerve.feels_fear(target) or rolls.stat_test(table, "guts", target, "guts", "under fire", shots.PAGE):
        return False
    target.mark("suppressed")
    text = f"{target.name} is suppressed: it makes for cover or, with none, lies prone."
    table.tell("suppressed", text, shots.PAGE, target.id)
    return True


def _wear(table: Table, blow: Blow, face: int) -> None:
    arm, special, shooter = blow.hand.arm, blow.hand.weapon.special, blow.attacker
    named = f"The {arm.name} of {shooter.name}"
    if "thrown" in special:
        arm.status = "dropped"
    elif face != shots.FUMBLE:
        return
    elif arm.status == "overheated":
        arm.status = "destroyed"
        table.tell("exploded", f"{named} explodes, and hits all within half an inch.", WEAPONS, shooter.id)
        exchange.backfire(table, blow, None, WEAPONS)
    elif "overheats" in special:
        arm.status = "overheated"
        table.tell(
            "overheated", f"{named} overheats. Unless it is drained, another 1 blows it up.", WEAPONS, shooter.id
        )
    elif "ammunition" in special and table.board.turn > 1:
        arm.status = "empty"
        table.tell("out-of-ammunition", f"{named} is out of ammunition.", WEAPONS, shooter.id)
