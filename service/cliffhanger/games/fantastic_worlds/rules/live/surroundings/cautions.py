"""Warns of a step that traps, terrain or guard duty would not allow (pp. 80-82). The step is taken all the same."""

from cliffhanger.games.fantastic_worlds.rules.live import guards
from cliffhanger.games.fantastic_worlds.rules.live.attacks import shots
from cliffhanger.games.fantastic_worlds.rules.live.attacks.blows import Wielded
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay, terrains_in_play
from cliffhanger.games.fantastic_worlds.rules.live.lookups import on_the_table
from cliffhanger.games.fantastic_worlds.rules.live.surroundings import moves, traps
from cliffhanger.schemas.fantastic_worlds.live.base import ActionStep
from cliffhanger.schemas.fantastic_worlds.live.combat import Climb, Fight, Fly, Shoot, Withdraw
from cliffhanger.schemas.fantastic_worlds.live.surroundings import Improvise, Move
from cliffhanger.schemas.fantastic_worlds.live.tracking import SetModel


def check_action(play: TabletopPlay, step: ActionStep) -> None:
    """Warn of all that stands against an action that is about to be played."""
    fighter = on_the_table(play, step.model_id)
    figure = fighter.figure
    runs = (isinstance(step, Shoot) and step.action == "move") or (isinstance(step, Fight) and step.charge)
    if figure.on_guard and not isinstance(step, Move):
        play.warn("on-guard", f"{fighter.name} keeps to its post until it spots an enemy or an alarm.", guards.PAGE)
    if (runs or isinstance(step, Move | Improvise | Climb | Fly | Withdraw)) and (why := _why_rooted(fighter)):
        play.warn("cannot-move", f"{fighter.name} is {why}, and cannot move.", traps.PAGE)
    elif runs and play.board.turn and not {"move", "improvise"} & set(figure.actions):
        for terrain in moves.gravities(fighter):
            play.warn("move-untested", f"{fighter.name} has not tested to move in {terrain.name}.", terrain.page)
    if isinstance(step, Shoot):
        _check_sight(play, fighter, step)


def check_waiting(play: TabletopPlay, fighter: Fighter, step: SetModel) -> None:
    """Warn if a guard is told to wait."""
    if fighter.figure.on_guard and step.conditions.get("waiting"):
        play.warn("on-guard", f"{fighter.name} is on guard, and cannot wait.", guards.PAGE)


def _why_rooted(fighter: Fighter) -> str | None:
    figure = fighter.figure
    if figure.trapped:
        return figure.trapped.predicament.name
    if figure.hanging_from:
        return "hanging on to a flyer"
    return "stuck fast" if any(figure.patches.values()) and not fighter.stat("speed") else None


def _check_sight(play: TabletopPlay, shooter: Fighter, step: Shoot) -> None:
    dark = [(each.sight, each) for each in terrains_in_play(play.rules, play.board) if each.sight]
    if not dark or _sees_in_the_dark(shooter):
        return
    sight, terrain = min(dark, key=lambda each: each[0])
    sight += _lit_inches(shooter)
    if _least_range(shooter, step) > sight:
        play.warn("out-of-sight", f"{terrain.name}: {shooter.name} sees only {sight} inches.", terrain.page)


def _least_range(shooter: Fighter, step: Shoot) -> int:
    """Return a shot's range in inches or, if the step names a band, where that band begins."""
    if step.band is None or (arm := shooter.figure.weapons.get(step.weapon)) is None:
        return step.inches or 0
    nearest = 0
    for band, profile in shots.range_profiles(Wielded(shooter, arm, step.using)).items():
        if band == step.band:
            break
        nearest = profile.range + 1
    return nearest


def _lit_inches(fighter: Fighter) -> int:
    """Return what the best of its team's lights adds to a model's sight (p. 92). An item has no one bearer."""
    held = fighter.party.equipment.values() if fighter.party else ()
    return max((item.extends_sight for gear in held if (item := fighter.rules.equipment.get(gear.item))), default=0)


def _sees_in_the_dark(fighter: Fighter) -> bool:
    return fighter.figure.sees_in_dark or bool(fighter.ability_that(lambda modifies: modifies.sees_in_dark))
