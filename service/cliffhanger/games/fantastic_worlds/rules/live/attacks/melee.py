"""Resolves close combat: the attack and its margin, leaving a fight, and getting out of a grip (pp. 16-20)."""

from cliffhanger.games.fantastic_worlds.rules.dice import beats
from cliffhanger.games.fantastic_worlds.rules.live import allowance, nerve, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.attacks import blows, exchange, sneaking, swings
from cliffhanger.games.fantastic_worlds.rules.live.attacks.blows import Blow, Wielded
from cliffhanger.games.fantastic_worlds.rules.live.attacks.swings import THROWS_PAGE
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_act, on_the_table
from cliffhanger.schemas.fantastic_worlds.labels import inches_label
from cliffhanger.schemas.fantastic_worlds.live.combat import BreakFree, Fight, KnockDown, Withdraw
from cliffhanger.schemas.live import Term

PAGE = 16
RESULTS_PAGE = 17
_DECISIVE, _CRUSHING = 5, 10


def fight(play: TabletopPlay, step: Fight) -> str:
    """Play an attack in close combat, or the throw of a model that is already held aloft."""
    blow = swings.declare(play, step)
    attacker, target = blow.attacker, blow.target
    if step.intent == "throw" and target.figure.held_by == attacker.id:
        return f"{attacker.name} held {target.name} aloft, and {_throw(play, attacker, target)}."
    talents.remind(play, "fight", attacker)
    talents.remind(play, "targeted", target)
    if step.charge:
        _charge(play, attacker, target)
    return f"{attacker.name} attacked {target.name}, and {_swing(play, step, blow, shoves=True)}."


def _charge(play: TabletopPlay, attacker: Fighter, target: Fighter) -> None:
    """Apply what a charge does before the attack: a flyer lands, and a frightening charge tests the target's GUTS."""
    if attacker.figure.flying and not (target.figure.flying or attacker.knack("stays-aloft")):
        attacker.figure.flying, attacker.figure.level = False, target.figure.level
        play.tell("landed", f"{attacker.name} lands to charge.", 20, attacker.id)
    if (cry := attacker.knack("frightens-on-charge")) and not talents.immune(target, cry):
        nerve.keeps_nerve(play, target, cry.page)


def _swing(play: TabletopPlay, step: Fight, blow: Blow, *, shoves: bool) -> str:
    """Roll and apply the attack, and return the outcome in words. With `shoves`, its margin can move a model."""
    if blow.automatic:
        play.tell("attack", f"Close combat hits {blow.target.name} without a roll.", 115, blow.attacker.id, passed=True)
        exchange.pay_for_hit(play, step, blow)
        return _succeed(play, step, blow)
    face, margin = exchange.roll_attack(play, blow, PAGE)
    assert margin is not None  # Only shots have duds.
    if beats(margin):
        exchange.pay_for_hit(play, step, blow)
        outcome = _succeed(play, step, blow)
    else:
        talents.remind(play, "defended", blow.target)
        _offer_counter(play, blow.target)
        outcome = "failed"
    gripping = blow.target.figure.held_by or blow.attacker.figure.held_by
    if shoves and blow.purpose in ("wound", "disarm") and not (gripping or blow.target.down):
        _apply_margin(play, step, blow, margin)
    exchange.suffer_mishap(play, blow, "fight", face)
    sneaking.after_attack(play, blow)
    return outcome


def _offer_counter(play: TabletopPlay, defender: Fighter) -> None:
    ability = defender.ability_that(lambda modifies: modifies.counters)
    if ability and not defender.down:
        allowance.offer_opening(play, defender, ability, "fight")


def _succeed(play: TabletopPlay, step: Fight, blow: Blow) -> str:
    """Apply an attack that has won its roll, and return the outcome in words."""
    attacker, target = blow.attacker, blow.target
    match blow.purpose:
        case "disarm":
            return _disarm(play, step, target)
        case "throw":
            return _throw(play, attacker, target)
        case "lift":
            target.figure.held_by = attacker.id
            play.tell("lifted", f"{attacker.name} lifts {target.name} off the ground.", THROWS_PAGE, target.id)
            return "lifted it"
        case "entangle":
            target.figure.entangled_by = attacker.id
            play.tell("entangled", f"{attacker.name} entangles {target.name}.", 69, target.id)
            return "entangled it"
    return exchange.wound(play, blow)


def _disarm(play: TabletopPlay, step: Fight, target: Fighter) -> str:
    arm = swings.weapon_to_disarm(play, step, target)
    if not target.down and rolls.stat_test(play, "blade", target, "blade", f"to keep the {arm.name}", 18):
        return "did not disarm it"
    arm.status = "dropped"
    play.tell("disarmed", f"{target.name} drops the {arm.name}.", 18, target.id)
    return "disarmed it"


def _throw(play: TabletopPlay, attacker: Fighter, target: Fighter) -> str:
    inches = inches_label(1 + max(0, attacker.stat("brawn") - target.stat("brawn")))
    target.figure.held_by = None
    target.set_condition("prone")
    play.tell("thrown", f"{target.name} is thrown {inches}, and lies prone.", THROWS_PAGE, target.id)
    return f"threw it {inches}"


def _apply_margin(play: TabletopPlay, step: Fight, blow: Blow, margin: int) -> None:
    """Apply the result for the margin of the roll: a knockdown, the upper hand, a pushback or a repulse."""
    attacker, target = blow.attacker.name, blow.target.name
    if blow.target.figure.inanimate:
        return
    if margin >= _CRUSHING and step.knockdown:
        _lay_prone(play, blow.target)
        return
    if margin >= _CRUSHING:
        blow.attacker.figure.may_knock_down = blow.target.id
        code = "upper-hand"
        text = f"{attacker} may knock {target} down, push it back an inch, draw it an inch, or change places."
    elif margin >= _DECISIVE:
        code, text = "upper-hand", f"{attacker} may push {target} back an inch, draw it an inch, or change places."
    elif margin > -_DECISIVE:
        code, text = "pushback", f"{attacker} may push {target} back an inch."
    else:
        code, text = "repulse", f"{attacker} is driven back an inch, out of the fight."
    play.tell(code, text, RESULTS_PAGE, blow.target.id)


def _lay_prone(play: TabletopPlay, target: Fighter) -> None:
    target.set_condition("prone")
    play.tell("knockdown", f"{target.name} is knocked prone, and may be moved back an inch.", RESULTS_PAGE, target.id)


def knock_down(play: TabletopPlay, step: KnockDown) -> str:
    """Take the knockdown that the model's last attack has earned."""
    attacker = able_to_act(play, step.model_id)
    if attacker.figure.may_knock_down is None:
        detail = f"{attacker.name} has not just won a fight by {_CRUSHING} or more."
        raise play.refusal("cannot-act", detail, RESULTS_PAGE, "/model_id")
    target = on_the_table(play, attacker.figure.may_knock_down)
    attacker.figure.may_knock_down = None
    _lay_prone(play, target)
    return f"{attacker.name} knocked {target.name} down."


def withdraw(play: TabletopPlay, step: Withdraw) -> str:
    """Take a model out of close combat, which may give its foe a free attack."""
    leaver, foe = blows.opponents(play, step.model_id, step.target_id)
    if leaver.figure.held_by or leaver.figure.entangled_by:
        raise play.refusal("held", f"{leaver.name} must break free first.", THROWS_PAGE, "/model_id")
    parting = _free_attack(play, step, foe, leaver)
    if step.ally_engaged or parting is None or beats(contest_of_brawn(play, leaver, foe, 18)):
        return f"{leaver.name} withdrew from {foe.name} unhindered."
    play.tell("free-attack", f"{foe.name} gets a free attack.", 19, foe.id)
    return f"{leaver.name} withdrew. {foe.name} struck at it, and {_swing(play, *parting, shoves=False)}."


def _free_attack(play: TabletopPlay, step: Withdraw, foe: Fighter, leaver: Fighter) -> tuple[Fight, Blow] | None:
    """Return the foe's free attack on a model that leaves, or None if the foe is in no state to make one.

    Unless the step names a weapon, the foe uses the one with the highest WS.
    """
    if step.target_weapon is not None:
        named = blows.wield(play, foe, step.target_weapon, "fight", (), "/target_weapon")
        if named.weapon.close is None:
            detail = f"A {named.arm.name} is no use in close combat."
            raise play.refusal("out-of-range", detail, blows.WEAPONS_PAGE, "/target_weapon")
        hands = {step.target_weapon: named}
    else:
        hands = {key: Wielded(foe, arm) for key, arm in sorted(foe.figure.weapons.items())}
    attacks = []
    for key, hand in hands.items():
        if hand.weapon.close and not blows.why_cannot_attack(hand, "fight"):
            attack = Fight(kind="fight", model_id=foe.id, target_id=leaver.id, weapon=key)
            attacks.append((attack, swings.build_blow(attack, hand, leaver)))
    return max(attacks, key=lambda each: talents.total(each[1].hit.ws), default=None)


def contest_of_brawn(play: TabletopPlay, fighter: Fighter, rival: Fighter, page: int, *modifiers: Term) -> int:
    """Make an opposed BRAWN roll, and return the margin by which `fighter` wins."""
    ours, theirs = (rolls.stat_terms(each, "brawn") for each in (fighter, rival))
    return rolls.opposed(play, fighter, [*ours, *modifiers], rival, theirs, page)


def break_free(play: TabletopPlay, step: BreakFree) -> str:
    """Roll for a held or entangled model to get free."""
    fighter = able_to_act(play, step.model_id)
    figure = fighter.figure
    if (holder_id := figure.held_by or figure.entangled_by) is None:
        raise play.refusal("not-held-fast", f"Nobody has hold of {fighter.name}.", THROWS_PAGE, "/model_id")
    holder, leverage = on_the_table(play, holder_id), talents.terms_if((figure.held_by, "Held aloft", -1, THROWS_PAGE))
    page = THROWS_PAGE if figure.held_by else 69
    if not (holder.down or beats(contest_of_brawn(play, fighter, holder, page, *leverage))):
        return f"{fighter.name} failed to break free of {holder.name}."
    figure.held_by = figure.entangled_by = None
    return f"{fighter.name} broke free of {holder.name}."
