"""The organiser's desks: one for the club, and one for each campaign."""

from cliffhanger.web.pages.desk import (
    club,
    files,
    house_rules,
    invites,
    members,
    settings,
    shares,
    storylines,
    teams,
    tokens,
    webhooks,
)
from cliffhanger.web.visitor import page_router

router = page_router()
router.include(invites.router, members.router, tokens.router, club.router, prefix="/clubs/{club_id}/desk")
router.include(
    settings.router,
    storylines.router,
    house_rules.router,
    teams.router,
    shares.router,
    webhooks.router,
    files.router,
    prefix="/campaigns/{campaign_id}/desk",
)
