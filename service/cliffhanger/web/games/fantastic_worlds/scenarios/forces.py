"""Compares a campaign's teams with a scenario's forces, and finds what they lack before a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cliffhanger.client import AsyncClient
from cliffhanger.schemas.fantastic_worlds.builds import CharacterIn
from cliffhanger.schemas.fantastic_worlds.episodes import Episode
from cliffhanger.schemas.fantastic_worlds.scenarios import Scenario, ScenarioForce
from cliffhanger.schemas.fantastic_worlds.teams import Character, Team
from cliffhanger.web.pages.chapters import by_date


@dataclass(frozen=True)
class Readiness:
    """A force's sheets, with the points that its models have not spent and the names of those with no weapon."""

    characters: list[Character]
    unspent: dict[str, int]
    weaponless: list[str]


async def readiness_of(api: AsyncClient, campaign_id: str, builds: Sequence[CharacterIn]) -> Readiness:
    """Appraise a force. A printed sheet is taken to be as its author meant it."""
    body = {"characters": [build.model_dump(mode="json", exclude={"id"}) for build in builds]}
    appraisals = (await api.appraise_builds(campaign_id, body)).items
    built = [(each.character, each.points) for each in appraisals if each.points]
    return Readiness(
        [each.character for each in appraisals],
        {model.name: left for model, points in built if (left := (points.limit or 0) - points.used) > 0},
        [model.name for model, _ in built if all(weapon.id == "fist" for weapon in model.weapons)],
    )


async def readiness_of_teams(api: AsyncClient, teams: Iterable[Team]) -> dict[str, Readiness]:
    """Appraise each of the teams that can still be rebuilt, and return them by id."""
    return {
        team.id: await readiness_of(api, team.campaign_id, (await api.get_builds(team.id)).items)
        for team in teams
        if team.editable
    }


def team_for(force: ScenarioForce, teams: Iterable[Team]) -> Team | None:
    """Return the team that has the force's name, if there is one."""
    return next((team for team in teams if team.name.casefold() == force.team.name.casefold()), None)


def hosts_of_guests(scenario: Scenario, teams: Sequence[Team]) -> dict[str, str]:
    """Return, for each guest to ask about, the id of the team whose printed force lists it, or else an empty string.

    One that is on that team's roster already is left out.
    """
    hosts = dict.fromkeys(scenario.outset.guests, "")
    for force in scenario.forces.values():
        printed, team = {build.name for build in force.team.characters}, team_for(force, teams)
        for id_, guest in scenario.outset.guests.items():
            if team and guest.name in printed:
                hosts[id_] = team.id
                if any(model.name == guest.name and model.status == "active" for model in team.characters):
                    del hosts[id_]
    return hosts


async def captives_before(api: AsyncClient, episode: Episode, scenarios: Iterable[Scenario]) -> set[str]:
    """Return the ids of the models that were captured when their teams last played the chapter before this one."""
    earlier = {each.id for each in scenarios if each.next == episode.scenario}
    played = by_date(await api.list_episodes(episode.campaign_id, status="played"))
    parts = {
        part.team_id: part for each in played if each.scenario in earlier and each.result for part in each.result.teams
    }
    ours = (parts[team_id] for team_id in episode.team_ids if team_id in parts)
    return {model.id for part in ours for model in part.characters if model.state == "captured"}
