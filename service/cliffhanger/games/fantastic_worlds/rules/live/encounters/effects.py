"""Applies the effects of an encounter card, as its data describes them."""

from dataclasses import dataclass

from cliffhanger.games.fantastic_worlds.rules.live import extras, lasting
from cliffhanger.games.fantastic_worlds.rules.live.damage import strike
from cliffhanger.games.fantastic_worlds.rules.live.encounters import arriving, offers, restraints
from cliffhanger.games.fantastic_worlds.rules.live.encounters.decks import DeckInPlay
from cliffhanger.games.fantastic_worlds.rules.live.fielding import arm_with, give_weapon
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.surroundings import traps
from cliffhanger.schemas.fantastic_worlds.labels import stat_label
from cliffhanger.schemas.fantastic_worlds.live.board import Gear, Influence, Party
from cliffhanger.schemas.fantastic_worlds.live.scenery import HeldCard, HeldMissile
from cliffhanger.schemas.fantastic_worlds.live.tracking import MAX_CLUES
from cliffhanger.schemas.fantastic_worlds.scenarios import Card, CardHit, Consequence, Scenario


def land(play: TabletopPlay, hit: CardHit, victim: Fighter, page: int | None, by: Fighter | None = None) -> None:
    """Land a card's hit on a model, once for each location that it strikes."""
    location = hit.location if hit.location in victim.figure.dr else None
    head_wounds = victim.figure.crossed.get("head", 0)
    for _ in range(hit.locations):
        strike(play, victim, hit.ws, by=by, location=location, page=page)
    if hit.blinds and victim.figure.crossed.get("head", 0) > head_wounds:
        victim.figure.blinded_turn = victim.next_activation
        play.tell("blinded", f"{victim.name} attacks at -1 on its next activation.", page, victim.id)


@dataclass(frozen=True)
class Encounter:
    """A drawn card, with the model that it happens to.

    Its methods never refuse the step, since a die may have chosen the card.
    """

    play: TabletopPlay
    in_play: DeckInPlay
    held: HeldCard
    model: Fighter | None

    @property
    def scenario(self) -> Scenario:
        return self.in_play.scenario

    @property
    def card(self) -> Card:
        return self.in_play.deck.cards[self.held.card]

    def spares_model(self) -> bool:
        """Return whether the card passes over its model, and say so. Warn of a victim that may not be harmed."""
        if self.model is None:
            return False
        if self.model.figure.role.protected:
            self.play.warn("protected", f"No card may be turned on {self.model.name}.", self.card.page)
        if spared := self.card.spares_flyers and self.model.figure.flying:
            self.tell("spared", f"{self.model.name} is flying, so the card has no effect.")
        return spared

    def apply_card(self) -> None:
        """Apply what the card does before any test. The deck's last clue brings its quarry instead."""
        card, deck = self.card, self.in_play.deck
        found = sum(bool(each.clue) for each in self.in_play.revealed)
        if deck.last_clue and card.clue and found == deck.last_clue.number:
            self.play.tell("last-clue", "It is the last clue, and leads straight to the quarry.", deck.page)
            card = card.model_copy(update={"clue": None, "appear": [*card.appear, *deck.last_clue.appear]})
        self.apply(card)

    def apply(self, outcome: Consequence) -> None:
        """Apply all the consequences of the card, or of one of its tests."""
        for arrival in outcome.appear:
            arriving.arrive(self.play, arrival, self.model.figure.team_id if self.model else None, self.card.page)
        if outcome.deck:
            self._open_deck(DeckInPlay(self.scenario, self.play.board, outcome.deck))
        if self.model:
            self.affect_model(self.model, outcome)
            self._give_to_model(self.model, outcome)
        if self.model and self.model.party:
            self._give_to_team(self.model.party, outcome)

    def affect_model(self, model: Fighter, outcome: Consequence) -> None:
        """Apply an outcome's immediate effects on a model: a restraint, hit or trap, a fall, or a lost activation."""
        hit = outcome.hit
        if outcome.restraint:
            hold = restraints.restrain(self.play, model, outcome.restraint, hit.location if hit else None)
            hit = hit and hit.model_copy(update={"location": hold.location or hit.location})
        if hit:
            land(self.play, hit, model, self.card.page)
        if outcome.trap and not (model.has("killed") or model.figure.inanimate):
            trap = self.play.rules.traps[outcome.trap]
            self.tell("trap", traps.spring(self.play, model, trap, outdoors=trap.outdoors))
        if outcome.prone:
            model.set_condition("prone")
            self.tell("prone", f"{model.name} falls prone.")
        if outcome.loses_activation:
            model.figure.idle_turn = model.next_activation
            restraints.lose_turn_if_due(self.play, model)
            self.tell("activation-lost", f"{model.name} loses its next activation.")

    def _open_deck(self, in_play: DeckInPlay) -> None:
        deck, pile = in_play.deck, in_play.pile
        if deck.in_turns and not pile.called:
            pile.drawer = self.held.team_id
        if deck.drawn == "when-called" and not deck.in_sequence:
            pile.due = min(in_play.left, pile.due + 1)
        pile.called = True
        self.tell("deck", f"The deck {deck.name} is now in play.")

    def _give_to_model(self, model: Fighter, outcome: Consequence) -> None:
        """Give a model what an outcome leaves with it: modifiers, a missile or a weapon."""
        figure, card = model.figure, self.card
        for stat, add in sorted(outcome.modifiers.items()):
            if (influence := Influence(label=card.name, stat=stat, add=add, page=card.page)) not in figure.influences:
                figure.influences.append(influence)
                self.tell("influence", f"{model.name} has {add:+} {stat_label(stat)} while this lasts.")
        if outcome.sees_in_dark:
            figure.sees_in_dark = True
            self.tell("found", f"{model.name} now sees in the dark.")
        if outcome.missile:
            figure.missiles.append(HeldMissile(label=card.name, missile=outcome.missile, page=card.page))
            self.tell("found", f"{model.name} can throw it once, up to {outcome.missile.range} inches.")
        if outcome.weapon:
            weapon = self.play.rules.weapons[outcome.weapon]
            give_weapon(figure, arm_with(weapon))
            self.tell("found", f"{model.name} gains a weapon: {weapon.name}.")

    def _give_to_team(self, party: Party, outcome: Consequence) -> None:
        """Give a team the item or clue in an outcome."""
        board = self.play.board
        if outcome.item:
            item = self.play.rules.equipment[outcome.item]
            gear = Gear(item=item.id, name=item.name, one_use=item.lifespan == "one-use")
            party.equipment[extras.next_id(board)] = gear
            self.tell("found", f"{party.name} gains an item for this game: {item.name}.")
        if outcome.clue:
            offer = self.scenario.clues[outcome.clue]
            if offers.clues_left(board, offer) > 0 and len(party.clues) < MAX_CLUES:
                party.clues.append(offers.as_clue(offer))
                self.tell("clue", f"{party.name} scores a clue worth {offer.points}: {offer.name}.")
                lasting.gloat(self.play, party)
            else:
                self.play.warn("offer-taken", f"{party.name} can score no more of '{offer.name}'.", offer.page)

    def tell(self, code: str, text: str) -> None:
        """Add a sentence about the card to the step's account."""
        self.play.tell(code, text, self.card.page, self.model.id if self.model else None)
