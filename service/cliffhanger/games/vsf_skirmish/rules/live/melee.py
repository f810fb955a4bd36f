"""One round of melee: initiative, the attack, and the counter-attack."""

from collections.abc import Iterator

from cliffhanger.core.words import listed
from cliffhanger.games.vsf_skirmish.rules.attacks import Side, melee_sides, terms, total
from cliffhanger.games.vsf_skirmish.rules.live.hits import land_hit, require_guard, who_takes_it
from cliffhanger.games.vsf_skirmish.rules.live.morale import then_morale
from cliffhanger.games.vsf_skirmish.rules.live.table import (
    Table,
    opponents,
    require_carried,
    require_not_resting,
    throw,
)
from cliffhanger.games.vsf_skirmish.rules.wounds import condition_of
from cliffhanger.schemas.vsf_skirmish.board import Fighter
from cliffhanger.schemas.vsf_skirmish.steps import VsfMelee


def melee(table: Table, step: VsfMelee) -> str:
    pair = figure, target = opponents(table.board, step.figure_id, step.target_id)
    require_not_resting(table, figure)
    sides = melee_sides(table.rules, figure, target, step)
    for side, pointer in zip(sides, ("/weapon", "/target_weapon"), strict=True):
        require_carried(table, side.fighter, side.weapon, pointer)
    if step.look_out_sir:
        require_guard(table, pair)

    for each in pair:
        each.fought, each.hidden = True, False
    with then_morale(table, pair):
        first, second = _in_order(table, *sides)
        news = [*_attacks(table, step, first, second.fighter), *_attacks(table, step, second, first.fighter)]
    return f"{figure.name} fights {target.name}: {listed(news or ['neither is hit'])}."


def _in_order(table: Table, one: Side, other: Side) -> tuple[Side, Side]:
    lead = 0
    while lead == 0:
        lead = _initiative(table, one) - _initiative(table, other)
    return (one, other) if lead > 0 else (other, one)


def _initiative(table: Table, side: Side) -> int:
    parts = [*throw(table, "initiative", side.fighter, 3, 6), *side.initiative]
    table.tell(
        "initiative", f"{side.fighter.name} has initiative {total(parts)}.", subject=side.fighter.id, terms=parts
    )
    return total(parts)


def _attacks(table: Table, step: VsfMelee, side: Side, defender: Fighter) -> Iterator[str]:
    attacker = side.fighter
    for _ in range(side.weapon.attacks):
        if attacker.state == defender.state == "standing" and _strikes(table, attacker, defender):
            victim = who_takes_it(table, attacker, defender, look_out_sir=step.look_out_sir)
            yield land_hit(table, attacker, victim, side.damage(table.rules, victim), venomous=attacker.venomous)


def _strikes(table: Table, attacker: Fighter, defender: Fighter) -> bool:
    hit = _score(table, "attack", attacker) > _score(table, "defence", defender)
    table.tell("hit", f"{attacker.name} {'hits' if hit else 'misses'}.", subject=attacker.id, passed=hit)
    return hit


def _score(table: Table, name: str, fighter: Fighter) -> int:
    die, wounds = (
        table.roll(name, fighter.id, 10),
        terms(("Arm wounds", -condition_of(table.rules.tables, fighter).arm)),
    )
    score = die + total(wounds)
    table.tell(name, f"{fighter.name} has {score} in {name}.", subject=fighter.id, die=die, terms=wounds)
    return score
