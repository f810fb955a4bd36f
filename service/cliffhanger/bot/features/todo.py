"""`/todo` and `/remind`, which show who still owes what, in private and in the channel."""

from collections.abc import Mapping
from datetime import UTC, datetime

from cliffhanger.bot import limits
from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import Feature
from cliffhanger.bot.features.rounds.lines import round_title, versus
from cliffhanger.bot.features.rounds.lookups import campaign_with_rounds, own_seat
from cliffhanger.bot.features.teams import campaign_team_names
from cliffhanger.bot.messages import Announcement, Message, Ping, Reply
from cliffhanger.bot.paging import paged, plain_messages
from cliffhanger.bot.wording import bold, relative_time
from cliffhanger.core.discord_text import escape
from cliffhanger.core.words import counted
from cliffhanger.schemas.campaigns import Me, Waiting
from cliffhanger.schemas.reminders import ORGANISERS, by_person, reminder, with_reviews_counted
from cliffhanger.schemas.todo import TodoItem

feature = Feature()


@feature.command("todo", "See what is waiting for you in this campaign, or as an organiser for everyone")
async def todo(context: Context) -> Message:
    return await todo_page.run(context, await context.campaign_id(), 0)


@feature.action("todo")
async def todo_page(context: Context, campaign_id: str, page: int) -> Message:
    me, presenter = await context.api.get_me(), await context.presenter(campaign_id)
    commands = {"attendance": "/attend", "review": "/review", "query": "/review", **presenter.commands}
    if presenter.has_rounds and me.role == "organiser":
        title, lines = "Who owes what", await _owed_by_all(context, campaign_id, me, commands)
    else:
        # `me.waiting` has the games still to come, which the to-do list lacks. Only that list has attendance.
        owed: list[Waiting | TodoItem] = [item for item in me.waiting if item.campaign_id == campaign_id]
        if presenter.has_rounds:
            listed = await context.api.list_todo(campaign_id, member_id=me.id)
            known = {item.kind for item in owed}
            owed += [item for item in listed if item.kind in {"attendance", "query"} - known]
        title = "Waiting for you"
        lines = [f"{escape(item.detail)} {commands.get(item.kind, '/sign-in')}" for item in owed]
    lines = [*await _seat_lines(context, campaign_id), *(lines or ["Nothing."])]
    return paged(title, lines, page, lambda to: todo_page.ref(campaign_id, to))


async def _seat_lines(context: Context, campaign_id: str) -> list[str]:
    if (seat := await own_seat(context, campaign_id)) is None:
        return []
    (round_, table), names = seat, await campaign_team_names(context, campaign_id)
    return [f"{round_title(round_)}: you are at table {table.number}, {versus(table.team_ids, names)}."]


async def _owed_by_all(context: Context, campaign_id: str, me: Me, commands: Mapping[str, str]) -> list[str]:
    """Return the campaign's list by person. What the reader can do comes first, with the command for each."""
    groups, lines = by_person(with_reviews_counted(await context.api.list_todo(campaign_id))), list[str]()
    for member_id in sorted(groups, key=lambda member_id: member_id not in (me.id, None)):
        lines.append(bold(groups[member_id][0].member_name or ORGANISERS))
        for item in groups[member_id]:
            command = f" {commands.get(item.kind, '/sign-in')}" if member_id in (me.id, None) else ""
            lines.append(f"- {escape(item.detail)} ({relative_time(item.since)}){command}")
    return lines


@feature.command("remind", "Organisers: post the to-do list, and ping those who owe something")
async def remind(context: Context) -> Reply:
    await context.require_organiser("send a reminder")
    items = await context.api.list_todo(await campaign_with_rounds(context))
    if all(item.kind == "review" for item in items):
        reviews = [f"{item.detail} /review" for item in with_reviews_counted(items)]
        return Message("No player owes anything", ["No reminder was posted.", *reviews])
    owing = {item.member_id for item in items}
    members = [member for member in await context.api.list_members(context.club_id) if member.id in owing]
    # One mistyped id that Discord cannot read would have it reject the whole message.
    linked = {
        member.id: member.discord_id
        for member in members
        if member.discord_id and int(member.discord_id) < limits.SNOWFLAKES
    }

    def person(member_id: str, name: str) -> str:
        return _mention(linked[member_id]) if member_id in linked else f"**{_as_text(name)}**"

    paragraphs = reminder(items, datetime.now(UTC), person, _as_text, lambda item, _: relative_time(item.since))
    pings = [
        Ping(text, [user_id for user_id in linked.values() if _mention(user_id) in text])
        for text in plain_messages(["**Still to do.** Use /todo to see how.", *paragraphs])
    ]
    lines = [f"It pings {counted(len(linked), 'member')}."]
    if unlinked := [escape(member.name) for member in members if member.id not in linked]:
        lines.append(f"Not pinged, since the club has no valid Discord id for them: {', '.join(unlinked)}.")
    return Announcement(pings, Message("Reminder posted", lines))


def _mention(user_id: str) -> str:
    return f"<@{user_id}>"


def _as_text(text: str) -> str:
    """Escape text for a plain message, in which "@everyone" would look like a mention though it pings nobody."""
    return escape(text).replace("@", "@\N{ZERO WIDTH SPACE}")
