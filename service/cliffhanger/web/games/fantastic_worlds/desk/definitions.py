"""The desk's page on which a club writes its own archetypes, scenarios and other entries of the rules as JSON."""

import json
from collections.abc import Iterator
from dataclasses import replace

from fastapi import Response
from pydantic_core import from_json

from cliffhanger.core.faults import Advice
from cliffhanger.schemas.common import ProblemFault
from cliffhanger.web.errors import no_such_page, refused_because, refused_for
from cliffhanger.web.fault_words import cause_of, steps_of
from cliffhanger.web.form_filters import in_words, values_of
from cliffhanger.web.forms import Body
from cliffhanger.web.games.fantastic_worlds.desk.dependencies import FantasticWorldsDesk
from cliffhanger.web.games.fantastic_worlds.lookups import DEFINABLE, house_rules_of
from cliffhanger.web.pages.desk.context import CampaignDeskContext
from cliffhanger.web.pages.desk.rule_changes import change_house_rules, merged_rules
from cliffhanger.web.questions import require_answers
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")


@router.get("/definitions")
async def definitions(desk: FantasticWorldsDesk) -> Response:
    sections = values_of(house_rules_of(desk.campaign), *DEFINABLE)
    texts = {name: json.dumps(each, indent=2, ensure_ascii=False) if each else "" for name, each in sections.items()}
    return desk.page("definitions", sections=sections, texts=texts)


def _parse_json(text: str) -> object:
    """Return the value that `text` spells, or refuse the form if it is not JSON that can be sent to the API."""
    try:
        value = from_json(text, allow_inf_nan=False)
        json.dumps(value, allow_nan=False)  # A number such as 1e999 is read as infinite.
    except ValueError as error:
        raise refused_because(f"This is not valid JSON: {error}.", pointer="/json") from error
    return value


@router.post("/definitions/{section}")
async def save_definitions(section: str, desk: FantasticWorldsDesk) -> Response:
    if section not in DEFINABLE:
        raise no_such_page()
    async with desk.show_again_if_refused(definitions):
        entries = _parse_json(desk.form.text("json") or "{}")

    def edit(stored: Body) -> Body:
        edited = merged_rules(desk.form, {section: entries}, stored)
        # Other pages keep their numbers here too, so text pasted over the field can drop them unnoticed.
        removals = _removals(stored[section], edited[section])
        require_answers(desk.form, [Advice("removed", f"This removes {each}.") for each in removals])
        return edited

    return await change_house_rules(desk, edit, "/definitions", _refused_definitions)


async def _refused_definitions(desk: CampaignDeskContext) -> Response:
    """Show the page again, with each fault in an entry beside the box that holds it."""
    if (problem := desk.form.problem) and any(map(_place_in_entry, problem.errors)):
        refusal = refused_for([_beside_the_box(fault) for fault in problem.errors], status=problem.status)
        desk = replace(desk, visitor=desk.visitor.with_refusal(refusal))
    return await definitions(desk)


def _place_in_entry(fault: ProblemFault) -> list[str]:
    """Return the entry and the keys within it, as they were typed, at which a value was refused."""
    is_invalid = fault.code in ("invalid-request", "invalid-house-rule", "unknown-field")
    return [step for step in steps_of(fault.pointer)[2:] if step != "[key]"] if is_invalid else []


def _beside_the_box(fault: ProblemFault) -> ProblemFault:
    if not (place := _place_in_entry(fault)):
        return fault
    section, where = steps_of(fault.pointer)[1], ", ".join(f"“{step}”" for step in place)
    cause = cause_of(fault) or fault.detail.replace(f"{section}.{place[0]} names", "This names")
    return fault.model_copy(update={"pointer": "/json", "detail": f"At {where}: {cause}"})


def _removals(before: object, after: object) -> Iterator[str]:
    """Yield the name, or else the path and value, of each thing that nested objects had before and no longer have."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key, old in before.items():
            if key in after:
                yield from (f"{key} {each}" for each in _removals(old, after[key]))
            elif isinstance(old, dict) and "name" in old:
                yield str(old["name"])
            else:
                yield f"{key.replace('_', ' ')}: {in_words(old)}"
