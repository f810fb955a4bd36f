"""Maps each kind of step to the function that plays it."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from cliffhanger.campaigns.rules.live.play import LiveRules
from cliffhanger.games.fantastic_worlds.rules.live import (
    activation,
    allowance,
    by_hand,
    cues,
    extras,
    fielding,
    guards,
    model_actions,
    recovery,
    skills,
    spotting,
    targeting,
    team_actions,
    turns,
    uncounted,
    wound_passing,
)
from cliffhanger.games.fantastic_worlds.rules.live.attacks import melee, shooting
from cliffhanger.games.fantastic_worlds.rules.live.encounters import (
    drawing,
    hand,
    missiles,
    offers,
    outset,
    restraints,
    scenario_steps,
)
from cliffhanger.games.fantastic_worlds.rules.live.fighters import TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.hero_points import require_points
from cliffhanger.games.fantastic_worlds.rules.live.rolls import promised_points
from cliffhanger.games.fantastic_worlds.rules.live.surroundings import cautions, hanging, moves, terrain, traps
from cliffhanger.games.fantastic_worlds.rules.live.vehicles import crashing, crews, flying
from cliffhanger.schemas.fantastic_worlds.live import combat, encounters, surroundings, tracking, vehicles
from cliffhanger.schemas.fantastic_worlds.live.base import ActionStep
from cliffhanger.schemas.fantastic_worlds.live.board import Tabletop
from cliffhanger.schemas.fantastic_worlds.live.steps import AnyStep
from cliffhanger.schemas.live import Step

_RULES: dict[type[Step], Callable[[TabletopPlay, Any], str]] = {
    tracking.Begin: outset.begin,
    tracking.FieldModel: fielding.field,
    tracking.LeaveBoard: scenario_steps.leave,
    tracking.Wound: by_hand.wound,
    tracking.Heal: by_hand.heal,
    tracking.SetModel: by_hand.set_model,
    tracking.SetTeam: by_hand.set_team,
    tracking.FindClue: team_actions.find_clue,
    tracking.LoseClue: team_actions.lose_clue,
    tracking.Act: team_actions.act,
    tracking.SpendHeroPoints: team_actions.spend,
    tracking.UseItem: team_actions.use_item,
    tracking.ReadyWeapon: team_actions.ready_weapon,
    tracking.NextTurn: turns.next_turn,
    tracking.Activate: activation.activate,
    tracking.ActivateHorde: activation.activate_horde,
    combat.StatTest: model_actions.stat_test,
    combat.OpposedRoll: model_actions.opposed,
    combat.KnockDown: melee.knock_down,
    combat.Shoot: partial(targeting.attack, shooting.shoot),
    combat.Fight: partial(targeting.attack, melee.fight),
    combat.Withdraw: melee.withdraw,
    combat.BreakFree: melee.break_free,
    combat.BareHit: model_actions.bare_hit,
    combat.Fall: model_actions.fall,
    combat.Climb: model_actions.climb,
    combat.Fly: model_actions.fly,
    combat.Recover: recovery.recover,
    combat.Treat: skills.treat,
    combat.UseAbility: skills.use_ability,
    vehicles.BringVehicle: crews.bring_vehicle,
    vehicles.Embark: crews.embark,
    vehicles.Disembark: crews.disembark,
    vehicles.SetVehicle: crews.set_vehicle,
    vehicles.Throttle: flying.throttle,
    vehicles.Bank: flying.bank,
    vehicles.LoseControl: crashing.lose_control,
    vehicles.JumpOut: crashing.jump_out,
    vehicles.Crash: crashing.crash,
    encounters.BringOn: extras.bring_on,
    encounters.SetHorde: extras.set_horde,
    encounters.DrawCard: drawing.draw,
    encounters.PlayCard: hand.play_card,
    encounters.DiscardCard: hand.discard,
    encounters.RepeatCard: hand.repeat,
    encounters.SlipFree: restraints.slip_free,
    encounters.CutFree: restraints.cut_free,
    encounters.Rearm: outset.rearm,
    encounters.ShedCard: hand.shed,
    encounters.Hurl: missiles.hurl,
    encounters.ClaimClue: offers.claim_clue,
    encounters.ClaimBonus: offers.claim_bonus,
    encounters.RollTable: scenario_steps.roll_table,
    encounters.BringStructure: scenario_steps.bring_structure,
    encounters.SetScenario: scenario_steps.set_scenario,
    surroundings.SetTerrain: terrain.set_terrain,
    surroundings.EnterTerrain: terrain.enter,
    surroundings.LeaveTerrain: terrain.leave,
    surroundings.Move: moves.move,
    surroundings.Improvise: moves.improvise,
    surroundings.SpringTrap: traps.spring_trap,
    surroundings.Escape: traps.escape,
    surroundings.HelpOut: traps.help_out,
    surroundings.SetGuards: guards.set_guards,
    surroundings.SoundAlarm: guards.sound_alarm,
    surroundings.Spot: spotting.spot,
    surroundings.GrabFlyer: hanging.grab,
    surroundings.LetGo: hanging.let_go,
}


def take(play: TabletopPlay) -> str:
    """Check that the current step's boosts can be paid for, play it, and return its summary for the journal."""
    require_points(play, promised_points(play), "/boosts")
    wound_passing.check(play)
    return cues.with_reminders(play, _play)


def _play(play: TabletopPlay) -> str:
    step, rule = play.step, _RULES[type(play.step)]
    timed = uncounted.timed_effects(play)
    if isinstance(step, ActionStep) and allowance.is_action(play, step):
        cautions.check_action(play, step)
        summary = activation.act(play, step, rule)
    else:
        summary = rule(play, step)
    hanging.follow_flyers(play)
    uncounted.remind(play, timed)
    return summary


LIVE = LiveRules(
    board=Tabletop, opening=tracking.Begin, steps=get_args(AnyStep), take=take, flagged=("extra-treatment",)
)
