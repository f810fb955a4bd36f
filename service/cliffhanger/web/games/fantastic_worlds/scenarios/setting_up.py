"""The pages that choose a scenario, and that found its forces and plan its episode in one step."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from fastapi import Response

from cliffhanger.schemas.fantastic_worlds.scenarios import Scenario, ScenarioForce
from cliffhanger.schemas.fantastic_worlds.teams import Team
from cliffhanger.web.dependencies import Player
from cliffhanger.web.errors import refused_because
from cliffhanger.web.game import AnyEpisode
from cliffhanger.web.games.fantastic_worlds import GAME_ID
from cliffhanger.web.games.fantastic_worlds.scenarios.forces import (
    Readiness,
    readiness_of,
    readiness_of_teams,
    team_for,
)
from cliffhanger.web.pages.fixtures import default_storyline_id, no_more_games
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.pages.players import names_of, players_of
from cliffhanger.web.pages.same_game import find_same_games
from cliffhanger.web.pages.storylines import running_storylines
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()

_READY_MADE = "ready-made"


@dataclass(frozen=True)
class _Place:
    """One of a scenario's forces as it is printed, and the campaign's team of that name if it has been founded."""

    id: str
    force: ScenarioForce
    printed: Readiness
    team: Team | None


async def _scenarios(visitor: Visitor, campaign_id: str) -> list[Scenario]:
    return [each for each in await visitor.api.list_campaign_scenarios(campaign_id) if not each.retired]


async def _scenario(visitor: Visitor, campaign_id: str, scenario_id: str) -> Scenario:
    await visitor.campaign(campaign_id, GAME_ID)
    if (scenario := by_id(await _scenarios(visitor, campaign_id)).get(scenario_id)) is None:
        raise refused_because("There is no such scenario.", status=404, code="not-found")
    return scenario


async def _active_teams(visitor: Visitor, campaign_id: str) -> list[Team]:
    return [team for team in await visitor.api.list_teams(campaign_id) if team.status == "active"]


@router.get("/campaigns/{campaign_id}/scenarios")
async def choose_scenario(campaign_id: str, visitor: Player) -> Response:
    campaign = await visitor.campaign(campaign_id, GAME_ID)
    if campaign.finale:
        return no_more_games(visitor, campaign)
    scenarios, rules = await _scenarios(visitor, campaign_id), await visitor.api.get_rules(campaign_id)
    return visitor.page("fantastic_worlds/scenarios/choose.html", campaign=campaign, scenarios=scenarios, rules=rules)


@router.get("/campaigns/{campaign_id}/scenarios/{scenario_id}")
async def show_set_up(campaign_id: str, scenario_id: str, visitor: Player) -> Response:
    if (campaign := await visitor.campaign(campaign_id, GAME_ID)).finale:
        return no_more_games(visitor, campaign)
    return await _page(campaign_id, await _scenario(visitor, campaign_id, scenario_id), visitor)


async def _page(
    campaign_id: str, scenario: Scenario, visitor: Visitor, same_games: Sequence[AnyEpisode] = ()
) -> Response:
    api = visitor.api
    campaign, teams = await api.get_campaign(campaign_id), await _active_teams(visitor, campaign_id)
    places = [
        _Place(id_, force, await readiness_of(api, campaign_id, force.team.characters), team_for(force, teams))
        for id_, force in scenario.forces.items()
    ]
    return visitor.page(
        "fantastic_worlds/scenarios/set_up.html",
        campaign=campaign,
        scenario=scenario,
        rules=await api.get_rules(campaign_id),
        places=places,
        ready_made=_READY_MADE,
        teams=teams,
        team_names=await names_of(api, campaign, teams),
        readiness=await readiness_of_teams(api, (place.team for place in places if place.team)),
        players=await players_of(api, campaign) if visitor.organises else [],
        same_games=same_games,
    )


@router.post("/campaigns/{campaign_id}/scenarios/{scenario_id}")
async def set_up(campaign_id: str, scenario_id: str, visitor: Player) -> Response:
    """Found the ready-made forces that were chosen, plan the episode, and go on to its table."""
    api, form, scenario = visitor.api, visitor.form, await _scenario(visitor, campaign_id, scenario_id)
    page = partial(_page, campaign_id, scenario)
    async with visitor.show_again_if_refused(page):
        team_ids = await _teams_chosen(visitor, campaign_id, scenario)
    body = {
        "title": scenario.name,
        "team_ids": team_ids,
        "played_on": None,
        "scenario": scenario.id,
        "storyline_id": default_storyline_id(await running_storylines(api, campaign_id)),
    }
    games = [each for each in await api.list_episodes(campaign_id) if set(each.team_ids) == set(team_ids)]
    # The next chapter, played on the same day, is no repeat of the last.
    twins = [each for each in games if each.scenario in (None, scenario.id)]
    same = await find_same_games(form, api.create_episode, campaign_id, body, twins)
    async with visitor.show_again_if_refused(partial(page, same_games=same.games)):
        same.require_another(form)
        episode = await api.create_episode(campaign_id, form.with_waiver(body), idempotency_key=form.key)
    warnings = [each for each in episode.warnings if each not in same.warnings]
    response = visitor.redirect(f"/episodes/{episode.id}/live", warnings=warnings)
    same.remember_answer(visitor.request, response, f"/episodes/{episode.id}")
    return response


async def _teams_chosen(visitor: Visitor, campaign_id: str, scenario: Scenario) -> list[str]:
    """Return the ids of the teams that the form chooses, after founding those that do not yet exist."""
    api, form, teams = visitor.api, visitor.form, await _active_teams(visitor, campaign_id)
    chosen, to_found = form.all("team_ids"), {}
    for id_, force in scenario.forces.items():
        if (choice := form.text(f"force-{id_}")) != _READY_MADE:
            chosen += [choice] if choice else []
        elif team := team_for(force, teams):
            chosen.append(team.id)  # It was founded since the page was drawn, perhaps by this same form.
        else:
            player = {"player_id": form.text(f"player-{id_}") or None}
            to_found[id_] = form.with_waiver(force.team.model_dump(mode="json") | player)
    if not (chosen or to_found):
        raise refused_because("Choose at least one team.")
    if len(set(chosen)) < len(chosen):
        raise refused_because("One team cannot play two forces. Choose another for one of them.")
    # All are tried first, so that a refusal of the last leaves none founded.
    for body in to_found.values():
        await api.create_team(campaign_id, body, preview=True)
    for id_, body in to_found.items():
        chosen.append((await api.create_team(campaign_id, body, idempotency_key=form.key and f"{form.key}-{id_}")).id)
    return chosen
