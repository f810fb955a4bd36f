"""Telling a member, on the home page, that someone has corrected something of theirs."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from fastapi import Response

from cliffhanger.schemas.activity import CORRECTION_KINDS, Activity
from cliffhanger.schemas.campaigns import Me
from cliffhanger.schemas.games import Campaign
from cliffhanger.schemas.todo import Outstanding
from cliffhanger.web import cookies
from cliffhanger.web.dependencies import Player
from cliffhanger.web.pages import agenda
from cliffhanger.web.pages.players import own_teams
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()

NOTICE_LIFETIME = timedelta(days=14)


class Corrected(NamedTuple):
    """The corrections in one campaign that a member has still to dismiss, newest first. None if it was not read."""

    campaign: Campaign
    corrections: list[Activity] | None


async def corrected_for(
    visitor: Visitor, me: Me, campaigns: Mapping[str, Campaign], outstanding: Iterable[Outstanding]
) -> list[Corrected]:
    """Return the recent corrections that others have made to a member's teams or entries, by campaign.

    Only a few campaigns are read: first the member's own, and first the last to be corrected. Their others are named.
    """
    if me.id is None:
        return []
    notices, since, played = [], datetime.now(UTC) - NOTICE_LIFETIME, {team.campaign_id for team in me.teams}
    lately = [each for each in outstanding if each.corrected_on and each.corrected_on >= since.date()]
    lately.sort(key=lambda each: (each.campaign_id in played, each.corrected_on), reverse=True)
    for campaign in (campaigns[each.campaign_id] for each in lately[: agenda.MOST_CAMPAIGNS_READ]):
        dismissed = cookies.dismissed_up_to(visitor.request, me.id, campaign.id)
        recent = await visitor.api.list_activity(campaign.id, kind=CORRECTION_KINDS, since=since, after=str(dismissed))
        by_others = [each for each in reversed(recent) if each.member_id != me.id and not each.undone_by]
        if theirs := [each for each in by_others if _concerns(me, campaign.id, each)]:
            notices.append(Corrected(campaign, theirs))
    unread = (campaigns[each.campaign_id] for each in lately[agenda.MOST_CAMPAIGNS_READ :])
    return notices + [Corrected(campaign, None) for campaign in unread if campaign.id in played]


def _concerns(me: Me, campaign_id: str, correction: Activity) -> bool:
    """Return whether a correction touches a member's team or their own entry, whose team it may have taken away."""
    teams = me.teams if me.role == "player" else own_teams(me, campaign_id)
    return correction.corrects_member_id == me.id or any(team.id in correction.team_ids for team in teams)


@router.post("/campaigns/{campaign_id}/corrections/dismiss")
async def dismiss(campaign_id: str, visitor: Player) -> Response:
    """Dismiss the corrections that the page showed. One that has been made since is still told."""
    campaign = await visitor.api.get_campaign(campaign_id)
    response = visitor.redirect(f"/clubs/{campaign.club_id}")
    if visitor.me and visitor.me.id and isinstance(seq := visitor.form.number("seq"), int):
        cookies.dismiss_up_to(visitor.request, response, visitor.me.id, campaign.id, seq, NOTICE_LIFETIME)
    return response
