"""Showing a team, and a sheet, in any game."""

from collections.abc import Callable

from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import SHARE, Feature
from cliffhanger.bot.games import game_of
from cliffhanger.bot.games.showing import Card
from cliffhanger.bot.paging import paged
from cliffhanger.bot.picking import Picker
from cliffhanger.bot.screens import Choice, Declined, Link, Screen
from cliffhanger.core.discord_text import escape

feature = Feature()


async def _teams(context: Context) -> list[Choice]:
    campaign_id = await context.campaign_id()
    return list(await (await game_of(context, campaign_id)).teams(context.api, campaign_id))


async def _sheets(context: Context) -> list[Choice]:
    campaign_id = await context.campaign_id()
    return list(await (await game_of(context, campaign_id)).sheets(context.api, campaign_id))


_TEAM = Picker("team", _teams, lambda choice: choice)
_SHEET = Picker("model", _sheets, lambda choice: choice)
ANY_TEAM = _TEAM.option("team", "By default your own")


async def chosen_team(context: Context) -> Choice:
    if context.text("team"):
        return await _TEAM.pick(context, "team")
    here, me = await context.campaign_id(), await context.api.get_me(brief=True)
    own = [Choice(team.name, team.id) for team in me.teams if (team.campaign_id, team.status) == (here, "active")]
    if not own:
        raise Declined("You have no team in this campaign. Name one with the team option.")
    return _TEAM.among(own, "")


@feature.command("team", "Show a team", ANY_TEAM, SHARE)
async def show_team(context: Context) -> Screen:
    return await team_page.run(context, (await chosen_team(context)).value, 0)


@feature.action("team")
async def team_page(context: Context, team_id: str, page: int) -> Screen:
    card = await (await game_of(context)).team(context.api, team_id)
    return _screen(card, page, lambda to: team_page.link(team_id, to))


@feature.command("sheet", "Show a model's sheet", _SHEET.option("model", "Which model", required=True), SHARE)
async def show_sheet(context: Context) -> Screen:
    return await sheet_page.run(context, (await _SHEET.pick(context, "model")).value, 0)


@feature.action("sheet")
async def sheet_page(context: Context, sheet_id: str, page: int) -> Screen:
    card = await (await game_of(context)).sheet(context.api, sheet_id)
    return _screen(card, page, lambda to: sheet_page.link(sheet_id, to))


def _screen(card: Card, page: int, link: Callable[[int], Link]) -> Screen:
    return paged(escape(card.name), card.lines, page, link)
