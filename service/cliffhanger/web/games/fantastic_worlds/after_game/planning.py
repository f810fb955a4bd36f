"""The page on which a player chooses the game to report: a new episode, or one that was planned."""

from collections.abc import Sequence
from functools import partial

from fastapi import Response

from cliffhanger.web.dependencies import Player
from cliffhanger.web.errors import refused_because
from cliffhanger.web.forms import Form
from cliffhanger.web.game import AnyEpisode
from cliffhanger.web.games.fantastic_worlds import GAME_ID
from cliffhanger.web.pages.chapters import by_date
from cliffhanger.web.pages.fixtures import default_storyline_id, default_title, no_more_games
from cliffhanger.web.pages.players import names_of
from cliffhanger.web.pages.same_game import find_same_games
from cliffhanger.web.pages.storylines import running_storylines, still_playable
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()


@router.get("/campaigns/{campaign_id}/report")
async def choose_episode(campaign_id: str, visitor: Player) -> Response:
    campaign = await visitor.campaign(campaign_id, GAME_ID)
    return no_more_games(visitor, campaign) if campaign.finale else await _plan_page(campaign_id, visitor)


async def _plan_page(campaign_id: str, visitor: Visitor, same_games: Sequence[AnyEpisode] = ()) -> Response:
    api = visitor.api
    campaign, teams = await api.get_campaign(campaign_id), await api.list_teams(campaign_id)
    storylines = await running_storylines(api, campaign_id)
    changeable = {team.id for team in teams if visitor.may_change(team)}
    coming = [
        *await api.list_episodes(campaign_id, status="planned"),
        *await api.list_episodes(campaign_id, status="pending"),
    ]
    return visitor.page(
        "fantastic_worlds/after_game/plan.html",
        campaign=campaign,
        teams=[team for team in teams if team.status == "active"],
        team_names=await names_of(api, campaign, teams),
        coming=by_date(
            each for each in await still_playable(api, campaign_id, coming) if changeable.intersection(each.team_ids)
        ),
        same_games=same_games,
        storylines=storylines,
        storyline_id=default_storyline_id(storylines),
        scenarios=[each for each in await api.list_campaign_scenarios(campaign_id) if not each.retired],
    )


@router.post("/campaigns/{campaign_id}/report")
async def plan_episode(campaign_id: str, visitor: Player) -> Response:
    """Plan a new episode, or lead to the `existing` one that the visitor has recognised as their game."""
    api, form = visitor.api, visitor.form
    if form.flag("existing"):
        return visitor.redirect(_onward(form, await api.get_episode(form.text("existing"))))
    body = {
        "title": form.text("title") or default_title(await api.list_teams(campaign_id), form.all("team_ids")),
        "team_ids": form.all("team_ids"),
        "played_on": form.text("played_on") or None,
        "storyline_id": form.text("storyline_id") or None,
        "scenario": form.text("scenario") or None,
    }
    team_ids = set(form.all("team_ids"))
    games = [each for each in await api.list_episodes(campaign_id) if set(each.team_ids) == team_ids]
    same = await find_same_games(form, api.create_episode, campaign_id, body, games)
    async with visitor.show_again_if_refused(partial(_plan_page, campaign_id, same_games=same.games)):
        if not team_ids:
            raise refused_because("Tick the teams that took part.", pointer="/team_ids")
        same.require_another(form)
        episode = await api.create_episode(campaign_id, form.with_waiver(body), idempotency_key=form.key)
    notices = [f"{episode.title} is planned. Report it once it has been played."] if form.flag("later") else []
    response = visitor.redirect(_onward(form, episode), *notices, warnings=episode.warnings)
    same.remember_answer(visitor.request, response, f"/episodes/{episode.id}")
    return response


def _onward(form: Form, episode: AnyEpisode) -> str:
    """Return the address of the episode's page that the pressed button asks for."""
    if form.flag("later") or episode.status != "planned":
        return f"/episodes/{episode.id}"
    return f"/episodes/{episode.id}/{'live' if form.flag('live') else 'report'}"
