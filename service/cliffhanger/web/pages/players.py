"""Works out who plays which teams, and which teams are asked whether they are coming."""

from collections import Counter
from collections.abc import Iterable, Sequence

from cliffhanger.client import AsyncClient
from cliffhanger.schemas.campaigns import Me, OwnTeam
from cliffhanger.schemas.clubs import Member
from cliffhanger.schemas.games import Campaign
from cliffhanger.schemas.rounds import Round
from cliffhanger.web.form_filters import options_of
from cliffhanger.web.game import AnyTeam

_MOST_PLAYED_BY_ONE = 3


def yet_to_say(teams: Sequence[AnyTeam], night: Round) -> list[str]:
    """Return the ids of the players' teams that owe a round an answer.

    A player's answer for one team does for their others, unless they hold everybody's.
    """
    answered = {*night.attending, *night.absent}
    held = Counter[str | None](team.player_id for team in teams if team.status == "active" and team.player_id)
    said = {team.player_id for team in teams if team.id in answered and 0 < held[team.player_id] <= _MOST_PLAYED_BY_ONE}
    return players_teams(team for team in teams if team.id not in answered and team.player_id not in said)


def players_teams(teams: Iterable[AnyTeam]) -> list[str]:
    """Return the ids of the teams that are asked whether they are coming: the active ones that are no gamemaster's."""
    return [team.id for team in teams if team.status == "active" and not is_gamemasters(team)]


def is_gamemasters(team: AnyTeam) -> bool:
    return getattr(team, "kind", None) == "gamemaster"


def own_teams(me: Me | None, campaign_id: str) -> list[OwnTeam]:
    """Return the active teams that someone plays in a campaign. An organiser who holds everybody's plays none."""
    own = [team for team in me.teams if team.campaign_id == campaign_id and team.status == "active"] if me else []
    holds_everybodys = me is not None and me.role == "organiser" and len(own) > _MOST_PLAYED_BY_ONE
    return [] if holds_everybodys else own


async def players_of(api: AsyncClient, campaign: Campaign) -> list[Member]:
    """Return the members who could own a team in this campaign."""
    return [member for member in await api.list_members(campaign.club_id, status="active") if member.role != "bot"]


async def names_of(api: AsyncClient, campaign: Campaign, teams: Sequence[AnyTeam]) -> dict[str, str]:
    """Return the teams' names by id, with the player's name added to any that two teams share."""
    clash = len({team.name.casefold() for team in teams}) < len(teams)
    return dict(options_of(teams, await players_of(api, campaign) if clash else ()))
