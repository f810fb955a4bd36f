"""Reads the photographs, notes and write-ups that are kept beside a campaign's journal."""

from cliffhanger.client import AsyncClient
from cliffhanger.core.ids import parent_of
from cliffhanger.schemas.pictures import Picture
from cliffhanger.web.game import AnyTeam
from cliffhanger.web.pages.lookups import by_id


async def pictures_of(api: AsyncClient, team: AnyTeam) -> dict[str, Picture]:
    """Return the photographs of a team and its models, by the id of what each shows."""
    return by_id(await api.list_pictures(team.campaign_id, team_id=team.id))


async def notes_of(api: AsyncClient, team: AnyTeam) -> dict[str, str]:
    """Return the notes on a team and its models, by the id of what each is about."""
    return {note.id: note.text for note in await api.list_notes(team.campaign_id, team_id=team.id)}


async def write_ups_of(api: AsyncClient, episode_id: str) -> dict[str, str]:
    """Return the teams' own write-ups of an episode, by the team's id."""
    write_ups = await api.list_team_write_ups(parent_of(episode_id), episode_id=episode_id)
    return {each.team_id: each.text for each in write_ups}
