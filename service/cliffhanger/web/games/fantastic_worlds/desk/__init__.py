"""What this game adds to a campaign's desk."""

from cliffhanger.web.games.fantastic_worlds.desk import archetypes, definitions, rosters, shop, teams
from cliffhanger.web.visitor import page_router

router = page_router()
router.include(
    archetypes.router,
    definitions.router,
    shop.router,
    teams.router,
    rosters.router,
    prefix="/campaigns/{campaign_id}/desk",
)
