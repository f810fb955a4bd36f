"""`/audit`, which shows the statement of a played episode and what its audit found."""

from collections.abc import Iterator

from cliffhanger.bot.autocomplete import Lookup
from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import SHARE, Feature
from cliffhanger.bot.features.latest import latest_first
from cliffhanger.bot.games.fantastic_worlds.lookups import episode_choices
from cliffhanger.bot.messages import Choice, Message
from cliffhanger.bot.paging import paged
from cliffhanger.bot.wording import bold, cited
from cliffhanger.core.discord_text import escape
from cliffhanger.schemas.statements import Statement

feature = Feature()


async def _played(context: Context) -> list[Choice]:
    episodes = await context.api.list_episodes(await context.campaign_id(), status="played")
    return await episode_choices(context, await latest_first(context, episodes))


_PLAYED = Lookup("played episode", _played, lambda choice: choice)


@feature.command(
    "audit",
    "Prove a game's points by replaying the campaign",
    _PLAYED.option("episode", "By default your latest, or else the campaign's"),
    SHARE,
)
async def audit(context: Context) -> Message:
    return await audit_page.run(context, (await _PLAYED.resolve_or_first(context, "episode")).value, 0)


@feature.action("audit")
async def audit_page(context: Context, episode_id: str, page: int) -> Message:
    statement = await context.api.get_statement(episode_id)
    title = f"Audit of {escape(statement.title)}"
    return paged(title, list(_statement_lines(statement)), page, lambda to: audit_page.ref(episode_id, to))


def _statement_lines(statement: Statement) -> Iterator[str]:
    yield "The audit found no errors." if statement.ok else "**The audit found errors.**"
    yield from (f"{finding.severity.title()}: {escape(finding.detail)}" for finding in statement.findings)
    for team in statement.teams:
        for name, account in team.accounts():
            yield f"{bold(team.name)}, {name.title()}: {account.opening} to {account.closing}"
            for line in account.entries:
                yield f"`{line.points:+}` {cited(line.reason, line.rule)}{' (undone)' if line.undone else ''}"
