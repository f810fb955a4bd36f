"""What this game adds to a campaign's desk."""

from cliffhanger.web.games.fantastic_worlds.desk import archetypes, definitions, rosters, shop, teams
from cliffhanger.web.visitor import page_router

router = page_router()
for _subject in (archetypes, definitions, shop, teams, rosters):
    router.include(_subject.router, prefix="/campaigns/{campaign_id}/desk")
