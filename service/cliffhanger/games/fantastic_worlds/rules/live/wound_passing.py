"""Lets one model take a wound in place of another: a devoted friend, or an inept fighter's bystander (pp. 74, 76)."""

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.games.fantastic_worlds.rules.live import allowance, hero_points
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_roll, on_the_table
from cliffhanger.schemas.fantastic_worlds.book import Ability
from cliffhanger.schemas.fantastic_worlds.live.combat import AttackStep, BareHit, Fight

PASSED = "wound-passed"
_POINTER = "/wound_taken_by"


def _victim_id(step: AttackStep | BareHit) -> str:
    return step.model_id if isinstance(step, BareHit) else step.target_id


def _devotion(taker: Fighter, victim: Fighter) -> Ability | None:
    """Return the ability by which `taker` may take the victim's wound, or None."""
    friendly = victim.party is not None and taker.party is victim.party
    return taker.ability_that(lambda modifies: modifies.takes_wounds) if friendly else None


def _ineptness(play: TabletopPlay, victim: Fighter) -> Ability | None:
    """Return the ability by which the victim may pass this step's wound to a bystander, or None."""
    able = isinstance(play.step, Fight) and victim.figure.own_hero_points
    return victim.ability_that(lambda modifies: modifies.passes_wounds) if able else None


def check(play: TabletopPlay) -> None:
    """Refuse a step that gives its wound to a model that no ability lets take it."""
    step = play.step
    if not isinstance(step, AttackStep | BareHit) or step.wound_taken_by is None:
        return
    victim, taker = on_the_table(play, _victim_id(step)), able_to_roll(play, step.wound_taken_by, _POINTER)
    if taker.id in (victim.id, step.model_id) or not (_devotion(taker, victim) or _ineptness(play, victim)):
        raise Refusal(
            invalid("no-such-ability", f"Nothing lets {taker.name} take a wound for {victim.name}.", _POINTER)
        )


def step_in(play: TabletopPlay, victim: Fighter) -> Fighter | None:
    """Return the model that takes the victim's wound in its place. If none does, tell the players who could."""
    step = play.step
    if not isinstance(step, AttackStep | BareHit) or victim.id != _victim_id(step) or victim.figure.inanimate:
        return None
    if step.wound_taken_by is None:
        _offer(play, victim)
        return None
    taker = Fighter(play.rules, play.board, step.wound_taken_by)
    devotion = _devotion(taker, victim)
    if taker.down or not (ability := devotion or _ineptness(play, victim)):
        return None
    hero_points.pay(play, victim, 0 if devotion else 1, f"on {ability.name}")
    play.tell(PASSED, f"{taker.name} takes the wound for {victim.name}: {ability.name}.", ability.page, taker.id)
    return taker


def _offer(play: TabletopPlay, victim: Fighter) -> None:
    for friend in victim.standing_friends:
        if ability := _devotion(friend, victim):
            text = f"{friend.name} has {ability.name}: within 3 inches of its hero, it may take this wound instead."
            play.tell("may-take-wound", text, ability.page, friend.id)
    if ability := _ineptness(play, victim):
        text = f"{victim.name} has {ability.name}: its Lucky point may pass this wound to a model within 1 inch."
        play.tell("may-pass-wound", text, ability.page, victim.id)


def avenge(play: TabletopPlay, hero: Fighter, taker: Fighter) -> None:
    """Offer a hero an action at once, if a devoted friend has died of its wound."""
    if taker.has("killed") and not hero.down and (ability := _devotion(taker, hero)):
        allowance.offer_opening(play, hero, ability)
