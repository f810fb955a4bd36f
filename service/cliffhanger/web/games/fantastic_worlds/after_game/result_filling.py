"""Fills in the result form from a result, or with the likeliest answers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from starlette.datastructures import FormData

from cliffhanger.schemas.fantastic_worlds.episodes import Bonus, Result, TeamResult
from cliffhanger.schemas.fantastic_worlds.scenarios import Scenario
from cliffhanger.schemas.fantastic_worlds.teams import Team
from cliffhanger.web.forms import Form
from cliffhanger.web.games.fantastic_worlds.after_game.result_form import claim_field
from cliffhanger.web.games.fantastic_worlds.after_game.scenario_form import offer_field

_Field = tuple[str, object]


def first_form(teams: Sequence[Team]) -> Form:
    """Return the form of a first report, with the likeliest answers."""
    return _form_of(None, _default_fields(teams))


def fitted_to(form: Form, teams: Sequence[Team]) -> Form:
    """Return a sent form with the likeliest answers for teams that it did not show, and none about those that left."""
    shown, playing = set(form.all("shown-team")), {team.id for team in teams}
    if not shown or shown == playing:
        return form
    strikers = {"", *(model.id for team in teams for model in team.characters)}
    new = [team for team in teams if team.id not in shown]
    endings = tuple(f"-{id_}" for team in new for id_ in (team.id, *(model.id for model in team.characters)))
    fields = form.fields_except()
    stale = {
        name for name, value in fields if value in shown - playing or (name.startswith("by-") and value not in strikers)
    }
    kept = [(name, value) for name, value in form.data.multi_items() if name not in stale]
    added = [field for field in first_form(teams).fields_except() if field[0] in stale or field[0].endswith(endings)]
    return replace(form, data=FormData([*kept, *added]))


def amendment_form_from(result: Result, teams: Sequence[Team]) -> Form:
    """Return the form filled in with a result, with every bonus in a row of its own, just as it was recorded."""
    return _form_of(result.played_on, _result_fields(result.teams, teams))


def other_bonuses(result: Result, scenario: Scenario | None) -> list[Bonus]:
    """Return the result's bonuses that the scenario does not offer, which only an organiser can report."""
    return [bonus for part in result.teams for bonus in part.bonuses if not _is_offered(bonus, scenario)]


def _is_offered(bonus: Bonus, scenario: Scenario | None) -> bool:
    return scenario is not None and bonus.offer in scenario.bonuses


def report_form_from(result: Result, teams: Sequence[Team], scenario: Scenario | None, *, organiser: bool) -> Form:
    """Return the form filled in with a live game's result, or with a disputed one.

    Bonuses that the scenario offers go in the scenario's own fields, because only organisers see the other bonus rows.
    """
    offered, parts = Counter[str](), []
    for part in result.teams:
        others = []
        for bonus in part.bonuses:
            if bonus.offer and _is_offered(bonus, scenario):
                offered[offer_field("bonuses", bonus.offer, part.team_id)] += 1
            elif organiser:
                others.append(bonus)
        parts.append(part.model_copy(update={"bonuses": others}))
    return _form_of(result.played_on, [*_result_fields(parts, teams), *offered.items()])


def _form_of(played_on: date | None, fields: Iterable[_Field]) -> Form:
    return Form(FormData([(name, str(value)) for name, value in (("played_on", played_on or ""), *fields)]))


def _default_fields(teams: Sequence[Team]) -> Iterator[_Field]:
    """Yield the fields of a first report, in which every active model is left standing."""
    for team in teams:
        for model in team.characters:
            if model.status == "active":
                yield f"state-{model.id}", "standing"
            yield from _presumed_claims(model.id, team.id, teams)


def _presumed_claims(model_id: str, team_id: str, teams: Sequence[Team]) -> Iterator[_Field]:
    """Yield the fields that credit a model, should it fall, to the other team in a game of two."""
    others = [team for team in teams if team.id != team_id]
    if len(others) == 1:
        yield f"taken-{model_id}", others[0].id
        if others[0].alignment == "heroic":
            yield f"captor-{model_id}", others[0].id


def _result_fields(parts: Sequence[TeamResult], teams: Sequence[Team]) -> Iterator[_Field]:
    """Yield the fields that show a result, given each team's part of it."""
    states = {fielded.id: fielded.state for part in parts for fielded in part.characters}
    for part in parts:
        yield from _score_fields(part)
        for fielded in part.characters:
            yield f"state-{fielded.id}", fielded.state
            yield from ((f"lost-{fielded.id}", location) for location in fielded.lost)
        for takedown in part.takedowns:
            model_id = takedown.id
            yield claim_field(model_id, states[model_id]), part.team_id
            if states[model_id] == "standing":
                yield f"woke-{model_id}", "yes"
            if takedown.by:
                yield f"by-{model_id}", takedown.by
    claimed = {takedown.id for part in parts for takedown in part.takedowns}
    for team in teams:
        for model in team.characters:
            # So that a model which the amendment knocks down is presumed a takedown, as in a first report.
            if states.get(model.id, "standing") == "standing" and model.id not in claimed:
                yield from _presumed_claims(model.id, team.id, teams)


def _score_fields(part: TeamResult) -> Iterator[_Field]:
    team_id = part.team_id
    yield f"side-{team_id}", part.side or ""
    yield f"acts-{team_id}", part.acts
    yield f"unused-{team_id}", part.unused_hero_points
    yield from ((f"used-{team_id}", item) for item in part.equipment_used)
    if part.victory:
        yield f"victory-{team_id}", "yes"
    for index, clue in enumerate(part.clues):
        yield from _row_fields(f"clues-{team_id}", index, clue.points, label=clue.label)
    for index, bonus in enumerate(part.bonuses):
        yield from _row_fields(
            f"bonuses-{team_id}", index, bonus.points, ledger=bonus.ledger, reason=bonus.reason, offer=bonus.offer
        )


def _row_fields(name: str, index: int, points: int, **texts: str | None) -> Iterator[_Field]:
    """Yield the fields of one row of clues or bonuses, as `read_result` reads them."""
    row = f"{name}-{index}"
    yield name, row
    yield row, points
    yield from ((f"{row}-{suffix}", text or "") for suffix, text in texts.items())
