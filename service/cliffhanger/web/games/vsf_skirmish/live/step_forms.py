"""What each step's form asks, and what the battle offers for each field, so that no id or range is ever typed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from cliffhanger.schemas.live import Step
from cliffhanger.schemas.vsf_skirmish.steps import AnyVsfStep
from cliffhanger.web.games.vsf_skirmish import BOOK
from cliffhanger.web.games.vsf_skirmish.live.actions import ACTIONS
from cliffhanger.web.games.vsf_skirmish.live.battle import Battle
from cliffhanger.web.gateway import Json, no_such_page
from cliffhanger.web.pages.live.fields import Builder, Options, worded
from cliffhanger.web.pages.live.step_forms import Opening, StepForm, need, schema_of, steps_in
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.visitor import Visitor

STEPS = steps_in(AnyVsfStep)

_LABELS = {
    "range": "Range in inches",
    "group_ids": "Others in its group",
    "target_pace": "The target's pace",
    "distracted": "Near an oration",
    "look_out_sir": "Look Out Sir!",
    "facing": "Coming from",
    "above": "On higher ground",
    "allies": "Allies in the melee",
    "target_allies": "The target's allies",
    "target_weapon": "The target's weapon",
    "flunky_id": "In place of",
    "guards_id": "Looks out for",
    "water": "Through water",
    "count": "How many",
    "remove": "Remove it",
}
_MOST_TAPPED = 5


@dataclass(frozen=True)
class _Choices:
    game: Battle
    kind: str
    figure: Json
    weapon: Json
    """The one being shot, if any."""
    weapons: dict[str, Json]
    tables: Json

    def __call__(self, name: str) -> Options | None:
        match name.partition(".")[0], self.kind:
            case "target_id", "check":
                return self._named(each for each in self._others() if each["hidden"])
            case "target_id", "heal":
                return self._named(each for each in self.game.standing if each["light_wounds"])
            case "target_id" | "group_ids", _:
                return self._named(self._foes() or self._others())
            case "flunky_id" | "guards_id", _:
                mates = (each for each in self._others() if each["party_id"] == self.figure["party_id"])
                return self._named(each for each in mates if (each["class"] == "flunky") == (name == "flunky_id"))
            case "party_id", _:
                return [(id_, party["name"]) for id_, party in self.game.parties.items()]
            case "range", "shoot":
                return self._bands()
            case "weapon", "melee":
                return [(id_, self.weapons[id_]["name"]) for id_ in self.melee_weapons]
            case "check", _:
                return [
                    (each, f"{worded(each)} {number}")
                    for each, number in self.figure["numbers"].items()
                    if each not in ("shoot", "trip")
                ]
            case ("booty", "check" | "trip") | ("jungle_patches" | "allies" | "target_allies", _):
                return [(str(number), str(number)) for number in range(_MOST_TAPPED + 1)]
        return None

    @property
    def melee_weapons(self) -> list[str]:
        return [each for each in self.figure["weapons"] if self.weapons[each]["melee"]] or ["unarmed"]

    def _others(self) -> list[Json]:
        return [each for each in self.game.standing if each is not self.figure]

    def _foes(self) -> list[Json]:
        """Creatures have no party, and may turn on one another."""
        return [each for each in self._others() if not each["party_id"] or each["party_id"] != self.figure["party_id"]]

    def _named(self, figures: Iterable[Json]) -> Options:
        """Both sides often have a Flunky 4."""
        names = Counter(each["name"] for each in self.game.standing)

        def label(figure: Json) -> str:
            party = self.game.parties.get(figure["party_id"]) if names[figure["name"]] > 1 else None
            return f"{figure['name']} ({party['name']})" if party else str(figure["name"])

        return [(each["id"], label(each)) for each in figures]

    def _bands(self) -> Options | None:
        """Each stretch within which the exact range changes nothing. A rolled reach has none, so it is typed."""
        if self.weapon["range_dice"] or not (reach := self.weapon["max_range"]):
            return None
        ends = {band["up_to"] for band in self.tables["throwing" if self.weapon["thrown"] else "shooting"]}
        ends |= {reach, self.tables["pick_target_within"]}
        if any(each["big_game"] for each in self._others()):
            ends.add(self.tables["big_game_damage_from"] - 1)
        stretches = pairwise([-1, *sorted(end for end in ends if end <= reach)])
        return [(str(end), f"{last + 1}\u2013{end}" if last + 1 < end else str(end)) for last, end in stretches]


class _Form(StepForm):
    @property
    def step(self) -> Json:
        """Ticking a whole group, with the target in it, means the same as ticking the others."""
        step = super().step
        if "group_ids" in step:
            step["group_ids"] = [each for each in step["group_ids"] if each != step.get("target_id")]
        return step


async def form_for(visitor: Visitor, game: Battle, kind: str) -> StepForm:
    if (action := ACTIONS.get(kind)) is None:
        raise no_such_page()
    opening = Opening(visitor)
    given = opening.given(action.subject, "weapon" if kind == "shoot" else None)
    figure = need(game.figures, given.get("figure_id", "")) if action.subject else {}
    weapons = by_id(await visitor.api.items(f"{BOOK}/weapons"))
    weapon = need(weapons, given.get("weapon", "")) if kind == "shoot" else {}
    choices = _Choices(game, kind, figure, weapon, weapons, await visitor.api.get(f"{BOOK}/tables"))
    presets = figure if kind == "set-figure" else {"weapon": choices.melee_weapons[0]} if kind == "melee" else {}
    builder = Builder(
        schema_of(STEPS[kind]),
        choices,
        lambda name: name not in {*Step.model_fields, *given},
        _LABELS,
        opening.values(STEPS[kind], presets),
        first=("target_id",),
    )
    return _Form(action, figure, given, builder, opening.before(builder) if kind == "set-figure" else None)
