"""`/career`, which shows a model's totals, its nemesis and its latest adventures."""

import asyncio
from collections.abc import Iterator, Mapping

from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import SHARE, Feature
from cliffhanger.bot.games.fantastic_worlds.lookups import MODEL
from cliffhanger.bot.games.fantastic_worlds.names import with_distinct_names
from cliffhanger.bot.messages import Message
from cliffhanger.bot.paging import paged
from cliffhanger.bot.wording import bold
from cliffhanger.core.discord_text import escape
from cliffhanger.core.ids import parent_of
from cliffhanger.core.words import counted, listed
from cliffhanger.schemas.careers import Foe
from cliffhanger.schemas.fantastic_worlds.careers import Career, CareerGame
from cliffhanger.schemas.fantastic_worlds.spending import PastAttempt

feature = Feature()

_EVENTS_SHOWN = 20
_ENDS = {"unconscious": "Knocked out.", "killed": "Killed.", "captured": "Captured."}
_TESTS = {
    "upgrade": ("Gained", "Failed to gain"),
    "jump": ("Jumped to", "Failed to jump to"),
    "recruit": ("Recruited a new", "Failed to recruit a new"),
}


@feature.command("career", "Show a model's career", MODEL.option("model", "Which model", required=True), SHARE)
async def show_career(context: Context) -> Message:
    return await career_page.run(context, (await MODEL.resolve(context, "model")).character.id, 0)


@feature.action("career")
async def career_page(context: Context, character_id: str, page: int) -> Message:
    career, names = await asyncio.gather(
        context.api.get_career(character_id, per_page=_EVENTS_SHOWN), _names(context, parent_of(character_id))
    )
    title = f"The career of {escape(names[character_id])}"
    return paged(title, list(_lines(career, names)), page, lambda to: career_page.ref(character_id, to))


async def _names(context: Context, campaign_id: str) -> dict[str, str]:
    """Return the name of each of a campaign's teams, models, abilities and archetypes, by id."""
    api = context.api
    teams, abilities, archetypes = await asyncio.gather(
        api.list_teams(campaign_id), api.list_campaign_abilities(campaign_id), api.list_campaign_archetypes(campaign_id)
    )
    teams = await with_distinct_names(api, teams)
    return (
        {each.id: each.name for each in abilities}
        | {each.id: each.name for each in archetypes}
        | {team.id: team.name for team in teams}
        | {model.id: model.name for team in teams for model in team.characters}
    )


def _lines(career: Career, names: Mapping[str, str]) -> Iterator[str]:
    yield (
        f"{counted(career.games, 'game')}, {counted(career.victories, 'victory', 'victories')}, "
        f"{counted(career.takedowns, 'takedown')}. Downed {counted(career.times_downed, 'time')}."
    )
    yield (
        f"{counted(career.injuries, 'injury', 'injuries')}, {counted(career.upgrades, 'upgrade')}, "
        f"{career.heroic_spent} Heroic Experience spent."
    )
    if nemesis := career.nemesis:
        yield f"**Nemesis** {escape(_foe(nemesis, names))} ({counted(nemesis.times, 'takedown')})"
    if career.events:
        yield "**Latest first**"
    for event in reversed(career.events):
        yield _game(event, names) if isinstance(event, CareerGame) else _test(event, names)
    if career.has_earlier:
        yield "Earlier adventures are on the model's page."


def _model(character_id: str, names: Mapping[str, str]) -> str:
    # A gamemaster's team can be rebuilt between games, which removes the models that it leaves out.
    return names.get(character_id, "a model")


def _foe(foe: Foe, names: Mapping[str, str]) -> str:
    return f"{_model(foe.character_id, names)} of {names[foe.team_id]}" if foe.character_id else names[foe.team_id]


def _game(game: CareerGame, names: Mapping[str, str]) -> str:
    news = (
        "Victory." if game.victory else "",
        f"Took down {listed(_model(victim, names) for victim in game.victims)}." if game.victims else "",
        f"Taken down by {listed(_foe(foe, names) for foe in game.felled_by)}." if game.felled_by else "",
        _ENDS.get(game.state, "Got up again." if game.felled_by else "Left standing."),
        f"Injury to the {listed(injury.location for injury in game.injuries)}." if game.injuries else "",
    )
    return f"`{game.number}` {bold(game.title)}: {escape(' '.join(filter(None, news)))}"


def _test(test: PastAttempt, names: Mapping[str, str]) -> str:
    passed, failed = _TESTS[test.kind]
    return f"{passed if test.passed else failed} {escape(names.get(test.target, test.target))}."
