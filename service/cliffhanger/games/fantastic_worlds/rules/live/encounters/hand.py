"""The steps for a card that has been seen: playing, discarding, repeating and shedding it (pp. 95, 97-98, 103)."""

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.live.encounters.card_tests import Effort, take_tests
from cliffhanger.games.fantastic_worlds.rules.live.encounters.decks import (
    DeckInPlay,
    deck_named,
    needs_model,
    part_named,
)
from cliffhanger.games.fantastic_worlds.rules.live.encounters.effects import Encounter
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_roll, on_the_table
from cliffhanger.schemas.fantastic_worlds.live.encounters import DiscardCard, PlayCard, RepeatCard, ShedCard
from cliffhanger.schemas.fantastic_worlds.live.scenery import HeldCard
from cliffhanger.schemas.fantastic_worlds.scenarios import Card

_ALONE = Effort()


def character(play: TabletopPlay, id_: str) -> Fighter:
    """Return the model with this id, or refuse the step unless it is fielded and is no vehicle or structure."""
    model = on_the_table(play, id_)
    if model.figure.inanimate:
        raise Refusal(invalid("not-a-character", f"{model.name} cannot have an encounter.", "/model_id"))
    return model


def resolve(encounter: Encounter, effort: Effort = _ALONE) -> None:
    """Apply a held card and take its tests. It leaves the hand, unless it is a task that is still to be done."""
    card, held, model = encounter.card, encounter.held, encounter.model
    settled = True
    if not encounter.spares_model():
        if not held.tried:
            encounter.apply_card()
        settled = model is None or take_tests(encounter, model, effort)
    held.tried = True
    if settled or not card.task:
        _release(encounter.play, encounter.in_play, held)


def _release(play: TabletopPlay, in_play: DeckInPlay, held: HeldCard) -> None:
    in_play.pile.held = [each for each in in_play.pile.held if each is not held]
    if in_play.call_next_in_sequence():
        play.tell("cards-due", f"Draw the next card from {in_play.deck.name}.", in_play.deck.page)


def _in_hand(in_play: DeckInPlay, card_id: str) -> HeldCard | None:
    return next((each for each in in_play.pile.held if each.card == card_id), None)


def _held_card(play: TabletopPlay, step: PlayCard | DiscardCard) -> tuple[DeckInPlay, HeldCard, Card]:
    in_play = deck_named(play, step.deck)
    card = part_named(in_play.deck.cards, step.card, "card", "/card")
    if (held := _in_hand(in_play, step.card)) is None:
        raise play.refusal("card-not-held", f"'{card.name}' is not waiting to be played.", card.page, "/card")
    return in_play, held, card


def play_card(play: TabletopPlay, step: PlayCard) -> str:
    """Play a held card, on the model that its drawer has chosen."""
    in_play, held, card = _held_card(play, step)
    model = character(play, step.model_id) if step.model_id else None
    if model is None and needs_model(card):
        raise Refusal(invalid("model-required", "Name the model that the card befalls.", "/model_id"))
    helpers = {id_: able_to_roll(play, id_, f"/helper_ids/{index}") for index, id_ in enumerate(step.helper_ids)}
    helpers.pop(step.model_id or "", None)
    if len(helpers) > card.most_helpers:
        play.warn("too-many-helpers", f"{counted(card.most_helpers, 'other model')} may help with this.", card.page)
    resolve(Encounter(play, in_play, held, model), Effort(tuple(helpers.values()), step.slowly))
    return f"{model.name} faced a card: {card.name}." if model else f"A card was played: {card.name}."


def discard(play: TabletopPlay, step: DiscardCard) -> str:
    """Take a card from the hand, and apply none of it."""
    in_play, held, card = _held_card(play, step)
    _release(play, in_play, held)
    return f"A card was put aside: {card.name}."


def repeat(play: TabletopPlay, step: RepeatCard) -> str:
    """Apply the hit, conditions and tests of a card that was already drawn to a model. A held card is played."""
    in_play, model = deck_named(play, step.deck), character(play, step.model_id)
    card = part_named(in_play.deck.cards, step.card, "card", "/card")
    if step.card not in in_play.pile.drawn:
        raise play.refusal("card-not-drawn", f"'{card.name}' has not been drawn.", card.page, "/card")
    held = _in_hand(in_play, step.card)
    encounter = Encounter(play, in_play, held or HeldCard(card=step.card), model)
    if held:
        resolve(encounter)
    elif not encounter.spares_model():
        encounter.affect_model(model, card)
        take_tests(encounter, model, _ALONE)
    return f"{model.name} faced a card again: {card.name}."


def shed(play: TabletopPlay, step: ShedCard) -> str:
    """Remove from a model the influences, restraints and missiles that have the step's label."""
    model = on_the_table(play, step.model_id)
    figure = model.figure
    labels = [*(each.label for each in figure.influences), *(each.label for each in figure.missiles)]
    if step.label not in [*labels, *(each.name for each in figure.restraints)]:
        raise Refusal(invalid("not-held", f"{model.name} has nothing called '{step.label}'.", "/label"))
    figure.influences = [each for each in figure.influences if each.label != step.label]
    figure.missiles = [each for each in figure.missiles if each.label != step.label]
    figure.restraints = [each for each in figure.restraints if each.name != step.label]
    return f"{model.name} is rid of: {step.label}."
