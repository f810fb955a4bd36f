"""Which rule plays each step."""

from collections.abc import Callable
from typing import Any, get_args

from cliffhanger.campaigns.rules.live.play import LiveRules
from cliffhanger.games.fantastic_worlds.rules.live import by_hand, deeds, fielding, turns
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Table
from cliffhanger.games.fantastic_worlds.rules.live.hero_points import require_points
from cliffhanger.games.fantastic_worlds.rules.live.rolls import promised_points
from cliffhanger.schemas.fantastic_worlds.live import tracking
from cliffhanger.schemas.fantastic_worlds.live.board import Tabletop
from cliffhanger.schemas.fantastic_worlds.live.steps import AnyStep
from cliffhanger.schemas.live import Step

_RULES: dict[type[Step], Callable[[Table, Any], str]] = {
    tracking.Begin: fielding.begin,
    tracking.FieldModel: fielding.field,
    tracking.Wound: by_hand.wound,
    tracking.Heal: by_hand.heal,
    tracking.SetModel: by_hand.set_model,
    tracking.SetTeam: by_hand.set_team,
    tracking.FindClue: deeds.find_clue,
    tracking.Act: deeds.act,
    tracking.SpendHeroPoints: deeds.spend,
    tracking.UseItem: deeds.use_item,
    tracking.ReadyWeapon: deeds.ready_weapon,
    tracking.NextTurn: turns.next_turn,
    tracking.Activate: turns.activate,
}


def take(table: Table) -> str:
    require_points(table, promised_points(table), "/boosts")
    return _RULES[type(table.step)](table, table.step)


LIVE = LiveRules(board=Tabletop, opening=tracking.Begin, steps=get_args(AnyStep), take=take)
