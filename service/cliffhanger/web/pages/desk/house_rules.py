"""The desk's page for the house rules' switches and numbers, and for adopting a newer edition of the game's data."""

from functools import partial

from fastapi import Response

from cliffhanger.web.form_filters import values_of
from cliffhanger.web.forms import Form
from cliffhanger.web.pages.desk.context import CampaignDesk, CampaignDeskContext
from cliffhanger.web.pages.desk.rule_changes import change_house_rules, merged_rules
from cliffhanger.web.pages.live.fields import Field, FieldBuilder
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")


def _simple_rules(desk: CampaignDeskContext) -> list[Field]:
    """Return a form field for each house rule that is a flag, a number or a choice."""
    schema, house = desk.pages.house_rules.model_json_schema(), desk.campaign.house_rules.model_dump()

    def simple(name: str) -> bool:
        return not isinstance(house[name], dict | list)

    return FieldBuilder(schema, lambda _: None, simple, desk.pages.house_rule_labels, Form()).fields()


def _posted_value(field: Field, form: Form) -> object:
    if field.shape == "flag":
        return form.text(field.name) == "yes"
    return form.number(field.name) if field.shape == "number" else form.text(field.name)


@router.get("/rules")
async def house_rules(desk: CampaignDesk) -> Response:
    rules, fields = await desk.api.get_rules(desk.campaign.id), _simple_rules(desk)
    shown = {"house_rules": values_of(rules.house_rules, *(field.name for field in fields))}
    return desk.page("rules", rules=rules, fields=fields, shown=shown)


@router.post("/rules")
async def save_house_rules(desk: CampaignDesk) -> Response:
    chosen = {field.name: _posted_value(field, desk.form) for field in _simple_rules(desk)}
    return await change_house_rules(desk, partial(merged_rules, desk.form, chosen), "/rules", house_rules)


@router.post("/rules/adopt")
async def adopt_edition(desk: CampaignDesk) -> Response:
    if not desk.form.confirmed:
        preview = await desk.api.adopt_latest_ruleset(desk.campaign.id, preview=True)
        return desk.page("adopt", warnings=preview.warnings)
    await desk.api.adopt_latest_ruleset(desk.campaign.id, desk.form.with_waiver({}), idempotency_key=desk.form.key)
    return desk.redirect("/rules", "The campaign now plays by the newer edition.")
