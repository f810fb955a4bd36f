"""Tying a channel to a campaign."""

from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import Feature
from cliffhanger.bot.picking import Picker
from cliffhanger.bot.screens import Choice, News, Screen
from cliffhanger.bot.wording import bold
from cliffhanger.schemas.games import Campaign

feature = Feature()


async def _campaigns(context: Context) -> list[Campaign]:
    return await context.api.list_campaigns(context.club_id, status="active")


_CAMPAIGN = Picker("campaign", _campaigns, lambda campaign: Choice(campaign.name, campaign.id))


@feature.command("link", "Organisers: make this a campaign's channel", _CAMPAIGN.option("campaign", "Which campaign"))
async def link(context: Context) -> News:
    campaign = await _CAMPAIGN.pick(context, "campaign")
    await context.api.link_channel(context.club_id, context.channel_id, {"campaign_id": campaign.id})
    lines = [f"This channel now follows {bold(campaign.name)}.", "Start with /join, then /todo."]
    return News(Screen("Channel linked", lines), Screen("Linked"))


@feature.command("unlink", "Organisers: free this channel from its campaign")
async def unlink(context: Context) -> Screen:
    await context.api.unlink_channel(context.club_id, context.channel_id)
    return Screen("Unlinked", ["This channel no longer follows a campaign."])
