"""Looks up the teams, models and episodes that commands name, in the channel's campaign."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from cliffhanger.bot.autocomplete import Lookup, told_apart
from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import Option
from cliffhanger.bot.errors import UserError
from cliffhanger.bot.features.rounds.lookups import own_seat
from cliffhanger.bot.features.teams import NO_OWN_TEAM, campaign_team_names
from cliffhanger.bot.games.fantastic_worlds.names import with_distinct_names
from cliffhanger.bot.messages import Choice
from cliffhanger.bot.presenter import sheet_choice
from cliffhanger.bot.wording import namesakes
from cliffhanger.core.days import is_far_ahead, today
from cliffhanger.core.words import listed
from cliffhanger.schemas.campaigns import EpisodeStatus
from cliffhanger.schemas.fantastic_worlds.episodes import Episode
from cliffhanger.schemas.fantastic_worlds.teams import Character, Team


class Model(NamedTuple):
    """A character together with its team."""

    character: Character
    team: Team


async def _teams(context: Context) -> list[Team]:
    return await with_distinct_names(context.api, await context.api.list_teams(await context.campaign_id()))


async def _managed_teams(context: Context) -> list[Team]:
    """Return the active teams that the user may act for, their own first. An organiser may act for any team."""
    me, campaign_id = await asyncio.gather(context.api.get_me(brief=True), context.campaign_id())
    teams = await context.api.list_teams(campaign_id, status="active", player_id=me.id if me.role == "player" else None)
    return sorted(await with_distinct_names(context.api, teams), key=lambda team: team.player_id != me.id)


async def _models(context: Context) -> list[Model]:
    return [Model(character, team) for team in await _teams(context) for character in team.characters]


async def _managed_models(context: Context) -> list[Model]:
    models = (Model(character, team) for team in await _managed_teams(context) for character in team.characters)
    return [model for model in models if model.character.status in ("active", "recuperating")]


def _team_choice(team: Team) -> Choice:
    return Choice(team.name, team.id)


def model_choice(model: Model) -> Choice:
    return sheet_choice(model.character.name, model.team.name, model.character.id)


TEAM = Lookup("team", _teams, _team_choice)
MANAGED_TEAM = Lookup("team of yours", _managed_teams, _team_choice)
MODEL = Lookup("model", _models, model_choice)
MANAGED_MODEL = Lookup("model of yours", _managed_models, model_choice)

OWN_TEAM = MANAGED_TEAM.option("team", "By default your own")
DIE = Option("die", "The d10 that you threw at the table; leave it out and the server rolls", between=(1, 10))


async def team_or_own(context: Context) -> Team:
    """Return the team that the `team` option names, or the user's own if the option was left out."""
    if context.text("team"):
        return await TEAM.resolve(context, "team")
    me, campaign_id = await asyncio.gather(context.api.get_me(brief=True), context.campaign_id())
    own = await context.api.list_teams(campaign_id, status="active", player_id=me.id)
    if not own:
        raise UserError(NO_OWN_TEAM)
    return MANAGED_TEAM.match(own, "")


async def teams_of(context: Context, episode: Episode) -> dict[str, Team]:
    """Return the teams that take part in an episode, by id."""
    teams = await asyncio.gather(*map(context.api.get_team, episode.team_ids))
    return {team.id: team for team in await with_distinct_names(context.api, teams)}


async def own_episodes(context: Context, status: EpisodeStatus) -> list[Episode]:
    """Return the episodes with this status that the user may act on, by date. Those with no date come last."""
    me, campaign_id = await asyncio.gather(context.api.get_me(brief=True), context.campaign_id())
    own = {team.id for team in me.teams}
    found = await context.api.list_episodes(campaign_id, status=status, sort="date")
    return [episode for episode in found if me.role != "player" or own.intersection(episode.team_ids)]


async def chosen_episode(context: Context, lookup: Lookup[Choice], candidates: Sequence[Choice]) -> str:
    """Return the id of the episode that the `episode` option names. By default it is the user's table tonight."""
    if not (typed := context.text("episode")) and len(candidates) > 1:
        seat = await own_seat(context, await context.campaign_id())
        if seat and not is_far_ahead(seat.round.date.isoformat(), today()):
            candidates = [each for each in candidates if each.value == seat.table.episode_id] or candidates
    return lookup.match(candidates, typed).value


async def episode_choices(context: Context, episodes: Sequence[Episode]) -> list[Choice]:
    """Return a choice for each episode, labelled with its title and date, and with its teams if that is not enough."""
    labels = {each.id: f"{each.title} ({each.played_on})" if each.played_on else each.title for each in episodes}
    teams = await campaign_team_names(context, episodes[0].campaign_id) if namesakes(labels) else {}
    return told_apart(
        Choice(labels[each.id], each.id, hint=listed(map(teams.__getitem__, each.team_ids)) if teams else "")
        for each in episodes
    )
