"""The desk's pages that save house rules as a file, and take them from a file or from another campaign."""

import json
from functools import partial

from fastapi import Response

from cliffhanger.api.bodies import MIB, body_limit
from cliffhanger.client import Refused
from cliffhanger.schemas.games import Campaign
from cliffhanger.web.dependencies import UploadingOrganiser
from cliffhanger.web.errors import refused_because, refused_for
from cliffhanger.web.forms import Body, digest_of, fingerprint
from cliffhanger.web.pages.desk.context import CampaignDesk, CampaignDeskContext, get_campaign_desk
from cliffhanger.web.pages.desk.rule_changes import change_house_rules
from cliffhanger.web.pages.desk.rule_differences import RuleWords, added_to
from cliffhanger.web.pages.desk.rules_file import read_rules_file, rules_to_share, write_rules_file
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")

_CHANGED_SINCE = "Nothing has been saved: this campaign's rules have changed since you looked. Check the list again."


async def _others(desk: CampaignDeskContext) -> list[Campaign]:
    """Return the club's other campaigns of the same game."""
    campaigns = await desk.api.list_campaigns(desk.campaign.club_id)
    return [each for each in campaigns if each.game == desk.campaign.game and each.id != desk.campaign.id]


@router.get("/rules/copy")
async def copy_rules(desk: CampaignDesk) -> Response:
    return desk.page("copy_rules", others=await _others(desk), rules=await desk.api.get_rules(desk.campaign.id))


@router.get("/house-rules.json")
async def rules_file(desk: CampaignDesk) -> Response:
    filename = f"house-rules-{desk.campaign.game}.json"
    return desk.visitor.download(write_rules_file(desk.campaign), "application/json", filename)


@router.post("/rules/copy", openapi_extra=body_limit(4 * MIB))
async def take_rules(campaign_id: str, visitor: UploadingOrganiser) -> Response:
    """Show what the chosen house rules would change, or apply them once that has been confirmed."""
    desk = await get_campaign_desk(campaign_id, visitor)
    async with desk.show_again_if_refused(copy_rules):
        theirs = await _chosen_rules(desk)
        if not desk.form.confirmed:
            return await _preview(theirs, desk)

        def edit(stored: Body) -> Body:
            wanted = _wanted(desk, stored, theirs)
            if wanted != stored and desk.form.text("before") != digest_of(stored):
                raise refused_because(_CHANGED_SINCE, status=409)
            return wanted

        return await change_house_rules(desk, edit, "/rules", partial(_preview, theirs))


async def _chosen_rules(desk: CampaignDeskContext) -> Body:
    """Return the rules that the preview carried, so that what is applied is what was shown, or else those chosen."""
    form = desk.form
    if form.flag("rules"):
        return form.json("rules")
    if not form.flag("source"):
        return read_rules_file(await form.file("file"), desk.campaign.game, desk.visitor.games)
    if (source := by_id(await _others(desk)).get(form.text("source"))) is None:
        raise refused_because("Choose one of your other campaigns of this game.", pointer="/source")
    return rules_to_share(source)


def _defaults(desk: CampaignDeskContext) -> Body:
    return desk.pages.house_rules().model_dump(mode="json")


def _wanted(desk: CampaignDeskContext, ours: Body, theirs: Body) -> Body:
    wanted: Body = added_to(_defaults(desk) if desk.form.text("ours") == "drop" else ours, theirs)
    return wanted


async def _preview(theirs: Body, desk: CampaignDeskContext) -> Response:
    pages, ours = desk.pages, desk.campaign.house_rules.model_dump(mode="json")
    names = await pages.entry_names(desk.api, desk.campaign.id) if pages.entry_names else {}
    words, wanted = RuleWords({**names, **pages.house_rule_labels}, _defaults(desk)), _wanted(desk, ours, theirs)
    try:
        previewed = await desk.api.replace_house_rules(desk.campaign.id, {"house_rules": wanted}, preview=True)
    except Refused as refusal:
        if refusal.status != 422:
            raise
        faults = {words.fault(fault, wanted): fault for fault in refusal.problem.errors}
        raise refused_for([fault.model_copy(update={"detail": text}) for text, fault in faults.items()]) from None
    return desk.page(
        "copy_rules_preview",
        differences=list(words.differences(ours, wanted)),
        changes_something=wanted != ours,
        has_own=bool(rules_to_share(desk.campaign)),
        warnings=previewed.warnings,
        answers=[fingerprint(warning) for warning in previewed.warnings],
        carried={"rules": json.dumps(theirs, separators=(",", ":"), ensure_ascii=False), "before": digest_of(ours)},
    )
