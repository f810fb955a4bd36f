"""What each step's form asks, and what it opens with."""

from cliffhanger.schemas.fantastic_worlds.live.base import RollingStep
from cliffhanger.schemas.fantastic_worlds.live.steps import AnyStep
from cliffhanger.web.games.fantastic_worlds.live.actions import ACTIONS
from cliffhanger.web.games.fantastic_worlds.live.choices import Choices
from cliffhanger.web.games.fantastic_worlds.live.game import Game
from cliffhanger.web.gateway import Json, no_such_page
from cliffhanger.web.pages.live.fields import Builder
from cliffhanger.web.pages.live.step_forms import Opening, StepForm, need, schema_of, steps_in
from cliffhanger.web.visitor import Visitor

STEPS = steps_in(AnyStep)

# The page fills in what all steps share, and has a button for each box and condition.
_NEVER_ASKED = {*RollingStep.model_fields, "crossed", "conditions", "fielded"}
_RULES_NEEDED = {"bring-on": "pregens", "bring-vehicle": "vehicles"}
_LABELS = {
    "band": "Range",
    "inches": "Range in inches, if measured",
    "action": "The shooter",
    "target_moved": "Inches the target moved",
    "sustained": "Turns already held on this target",
    "ws_points": "Hero Points on WS",
    "dr_points": "The target's Hero Points on DR",
    "range_points": "Hero Points on range",
    "equipment_ids": "Items to hand",
    "stats": "Add to a stat",
    "by": "Dealt by",
    "card": "The card, if drawn at the table",
    "order": "Initiative, if already settled",
    "model.pregen": "Which",
}


def rolls(kind: str) -> bool:
    return issubclass(STEPS[kind], RollingStep)


class _Form(StepForm):
    @property
    def step(self) -> Json:
        step = super().step
        if "inches" in step:
            step.pop("band", None)
        return step | ({"fielded": False} if self.action.kind == "field" else {})


async def form_for(visitor: Visitor, game: Game, kind: str) -> StepForm:
    if (action := ACTIONS.get(kind)) is None:
        raise no_such_page()
    opening = Opening(visitor)
    given = opening.given(action.subject, {"shoot": "weapon", "fight": "weapon", "draw": "deck"}.get(kind))
    subject = _subject(game, action.subject, given)
    present = _present(game, kind, subject)
    values = opening.values(STEPS[kind], {"band": "short"} | (present or {}))
    section = _RULES_NEEDED.get(kind)
    entries = await visitor.api.items(f"campaigns/{game.campaign['id']}/rules/{section}") if section else []

    def wanted(name: str) -> bool:
        return name not in {*_NEVER_ASKED, *given} and (not name.startswith("model.") or name == "model.pregen")

    builder = Builder(schema_of(STEPS[kind]), Choices(game, kind, subject, values, entries), wanted, _LABELS, values)
    return _Form(action, subject, given, builder, None if present is None else opening.before(builder))


def _subject(game: Game, field: str | None, given: dict[str, str]) -> Json:
    if field is None:
        return {}
    holders = {item: team for team in game.teams.values() for item in team["equipment"]}
    return need({"team_id": game.teams, "equipment_id": holders}.get(field, game.models), given.get(field, ""))


def _present(game: Game, kind: str, subject: Json) -> Json | None:
    """For a step that sets things by hand: how they stand, under the names of its fields."""
    match kind:
        case "set-model":
            return subject | {"stats": {}, "poisoned": subject["poisoned"] or "none"}
        case "set-team":
            return subject | {"equipment_used": {id_: item["used"] for id_, item in subject["equipment"].items()}}
        case "set-vehicle":
            return subject["craft"] or {}
        case "set-scenario":
            return game.scenario | {"decks": {deck["id"]: deck for deck in game.scenario.get("decks", [])}}
    return None
