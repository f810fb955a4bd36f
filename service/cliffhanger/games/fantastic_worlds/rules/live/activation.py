"""What happens when a model activates, whether by a step of its own or by taking its action (pp. 8-10)."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from cliffhanger.core.words import counted, listed
from cliffhanger.games.fantastic_worlds.rules.live import allowance, lasting, powers, recovery, turns, uncounted
from cliffhanger.games.fantastic_worlds.rules.live.encounters import restraints
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_act, on_the_table
from cliffhanger.games.fantastic_worlds.rules.live.surroundings import hanging, terrain
from cliffhanger.games.fantastic_worlds.rules.live.wounds import HORDES_PAGE
from cliffhanger.schemas.fantastic_worlds.live.base import ActionStep
from cliffhanger.schemas.fantastic_worlds.live.tracking import Activate, ActivateHorde

# What happens, in this order, as a model activates. Each gives its outcomes as words that follow the model's name.
# One that clears `activated` puts the model's turn off.
_ON_ACTIVATION: tuple[Callable[[TabletopPlay, Fighter], Iterable[str]], ...] = (
    recovery.suffer,
    terrain.linger,
    hanging.keep_grip,
    recovery.check_wits,
    powers.roll_on_activation,
    lasting.lose_action,
    restraints.struggle,
)


def activate(play: TabletopPlay, step: Activate) -> str:
    """Activate a model, with a warning if it is out of order."""
    fighter = on_the_table(play, step.model_id)
    if not _has_yet_to_act(fighter):
        why = "has acted this turn" if fighter.figure.activated else f"is {fighter.down or 'a structure'}"
        raise play.refusal("cannot-act", f"{fighter.name} {why}.", turns.PAGE, "/model_id")
    allowance.close_openings(play)
    return " ".join(_activate(play, [fighter])) or f"{fighter.name} acts."


def activate_horde(play: TabletopPlay, step: ActivateHorde) -> str:
    """Activate all of a horde that have yet to act."""
    fighter = on_the_table(play, step.model_id)
    if not (waiting := list(filter(_has_yet_to_act, turns.horde_of(fighter)))):
        why = "'s horde has acted this turn" if fighter.figure.horde else " is in no horde"
        raise play.refusal("cannot-act", f"{fighter.name}{why}.", HORDES_PAGE, "/model_id")
    allowance.close_openings(play)
    _activate(play, waiting)
    return f"The horde of {fighter.figure.brought_as or fighter.name} acts: {counted(len(waiting), 'model')}."


def act(play: TabletopPlay, step: ActionStep, rule: Callable[[TabletopPlay, Any], str]) -> str:
    """Play an action by its `rule`, after activating its model if that has yet to act.

    If the activation leaves the model worse able to act, the step ends there, and the player chooses again.
    """
    fighter, before = able_to_act(play, step.model_id), list[str]()
    if step.extra:
        allowance.take_opening(play, fighter, step)
    allowance.close_openings(play)
    if step.extra:
        return rule(play, step)
    uncounted.end_deception(play, fighter)
    if play.board.turn and _has_yet_to_act(fighter):
        if refusal := play.rehearse(rule):
            raise refusal
        troubles = _troubles(fighter)
        before = _activate(play, [fighter])
        stopped = _troubles(fighter) - troubles or not fighter.figure.activated
        if stopped or (play.happenings and play.rehearse(rule)):
            return " ".join([*before, f"{fighter.name} did not take the action."])
    if allowance.is_counted(play, step):
        allowance.spend(play, fighter, step)
        fighter.set_condition("waiting", False)
    return " ".join([*before, rule(play, step)])


def _has_yet_to_act(fighter: Fighter) -> bool:
    return turns.takes_turns(fighter) and not fighter.figure.activated


def _troubles(fighter: Fighter) -> set[str]:
    """Return the names of all that may stand between a model and its action."""
    figure = fighter.figure
    footing = "aloft" if figure.hanging_from else "free" if fighter.stat("speed") else "stuck"
    return {footing, *figure.conditions, *fighter.lost, *figure.actions, *(each.label for each in fighter.setbacks)}


def _activate(play: TabletopPlay, acting: Sequence[Fighter]) -> list[str]:
    """Activate models that have yet to act, and return a sentence for each to which something happened."""
    turns.check_order(play, acting)
    play.board.opener = play.board.opener or acting[0].id
    sentences = []
    for fighter in acting:
        fighter.figure.activated = True
        outcomes = [outcome for happen in _ON_ACTIVATION for outcome in happen(play, fighter)]
        sentences += [f"{fighter.name} {listed(outcomes)}."] if outcomes else []
    return sentences
