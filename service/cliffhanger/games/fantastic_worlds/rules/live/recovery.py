"""The tests that a model owes as its turn begins (pp. 13, 16, 21, 56, 58, 67, 69-70)."""

from collections.abc import Iterator

from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules import combat
from cliffhanger.games.fantastic_worlds.rules.live import damage, feats, hits, nerve, robots, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.attacks.melee import contest_of_brawn
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, Table, on_the_table, stat_name
from cliffhanger.schemas.fantastic_worlds.book import Stat
from cliffhanger.schemas.fantastic_worlds.effects import Circumstance
from cliffhanger.schemas.fantastic_worlds.live.base import RollName
from cliffhanger.schemas.fantastic_worlds.live.board import Condition, Part
from cliffhanger.schemas.fantastic_worlds.live.combat import Recover
from cliffhanger.schemas.live import Term

_SHAKING_OFF: tuple[tuple[Condition, RollName, Stat, list[Circumstance], int], ...] = (
    ("stunned", "brawn", "brawn", [], 67),
    ("panicked", "guts", "guts", ["rallying"], 21),
    ("suppressed", "guts", "guts", [], 16),
)


def recover(table: Table, step: Recover) -> str:
    fighter = on_the_table(table, step.model_id)
    if fighter.has("killed") or fighter.figure.inanimate:
        raise table.refusal("takes-no-test", f"{fighter.name} has nothing to recover from.", 21, "/model_id")
    owed = set(fighter.figure.conditions)
    outcomes = [*_poison(table, fighter), *_coils(table, fighter)]
    if "unconscious" in owed and not fighter.has("killed"):
        outcomes.append(_wake(table, fighter))
        owed -= {"panicked", "suppressed"}
    if not fighter.down:
        outcomes += _shake_off(table, fighter, owed)
        _quirks(table, fighter)
        robots.check_orders(table, fighter, far=step.far_from_master)
        talents.remind(table, "activation", fighter)
    outcomes += ["is hindered"] if fighter.setbacks else []
    return f"{fighter.name} {listed(outcomes or ['is ' + (fighter.down or 'ready')])}."


def _hurt(table: Table, fighter: Fighter, part: Part, by: Fighter | None) -> None:
    hits.wound(table, fighter, part, 1, by)
    damage.lose_height(table, fighter, by)


def _poison(table: Table, fighter: Fighter) -> Iterator[str]:
    figure = fighter.figure
    if (location := figure.poisoned) is None:
        return
    if fighter.boxes_left(location):
        if rolls.stat_test(table, "brawn", fighter, "brawn", "against poison", 70):
            yield "withstood the poison"
        else:
            _hurt(table, fighter, location, None)
            yield "was hurt by the poison"
    if not fighter.boxes_left(location):
        figure.poisoned = None


def _coils(table: Table, fighter: Fighter) -> Iterator[str]:
    if fighter.figure.entangled_by is None or fighter.has("killed"):
        return
    holder = Fighter(table.rules, table.board, fighter.figure.entangled_by)
    if holder.down or not holder.figure.fielded:
        fighter.figure.entangled_by = None
        yield "came free"
    elif combat.beats(contest_of_brawn(table, holder, fighter, 69)):
        _hurt(table, fighter, hits.locate(table, fighter, hits.Hit((), holder)), holder)
        yield f"was crushed by {holder.name}"


def _wake(table: Table, fighter: Fighter) -> str:
    brains = fighter.stat("brains") if fighter.boxes_left("head") else 1
    terms = [
        Term(label=stat_name("brains"), value=max(brains, 1), page=7),
        *talents.terms_if((brains > 1, "Unconscious", -1, nerve.PAGE)),
        *talents.bonuses(fighter.talents(), ["brains"], ["waking"]),
    ]
    if not rolls.test(table, "wake", fighter, terms, "to wake", nerve.PAGE):
        return "stayed unconscious"
    for condition in ("unconscious", "panicked", "suppressed"):
        fighter.mark(condition, False)
    return "woke" if nerve.keeps_nerve(table, fighter) else "woke in a panic"


def _shake_off(table: Table, fighter: Fighter, owed: set[Condition]) -> Iterator[str]:
    for condition, name, stat, seen, page in _SHAKING_OFF:
        if condition in owed:
            exempt = stat == "guts" and not nerve.feels_fear(fighter)
            passed = exempt or rolls.stat_test(table, name, fighter, stat, "to recover", page, circumstances=seen)
            fighter.mark(condition, not passed)
            yield f"is {'no longer' if passed else 'still'} {condition}"
    if "tumbling" in owed and fighter.figure.flying:
        steady = feats.keeps_control(table, fighter, "to level out")
        yield "levelled out" if steady else "loses its action levelling out"
    fighter.mark("tumbling", False)


def _quirks(table: Table, fighter: Fighter) -> None:
    for ability in (held.ability for held in fighter.talents() if held.ability.modifies.each_turn):
        rolled = rolls.roll(table, "quirk", fighter)
        quirk = next((q for q in ability.modifies.each_turn if q.rolls[0] <= rolled.face <= q.rolls[1]), None)
        text = f"{fighter.name}, {ability.name}: {quirk.text if quirk else 'no trouble'}."
        table.tell("quirk", text, ability.page, fighter.id, die=rolled.die, terms=rolled.terms, passed=not quirk)
        if quirk:
            fighter.hinder(f"{ability.name}: {quirk.text}", quirk, ability.page, table.board.turn)
