"""Resolves a hit: its location, WS against DR, and what the wound does on the ground (pp. 20-21, 24, 57)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cliffhanger.games.fantastic_worlds.rules import combat
from cliffhanger.games.fantastic_worlds.rules.dice import SIDES, succeeds
from cliffhanger.games.fantastic_worlds.rules.live import (
    lasting,
    nerve,
    robots,
    rolls,
    takedowns,
    talents,
    wound_passing,
    wounds,
)
from cliffhanger.games.fantastic_worlds.rules.live.fighters import VITAL, Fighter, TabletopPlay, fighters
from cliffhanger.games.fantastic_worlds.rules.live.lookups import require_part
from cliffhanger.schemas.fantastic_worlds.live.board import Part
from cliffhanger.schemas.fantastic_worlds.values import Location
from cliffhanger.schemas.live import Term

PAGE = 20
MOUNTS_PAGE = 24
_THROWN_WS = 2


@dataclass(frozen=True, slots=True)
class Hit:
    """A hit that is about to land.

    `armor` is what is added to each part's DR. Hero Points can move the location die only if the hit is `aimed`.
    """

    ws: Sequence[Term]
    by: Fighter | None = None
    location: Location | None = None
    armor: Mapping[Part, Sequence[Term]] = field(default_factory=dict)
    aimed: bool = False
    poisons: bool = False

    def dr(self, victim: Fighter, part: Part) -> list[Term]:
        """Return the terms of the victim's DR on one part against this hit."""
        mount = victim.figure.mount
        base = (mount.dr if mount else 0) if part == "mount" else victim.figure.dr[part]
        return [Term(label="DR", value=base, page=8), *self.armor.get(part, ())]


def plain_ws(ws: int, page: int | None) -> list[Term]:
    """Return the terms of a WS that has no modifiers."""
    return [Term(label="WS", value=ws, page=page)]


def hero_point_armor(victim: Fighter, points: Mapping[Location, int]) -> dict[Part, list[Term]]:
    """Return the DR that Hero Points add to each part of the victim."""
    for location in sorted(points):
        require_part(victim, location, f"/dr_points/{location}")
    return {part: [] if part == "mount" else rolls.pips_term(points.get(part, 0)) for part in victim.parts}


def part_struck(victim: Fighter, location: Location) -> Part:
    """Return the part that takes a hit on `location`: the torso, if that is lost or the victim is inanimate."""
    return "torso" if victim.figure.inanimate else wounds.struck_part(victim, location)


def land(play: TabletopPlay, victim: Fighter, hit: Hit) -> int:
    """Roll a hit's location and save, and apply its wound.

    Return the boxes that it costs, whether or not so many are left.
    """
    if victim.has("killed"):
        return 0
    part = locate(play, victim, hit)
    armor = hit.dr(victim, part)
    ws, dr = max(0, talents.total(hit.ws)), max(0, talents.total(armor))
    play.tell("strength", f"The hit has WS {ws}.", PAGE, victim.id, terms=hit.ws)
    play.tell("armor", f"{victim.name} has DR {dr} for the {part}.", PAGE, victim.id, terms=armor)
    if (bonus := combat.save_bonus(ws, dr)) is not None and _saves(play, victim, bonus):
        return 0
    boxes = combat.boxes_lost(ws, dr)
    if part != "mount" and (taker := wound_passing.step_in(play, victim)):
        _inflict(play, taker, wounds.struck_part(taker, part), boxes, hit)
        wound_passing.avenge(play, victim, taker)
        return 0
    _inflict(play, victim, part, boxes, hit)
    return boxes


def _inflict(play: TabletopPlay, victim: Fighter, part: Part, boxes: int, hit: Hit) -> None:
    wound(play, victim, part, boxes, hit.by)
    if hit.poisons and part != "mount" and victim.boxes_left(part) and not victim.machine:
        victim.figure.poisoned, victim.figure.poisoner = part, takedowns.culprit(play, victim, hit.by)
        victim.figure.poison_passes = False
        play.tell("poisoned", f"{victim.name} is poisoned in the {part}.", 70, victim.id)


def locate(play: TabletopPlay, victim: Fighter, hit: Hit) -> Part:
    """Return the part that a hit strikes, rolling for it unless the hit names a location."""
    if victim.figure.inanimate:
        return "torso"
    if hit.location:
        return part_struck(victim, hit.location)
    roller = hit.by or victim
    rolled = rolls.roll(play, "location", roller) if hit.aimed else rolls.Roll(play.roll("location", roller.id, SIDES))
    location = combat.location_at(victim.figure.hit_locations, rolled.face)
    play.tell("location", f"The hit is to the {location}.", 7, victim.id, die=rolled.die, terms=rolled.terms)
    if location == "legs" and victim.riding:
        die = play.roll("mount", roller.id, SIDES)
        on_mount = die in combat.ON_THE_MOUNT
        play.tell("mount", f"It strikes the {'mount' if on_mount else 'rider'}.", MOUNTS_PAGE, victim.id, die=die)
        if on_mount:
            return "mount"
    return part_struck(victim, location)


def _saves(play: TabletopPlay, victim: Fighter, excess: int) -> bool:
    rolled = rolls.roll(play, "save", victim, [Term(label="DR over WS", value=excess, page=21)])
    saved = succeeds(rolled.total)
    text = f"The armor of {victim.name} {'holds' if saved else 'fails'}."
    play.tell("save", text, 21, victim.id, die=rolled.die, terms=rolled.terms, passed=saved)
    return saved


def wound(play: TabletopPlay, victim: Fighter, part: Part, boxes: int, by: Fighter | None) -> None:
    """Cross the boxes off, and roll the tests that follow."""
    wounds.cross_off(play, victim, part, boxes, by)
    if victim.figure.inanimate:
        return
    if part == "mount":
        _stay_in_the_saddle(play, victim, by)
        return
    talents.remind(play, "wounded", victim)
    talents.remind(play, "friend-wounded", *victim.standing_friends)
    if part == "head":
        lasting.roll_for_breather(play, victim)
    if not nerve.keeps_nerve(play, victim) or victim.down or "arms" in victim.disabled:
        drop_held(play, victim)
    if victim.figure.robot and part in VITAL and not victim.down:
        robots.keep_control(play, victim, robots.PAGE)


def drop_held(play: TabletopPlay, holder: Fighter) -> None:
    """Release any model that `holder` holds aloft, and leave it prone."""
    for held in fighters(play.rules, play.board):
        if held.figure.held_by == holder.id:
            held.figure.held_by = None
            held.set_condition("prone")
            play.tell("released", f"{holder.name} drops {held.name}, who lies prone.", 19, held.id)


def _stay_in_the_saddle(play: TabletopPlay, rider: Fighter, by: Fighter | None) -> None:
    """Test the BRAWN of a rider whose mount is wounded, and throw a rider who fails."""
    if not rider.down and rolls.stat_test(play, "brawn", rider, "brawn", "not to be thrown", MOUNTS_PAGE):
        return
    rider.figure.mounted = False
    play.tell("unseated", f"{rider.name} is thrown, and the mount is out of the game.", MOUNTS_PAGE, rider.id)
    land(play, rider, Hit(plain_ws(_THROWN_WS, MOUNTS_PAGE), by))
