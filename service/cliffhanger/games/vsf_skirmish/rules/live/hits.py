"""Rolling what a hit does, and who takes it."""

from collections.abc import Sequence

from cliffhanger.games.vsf_skirmish.rules.attacks import total
from cliffhanger.games.vsf_skirmish.rules.live.table import Table, fighters, in_words
from cliffhanger.games.vsf_skirmish.rules.wounds import condition_of, damage_on
from cliffhanger.schemas.live import Term
from cliffhanger.schemas.vsf_skirmish.board import Fighter, VsfWound
from cliffhanger.schemas.vsf_skirmish.book import Damage, Location


def _guard_of(table: Table, character: Fighter, attacker: Fighter | None = None) -> Fighter | None:
    guards = (each for each in fighters(table.board) if each.guards_id == character.id and each is not attacker)
    return next((each for each in guards if each.state == "standing"), None)


def require_guard(table: Table, at_risk: Sequence[Fighter]) -> None:
    if not any(_guard_of(table, each) for each in at_risk):
        raise table.refusal("no-sidekick", "Nobody who could be hit has a sidekick standing.", pointer="/look_out_sir")


def who_takes_it(table: Table, attacker: Fighter, meant_for: Fighter, *, look_out_sir: bool) -> Fighter:
    if not (look_out_sir and (sidekick := _guard_of(table, meant_for, attacker))):
        return meant_for
    table.tell("look-out-sir", f"{sidekick.name} takes the hit meant for {meant_for.name}.", subject=sidekick.id)
    return sidekick


def land_hit(table: Table, roller: Fighter, victim: Fighter, modifiers: Sequence[Term], *, venomous: bool) -> str:
    """Returns what it did, in a few words.

    The dice are the attacker's, so a step done again with Look Out Sir lands the very same blow on the sidekick.
    """
    tables = table.rules.tables
    die = table.roll("location", roller.id, 6)
    location = tables.locations[die - 1]
    table.tell("location", f"{victim.name} is hit in the {location}.", subject=victim.id, die=die)
    die = table.roll("damage", roller.id, 6)
    damage = damage_on(tables, location, die + total(modifiers))
    result = {"dead": "killed", "scratch": "scratched"}.get(damage, f"{damage}ly wounded")
    table.tell("damage", f"{victim.name} is {result}.", subject=victim.id, die=die, terms=modifiers)
    suffer(table, victim, location, damage)
    if venomous and victim.state == "standing":
        victim.poison_turns = tables.poison_turns
        table.tell("poisoned", f"{victim.name} is poisoned for {tables.poison_turns} turns.", subject=victim.id)
    outcome = f"{result} in the {location}" if victim.state == "standing" else in_words(victim.state)
    return f"{victim.name} is {outcome}"


def suffer(table: Table, victim: Fighter, location: Location, damage: Damage) -> None:
    if damage == "scratch":
        return
    was = victim.state
    if damage == "dead":
        victim.state = "dead"
    else:
        victim.wounds.append(VsfWound(location=location, severity=damage))
        condition = condition_of(table.rules.tables, victim)
        if damage == "light" and not condition.light:
            table.tell("wounds-add-up", f"The two light wounds of {victim.name} make a severe one.", subject=victim.id)
        if condition.down and was in ("standing", "fled"):
            victim.state = "out-of-action"
            table.tell(
                "out-of-action", f"{victim.name} has two severe wounds, and is out of action.", subject=victim.id
            )
    if victim.state != was:
        note_dropped_booty(table, victim)


def note_dropped_booty(table: Table, fighter: Fighter) -> None:
    if fighter.booty:
        detail = f"{fighter.name} had {fighter.booty} booty. It counts only if a standing figure is set to carry it."
        table.warn("booty-dropped", detail)
