"""Looks up the episode's scenario, and how far its decks have been played."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from cliffhanger.core.faults import Refusal, invalid, suggestion
from cliffhanger.games.fantastic_worlds.rules.live.fighters import TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.scenarios import scenario_of
from cliffhanger.schemas.fantastic_worlds.live.board import Tabletop
from cliffhanger.schemas.fantastic_worlds.live.scenery import Pile
from cliffhanger.schemas.fantastic_worlds.scenarios import Card, Consequence, Deck, Scenario

PartT = TypeVar("PartT")


def scenario_in_play(play: TabletopPlay) -> Scenario:
    """Return the episode's scenario, or refuse the step if it has none."""
    if (scenario := scenario_of(play.ctx, play.episode)) is None:
        raise play.refusal("no-scenario", "This episode names no scenario. Give it one first.")
    return scenario


def part_named(parts: Mapping[str, PartT], id_: str, noun: str, pointer: str) -> PartT:
    """Return a scenario's deck, card or other part by its id, or refuse the step with a suggestion."""
    if id_ not in parts:
        raise Refusal(invalid(f"unknown-{noun}", f"There is no {noun} '{id_}' here.{suggestion(id_, parts)}", pointer))
    return parts[id_]


def consequences(card: Card) -> Iterator[Consequence]:
    """Yield everything that a card can lead to: its own effects, and the outcomes of its tests."""
    yield card
    yield from (outcome for test in card.tests for outcome in (test.passed, test.failed) if outcome)


def needs_model(card: Card) -> bool:
    """Return whether a card cannot be applied without knowing which model drew it."""
    befalls = card.tests or card.hit or card.prone or card.loses_activation or card.modifiers
    lingers = card.restraint or card.trap or card.sees_in_dark
    found = card.clue or card.item or card.weapon or card.missile or any(arrival.joins for arrival in card.appear)
    return bool(befalls or lingers or found)


@dataclass(frozen=True)
class DeckInPlay:
    """A scenario's deck as it stands in a game.

    Discards are unseen, so they shorten the deck and leave the odds of each card as they were.
    """

    scenario: Scenario
    board: Tabletop
    id: str

    @property
    def deck(self) -> Deck:
        """The deck as the scenario defines it."""
        return self.scenario.decks[self.id]

    @property
    def pile(self) -> Pile:
        """The board's record of what has been drawn and discarded."""
        return self.board.decks.setdefault(self.id, Pile())

    @property
    def unseen(self) -> list[str]:
        """The id of each card that has not been drawn, once a copy, in the order in which the die counts them."""
        cards = Counter({id_: card.count for id_, card in self.deck.cards.items()})
        return sorted((cards - Counter(self.pile.drawn)).elements())

    @property
    def left(self) -> int:
        """The number of cards that can still be drawn."""
        return max(0, len(self.unseen) - self.pile.discarded)

    @property
    def open(self) -> bool:
        """Whether the deck is in play. One that another deck's card leads to is closed until that happens."""
        others = (deck for id_, deck in self.scenario.decks.items() if id_ != self.id)
        led_to = (outcome.deck for deck in others for card in deck.cards.values() for outcome in consequences(card))
        return self.pile.called or self.id not in led_to

    @property
    def spent(self) -> bool:
        """Whether the game has had all the cards that it should from this deck."""
        return not self.left or len(self.pile.drawn) >= (self.deck.draws or self.deck.size)

    @property
    def revealed(self) -> list[Card]:
        """The cards that have been drawn, in order, without any that the rules no longer define."""
        return [self.deck.cards[id_] for id_ in self.pile.drawn if id_ in self.deck.cards]

    @property
    def open_task(self) -> Card | None:
        """A task that has been drawn and is not yet done, if there is one."""
        held = (self.deck.cards.get(each.card) for each in self.pile.held)
        return next((card for card in held if card and card.task), None)

    def call_next_in_sequence(self) -> bool:
        """Make a card due if the deck is drawn in sequence and no task is open. Return whether it did."""
        if calls := self.deck.in_sequence and not (self.spent or self.open_task or self.pile.due):
            self.pile.due = 1
        return calls

    @property
    def needs_model(self) -> bool:
        """Whether any unseen card needs to know which model drew it."""
        return any(needs_model(self.deck.cards[id_]) for id_ in self.unseen)


def decks_in_play(scenario: Scenario, board: Tabletop) -> list[DeckInPlay]:
    """Return all the scenario's decks as they stand, in the order of their ids."""
    return [DeckInPlay(scenario, board, id_) for id_ in sorted(scenario.decks)]


def deck_named(play: TabletopPlay, id_: str, pointer: str = "/deck") -> DeckInPlay:
    """Return the deck with this id as it stands, or refuse the step."""
    scenario = scenario_in_play(play)
    part_named(scenario.decks, id_, "deck", pointer)
    return DeckInPlay(scenario, play.board, id_)
