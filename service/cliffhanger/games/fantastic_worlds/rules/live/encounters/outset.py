"""Begins a game as its scenario has it: who is unarmed or held, and what is already on the table (pp. 109, 112-115)."""

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules.live import extras, fielding
from cliffhanger.games.fantastic_worlds.rules.live.encounters import restraints, scenario_steps
from cliffhanger.games.fantastic_worlds.rules.live.encounters.decks import part_named, scenario_in_play
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay, fighters
from cliffhanger.games.fantastic_worlds.rules.live.lookups import model_named, team_named
from cliffhanger.games.fantastic_worlds.rules.scenarios import scenario_of
from cliffhanger.schemas.fantastic_worlds.live.encounters import Rearm
from cliffhanger.schemas.fantastic_worlds.live.tracking import Begin
from cliffhanger.schemas.fantastic_worlds.scenarios import Outset


def begin(play: TabletopPlay, step: Begin) -> str:
    """Field the teams, and then set the scene of the episode's scenario, if it has one."""
    summary = fielding.begin(play, step)
    wanted = step.captive_ids or step.guests or step.structures or step.late_start
    if not (wanted or scenario_of(play.ctx, play.episode)):
        return summary
    outset = scenario_in_play(play).outset
    for id_, team_id in sorted(step.guests.items()):
        guest = part_named(outset.guests, id_, "guest", f"/guests/{id_}")
        team_named(play, team_id, f"/guests/{id_}")
        extras.bring(play, extras.creature(play, guest.model, team_id, horde=False))
    _bind_captives(play, outset, step.captive_ids)
    restrained = {name.casefold(): restraint for name, restraint in outset.restrained.items()}
    for model in fighters(play.rules, play.board):
        if outset.unarmed:
            _confiscate(model)
        if restraint := restrained.get(model.name.casefold()):
            restraints.restrain(play, model, restraint)
    for index, id_ in enumerate(step.structures):
        scenario_steps.place_structure(play, id_, f"/structures/{index}")
    scenario_steps.set_late_start(play, step.late_start)
    return summary


def _bind_captives(play: TabletopPlay, outset: Outset, ids: list[str]) -> None:
    for index, id_ in enumerate(ids):
        if outset.captives is None:
            raise Refusal(invalid("no-captives", "Nobody begins this scenario as a captive.", "/captive_ids"))
        captive = model_named(play, id_, f"/captive_ids/{index}")
        _confiscate(captive)
        restraints.restrain(play, captive, outset.captives)


def _confiscate(model: Fighter) -> None:
    """Take from a model every weapon that is no part of its body."""
    figure = model.figure
    for key, arm in list(figure.weapons.items()):
        if model.weapon_in(arm).type not in ("unarmed", "natural"):
            figure.confiscated[key] = figure.weapons.pop(key)


def rearm(play: TabletopPlay, step: Rearm) -> str:
    """Give a model back the weapons that it began without."""
    figure = model_named(play, step.model_id).figure
    if not (arms := [arm for _, arm in sorted(figure.confiscated.items())]):
        raise Refusal(invalid("no-such-weapon", f"{figure.name} has had no weapon taken away.", "/model_id"))
    for arm in arms:
        fielding.give_weapon(figure, arm)
    figure.confiscated = {}
    return f"{figure.name} is armed again: {listed(arm.name for arm in arms)}."
