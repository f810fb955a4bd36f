"""Rolls the dice of any attack: the opposed roll, the attacker's own mishaps, and the wound."""

from cliffhanger.games.fantastic_worlds.rules.dice import beats
from cliffhanger.games.fantastic_worlds.rules.live import damage, hero_points, hits, rolls, talents, wound_passing
from cliffhanger.games.fantastic_worlds.rules.live.attacks.blows import Blow
from cliffhanger.games.fantastic_worlds.rules.live.fighters import TabletopPlay
from cliffhanger.schemas.fantastic_worlds.effects import Action
from cliffhanger.schemas.fantastic_worlds.live.combat import AttackStep
from cliffhanger.schemas.live import Term


def roll_attack(play: TabletopPlay, blow: Blow, page: int) -> tuple[int, int | None]:
    """Roll attack against defence, and return the attack die's face and the margin by which the attacker wins.

    If the face is one of the blow's `duds`, no defence is rolled and the margin is None.
    """
    attacker, target = blow.attacker, blow.target
    attack = rolls.roll(play, "attack", attacker, blow.attack)
    text = f"{attacker.name} attacks {target.name} with the {blow.hand.arm.name}."
    if attack.face in blow.duds:
        play.tell("attack", text, page, attacker.id, die=attack.die, terms=attack.terms, passed=False)
        return attack.face, None
    defence, *more = (rolls.roll(play, "defence", target) for _ in range(blow.defence_dice))
    terms = [*blow.defence, *defence.terms, *(Term(label="Second die", value=each.total, page=70) for each in more)]
    margin = attack.total - defence.die - talents.total(terms)
    hit = beats(margin)
    play.tell("attack", text, page, attacker.id, die=attack.die, terms=attack.terms, passed=hit)
    text = f"{target.name} is {'hit' if hit else 'not hit'}."
    play.tell("defence", text, page, target.id, die=defence.die, terms=terms, passed=not hit)
    return attack.face, margin


def pay_for_hit(play: TabletopPlay, step: AttackStep, blow: Blow) -> None:
    """Spend the Hero Points that are due only on a hit: for chosen abilities, for WS and for DR."""
    for held in blow.hand.talents:
        if choice := held.ability.modifies.opt_in:
            hero_points.pay(play, blow.attacker, choice.hero_points, f"on {held.ability.name}")
    if blow.purpose == "wound":
        hero_points.pay(play, blow.attacker, step.ws_points, "on WS")
        hero_points.pay(play, blow.target, sum(step.dr_points.values()), "on DR")


def wound(play: TabletopPlay, blow: Blow) -> str:
    """Land the blow's hit, and return the outcome as words that follow "and", such as "wounded it"."""
    told = len(play.happenings)
    boxes = damage.deal(play, blow.target, blow.hit)
    if any(each.code == wound_passing.PASSED for each in play.happenings[told:]):
        return "wounded another in its place"
    return f"left it {blow.target.down}" if boxes and blow.target.down else "wounded it" if boxes else "did no harm"


def suffer_mishap(play: TabletopPlay, blow: Blow, action: Action, face: int) -> None:
    """Apply the attacker's mishap, if one of its abilities has one for this face of the attack die."""
    if (mishap := blow.hand.mishaps(action).get(face)) is None:
        return
    attacker, arm = blow.attacker, blow.hand.arm
    cause = next(held.ability for held in blow.hand.talents if held.ability.modifies.mishap is mishap)
    play.tell("mishap", f"{attacker.name} rolls a {face}. {talents.reminder(cause)}", cause.page, attacker.id)
    if mishap.lucky and face not in blow.duds:
        hero_points.pay(play, attacker, 1, "to fire the gun as it falls")
    elif mishap.lucky and attacker.figure.own_hero_points:
        play.tell("may-fire-anyway", "Its Lucky point would fire the gun as it falls.", cause.page, attacker.id)
    if mishap.outcome == "hurts":
        backfire(play, blow, mishap.ws, cause.page)
    elif not blow.hand.unarmed:
        arm.status = "dropped"


def backfire(play: TabletopPlay, blow: Blow, ws: int | None, page: int | None) -> None:
    """Hit the attacker with its own weapon, at the weapon's WS unless `ws` gives another."""
    damage.deal(play, blow.attacker, hits.Hit(blow.hit.ws[:1] if ws is None else hits.plain_ws(ws, page)))
