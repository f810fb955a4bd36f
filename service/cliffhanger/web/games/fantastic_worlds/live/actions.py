"""The steps that have a form. The form itself comes from the step's schema, so a new step needs only a line here."""

from collections.abc import Callable
from dataclasses import dataclass

from cliffhanger.web.games.fantastic_worlds.live.game import Game
from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.live import table

Test = Callable[[Game, Json], object]


@dataclass(frozen=True)
class Action(table.Action[Game]):
    subject: str | None = "model_id"
    always: tuple[str, ...] = ("band",)


def _never(game: Game, subject: Json) -> bool:
    return False


def _alive(game: Game, model: Json) -> bool:
    return not model["inanimate"]


def _has(*keys: str) -> Test:
    return lambda game, subject: any(subject[key] for key in keys)


def _scenario_has(key: str) -> Test:
    return lambda game, subject: game.scenario.get(key)


def _has_a_use(game: Game, model: Json) -> bool:
    return any(each["when"] == "use-ability" for each in model["options"])


def _aboard(game: Game, model: Json) -> bool:
    return any(model["id"] in each["craft"]["aboard"] for each in game.fielded if each["craft"])


def _could_embark(game: Game, model: Json) -> bool:
    return _alive(game, model) and any(each["craft"] for each in game.fielded)


_ALL = (
    # A weapon on the sheet leads to these two, and an item in its team's menu to the third.
    Action(
        "shoot", "Shoot", when=_never, usual=("band", "action", "cover", "sustained", "circumstances"), has_odds=True
    ),
    Action("fight", "Fight", when=_never, usual=("intent", "charge", "terrain", "circumstances"), has_odds=True),
    Action("use-item", "Use an item", "equipment_id", _never),
    Action("recover", "Roll to recover", when=_alive),
    Action("test", "Test a stat", when=_alive, usual=("difficulty",)),
    Action("opposed", "Opposed roll", when=_alive, usual=()),
    Action("use-ability", "Use an ability", when=_has_a_use, usual=("target_id",)),
    Action("treat", "Heal or repair", when=_alive),
    Action("withdraw", "Withdraw", when=_alive, usual=("ally_engaged",)),
    Action("break-free", "Break free", when=_has("held_by", "entangled_by")),
    Action("climb", "Climb", when=_alive),
    Action("fly", "Fly or land", when=_alive),
    Action("fall", "Fall", when=_alive),
    Action("hit", "Take a hit", usual=("location",)),
    Action("wound", "Wound, and credit it"),
    Action("hurl", "Throw", when=_has("missiles")),
    Action("shed-card", "Shed a card", when=_has("influences", "missiles")),
    Action("embark", "Board a vehicle", when=_could_embark),
    Action("disembark", "Step off", when=_aboard),
    Action("jump-out", "Jump out", when=_aboard),
    Action("throttle", "Set the speed", "vehicle_id", _has("craft")),
    Action("bank", "Bank", "vehicle_id", _has("craft")),
    Action("out-of-control", "Lose control", "vehicle_id", _has("craft")),
    Action("crash", "Crash", "vehicle_id", _has("craft")),
    Action("set-vehicle", "Set its flight by hand", "vehicle_id", _has("craft")),
    Action(
        "set-model", "Set by hand", usual=("level", "own_hero_points", "poisoned", "activated", "mounted", "flying")
    ),
    Action("field", "Take off the field"),
    Action("claim-clue", "The scenario's clue", "team_id", _scenario_has("clues")),
    Action("claim-bonus", "The scenario's bonus", "team_id", _scenario_has("bonuses")),
    Action("clue", "Find a clue", "team_id"),
    Action("spend", "Spend Hero Points", "team_id"),
    Action("set-team", "Set by hand", "team_id", usual=("hero_points", "acts", "side", "victory")),
    Action("next-turn", "Start the next turn", None, usual=()),
    Action("draw", "Draw a card", None, _scenario_has("decks"), ("model_id",)),
    Action("repeat-card", "Repeat a card", None, _scenario_has("decks")),
    Action("roll-table", "Roll on a table", None, _scenario_has("tables")),
    Action("bring-on", "Bring on creatures", None),
    Action("bring-vehicle", "Bring on a vehicle", None),
    Action("bring-structure", "Place a structure", None, _scenario_has("structures")),
    Action("set-horde", "Make a horde", None),
    Action("set-scenario", "Set the scenario by hand", None, _scenario_has("id")),
)
ACTIONS = {action.kind: action for action in _ALL}


def menu_for(game: Game, subject: Json | None) -> list[Action]:
    fields: tuple[str | None, ...] = (None,)
    if subject:
        fields = ("team_id",) if subject["id"] in game.teams else ("model_id", "vehicle_id")
    return [action for action in _ALL if action.subject in fields and action.when(game, subject or {})]
