"""Hero Points on a die that has been seen: the last step again, in its own place, with a boost (p. 10)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import TypeAdapter

from cliffhanger.schemas.fantastic_worlds.live.steps import AnyStep, StepIn
from cliffhanger.schemas.live import relabelled
from cliffhanger.web.games.fantastic_worlds.live.game import Game
from cliffhanger.web.gateway import Json

_STEP: TypeAdapter[AnyStep] = TypeAdapter(StepIn)
_PIPS = (-1, 1, 2, 3, 4)
_RE_ROLL_COST = 2
_AIMING = {"shoot": "aims-shots", "fight": "aims-blows"}
_LEFT_TO_CHANCE = ("re-roll", "mount", "veer", "card", "arrivals", "table")


@dataclass(frozen=True)
class SeenDie:
    """Each of `pips`, and `re_roll` if the points allow it, is a whole step."""

    roller: Json
    name: str
    value: int
    pips: dict[int, Json]
    re_roll: Json | None


def seen_dice(game: Game, entry: Json) -> list[SeenDie]:
    """Those of a journal entry's dice on which their roller could still spend something."""
    again = relabelled(_STEP.validate_python(entry["command"]), game.public).model_dump(mode="json", exclude_unset=True)
    again |= {"replace_last": True, "after": game.live["seq"]}
    dice = (_seen(game, again, die, value) for die, value in _rolled(game, entry))
    return [die for die in dice if die.pips]


def _rolled(game: Game, entry: Json) -> Iterator[tuple[Json, int]]:
    """Each die as a boost names it. Its purpose ends `<roller>/<name>/d<sides>/<count>`."""
    so_far = Counter[tuple[str, str]]()
    for die in entry["dice"]:
        *_, roller, name, _, _ = die["purpose"].split("/")
        so_far[roller, name] += 1
        if name not in _LEFT_TO_CHANCE and game.public(roller) in game.models:
            yield {"model_id": game.public(roller), "roll": name, "nth": so_far[roller, name]}, die["value"]


def _seen(game: Game, again: Json, die: Json, value: int) -> SeenDie:
    boosts, roller = again.get("boosts", []), game.models[die["model_id"]]
    present: Json = next((each for each in boosts if die.items() <= ({"nth": 1} | each).items()), {})
    added = present.get("add", 0)
    points = abs(added) + roller["own_hero_points"] + game.teams.get(roller["team_id"], {}).get("hero_points", 0)
    located = die["roll"] == "location"
    if present.get("re_roll") or (located and _AIMING.get(again["kind"]) not in roller["knacks"]):
        points = 0

    def boosted(**boost: int) -> Json:
        return again | {"boosts": [*(each for each in boosts if each is not present), die | boost]}

    pips = {add: boosted(add=add) for add in _PIPS if abs(add) <= points and add != added}
    re_roll = boosted(re_roll=True) if points >= _RE_ROLL_COST and not located else None
    return SeenDie(roller, die["roll"], value, pips, re_roll)
