"""The result form's fields, to and from the API's result. A field's name ends in the id of its team or model."""

from collections import Counter
from collections.abc import Iterable, Iterator

from starlette.datastructures import FormData

from cliffhanger.web.forms import Form
from cliffhanger.web.games.fantastic_worlds.after_game.scenario_form import bonuses_tapped, clues_tapped, tap_name
from cliffhanger.web.gateway import Json

Field = tuple[str, object]

_ABSENT = "absent"


def count_in(form: Form, name: str) -> int | str | None:
    """A count is tapped, unless one beyond the buttons is typed beside them."""
    return form.number(f"{name}-typed") if form.text(f"{name}-typed") else form.number(name, 0)


def result_in(form: Form, teams: list[Json], scenario: Json | None = None) -> Json:
    parts = [_part(form, team, teams, scenario) for team in teams]
    return {"teams": parts, "played_on": form.text("played_on") or None}


def _part(form: Form, team: Json, teams: list[Json], scenario: Json | None) -> Json:
    team_id = team["id"]
    return {
        "team_id": team_id,
        "side": form.text(f"side-{team_id}") or None,
        "victory": form.flag(f"victory-{team_id}"),
        "acts": count_in(form, f"acts-{team_id}"),
        "unused_hero_points": count_in(form, f"unused-{team_id}"),
        "clues": [*clues_tapped(form, team_id, scenario), *_clues(form, team_id)],
        "bonuses": [*bonuses_tapped(form, team_id, scenario), *_bonuses(form, team_id)],
        "characters": [
            {"id": model, "state": form.text(f"state-{model}"), "lost": form.all(f"lost-{model}")}
            for model in _fielded(form, team)
        ],
        "takedowns": list(_takedowns(form, team, teams)),
        "equipment_used": form.all(f"used-{team_id}"),
    }


def _clues(form: Form, team_id: str) -> Iterator[Json]:
    for row, points in _rows(form, f"clues-{team_id}"):
        yield {"points": points, "label": form.text(f"{row}-label") or None}


def _bonuses(form: Form, team_id: str) -> Iterator[Json]:
    for row, points in _rows(form, f"bonuses-{team_id}"):
        ledger, reason, offer = (form.text(f"{row}-{name}") for name in ("ledger", "reason", "offer"))
        yield {"points": points, "ledger": ledger, "reason": reason, "offer": offer or None}


def _rows(form: Form, name: str) -> Iterator[tuple[str, int | str]]:
    """Each row that the page showed under `name` and that was given some points."""
    return ((row, points) for row in form.all(name) if (points := count_in(form, row)))


def _fielded(form: Form, team: Json) -> list[str]:
    return [model["id"] for model in team["characters"] if form.text(f"state-{model['id']}") not in ("", _ABSENT)]


def _takedowns(form: Form, team: Json, teams: list[Json]) -> Iterator[Json]:
    own = _fielded(form, team)
    for model in (model for other in teams if other is not team for model in _fielded(form, other)):
        state = form.text(f"state-{model}")
        fell = state != "standing" or form.flag(f"woke-{model}")
        if fell and team["id"] in form.all(_claim(model, state)):
            yield {"id": model, "by": next((by for by in form.all(f"by-{model}") if by in own), None)}


def _claim(model_id: str, state: str) -> str:
    """A capture has its own field, because its default differs: only heroes list their captives."""
    return f"captor-{model_id}" if state == "captured" else f"taken-{model_id}"


def filled_form(episode: Json, teams: list[Json]) -> Form:
    """The form as it is first shown: the episode's result if it has one, and otherwise the likeliest answers."""
    result = episode["result"]
    return _form(result and result["played_on"], _recorded(result, teams) if result else _likeliest(teams))


def drafted_form(result: Json, teams: list[Json], scenario: Json | None) -> Form:
    """The form with a live game's result in it. The scenario's bonuses become its taps, which players are shown too."""
    offered, parts = Counter[str](), []
    for part in result["teams"]:
        claimed = [bonus for bonus in part["bonuses"] if scenario and bonus.get("offer") in scenario["bonuses"]]
        offered.update(tap_name("bonuses", bonus["offer"], part["team_id"]) for bonus in claimed)
        parts.append(part | {"bonuses": [bonus for bonus in part["bonuses"] if bonus not in claimed]})
    return _form(result["played_on"], [*_recorded({"teams": parts}, teams), *offered.items()])


def _form(played_on: str | None, fields: Iterable[Field]) -> Form:
    return Form(FormData([(name, str(value)) for name, value in (("played_on", played_on or ""), *fields)]))


def _likeliest(teams: list[Json]) -> Iterator[Field]:
    for team in teams:
        for model in team["characters"]:
            if model["status"] == "active":
                yield f"state-{model['id']}", "standing"
            yield from _presumed_claims(model["id"], team["id"], teams)


def _presumed_claims(model_id: str, team_id: str, teams: list[Json]) -> Iterator[Field]:
    others = [team for team in teams if team["id"] != team_id]
    if len(others) == 1:
        yield f"taken-{model_id}", others[0]["id"]
        if others[0]["alignment"] == "heroic":
            yield f"captor-{model_id}", others[0]["id"]


def _recorded(result: Json, teams: list[Json]) -> Iterator[Field]:
    states = {model["id"]: model["state"] for part in result["teams"] for model in part["characters"]}
    for part in result["teams"]:
        yield from _recorded_scores(part)
        for model in part["characters"]:
            yield f"state-{model['id']}", model["state"]
            yield from ((f"lost-{model['id']}", location) for location in model["lost"])
        for takedown in part["takedowns"]:
            model_id = takedown["id"]
            yield _claim(model_id, states[model_id]), part["team_id"]
            if states[model_id] == "standing":
                yield f"woke-{model_id}", "yes"
            if takedown["by"]:
                yield f"by-{model_id}", takedown["by"]
    claimed = {takedown["id"] for part in result["teams"] for takedown in part["takedowns"]}
    for team in teams:
        for model in team["characters"]:
            # So that a model which the amendment knocks down is presumed a takedown, as in a first report.
            if states.get(model["id"], "standing") == "standing" and model["id"] not in claimed:
                yield from _presumed_claims(model["id"], team["id"], teams)


def _recorded_scores(part: Json) -> Iterator[Field]:
    team_id = part["team_id"]
    yield f"side-{team_id}", part["side"] or ""
    yield f"acts-{team_id}", part["acts"]
    yield f"unused-{team_id}", part["unused_hero_points"]
    yield from ((f"used-{team_id}", item) for item in part["equipment_used"])
    if part["victory"]:
        yield f"victory-{team_id}", "yes"
    for kind in ("clues", "bonuses"):
        for index, values in enumerate(part[kind]):
            row = f"{kind}-{team_id}-{index}"
            yield f"{kind}-{team_id}", row
            yield row, values["points"]
            yield from ((f"{row}-{name}", value or "") for name, value in values.items() if name != "points")
