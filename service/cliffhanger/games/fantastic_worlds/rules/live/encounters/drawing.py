"""The step that draws an encounter card."""

from cliffhanger.campaigns.rules.records import Settings
from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.live import hero_points
from cliffhanger.games.fantastic_worlds.rules.live.encounters import hand
from cliffhanger.games.fantastic_worlds.rules.live.encounters.decks import (
    DeckInPlay,
    deck_named,
    needs_model,
    part_named,
)
from cliffhanger.games.fantastic_worlds.rules.live.encounters.effects import Encounter
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import team_named
from cliffhanger.schemas.fantastic_worlds.live.encounters import DrawCard
from cliffhanger.schemas.fantastic_worlds.live.scenery import HeldCard
from cliffhanger.schemas.fantastic_worlds.scenarios import Card

_REDRAW_COST = 1


def draw(play: TabletopPlay, step: DrawCard) -> str:
    """Draw a card, or take the one that the players drew. Apply it, unless its drawer has a choice to make first."""
    in_play = deck_named(play, step.deck)
    model = hand.character(play, step.model_id) if step.model_id else None
    if step.team_id:
        team_named(play, step.team_id)
    if step.redraw:
        _put_back(play, in_play, model)
    _check_draw(play, in_play, step)
    id_ = step.card or _deal(play, in_play)
    card, pile = in_play.deck.cards[id_], in_play.pile
    held = HeldCard(card=id_, team_id=step.team_id or pile.drawer or (model.figure.team_id if model else None))
    pile.drawn.append(id_)
    pile.held.append(held)
    pile.due = max(0, pile.due - 1)
    if in_play.deck.in_turns:
        pile.drawer = _team_after(play, held.team_id)
    play.tell("card", f"The card is: {card.name}.", card.page, step.model_id)
    for text in filter(None, (card.victory, card.note)):
        play.tell("reminder", text, card.page)
    if _waits(card, model):
        play.tell("card-held", f"{card.name} waits to be played.", card.page)
        in_play.call_next_in_sequence()
    else:
        hand.resolve(Encounter(play, in_play, held, model))
    drawer = model or play.board.teams.get(held.team_id or "")
    return f"{drawer.name if drawer else 'The table'} drew from {in_play.deck.name}: {card.name}."


def _waits(card: Card, model: Fighter | None) -> bool:
    """Return whether a card waits for its victim to be chosen or, if it needs none, for its moment."""
    return model is None if needs_model(card) else card.kept


def _team_after(play: TabletopPlay, team: str | None) -> str | None:
    teams = sorted(play.board.teams, key=lambda id_: play.board.teams[id_].position)
    return teams[(teams.index(team) + 1) % len(teams)] if team else None


def _put_back(play: TabletopPlay, in_play: DeckInPlay, model: Fighter | None) -> None:
    """Return the deck's last card to it, for a Hero Point."""
    pile, scenario = in_play.pile, in_play.scenario
    if model is None:
        raise Refusal(invalid("model-required", "Name the model that pays the Hero Point.", "/model_id"))
    if not pile.drawn:
        raise play.refusal("card-not-drawn", "No card has been drawn from this deck.", in_play.deck.page, "/redraw")
    if play.board.redraws >= scenario.redraws:
        play.warn("no-redraw", f"This scenario allows {counted(scenario.redraws, 'redraw')}.", scenario.page)
    hero_points.pay(play, model, _REDRAW_COST, "to draw another card")
    play.board.redraws += 1
    returned = pile.drawn.pop()
    if pile.held and pile.held[-1].card == returned:
        pile.held.pop()
    play.tell("card-returned", "The last card goes back in the deck. Whatever it has done stands.", scenario.page)


def _check_draw(play: TabletopPlay, in_play: DeckInPlay, step: DrawCard) -> None:
    """Refuse the step unless this deck, and the card if one is named, can be drawn. Warn if it is not yet time."""
    deck = in_play.deck
    if not in_play.open:
        raise play.refusal("deck-not-in-play", f"No card has led to the deck {deck.name} yet.", deck.page, "/deck")
    if not in_play.left:
        raise play.refusal("deck-empty", f"The deck {deck.name} has no cards left.", deck.page, "/deck")
    if step.card:
        if play.ctx.state.need(Settings).dice == "server":
            raise Refusal(invalid("die-not-allowed", "The server draws this campaign's cards. Leave it out.", "/card"))
        card = part_named(deck.cards, step.card, "card", "/card")
        if step.card not in in_play.unseen:
            raise play.refusal("card-drawn", f"No '{card.name}' is left in the deck.", deck.page, "/card")
    befalls = needs_model(deck.cards[step.card]) if step.card else in_play.needs_model
    if deck.drawn == "at-marker" and befalls and step.model_id is None:
        raise Refusal(invalid("model-required", "Name the model that turned the marker.", "/model_id"))
    if in_play.spent:
        play.warn("card-not-due", f"A game draws {counted(deck.draws or 0, 'card')} from {deck.name}.", deck.page)
    elif deck.in_sequence and (task := in_play.open_task):
        play.warn("card-not-due", f"The next card was to wait for this task: {task.name}.", deck.page)


def _deal(play: TabletopPlay, in_play: DeckInPlay) -> str:
    """Pick one of the unseen cards, and return its id. A die is rolled only if they differ."""
    unseen = in_play.unseen
    return unseen[play.roll("card", in_play.id, len(unseen)) - 1] if len(set(unseen)) > 1 else unseen[0]
