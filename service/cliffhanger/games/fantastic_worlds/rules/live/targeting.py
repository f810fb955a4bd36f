"""What abilities put between an attacker and its target: a dupe, a hiding place, a glare or a scruple (pp. 71-78)."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from cliffhanger.core.faults import Refusal
from cliffhanger.games.fantastic_worlds.rules.live import allowance, nerve, powers, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.attacks import shots, swings
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.schemas.fantastic_worlds.book import Ability
from cliffhanger.schemas.fantastic_worlds.live.combat import Fight, Shoot

_StepT = TypeVar("_StepT", Shoot, Fight)
_SEEN_WITHIN = 3
_COWED_WITHIN = 6


def attack(rule: Callable[[TabletopPlay, _StepT], str], play: TabletopPlay, step: _StepT) -> str:
    """Play an attack by its `rule`, unless the target's abilities stop it or turn it on another model."""
    _check(play, step)
    attacker, target = (Fighter(play.rules, play.board, id_) for id_ in (step.model_id, step.target_id))
    if not _spots(play, step, attacker, target):
        return f"{attacker.name} failed to spot {target.name}, and lost its action."
    if not _dares(play, step, attacker, target):
        allowance.give_back(play, attacker, step)  # The book forbids only acting against that model.
        return f"{attacker.name} dared not attack {target.name}."
    _check_scruples(play, attacker, target)
    summary = rule(play, _turned_aside(play, step, target))
    if attacker.has("hidden") and _with_effect(attacker, "hide"):
        attacker.set_condition("hidden", False)
        play.tell("seen", f"{attacker.name} is hidden no more.", subject=attacker.id)
    return summary


def _check(play: TabletopPlay, step: Shoot | Fight) -> None:
    """Refuse an attack that cannot be made, before any die is rolled. Its warnings are left to its rule."""
    scratch = replace(play, warnings=[], waived=[])
    if isinstance(step, Shoot):
        shots.declare(scratch, step)
    else:
        swings.declare(scratch, step)


def _with_effect(fighter: Fighter, effect: str) -> Ability | None:
    """Return the ability that has this effect, or None if the model has none or is down."""
    return None if fighter.down else fighter.ability_with_effect(effect)


def _spots(play: TabletopPlay, step: Shoot | Fight, attacker: Fighter, target: Fighter) -> bool:
    """Test to spot a hidden target, and return whether it can be attacked.

    A charge, or a shot whose range was not measured, is taken to begin beyond 3 inches.
    """
    far = step.charge if isinstance(step, Fight) else step.inches is None or step.inches > _SEEN_WITHIN
    if not (far and target.has("hidden") and (hide := _with_effect(target, "hide"))):
        return True
    purpose = f"to spot {target.name}"
    return rolls.stat_test(play, "brains", attacker, "brains", purpose, hide.page, circumstances=["spotting"])


def _dares(play: TabletopPlay, step: Shoot | Fight, attacker: Fighter, target: Fighter) -> bool:
    """Test, once a turn, the GUTS of a model that attacks an intimidating one. Return whether it goes ahead."""
    glare = _with_effect(target, "cow")
    if glare is None or not nerve.feels_fear(attacker) or talents.immune(attacker, glare):
        return True
    if attacker.marked("cowed", target) and play.board.turn:
        play.warn("against-ability", f"{glare.name}: {attacker.name} is cowed by {target.name}.", glare.page)
        return True
    if attacker.marked("defiant", target) and play.board.turn:
        return True
    if isinstance(step, Shoot) and step.inches is None:
        talents.remind(play, "unmeasured-shot", target)
        return True
    if isinstance(step, Shoot) and (step.inches or 0) > _COWED_WITHIN:
        return True
    dares = rolls.stat_test(play, "guts", attacker, "guts", f"against {glare.name}", glare.page)
    powers.follow(powers.Usage(play, target, glare, [attacker]), not dares)
    return dares


def _check_scruples(play: TabletopPlay, attacker: Fighter, target: Fighter) -> None:
    """Warn of a disdainful model that starts a fight with a lower grade, and note who starts one with it."""
    if disdain := target.ability_that(lambda modifies: modifies.disdains):
        target.add_mark("provoked", "", disdain, other=attacker)
    disdain = attacker.ability_that(lambda modifies: modifies.disdains)
    beneath = target.figure.grade < attacker.figure.grade and not target.figure.inanimate
    if disdain and beneath and not attacker.marked("provoked", target):
        detail = f"{disdain.name}: {target.name} is of a lower grade, and has not attacked {attacker.name}."
        play.warn("against-ability", detail, disdain.page)


def _turned_aside(play: TabletopPlay, step: _StepT, target: Fighter) -> _StepT:
    """Return the attack as made on the model that the target has deceived or, if there is none, as it is."""
    mark = target.marked("shielded")
    if mark is None or mark.other_id is None:
        return step
    dupe = Fighter(play.rules, play.board, mark.other_id)
    if dupe.down or not dupe.figure.fielded:
        return step
    the_targets_own: dict[str, object] = {"target_using": [], "dr_points": {}, "target_weapon": None}
    changes = {name: value for name, value in the_targets_own.items() if name in type(step).model_fields}
    turned = step.model_copy(update={"target_id": dupe.id, **changes})
    try:
        _check(play, turned)
    except Refusal:
        detail = f"{dupe.name} is deceived into protecting {target.name}, but cannot take this attack."
        play.warn("against-ability", detail, mark.page)
        return step
    play.tell("deceived", f"{dupe.name} takes the attack that was meant for {target.name}.", mark.page, dupe.id)
    return turned
