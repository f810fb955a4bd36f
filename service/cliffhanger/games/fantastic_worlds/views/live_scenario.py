"""The reply that shows how far a live game has got with its scenario."""

from collections import Counter
from collections.abc import Iterator, Mapping

from cliffhanger.games.fantastic_worlds.rules.live.countdown import last_turn
from cliffhanger.games.fantastic_worlds.rules.live.encounters.decks import DeckInPlay, decks_in_play, needs_model
from cliffhanger.games.fantastic_worlds.rules.live.encounters.offers import bonuses_left, clues_left
from cliffhanger.schemas.fantastic_worlds.live.board import Tabletop
from cliffhanger.schemas.fantastic_worlds.live.scenery import (
    CardInHand,
    LiveDeck,
    LiveScenario,
    Named,
    OpenOffer,
    UnseenCard,
)
from cliffhanger.schemas.fantastic_worlds.scenarios import Part, Scenario


def scenario_view(scenario: Scenario, board: Tabletop) -> LiveScenario:
    clues = [
        OpenOffer(id=id_, name=offer.name, ledger="heroic", points=offer.points, left=left)
        for id_, offer in scenario.clues.items()
        if (left := clues_left(board, offer)) > 0
    ]
    bonuses = [
        OpenOffer(id=id_, name=offer.name, ledger=offer.ledger, points=offer.points, left=left)
        for id_, offer in scenario.bonuses.items()
        if (left := bonuses_left(board, id_, offer)) > 0
    ]
    decks = decks_in_play(scenario, board)
    plots = [card for in_play in decks for card in in_play.revealed if card.victory]
    notes = [*(card.note for card in plots), *(each.deck.note for each in decks if each.open and not each.spent)]
    return LiveScenario(
        id=scenario.id,
        name=scenario.name,
        turns=last_turn(scenario, board),
        late_start=board.late_start if scenario.late_start else None,
        decks=[_deck_view(in_play) for in_play in decks],
        clues=clues,
        bonuses=bonuses,
        tables=_named(scenario.tables),
        structures=_named(scenario.structures),
        waves=board.waves,
        victory=plots[-1].victory if plots else scenario.victory,
        notes=[*scenario.notes, *filter(None, notes)],
        hand=[card for in_play in decks for card in _hand(in_play)],
        alarm=board.alarm_turn is not None if scenario.alarm_turns else None,
        redraws=max(0, scenario.redraws - board.redraws),
    )


def _hand(in_play: DeckInPlay) -> Iterator[CardInHand]:
    for held in in_play.pile.held:
        if card := in_play.deck.cards.get(held.card):
            yield CardInHand(
                deck=in_play.id,
                name=card.name,
                note=card.note,
                page=card.page,
                needs_model=needs_model(card),
                task=card.task,
                helpers=card.most_helpers,
                slow_turns=max((test.slow_turns for test in card.tests if test.slow_turns), default=None),
                **dict(held),
            )


def _named(parts: Mapping[str, Part]) -> list[Named]:
    return [Named(id=id_, name=part.name) for id_, part in parts.items()]


def _deck_view(in_play: DeckInPlay) -> LiveDeck:
    cards = in_play.deck.cards
    return LiveDeck(
        id=in_play.id,
        name=in_play.deck.name,
        open=in_play.open,
        left=in_play.left,
        needs_model=in_play.needs_model,
        at_marker=in_play.deck.drawn == "at-marker",
        spent=in_play.spent,
        unseen=[
            UnseenCard(id=id_, name=cards[id_].name, count=count, ranks=cards[id_].ranks)
            for id_, count in Counter(in_play.unseen).items()
        ],
        **dict(in_play.pile),
    )
