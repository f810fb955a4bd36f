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

_OF_A_CLUB = (invites, members, tokens, club)
_OF_A_CAMPAIGN = (settings, storylines, house_rules, teams, shares, webhooks, files)

router = page_router()
for _subject in _OF_A_CLUB:
    router.include(_subject.router, prefix="/clubs/{club_id}/desk")
for _subject in _OF_A_CAMPAIGN:
    router.include(_subject.router, prefix="/campaigns/{campaign_id}/desk")
