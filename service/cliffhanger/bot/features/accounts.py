"""Where the points went: a ledger, the standings, and a game's audit."""

from collections.abc import Iterator

from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import SHARE, Feature
from cliffhanger.bot.features.subjects import episode_choice
from cliffhanger.bot.features.teams import ANY_TEAM, chosen_team
from cliffhanger.bot.games import game_of
from cliffhanger.bot.paging import paged
from cliffhanger.bot.picking import Picker
from cliffhanger.bot.screens import Screen
from cliffhanger.bot.wording import bold, cited
from cliffhanger.core.discord_text import escape
from cliffhanger.schemas.fantastic_worlds.episodes import Episode
from cliffhanger.schemas.statements import Statement

feature = Feature()


async def _played(context: Context) -> list[Episode]:
    episodes = await context.api.list_episodes(await context.campaign_id(), status="played")
    return sorted(episodes, key=lambda episode: episode.result_seq or 0, reverse=True)


_PLAYED = Picker("played episode", _played, episode_choice)


@feature.command("ledger", "Show a team's ledger, newest first", ANY_TEAM, SHARE)
async def ledger(context: Context) -> Screen:
    return await ledger_page.run(context, (await chosen_team(context)).value, 0)


@feature.action("ledger")
async def ledger_page(context: Context, team_id: str, page: int) -> Screen:
    team = await (await game_of(context)).team(context.api, team_id)
    lines = [
        f"`{line.points:+}` {line.ledger.title()}, leaving {line.balance}: {cited(line.reason, line.rule)}"
        for line in await context.api.get_ledger(team_id, order="desc")
    ]
    title = f"The ledger of {escape(team.name)}"
    return paged(title, lines or ["Nothing yet."], page, lambda to: ledger_page.link(team_id, to))


@feature.command("standings", "Show the campaign's standings", SHARE)
async def standings(context: Context) -> Screen:
    return await standings_page.run(context, await context.campaign_id(), 0)


@feature.action("standings")
async def standings_page(context: Context, campaign_id: str, page: int) -> Screen:
    game = await game_of(context, campaign_id)
    lines = [
        f"`{team.rank}` {bold(team.name)}{' (retired)' if team.status == 'retired' else ''}: {game.standing(team)}"
        for team in await context.api.get_standings(campaign_id)
    ]
    return paged("Standings", lines or ["No teams yet."], page, lambda to: standings_page.link(campaign_id, to))


@feature.command("audit", "Check a game's points", _PLAYED.option("episode", "By default the latest"), SHARE)
async def audit(context: Context) -> Screen:
    played, typed = await _played(context), context.text("episode")
    return await audit_page.run(context, _PLAYED.among(played if typed else played[:1], typed).id, 0)


@feature.action("audit")
async def audit_page(context: Context, episode_id: str, page: int) -> Screen:
    statement = await context.api.get_statement(episode_id)
    assert isinstance(statement, Statement), "only the text formats give a string"
    title = f"Audit of {escape(statement.title)}"
    return paged(title, list(_statement_lines(statement)), page, lambda to: audit_page.link(episode_id, to))


def _statement_lines(statement: Statement) -> Iterator[str]:
    yield "The audit found no errors." if statement.ok else "**The audit found errors.**"
    yield from (f"{finding.severity.title()}: {escape(finding.detail)}" for finding in statement.findings)
    for team in statement.teams:
        for name, account in team.accounts():
            yield f"{bold(team.name)}, {name.title()}: {account.opening} to {account.closing}"
            for line in account.entries:
                yield f"`{line.points:+}` {cited(line.reason, line.rule)}{' (undone)' if line.undone else ''}"
