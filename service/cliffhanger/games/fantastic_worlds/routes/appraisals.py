"""What a team builder asks while a player makes up their mind."""

from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.rules.records import Team
from cliffhanger.core.faults import Refusal
from cliffhanger.games.fantastic_worlds.routes.entrances import CampaignVisit, TeamVisit
from cliffhanger.games.fantastic_worlds.rules.builds import check_ids, joining
from cliffhanger.games.fantastic_worlds.rules.models import living_models
from cliffhanger.games.fantastic_worlds.views.appraisals import appraisal_view, build_view
from cliffhanger.schemas.fantastic_worlds.appraisals import Appraisals, AppraisalsIn, Builds

router = api_router("Teams")


@router.post("/campaigns/{campaign_id}/appraisals")
async def appraise_builds(body: AppraisalsIn, visit: CampaignVisit) -> Appraisals:
    """Each build's sheet and points, legal or not. Nothing is stored. For its faults, preview the write."""
    rules, items = (await visit.situation()).rules, []
    for index, build in enumerate(body.characters):
        if faults := [fault for fault in check_ids(rules, build, f"/characters/{index}") if fault.cause != "retired"]:
            raise Refusal(*faults)
        items.append(appraisal_view(joining(rules, build).model(rules), with_offers=index == body.offers_for))
    return Appraisals(items=items)


@router.get("/teams/{team_id}/builds")
async def get_builds(visit: TeamVisit) -> Builds:
    """The living models, in the shape that rebuilds a team while it is `editable`."""
    at = await visit.situation(visit.number)
    models = living_models(at, at.state.need(Team, visit.number).number)
    return Builds(items=[build_view(model, visit.campaign.public(model.character.number)) for model in models])
