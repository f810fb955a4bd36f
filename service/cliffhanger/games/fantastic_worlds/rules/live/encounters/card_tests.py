"""Takes the tests that an encounter card calls for."""

from dataclasses import dataclass

from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.dice import SIDES
from cliffhanger.games.fantastic_worlds.rules.live import rolls
from cliffhanger.games.fantastic_worlds.rules.live.encounters.effects import Encounter
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter
from cliffhanger.schemas.fantastic_worlds.scenarios import CardTest
from cliffhanger.schemas.live import Term


@dataclass(frozen=True)
class Effort:
    """How a model goes about a card's tests: with whose help, and whether over several turns."""

    helpers: tuple[Fighter, ...] = ()
    slowly: bool = False


def take_tests(encounter: Encounter, model: Fighter, effort: Effort) -> bool:
    """Take a card's tests in order, until one is failed. Return whether the card is done with: passed, or broken."""
    for test in encounter.card.tests:
        slow_turns = test.slow_turns if effort.slowly else None
        terms = _terms(encounter, model, test, effort.helpers, modified=not slow_turns)
        passed = not model.down and _passes(encounter, model, test, terms)
        if not model.down and _breaks(encounter, test):
            return True
        if not passed:
            encounter.held.passed_on = []
        elif slow_turns and not _has_taken_its_time(encounter, slow_turns):
            return False
        if outcome := test.passed if passed else test.failed:
            encounter.apply(outcome)
        if not passed:
            return False
    return True


def _terms(
    encounter: Encounter, model: Fighter, test: CardTest, helpers: tuple[Fighter, ...], *, modified: bool
) -> list[Term]:
    card, terms = encounter.card, rolls.stat_terms(model, test.stat)
    terms += [Term(label=each.name, value=each.stat(test.stat), page=card.page) for each in helpers]
    return [*terms, Term(label=card.name, value=test.modifier, page=card.page)] if test.modifier and modified else terms


def _passes(encounter: Encounter, model: Fighter, test: CardTest, terms: list[Term]) -> bool:
    play, card = encounter.play, encounter.card
    if test.against is None:
        return rolls.test(play, "encounter", model, terms, f"for {card.name}", card.page)
    ours, against = rolls.roll(play, "encounter", model, terms), play.roll("opposing", "table", SIDES)
    theirs = Term(label=terms[0].label, value=test.against, page=card.page)
    won = ours.total > against + theirs.value
    play.tell("opposing", f"{card.name} rolls against {model.name}.", card.page, die=against, terms=[theirs])
    text = f"{model.name} {'wins' if won else 'does not win'} the opposed roll."
    play.tell("encounter", text, card.page, model.id, die=ours.die, terms=ours.terms, passed=won)
    return won


def _breaks(encounter: Encounter, test: CardTest) -> bool:
    """Return whether the test just taken was a second try or later, on a die low enough to lose the card."""
    if not (test.breaks_on and encounter.held.tried):
        return False
    die = rolls.face_of(next(each for each in reversed(encounter.play.happenings) if each.die))
    if broken := die <= test.breaks_on:
        encounter.tell("card-broken", f"On a {die}, it is broken: {encounter.card.name}.")
    return broken


def _has_taken_its_time(encounter: Encounter, turns: int) -> bool:
    """Count a slow pass, and return whether there has now been one on each of `turns` turns running."""
    held, turn = encounter.held, encounter.play.board.turn
    if turn not in held.passed_on:
        held.passed_on = [*held.passed_on, turn] if turn - 1 in held.passed_on else [turn]
    if left := max(0, turns - len(held.passed_on)):
        encounter.tell("task-open", f"It takes a pass on the next {counted(left, 'turn')} too.")
    return not left
