"""The steps that have a form. The form itself comes from the step's schema, so a new step needs only a line here."""

from collections.abc import Callable
from dataclasses import dataclass

from cliffhanger.web.games.vsf_skirmish.live.battle import Battle
from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.live import table

_WITHOUT_DICE = ("undo", "begin", "bring-on", "heal", "wound", "set-figure")


def _stands(game: Battle, figure: Json) -> bool:
    return bool(figure["state"] == "standing")


@dataclass(frozen=True)
class Action(table.Action[Battle]):
    """`when` is given the figure, with its class's fields beneath its own."""

    subject: str | None = "figure_id"
    when: Callable[[Battle, Json], object] = _stands


def _with(key: str) -> Callable[[Battle, Json], object]:
    return lambda game, figure: _stands(game, figure) and figure.get(key)


def _of_class(class_id: str | None) -> Callable[[Battle, Json], object]:
    return lambda game, figure: _stands(game, figure) and figure["class"] == class_id


def _may_roll_for_sidekick(game: Battle, figure: Json) -> object:
    return _with("may_have_sidekick")(game, figure) and game.live["turn"] == 1 and not figure["sidekick_rolled"]


def _has_own_button(game: Battle, figure: Json) -> bool:
    return False


def _always(game: Battle, figure: Json) -> bool:
    return True


_ALL = (
    Action("shoot", "Shoot", when=_has_own_button, usual=("cover", "group_ids"), has_odds=True),
    Action("melee", "Melee", when=_has_own_button, usual=("weapon", "facing"), has_odds=True, always=("weapon",)),
    Action("move", "Move", when=_has_own_button),
    Action("charge", "Charge", when=_has_own_button),
    Action("roll-sidekick", "Roll for a sidekick", when=_may_roll_for_sidekick, usual=("weapon",)),
    Action("check", "Spot, search or test", when=_with("class"), usual=("target_id", "booty")),
    Action("trip", "Trip over a find", when=_with("trip")),
    Action("heal", "Heal", when=_with("heals")),
    Action("morale", "Test morale", when=_of_class("flunky")),
    Action("hit", "Hit by a hazard"),
    Action("wound", "Add or remove a wound", when=_always),
    Action("set-figure", "Set by hand", when=_always, usual=("state", "booty", "prone", "hidden", "burdened")),
    Action(
        "bring-on", "Bring on creatures", None, _has_own_button, ("count", "weapons", "big_game", "venomous", "hidden")
    ),
)
ACTIONS = {action.kind: action for action in _ALL}


def rolls(kind: str) -> bool:
    return kind not in _WITHOUT_DICE


def menu_for(game: Battle, figure: Json) -> list[Action]:
    return [action for action in _ALL if action.when(game, figure)]
