"""The steps that claim a scenario's clues and bonuses. What is left of each is counted from what teams hold."""

from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.live.encounters.decks import part_named, scenario_in_play
from cliffhanger.games.fantastic_worlds.rules.live.fighters import TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import team_named
from cliffhanger.games.fantastic_worlds.rules.live.team_actions import hold_clue
from cliffhanger.schemas.fantastic_worlds.episodes import Bonus, Clue
from cliffhanger.schemas.fantastic_worlds.live.board import Tabletop
from cliffhanger.schemas.fantastic_worlds.live.encounters import ClaimBonus, ClaimClue
from cliffhanger.schemas.fantastic_worlds.live.tracking import MAX_BONUSES
from cliffhanger.schemas.fantastic_worlds.scenarios import BonusOffer, ClueOffer


def as_clue(offer: ClueOffer) -> Clue:
    return Clue(points=offer.points, label=offer.name)


def clues_left(board: Tabletop, offer: ClueOffer) -> int:
    return offer.times - sum(party.clues.count(as_clue(offer)) for party in board.teams.values())


def bonuses_left(board: Tabletop, id_: str, offer: BonusOffer) -> int:
    return offer.times - sum(bonus.offer == id_ for party in board.teams.values() for bonus in party.bonuses)


def claim_clue(play: TabletopPlay, step: ClaimClue) -> str:
    party = team_named(play, step.team_id)
    offer = part_named(scenario_in_play(play).clues, step.offer, "clue", "/offer")
    _require_left(play, offer, clues_left(play.board, offer))
    hold_clue(play, party, as_clue(offer))
    return f"{party.name} scored a clue worth {offer.points}: {offer.name}."


def claim_bonus(play: TabletopPlay, step: ClaimBonus) -> str:
    party = team_named(play, step.team_id)
    offer = part_named(scenario_in_play(play).bonuses, step.offer, "bonus", "/offer")
    _require_left(play, offer, bonuses_left(play.board, step.offer, offer))
    if len(party.bonuses) >= MAX_BONUSES:
        raise play.refusal("limit-reached", f"A team holds {MAX_BONUSES} bonuses at most.")
    party.bonuses.append(Bonus(ledger=offer.ledger, points=offer.points, reason=offer.name, offer=step.offer))
    return f"{party.name} earned {offer.points} {offer.ledger.title()}: {offer.name}."


def _require_left(play: TabletopPlay, offer: ClueOffer | BonusOffer, left: int) -> None:
    if left <= 0:
        detail = f"'{offer.name}' may be claimed {counted(offer.times, 'time')} in a game, by all teams."
        raise play.refusal("offer-taken", detail, offer.page, "/offer")
