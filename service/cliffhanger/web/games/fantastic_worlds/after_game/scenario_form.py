"""The taps that a scenario adds to the result form: how many of each of its clues and bonuses a team has."""

from collections.abc import Iterator

from cliffhanger.web.forms import Form
from cliffhanger.web.gateway import Json
from cliffhanger.web.visitor import Visitor


async def scenario_of(visitor: Visitor, episode: Json) -> Json | None:
    if episode["scenario"] is None:
        return None
    known = await visitor.api.items(f"campaigns/{episode['campaign_id']}/rules/scenarios")
    return next((scenario for scenario in known if scenario["id"] == episode["scenario"]), None)


def tap_name(kind: str, offer_id: str, team_id: str) -> str:
    return f"offered-{kind}-{offer_id}-{team_id}"


def clues_tapped(form: Form, team_id: str, scenario: Json | None) -> list[Json]:
    return [{"points": clue["points"], "label": clue["name"]} for _, clue in _tapped(form, team_id, scenario, "clues")]


def bonuses_tapped(form: Form, team_id: str, scenario: Json | None) -> list[Json]:
    return [
        {"offer": id_, "ledger": bonus["ledger"], "points": bonus["points"], "reason": bonus["name"]}
        for id_, bonus in _tapped(form, team_id, scenario, "bonuses")
    ]


def _tapped(form: Form, team_id: str, scenario: Json | None, kind: str) -> Iterator[tuple[str, Json]]:
    for id_, offer in scenario[kind].items() if scenario else ():
        if isinstance(times := form.number(tap_name(kind, id_, team_id)), int):
            yield from [(id_, offer)] * min(times, offer["times"])
