"""The house rules' switches and numbers, definitions written as JSON, and newer editions of the book's data."""

import json

from fastapi import Response
from pydantic_core import from_json

from cliffhanger.web.gateway import Refused
from cliffhanger.web.pages.desk.place import CampaignDesk, Desk, no_such_page
from cliffhanger.web.pages.desk.revising import Preview, revise
from cliffhanger.web.visitor import page_router

router = page_router()

_NUMBERS = ("upgrade_every", "session_cap_percent", "reputation_act_cap", "reputation_per_captive")
_SWITCHES = ("failed_test_costs", "modify_after_roll", "confirm_results")
_SECTIONS = ("archetypes", "abilities", "weapons", "equipment", "scenarios")


async def _rules_page(desk: Desk, preview: Preview | None) -> Response:
    return desk.page("rules", rules=await desk.api.get(f"{desk.path}/rules"), preview=preview)


@router.get("/rules")
async def house_rules(desk: CampaignDesk) -> Response:
    return await _rules_page(desk, None)


@router.post("/rules")
async def save_house_rules(desk: CampaignDesk) -> Response:
    form = desk.form
    numbers = {name: form.number(name) for name in _NUMBERS}
    switches = {name: form.text(name) == "yes" for name in _SWITCHES}
    return await revise(desk, {**numbers, **switches, "games_out": form.text("games_out")}, "/rules", _rules_page)


@router.post("/rules/adopt")
async def adopt_edition(desk: CampaignDesk) -> Response:
    path = f"{desk.path}/rules/adopt"
    if not desk.confirmed:
        return desk.page("adopt", warnings=(await desk.api.post(path, preview=True))["warnings"])
    await desk.api.post(path, key=desk.form.key)
    return desk.done("/rules", "The campaign now plays by the newer edition.")


async def _definitions_page(desk: Desk, preview: Preview | None) -> Response:
    house = desk.subject["house_rules"]
    texts = {name: json.dumps(house[name], indent=2, ensure_ascii=False) if house[name] else "" for name in _SECTIONS}
    return desk.page("definitions", texts=texts, preview=preview)


@router.get("/definitions")
async def definitions(desk: CampaignDesk) -> Response:
    return await _definitions_page(desk, None)


@router.post("/definitions/{section}")
async def save_definitions(section: str, desk: CampaignDesk) -> Response:
    if section not in _SECTIONS:
        raise no_such_page()
    try:
        entries = from_json(desk.form.text("json") or "{}", allow_inf_nan=False)
        json.dumps(entries, allow_nan=False)  # A number such as 1e999 is read as infinite, and could not be sent on.
    except ValueError as error:
        refusal = Refused.because(f"This is not valid JSON: {error}.", pointer="/json")
        return await _definitions_page(desk.refused(refusal), None)
    return await revise(desk, {section: entries}, "/definitions", _definitions_page)
