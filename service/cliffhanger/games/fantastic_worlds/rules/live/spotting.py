"""A guard's attempt to spot an enemy (p. 82)."""

from cliffhanger.games.fantastic_worlds.rules.live import activation, guards, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.attacks import blows
from cliffhanger.games.fantastic_worlds.rules.live.fighters import TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.guards import PAGE
from cliffhanger.schemas.fantastic_worlds.effects import Circumstance
from cliffhanger.schemas.fantastic_worlds.live.surroundings import Spot
from cliffhanger.schemas.fantastic_worlds.live.tracking import Activate


def spot(play: TabletopPlay, step: Spot) -> str:
    """Activate a guard that has yet to act, and test its BRAINS. A pass ends its duty, and may sound the alarm."""
    guard, enemy = blows.opponents(play, step.model_id, step.target_id)
    if not guard.figure.on_guard:
        raise play.refusal("not-on-guard", f"{guard.name} is not on guard.", PAGE, "/model_id")
    if play.board.turn and not guard.figure.activated:
        activated = activation.activate(
            play, Activate(kind="activate", model_id=guard.id, far_from_master=step.far_from_master)
        )
        if guard.down or not guard.figure.activated:
            return activated
    if not guard.claim_test(f"spot {enemy.id}"):
        play.warn("spotted-twice", f"{guard.name} has already looked for {enemy.name} in this turn.", PAGE)
    modifiers = [*talents.terms_if((step.obscured, "Obscured", -2, PAGE)), *talents.other_modifier(step.modifier)]
    purpose = f"to spot {enemy.name}"
    seen: list[Circumstance] = ["spotting"] if enemy.has("hidden") else []
    if not rolls.stat_test(play, "brains", guard, "brains", purpose, PAGE, *modifiers, circumstances=seen):
        return f"{guard.name} did not spot {enemy.name}."
    if step.keeps_quiet:
        guard.figure.on_guard = False
        return f"{guard.name} spotted {enemy.name}."
    guards.alert_all(play, f"{guard.name} sounds the alarm")
    return f"{guard.name} spotted {enemy.name}, and sounded the alarm."
