"""Announces a result, and provides `/confirm`, which confirms or disputes a pending one."""

from collections.abc import Mapping

from cliffhanger.bot.autocomplete import Lookup
from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import Feature
from cliffhanger.bot.errors import UserError, refusal_lines, waiver_hint
from cliffhanger.bot.features.writing import preview, write
from cliffhanger.bot.games.fantastic_worlds.lookups import chosen_episode, episode_choices, own_episodes, teams_of
from cliffhanger.bot.games.fantastic_worlds.results import award_lines, earnings, result_lines
from cliffhanger.bot.messages import Announcement, Button, Choice, Form, Message, Reply, TextInput
from cliffhanger.bot.paging import paged
from cliffhanger.bot.wording import bold, notes
from cliffhanger.client import Refused
from cliffhanger.core.discord_text import escape
from cliffhanger.core.words import listed
from cliffhanger.schemas.fantastic_worlds.episodes import WrittenEpisode
from cliffhanger.schemas.fantastic_worlds.teams import Team

feature = Feature()

_RESULT_CHANGED = "result-changed"
_NEW_RESULT = "A different result has been reported since. Here it is."


async def _pending(context: Context) -> list[Choice]:
    return await episode_choices(context, await own_episodes(context, "pending"))


_PENDING = Lookup("result waiting to be confirmed", _pending, lambda choice: choice)


def result_announcement(episode: WrittenEpisode, teams: Mapping[str, Team]) -> Announcement:
    """Return the announcement of a result: who must still confirm it, or else who won and what each team earned."""
    title = escape(episode.title)
    if episode.status == "pending":
        awaited = listed([bold(teams[team_id].name) for team_id in episode.awaiting] or ["an organiser"])
        button = Button("Confirm or dispute", inspect.ref(episode.id), "primary")
        public = Message(title, [f"The result is waiting for {awaited}."], [[button]])
        return Announcement(public, Message("Sent", ["It pays once it is confirmed.", *notes(episode.warnings)]))
    victors = [
        bold(teams[part.team_id].name) for part in (episode.result.teams if episode.result else ()) if part.victory
    ]
    earned = [
        earnings(episode.awards, team)
        for team in teams.values()
        if team.kind == "player" and episode.status == "played"
    ]
    public = Message(title, [f"Won by {listed(victors or ['nobody'])}.", *earned, "Use /todo to see what comes next."])
    return Announcement(public, Message("Recorded", notes(episode.warnings)))


@feature.command(
    "confirm", "Confirm or dispute a result", _PENDING.option("episode", "By default your table, or the only one")
)
async def confirm_command(context: Context) -> Message:
    episode_id = await chosen_episode(context, _PENDING, await _PENDING.candidates(context))
    return await inspection_page.run(context, episode_id, 0)


@feature.action("inspect", used_by="anyone")
async def inspect(context: Context, episode_id: str) -> Message:
    """Show a pending result privately to whoever presses the button on its announcement."""
    return await inspection_page.run(context, episode_id, 0)


@feature.action("inspection")
async def inspection_page(context: Context, episode_id: str, page: int) -> Message:
    return await _inspection(context, episode_id, page)


@feature.action("confirm")
async def confirm(context: Context, episode_id: str, seen: int) -> Reply:
    """Confirm the pending result if it is journal entry `seen`, the one that was shown. Otherwise show the new one."""
    try:
        episode = await write(context, context.api.confirm_result, episode_id, body={"result_seq": seen})
    except Refused as refused:
        if refused.code != _RESULT_CHANGED:
            raise
        return await _inspection(context, episode_id, 0, f"**Not confirmed.** {_NEW_RESULT}")
    return result_announcement(episode, await teams_of(context, episode))


@feature.form("dispute-form")
async def dispute_form(context: Context, episode_id: str, seen: int) -> Form:
    reason = TextInput("reason", "What is wrong?", max_length=500, required=True)
    return Form("Dispute the result", dispute.ref(episode_id, seen), [reason])


@feature.action("dispute")
async def dispute(context: Context, episode_id: str, seen: int) -> Reply:
    """Dispute the pending result if it is journal entry `seen`, the one that was shown. Otherwise show the new one."""
    reason = context.text("reason")
    body = {"reason": reason, "result_seq": seen}
    try:
        episode = await write(context, context.api.dispute_result, episode_id, body=body)
    except Refused as refused:
        if refused.code != _RESULT_CHANGED:
            raise
        notices = f"**Not disputed.** {_NEW_RESULT}", f"You wrote: {escape(reason)}"
        return await _inspection(context, episode_id, 0, *notices)
    lines = [f"The result was disputed: {escape(reason)}", "Either side can mend it with /report."]
    return Announcement(Message(escape(episode.title), lines), Message("Disputed"))


async def _inspection(context: Context, episode_id: str, page: int, *notices: str) -> Message:
    """Return the episode's result and, while it is pending, its awards and buttons that act on no other result."""
    episode = await context.api.get_episode(episode_id)
    if episode.result is None or (seen := episode.result_seq) is None:
        raise UserError(f"{episode.title} has no result waiting to be confirmed.")
    teams = await teams_of(context, episode)
    title, lines = escape(episode.title), list(result_lines(episode.result, teams))
    if episode.forfeited_by:
        lines = [f"{bold(teams[episode.forfeited_by].name)} did not come."]
    if episode.status != "pending":
        lines = [*notices, "This result is final. Only an organiser can change it.", *lines]
        return paged(title, lines, page, lambda to: inspection_page.ref(episode_id, to))
    buttons = [Button("Dispute", dispute_form.ref(episode_id, seen), "danger")]
    try:
        outcome, needs = await preview(context, context.api.confirm_result, episode_id, body={"result_seq": seen})
    except Refused as refused:
        lines = [*refusal_lines(refused), *waiver_hint(refused), *lines]
    else:
        lines = [*needs, *lines, *notes(outcome.warnings), *award_lines(outcome.awards, teams)]
        buttons.insert(0, Button("Confirm", confirm.ref(episode_id, seen), "primary"))
    return paged(title, [*notices, *lines], page, lambda to: inspection_page.ref(episode_id, to), buttons)
