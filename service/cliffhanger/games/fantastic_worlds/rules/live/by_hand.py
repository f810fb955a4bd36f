"""The steps that set models and teams by hand, so that the players can always overrule the server."""

from collections.abc import Iterator

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import counted, listed
from cliffhanger.games.fantastic_worlds.rules.live import takedowns, team_actions, wounds
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay, fighters
from cliffhanger.games.fantastic_worlds.rules.live.lookups import (
    in_the_game,
    on_the_table,
    require_part,
    team_named,
    weapon_named,
)
from cliffhanger.games.fantastic_worlds.rules.live.surroundings import cautions
from cliffhanger.games.fantastic_worlds.rules.scenarios import check_bonuses
from cliffhanger.schemas.fantastic_worlds.labels import stat_label
from cliffhanger.schemas.fantastic_worlds.live.board import Condition, Downed, Felling, Influence, Party, Setback
from cliffhanger.schemas.fantastic_worlds.live.tracking import Heal, SetModel, SetTeam, Wound

_BY_HAND = "Set by hand"


def wound(play: TabletopPlay, step: Wound) -> str:
    """Cross boxes off a model by hand, with no rolls."""
    fighter = on_the_table(play, step.model_id)
    require_part(fighter, step.location)
    by = on_the_table(play, step.by, "/by") if step.by else None
    part = wounds.cross_off(play, fighter, step.location, step.boxes, by)
    return f"{fighter.name} lost {counted(step.boxes, 'box', 'boxes')} of the {part}."


def heal(play: TabletopPlay, step: Heal) -> str:
    """Restore a model's boxes by hand."""
    fighter = on_the_table(play, step.model_id)
    require_part(fighter, step.location)
    wounds.restore(play, fighter, step.location, step.boxes)
    return f"{fighter.name} was healed in the {step.location}."


def set_model(play: TabletopPlay, step: SetModel) -> str:
    """Set the boxes, conditions, stats, weapons and restraints of a model that the step gives."""
    fighter = on_the_table(play, step.model_id)
    cautions.check_waiting(play, fighter, step)
    changes = [*_set_boxes(play, fighter, step), *_set_state(play, fighter, step), *_set_weapons(fighter, step)]
    changes += _set_restraints(play, fighter, step)
    return f"{fighter.name}: {listed(changes)}."


def _set_boxes(play: TabletopPlay, fighter: Fighter, step: SetModel) -> Iterator[str]:
    for part, boxes in sorted(step.crossed.items()):
        require_part(fighter, part, f"/crossed/{part}")
        if boxes > fighter.boxes(part):
            detail = f"{fighter.name} has {counted(fighter.boxes(part), 'box', 'boxes')} for the {part}."
            raise Refusal(invalid("too-many-boxes", detail, f"/crossed/{part}"))
        wounds.set_crossed(play, fighter, part, boxes)
        yield f"{part} {fighter.boxes_left(part)} of {fighter.boxes(part)}"


def _set_condition(play: TabletopPlay, fighter: Fighter, condition: Condition, holds: bool) -> None:
    """Set a condition. Putting a model down credits a takedown, and standing it up again withdraws that.

    A model that is stood up with its head or torso still lost has woken, so its takedown stands.
    """
    if condition in takedowns.FELLING and holds and not fighter.has(condition):
        takedowns.fell(play, fighter, Felling(condition=condition, cause=takedowns.OTHER))
    elif not holds:
        fellings = [each for each in fighter.figure.fellings if each.condition == condition]
        if condition == "killed" or all(each.cause == takedowns.OTHER for each in fellings):
            takedowns.take_back(play, fighter, fellings)
    fighter.set_condition(condition, holds)


def _set_state(play: TabletopPlay, fighter: Fighter, step: SetModel) -> Iterator[str]:
    figure = fighter.figure
    for condition, holds in sorted(step.conditions.items()):
        _set_condition(play, fighter, condition, holds)
        yield condition if holds else f"no longer {condition}"
    for stat, add in sorted(step.stats.items()):
        figure.influences = [each for each in figure.influences if (each.label, each.stat) != (_BY_HAND, stat)]
        figure.influences += [Influence(label=_BY_HAND, stat=stat, add=add)] if add else []
        yield f"{stat_label(stat)} {add:+}"
    if step.poisoned == "none":
        figure.poisoned = None
        yield "no longer poisoned"
    elif step.poisoned:
        require_part(fighter, step.poisoned, "/poisoned")
        if figure.poisoned is None:
            figure.poisoner, figure.poison_passes = takedowns.culprit(play, fighter, None), False
        figure.poisoned = step.poisoned
        yield f"poisoned in the {step.poisoned}"
    figure.marks = [each for each in figure.marks if each.label not in step.drop_marks]
    yield from (f'"{label}" removed' for label in step.drop_marks)
    if step.mounted:
        require_part(fighter, "mount", "/mounted")
    if step.activated is False:
        figure.actions = []
    yield from _copy(step, figure, "activated", "mounted", "flying", "level", "own_hero_points")


def _set_restraints(play: TabletopPlay, fighter: Fighter, step: SetModel) -> Iterator[str]:
    for name, holder_id in (("held", step.held_by), ("entangled", step.entangled_by)):
        if holder_id is None:
            continue
        if holder_id == fighter.id:
            raise Refusal(invalid("invalid-target", f"{fighter.name} cannot be {name} by itself.", f"/{name}_by"))
        holder = on_the_table(play, holder_id, f"/{name}_by") if holder_id else None
        setattr(fighter.figure, f"{name}_by", holder_id or None)
        yield f"{name} by {holder.name if holder else 'nobody'}"
    if step.freed:
        fighter.figure.trapped = fighter.figure.hanging_from = None
        yield "freed"
    if step.setbacks is not None:
        fighter.replace_setbacks([Setback(**dict(each)) for each in step.setbacks])
        yield counted(len(step.setbacks), "setback")


def _set_weapons(fighter: Fighter, step: SetModel) -> Iterator[str]:
    for key, setting in sorted(step.weapons.items()):
        arm = weapon_named(fighter, key, f"/weapons/{key}")
        yield from (f"{arm.name} {change}" for change in _copy(setting, arm, "status", "reloads"))


def set_team(play: TabletopPlay, step: SetTeam) -> str:
    """Set the Hero Points, claims, side, takedowns and equipment of a team that the step gives."""
    party = team_named(play, step.team_id)
    _check_claims(play, step)
    changes = list(_copy(step, party, "hero_points", "acts", "victory", "clues", "bonuses"))
    if step.side is not None:
        party.side = step.side or None
        changes.append(f"side {step.side or 'none'}")
    if step.takedowns is not None:
        party.takedowns = list(_takedowns(play, step))
        for fighter in fighters(play.rules, play.board):
            takedowns.let_stand(fighter, step.team_id)
        changes.append(counted(len(party.takedowns), "takedown"))
    return f"{party.name}: {listed([*changes, *_set_equipment(party, step)])}."


def _check_claims(play: TabletopPlay, step: SetTeam) -> None:
    """Check the clues and bonuses as the result will, so that a slip is caught before the game is over."""
    for index, clue in enumerate(step.clues or ()):
        team_actions.check_clue(play, clue.points, f"/clues/{index}/points")
    if not step.bonuses:
        return
    others = [party.bonuses for id_, party in sorted(play.board.teams.items()) if id_ != step.team_id]
    for fault in check_bonuses(play.ctx, play.episode, [*others, step.bonuses]):
        if not fault.waivable:
            raise Refusal(invalid(fault.code, fault.detail, "/bonuses"))
        play.forbid(fault.code, fault.detail, pointer="/bonuses")


def _takedowns(play: TabletopPlay, step: SetTeam) -> Iterator[Downed]:
    for index, takedown in enumerate(step.takedowns or ()):
        pointer = f"/takedowns/{index}"
        victim = in_the_game(play, takedown.id, f"{pointer}/id")
        by = in_the_game(play, takedown.by, f"{pointer}/by") if takedown.by else None
        if victim.figure.team_id in (None, step.team_id) or (by and by.figure.team_id != step.team_id):
            raise Refusal(
                invalid("unknown-character", "A takedown is of another team's model, by one of ours.", pointer)
            )
        yield Downed(id=takedown.id, by=takedown.by)


def _set_equipment(party: Party, step: SetTeam) -> Iterator[str]:
    for id_, used in sorted(step.equipment_used.items()):
        if id_ not in party.equipment:
            raise Refusal(invalid("not-held", f"{party.name} holds no such item.", "/equipment_used"))
        party.equipment[id_].used = used
        yield f"{party.equipment[id_].name} {'used' if used else 'unused'}"


def _copy(setting: object, piece: object, *names: str) -> Iterator[str]:
    """Copy to `piece` each named field that `setting` gives, and yield a description of each change."""
    for name in names:
        if (value := getattr(setting, name)) is None:
            continue
        setattr(piece, name, value)
        label = name.replace("_", " ").replace("hero points", "Hero Points")
        if isinstance(value, bool):
            yield label if value else f"not {label}"
        else:
            yield f"{label} {len(value) if isinstance(value, list) else value}"
