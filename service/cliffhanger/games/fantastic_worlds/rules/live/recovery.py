"""The tests that a model must take as its turn begins (pp. 13, 16, 21, 56, 58, 67, 69-70)."""

from collections.abc import Iterator

from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules.dice import beats, row_for
from cliffhanger.games.fantastic_worlds.rules.live import (
    damage,
    hits,
    model_actions,
    nerve,
    robots,
    rolls,
    takedowns,
    talents,
)
from cliffhanger.games.fantastic_worlds.rules.live.attacks.melee import contest_of_brawn
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import on_the_table
from cliffhanger.schemas.fantastic_worlds.effects import Circumstance
from cliffhanger.schemas.fantastic_worlds.labels import stat_label
from cliffhanger.schemas.fantastic_worlds.live.base import ActivatingStep, RollName
from cliffhanger.schemas.fantastic_worlds.live.board import Condition
from cliffhanger.schemas.fantastic_worlds.live.combat import Recover
from cliffhanger.schemas.fantastic_worlds.values import Stat
from cliffhanger.schemas.live import Term

_SHAKING_OFF: tuple[tuple[Condition, RollName, Stat, list[Circumstance], int], ...] = (
    ("stunned", "brawn", "brawn", [], 67),
    ("panicked", "guts", "guts", ["rallying"], 21),
    ("suppressed", "guts", "guts", [], 16),
)


def recover(play: TabletopPlay, step: Recover) -> str:
    """Take all the tests that begin a model's turn: for poison, entanglement, waking and its other conditions."""
    fighter = on_the_table(play, step.model_id)
    if fighter.has("killed") or fighter.figure.inanimate:
        raise play.refusal("takes-no-test", f"{fighter.name} has nothing to recover from.", 21, "/model_id")
    if not fighter.claim_test("recovery"):
        play.warn("already-tested", f"{fighter.name} has rolled to recover in this turn.", 21)
    owed = set(fighter.figure.conditions)
    outcomes = list(suffer(play, fighter))
    if "unconscious" in owed and not fighter.has("killed"):
        outcomes.append(_wake(play, fighter))
        owed -= {"panicked", "suppressed"}
    if not fighter.down:
        outcomes += _shake_off(play, fighter, owed)
    outcomes += check_wits(play, fighter)
    return f"{fighter.name} {listed(outcomes or ['is ' + (fighter.down or 'ready')])}."


def suffer(play: TabletopPlay, fighter: Fighter) -> Iterator[str]:
    """Roll, once a turn, for the poison and the grip that a model is in. Yield the outcomes."""
    if fighter.figure.poisoned and fighter.claim_test("poison"):
        yield from _poison(play, fighter)
    if fighter.figure.entangled_by and fighter.claim_test("entanglement"):
        yield from _entanglement(play, fighter)


def check_wits(play: TabletopPlay, fighter: Fighter) -> Iterator[str]:
    """Roll, once a turn, for a model's quirks and a robot's control. Yield the outcomes."""
    if not fighter.down:
        if fighter.claim_test("quirks"):
            _quirks(play, fighter)
            talents.remind(play, "activation", fighter)
        far = isinstance(play.step, ActivatingStep | Recover) and play.step.far_from_master
        robots.check_orders(play, fighter, far=far)
    if fighter.setbacks:
        yield "is hindered"


def _poison(play: TabletopPlay, fighter: Fighter) -> Iterator[str]:
    figure = fighter.figure
    if (location := figure.poisoned) is None:
        return
    if fighter.boxes_left(location):
        if rolls.stat_test(play, "brawn", fighter, "brawn", "against poison", 80 if figure.poison_passes else 70):
            figure.poisoned = None if figure.poison_passes else location
            yield "withstood the poison" if figure.poisoned else "threw off the poison"
        else:
            earlier = len(figure.fellings)
            damage.lose_box(play, fighter, location)
            takedowns.credit(play, fighter, figure.fellings[earlier:], figure.poisoner)
            yield "was hurt by the poison"
    if not fighter.boxes_left(location):
        figure.poisoned = None


def _entanglement(play: TabletopPlay, fighter: Fighter) -> Iterator[str]:
    """Roll for an entangled model to be crushed, or free it if its holder is down or gone. Yield the outcome."""
    if fighter.figure.entangled_by is None or fighter.has("killed"):
        return
    holder = Fighter(play.rules, play.board, fighter.figure.entangled_by)
    if holder.down or not holder.figure.fielded:
        fighter.figure.entangled_by = None
        yield "came free"
    elif beats(contest_of_brawn(play, holder, fighter, 69)):
        damage.lose_box(play, fighter, hits.locate(play, fighter, hits.Hit((), holder)), holder)
        yield f"was crushed by {holder.name}"


def _wake(play: TabletopPlay, fighter: Fighter) -> str:
    brains = fighter.stat("brains") if fighter.boxes_left("head") else 1
    terms = [
        Term(label=stat_label("brains"), value=max(brains, 1), page=7),
        *talents.terms_if((brains > 1, "Unconscious", -1, nerve.PAGE)),
        *talents.bonuses(fighter.talents(), ["brains"], ["waking"]),
    ]
    if not rolls.test(play, "wake", fighter, terms, "to wake", nerve.PAGE):
        return "stayed unconscious"
    for condition in ("unconscious", "panicked", "suppressed"):
        fighter.set_condition(condition, False)
    return "woke" if nerve.keeps_nerve(play, fighter) else "woke in a panic"


def _shake_off(play: TabletopPlay, fighter: Fighter, owed: set[Condition]) -> Iterator[str]:
    """Test to end each of the conditions in `owed`, and yield the outcomes."""
    for condition, name, stat, seen, page in _SHAKING_OFF:
        if condition in owed:
            exempt = stat == "guts" and not nerve.feels_fear(fighter)
            passed = exempt or rolls.stat_test(play, name, fighter, stat, "to recover", page, circumstances=seen)
            fighter.set_condition(condition, not passed)
            yield f"is {'no longer' if passed else 'still'} {condition}"
    if "tumbling" in owed and fighter.figure.flying:
        steady = model_actions.keeps_control(play, fighter, "to level out")
        yield "levelled out" if steady else "loses its action levelling out"
    fighter.set_condition("tumbling", False)


def _quirks(play: TabletopPlay, fighter: Fighter) -> None:
    """Roll for each ability that can hinder the model in any turn."""
    for ability in (held.ability for held in fighter.talents() if held.ability.modifies.each_turn):
        rolled = rolls.roll(play, "quirk", fighter)
        quirk = row_for(ability.modifies.each_turn, rolled.face)
        text = f"{fighter.name}, {ability.name}: {quirk.text if quirk else 'no trouble'}."
        play.tell("quirk", text, ability.page, fighter.id, die=rolled.die, terms=rolled.terms, passed=not quirk)
        if quirk:
            fighter.hinder(f"{ability.name}: {quirk.text}", quirk, ability.page, play.board.turn)
