"""Crossing boxes off, and what a lost location does to a model (p. 8)."""

from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.live.fighters import VITAL, Fighter, Table
from cliffhanger.schemas.fantastic_worlds.live.board import Downed, Part

PAGE = 8


def struck_part(fighter: Fighter, part: Part) -> Part:
    """A hit on a lost limb goes to the torso."""
    return part if part in (*VITAL, "mount") or fighter.boxes_left(part) else "torso"


def cross_off(table: Table, fighter: Fighter, part: Part, boxes: int, by: Fighter | None = None) -> Part:
    """Returns the part that took the wound. Boxes past its last are lost, not passed on."""
    part = struck_part(fighter, part)
    table.tell("wound", f"{fighter.name} loses {counted(boxes, 'box', 'boxes')} of the {part}.", PAGE, fighter.id)
    _set(fighter, part, fighter.figure.crossed.get(part, 0) + boxes)
    if not fighter.boxes_left(part):
        _lose(table, fighter, part, by)
    return part


def set_crossed(table: Table, fighter: Fighter, part: Part, boxes: int) -> None:
    """By hand, or by healing. A model that was down for want of a box is up again once it has one."""
    was_lost = not fighter.boxes_left(part)
    _set(fighter, part, boxes)
    if not fighter.boxes_left(part) and not was_lost:
        _lose(table, fighter, part, None)
    elif fighter.boxes_left(part) and was_lost and part in VITAL and all(map(fighter.boxes_left, VITAL)):
        fighter.mark("unconscious", False)
        fighter.mark("killed", False)


def restore(table: Table, fighter: Fighter, part: Part, boxes: int = 1, page: int | None = None) -> None:
    crossed = fighter.figure.crossed.get(part, 0)
    if not crossed:
        raise table.refusal("not-wounded", f"{fighter.name} has no wound to the {part}.", page, "/location")
    set_crossed(table, fighter, part, max(0, crossed - boxes))
    regained = counted(min(boxes, crossed), "box", "boxes")
    table.tell("healed", f"{fighter.name} regains {regained} of the {part}.", page, fighter.id)


def _set(fighter: Fighter, part: Part, boxes: int) -> None:
    crossed = fighter.figure.crossed | {part: min(boxes, fighter.boxes(part))}
    fighter.figure.crossed = {name: count for name, count in crossed.items() if count}


def _lose(table: Table, fighter: Fighter, part: Part, by: Fighter | None) -> None:
    if part == "mount":
        fighter.figure.mounted = False
        table.tell("mount-dead", f"The mount of {fighter.name} is dead.", 24, fighter.id)
    elif part not in VITAL:
        left = {"arms": "can neither attack nor carry", "legs": "can only crawl", "wings": "cannot fly"}[part]
        table.tell("location-lost", f"{fighter.name} {left}.", PAGE, fighter.id)
    elif not fighter.has("killed"):
        dies = fighter.figure.grade == 1
        fighter.mark("killed" if dies else "unconscious")
        table.tell("down", f"{fighter.name} is {'killed' if dies else 'knocked out'}.", PAGE, fighter.id)
        _credit(table, fighter, by)


def _credit(table: Table, victim: Fighter, by: Fighter | None) -> None:
    """With nobody named, it is the doing of the only other team, if there is just one and no creature is about."""
    board, own = table.board, victim.figure.team_id
    others = {figure.team_id for figure in board.models.values() if figure.fielded} - {own}
    team = by.figure.team_id if by else (others.pop() if len(others) == 1 else None)
    if team is None or own in (None, team):
        return
    takedowns = board.teams[team].takedowns
    if all(downed.id != victim.id for downed in takedowns):
        takedowns.append(Downed(id=victim.id, by=by.id if by else None))
