"""`/write-up`, which shows an episode's story, and adds to it or edits it."""

import textwrap
from collections.abc import Callable
from http import HTTPStatus

from cliffhanger.bot import limits
from cliffhanger.bot.autocomplete import Lookup
from cliffhanger.bot.context import Context
from cliffhanger.bot.custom_ids import fingerprint
from cliffhanger.bot.declarations import Feature
from cliffhanger.bot.errors import UserError
from cliffhanger.bot.features.latest import latest_first
from cliffhanger.bot.features.questions import Question
from cliffhanger.bot.features.writing import write
from cliffhanger.bot.games.fantastic_worlds.lookups import episode_choices, own_episodes
from cliffhanger.bot.messages import Announcement, Button, Choice, Form, Message, TextInput
from cliffhanger.bot.paging import paged
from cliffhanger.client import Refused
from cliffhanger.core.discord_text import clip, escape
from cliffhanger.schemas.fantastic_worlds.episodes import Episode

feature = Feature()

# Escaping at most doubles a line, which must still fit on a page.
_LONGEST_LINE = limits.DESCRIPTION // 2
_ADD_BELOW = "add-below"


async def _reported_games(context: Context) -> list[Choice]:
    """Return the games with a result, confirmed or not, that the user may write up."""
    episodes = [*await own_episodes(context, "played"), *await own_episodes(context, "pending")]
    return await episode_choices(context, await latest_first(context, episodes))


_EPISODE = Lookup("reported game of yours", _reported_games, lambda choice: choice)


@feature.command("write-up", "Tell the story of a game", _EPISODE.option("episode", "By default your latest"))
async def show_write_up(context: Context) -> Message:
    return await write_up_page.run(context, (await _EPISODE.resolve_or_first(context, "episode")).value, 0)


@feature.action("write-up")
async def write_up_page(context: Context, episode_id: str, page: int) -> Message:
    return _message(await context.api.get_episode(episode_id), page)


@feature.form("story-add-form")
async def addition_form(context: Context, episode_id: str) -> Form:
    text = TextInput("text", "What happened?", max_length=limits.FORM_VALUE, required=True, multiline=True)
    return Form("Add to the write-up", add.ref(episode_id), [text])


@feature.action("story-add")
async def add(context: Context, episode_id: str) -> Announcement:
    if not (text := context.text("text")):
        raise UserError("There was nothing to add.")
    episode = await _save(context, episode_id, lambda stored: _with_addition(stored, text))
    return Announcement(Message(f"Write-up: {escape(episode.title)}", _lines(text)), _message(episode, 0))


@feature.form("story-edit-form")
async def editing_form(context: Context, episode_id: str) -> Form:
    stored = (await context.api.get_episode(episode_id)).write_up
    if not _fits_a_form(stored):
        raise UserError("The write-up has grown too long to edit in Discord. Add to it, or use /sign-in.")
    text = TextInput("text", "The write-up", stored, max_length=limits.FORM_VALUE, multiline=True)
    return Form("Edit the write-up", edit.ref(episode_id, fingerprint(stored)), [text])


@feature.action("story-edit")
async def edit(context: Context, episode_id: str, seen: str) -> Message:
    """Replace the write-up that the form showed. If it has changed since, offer to put the new text below it."""
    text = context.text("text")

    def revised(stored: str) -> str:
        if fingerprint(stored) == seen or stored == text:
            return text
        if not text:
            raise UserError("The write-up has changed since you opened it, so it was not removed.")
        if _ADD_BELOW in context.agreed:
            return _with_addition(stored, text)
        lines = ["Yours is not saved yet. You can add it below, then edit the whole. It now says:", *_lines(stored)]
        raise Question(frozenset({_ADD_BELOW}), "The write-up has changed since you opened it", lines, "Add mine below")

    return _message(await _save(context, episode_id, revised), 0)


async def _save(context: Context, episode_id: str, revised: Callable[[str], str]) -> Episode:
    """Store what `revised` makes of the stored write-up. If the episode changes meanwhile, do both once more."""
    api = context.api.with_if_match()

    async def attempt() -> Episode:
        episode = await api.get_episode(episode_id)
        if (text := revised(episode.write_up)) == episode.write_up:
            return episode
        return await write(context, api.update_episode, episode_id, body={"write_up": text})

    try:
        return await attempt()
    except Refused as refused:
        if refused.status != HTTPStatus.PRECONDITION_FAILED:
            raise
        return await attempt()


def _with_addition(stored: str, text: str) -> str:
    """Return the write-up with `text` as its last paragraph, once, however often the form was sent."""
    return stored if f"\n\n{stored}".endswith(f"\n\n{text}") else f"{stored.rstrip()}\n\n{text}".lstrip()


def _message(episode: Episode, page: int) -> Message:
    buttons = [Button("Add to it" if episode.write_up else "Write it", addition_form.ref(episode.id), "primary")]
    if episode.write_up and _fits_a_form(episode.write_up):
        buttons.append(Button("Edit", editing_form.ref(episode.id)))
    lines = _lines(episode.write_up) or ["Nobody has written it up yet."]
    return paged(escape(episode.title), lines, page, lambda to: write_up_page.ref(episode.id, to), buttons)


def _lines(text: str) -> list[str]:
    return [escape(part) for line in text.splitlines() for part in textwrap.wrap(line, _LONGEST_LINE) or [""]]


def _fits_a_form(text: str) -> bool:
    return clip(text, limits.FORM_VALUE) == text
