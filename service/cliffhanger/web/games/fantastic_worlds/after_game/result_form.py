"""Reads the result form's fields into the API's result.

The name of each field ends in the id of its team or model.
"""

from collections.abc import Iterator, Sequence

from cliffhanger.schemas.fantastic_worlds.scenarios import Scenario
from cliffhanger.schemas.fantastic_worlds.teams import Character, Team
from cliffhanger.web.errors import refused_because
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.games.fantastic_worlds.after_game.scenario_form import scenario_bonuses, scenario_clues

_ABSENT = "absent"


def read_count(form: Form, name: str) -> int | str | None:
    """Return a count from its row of buttons or from the box beside them, or refuse a form in which they disagree.

    They can disagree only without script, when nothing says which was used last.
    """
    tapped, typed = form.number(name, 0), form.number(f"{name}-typed")
    if typed is None:
        return tapped
    if tapped not in (0, typed):
        detail = (
            f"A count has {tapped} tapped and {typed} typed. Empty its box to keep {tapped}, or tap 0 to keep {typed}."
        )
        raise refused_because(detail, pointer=f"/{name}")
    return typed


def read_result(form: Form, teams: Sequence[Team], scenario: Scenario | None = None) -> Body:
    """Return the result that the form describes, as the body of a request.

    A form whose answers contradict each other is refused, so that none of them is ignored.
    """
    for team in teams:
        for model in team.characters:
            _check_model(form, model, teams)
    parts = [_team_result(form, team, teams, scenario) for team in teams]
    return {"teams": parts, "played_on": form.text("played_on") or None}


def _check_model(form: Form, model: Character, teams: Sequence[Team]) -> None:
    """Refuse a form that says something of a model which cannot be so in the state that it gives the model."""
    strikers = set(filter(None, form.all(f"by-{model.id}")))
    if not _took_part(form, model.id) and (form.all(f"lost-{model.id}") or form.flag(f"woke-{model.id}") or strikers):
        detail = f"{model.name} is marked absent, but also as hurt. Change one or the other."
    elif strikers and not _fell(form, model.id):
        detail = f"{model.name} is marked standing, but also as taken down by someone. Change one or the other."
    elif not strikers <= {each for team in teams for each in _fielded(form, team)}:
        detail = f"{model.name} is marked as taken down by a model that was absent. Change one or the other."
    else:
        return
    raise refused_because(detail, pointer=f"/state-{model.id}")


def _team_result(form: Form, team: Team, teams: Sequence[Team], scenario: Scenario | None) -> Body:
    team_id = team.id
    return {
        "team_id": team_id,
        "side": form.text(f"side-{team_id}") or None,
        "victory": form.flag(f"victory-{team_id}"),
        "acts": read_count(form, f"acts-{team_id}"),
        "unused_hero_points": read_count(form, f"unused-{team_id}"),
        "clues": [*scenario_clues(form, team_id, scenario), *_clues(form, team)],
        "bonuses": [*scenario_bonuses(form, team_id, scenario), *_bonuses(form, team)],
        "characters": [
            {"id": model, "state": form.text(f"state-{model}"), "lost": form.all(f"lost-{model}")}
            for model in _fielded(form, team)
        ],
        "takedowns": list(_takedowns(form, team, teams)),
        "equipment_used": form.all(f"used-{team_id}"),
    }


def _clues(form: Form, team: Team) -> Iterator[Body]:
    for row, points in _rows(form, f"clues-{team.id}", "label"):
        yield {"points": points, "label": form.text(f"{row}-label") or None}


def _bonuses(form: Form, team: Team) -> Iterator[Body]:
    for row, points in _rows(form, f"bonuses-{team.id}", "reason"):
        ledger, reason, offer = (form.text(f"{row}-{name}") for name in ("ledger", "reason", "offer"))
        if not reason:
            raise refused_because(f"Say what the bonus of {points} to {team.name} is for.", pointer=f"/{row}-reason")
        yield {"points": points, "ledger": ledger, "reason": reason, "offer": offer or None}


def _rows(form: Form, name: str, caption: str) -> Iterator[tuple[str, int | str]]:
    """Yield the field name and the points of each row listed under `name` that was given some points.

    A row with no points is refused if its `caption` field is filled in.
    """
    for row in form.all(name):
        if points := read_count(form, row):
            yield row, points
        elif text := form.text(f"{row}-{caption}"):
            detail = f'"{text}" has no points. Give it some, or empty its box.'
            raise refused_because(detail, pointer=f"/{row}-{caption}")


def _took_part(form: Form, model_id: str) -> bool:
    return form.text(f"state-{model_id}") not in ("", _ABSENT)


def _fell(form: Form, model_id: str) -> bool:
    return form.text(f"state-{model_id}") != "standing" or form.flag(f"woke-{model_id}")


def _fielded(form: Form, team: Team) -> list[str]:
    """Return the ids of the team's models that took part in the game."""
    return [model.id for model in team.characters if _took_part(form, model.id)]


def _takedowns(form: Form, team: Team, teams: Sequence[Team]) -> Iterator[Body]:
    """Yield each fallen model of another team that the form credits to `team`, or to one of its models."""
    own = _fielded(form, team)
    for model in (model for other in teams if other is not team for model in _fielded(form, other)):
        striker = next((by for by in form.all(f"by-{model}") if by in own), None)
        claimed = team.id in form.all(claim_field(model, form.text(f"state-{model}")))
        if _fell(form, model) and (striker or claimed):
            yield {"id": model, "by": striker}


def claim_field(model_id: str, state: str) -> str:
    """Return the name of the field that says which teams are credited with a fallen model.

    A capture has its own field, because its default differs: only heroes list their captives.
    """
    return f"captor-{model_id}" if state == "captured" else f"taken-{model_id}"
