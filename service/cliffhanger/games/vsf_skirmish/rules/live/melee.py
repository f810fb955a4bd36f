"""One round of melee: initiative, the attack, and the counter-attack."""

from collections.abc import Iterator

from cliffhanger.core.words import listed
from cliffhanger.games.vsf_skirmish.rules.attacks import Side, melee_sides, terms, total
from cliffhanger.games.vsf_skirmish.rules.live.battle import (
    BattlePlay,
    opponents,
    require_carried,
    require_not_resting,
    roll_dice,
)
from cliffhanger.games.vsf_skirmish.rules.live.hits import land_hit, require_guard, victim_of_hit
from cliffhanger.games.vsf_skirmish.rules.live.morale import morale_tests_after
from cliffhanger.games.vsf_skirmish.rules.wounds import condition_of
from cliffhanger.schemas.vsf_skirmish.board import Fighter
from cliffhanger.schemas.vsf_skirmish.steps import VsfMelee


def melee(play: BattlePlay, step: VsfMelee) -> str:
    """Fight one round between two figures, and then take any morale tests."""
    pair = figure, target = opponents(play.board, step.figure_id, step.target_id)
    require_not_resting(play, figure)
    sides = melee_sides(play.rules, figure, target, step)
    for side, pointer in zip(sides, ("/weapon", "/target_weapon"), strict=True):
        require_carried(play, side.fighter, side.weapon, pointer)
    if step.look_out_sir:
        require_guard(play, pair)

    for each in pair:
        each.fought, each.hidden = True, False
    with morale_tests_after(play, pair):
        first, second = _in_order(play, *sides)
        news = [*_attacks(play, step, first, second.fighter), *_attacks(play, step, second, first.fighter)]
    return f"{figure.name} fights {target.name}: {listed(news or ['neither is hit'])}."


def _in_order(play: BattlePlay, one: Side, other: Side) -> tuple[Side, Side]:
    """Roll initiative until there is no tie, and return the two sides with the winner first."""
    lead = 0
    while lead == 0:
        lead = _initiative(play, one) - _initiative(play, other)
    return (one, other) if lead > 0 else (other, one)


def _initiative(play: BattlePlay, side: Side) -> int:
    parts = [*roll_dice(play, "initiative", side.fighter, 3, 6), *side.initiative]
    play.tell("initiative", f"{side.fighter.name} has initiative {total(parts)}.", subject=side.fighter.id, terms=parts)
    return total(parts)


def _attacks(play: BattlePlay, step: VsfMelee, side: Side, defender: Fighter) -> Iterator[str]:
    """Make one side's attacks, and yield what each hit did."""
    attacker = side.fighter
    for _ in range(side.weapon.attacks):
        if attacker.state == defender.state == "standing" and _strikes(play, attacker, defender):
            victim = victim_of_hit(play, attacker, defender, look_out_sir=step.look_out_sir)
            yield land_hit(play, attacker, victim, side.damage(play.rules, victim), venomous=attacker.venomous)


def _strikes(play: BattlePlay, attacker: Fighter, defender: Fighter) -> bool:
    """Roll attack against defence, and return whether the attacker hits."""
    hit = _score(play, "attack", attacker) > _score(play, "defence", defender)
    play.tell("hit", f"{attacker.name} {'hits' if hit else 'misses'}.", subject=attacker.id, passed=hit)
    return hit


def _score(play: BattlePlay, name: str, fighter: Fighter) -> int:
    die = play.roll(name, fighter.id, 10)
    wounds = terms(("Arm wounds", -condition_of(play.rules.tables, fighter).arm))
    score = die + total(wounds)
    play.tell(name, f"{fighter.name} has {score} in {name}.", subject=fighter.id, die=die, terms=wounds)
    return score
