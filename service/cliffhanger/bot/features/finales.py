"""`/finish`, with which an organiser ends a storyline or the campaign, and `/finale`, which shows how one ended."""

from cliffhanger.bot.autocomplete import Lookup
from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import SHARE, Feature
from cliffhanger.bot.errors import UserError
from cliffhanger.bot.features.questions import ask_first
from cliffhanger.bot.features.stories import stories
from cliffhanger.bot.features.writing import write
from cliffhanger.bot.messages import Announcement, Choice, Message
from cliffhanger.bot.paging import paged
from cliffhanger.bot.wording import bold, notes
from cliffhanger.core.discord_text import escape
from cliffhanger.core.words import listed
from cliffhanger.schemas.campaigns import Storyline
from cliffhanger.schemas.finales import Finale
from cliffhanger.schemas.games import Campaign

feature = Feature()

_PLACES_SHOWN = 3


async def _stories(context: Context) -> list[Campaign | Storyline]:
    return await stories(context, await context.campaign_id())


def _choice(story: Campaign | Storyline) -> Choice:
    return Choice(story.name if isinstance(story, Storyline) else f"{story.name} (the whole campaign)", story.id)


STORY = Lookup("storyline or campaign", _stories, _choice)


@feature.command(
    "finish",
    "Organisers: finish a storyline or the campaign, and announce its winners",
    STORY.option("story", "The storyline, or the whole campaign", required=True),
)
async def finish(context: Context) -> Announcement:
    await context.require_organiser("finish a story")
    story = await STORY.resolve(context, "story")
    operation = context.api.finish_storyline if isinstance(story, Storyline) else context.api.finish_campaign
    preview = await operation(story.id, {}, preview=True)
    # A second tap on "Finish it" also finds the story finished, and must get the first tap's reply.
    if story.finale and not context.agreed:
        raise UserError(f"{story.name} has already finished. /finale shows how.")
    if preview.finale and not story.finale:
        winners = listed([bold(name) for name in _winners(preview.finale)] or ["nobody"])
        lines = [f"Victory would go to {winners}.", *notes(preview.warnings)]
        text = "\n".join([*lines, "It will take no more games, and only an organiser's correction changes its table."])
        ask_first(context, f"finish {story.id}: {lines}", f"Finish {escape(story.name)}?", text, go_on="Finish it")
    await write(context, operation, story.id)
    receipt = Message("Finished", ["Add honours of your own, or undo this, on the finale's page."])
    return Announcement(await finale_page.run(context, story.id, 0), receipt)


@feature.command(
    "finale", "Show a finale's winners and honours", STORY.option("story", "By default the last to finish"), SHARE
)
async def finale(context: Context) -> Message:
    if context.text("story"):
        return await finale_page.run(context, (await STORY.resolve(context, "story")).id, 0)
    if not (finished := {story.finale.seq: story.id for story in await _stories(context) if story.finale}):
        raise UserError("Nothing has finished yet. An organiser can /finish a storyline or the campaign.")
    return await finale_page.run(context, finished[max(finished)], 0)


@feature.action("finale")
async def finale_page(context: Context, story_id: str, page: int) -> Message:
    story = STORY.match(await _stories(context), story_id)
    if story.finale is None:
        raise UserError(f"{story.name} has not finished yet.")
    title = f"The grand finale of {escape(story.name)}"
    return paged(title, _lines(story.finale), page, lambda to: finale_page.ref(story_id, to))


def _winners(ending: Finale) -> list[str]:
    return [row.name for row in ending.standings if row.team_id in ending.winner_ids]


def _lines(ending: Finale) -> list[str]:
    podium = [
        f"`{row.rank}` {bold(row.name)}: won {row.wins}, drew {row.draws}, lost {row.losses}"
        for row in ending.standings
        if row.played and row.rank <= _PLACES_SHOWN
    ]
    honours = [
        f"{bold(each.title + ':')} {escape(f'{each.recipient}. {each.detail}'.rstrip())}" for each in ending.honours
    ]
    return [bold(ending.headline), *podium, *honours]
