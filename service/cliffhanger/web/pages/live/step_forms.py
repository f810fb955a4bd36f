"""One step's form: its fields, what is in them, and the step that they come to."""

import json
from dataclasses import dataclass, replace
from functools import cache
from typing import get_args

from starlette.datastructures import FormData

from cliffhanger.schemas.fantastic_worlds.live.base import RollingStep
from cliffhanger.schemas.fantastic_worlds.live.steps import AnyStep
from cliffhanger.schemas.live import Step
from cliffhanger.web.forms import Form
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.pages.live.actions import ACTIONS, Action
from cliffhanger.web.pages.live.choices import Choices
from cliffhanger.web.pages.live.fields import Builder, Field, as_form, changes, read
from cliffhanger.web.pages.live.game import Game
from cliffhanger.web.visitor import Visitor

STEPS: dict[str, type[Step]] = {get_args(step.model_fields["kind"].annotation)[0]: step for step in get_args(AnyStep)}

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


@cache
def _schema(kind: str) -> Json:
    return STEPS[kind].model_json_schema()


@dataclass(frozen=True)
class StepForm:
    """`given` is what the link that opened it has settled. `was` is what a form that sets things by hand began with."""

    action: Action
    path: str
    subject: Json
    given: dict[str, str]
    fields: list[Field]
    values: Form
    was: Json | None

    @classmethod
    async def of(cls, visitor: Visitor, game: Game, kind: str) -> "StepForm":
        if (action := ACTIONS.get(kind)) is None:
            raise Refused.because("There is no such step.", status=404, code="not-found")
        sent = visitor.form
        source = sent if sent.sent else Form(FormData(visitor.request.query_params))
        settled = (action.subject, *{"shoot": ["weapon"], "fight": ["weapon"], "draw": ["deck"]}.get(kind, ()))
        given = {name: source.text(name) for name in settled if name and source.text(name)}
        subject = _subject(game, action, source.text(action.subject or ""))
        present = _present(game, kind, subject)
        values = sent if sent.sent else as_form(_opening_values(kind) | (present or {}) | dict(source.data))
        section = _RULES_NEEDED.get(kind)
        entries = await visitor.api.items(f"campaigns/{game.campaign['id']}/rules/{section}") if section else []

        def wanted(name: str) -> bool:
            return name not in {*_NEVER_ASKED, *given} and (not name.startswith("model.") or name == "model.pregen")

        fields = Builder(_schema(kind), Choices(game, kind, subject, values, entries), wanted, _LABELS, values).fields()
        was = None if present is None else sent.json("_was") if sent.sent else read(fields, values)
        return cls(action, f"{game.path}/steps/{kind}", subject, given, _worth_asking(fields), values, was)

    @property
    def rolls(self) -> bool:
        return rolls(self.action.kind)

    @property
    def carried(self) -> dict[str, str]:
        return self.given | ({} if self.was is None else {"_was": json.dumps(self.was)})

    @property
    def usual(self) -> list[Field]:
        usual = self.action.usual
        return [field for field in self.fields if usual is None or field.required or field.name in usual]

    @property
    def unusual(self) -> list[Field]:
        return [field for field in self.fields if field not in self.usual]

    @property
    def step(self) -> Json:
        chosen = read(self.fields, self.values)
        if self.was is not None and not (chosen := changes(self.was, chosen)):
            raise Refused.because("Nothing has been changed.")
        if "inches" in chosen:
            chosen.pop("band", None)
        return {"kind": self.action.kind, **self.given, **chosen} | (
            {"fielded": False} if self.action.kind == "field" else {}
        )


def _subject(game: Game, action: Action, id_: str) -> Json:
    if action.subject is None:
        return {}
    holders = {item: team for team in game.teams.values() for item in team["equipment"]}
    known = {"team_id": game.teams, "equipment_id": holders}.get(action.subject, game.models)
    if id_ not in known:
        raise Refused.because("That is no longer in the game.", status=404, code="not-found")
    return known[id_]


def _opening_values(kind: str) -> Json:
    defaults = {name: part.get("default") for name, part in _schema(kind)["properties"].items()}
    return defaults | {"band": "short"}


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


def _worth_asking(fields: list[Field]) -> list[Field]:
    """Not a choice among nothing, unless the step needs it and so the form must say that there is none."""
    return [replace(each, parts=_worth_asking(each.parts)) for each in fields if each.options != [] or each.required]
