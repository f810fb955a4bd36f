"""Showing the checklist of assumed values, and saving what was typed and ticked as house rules."""

from collections.abc import Iterator, Mapping
from functools import partial

from fastapi import Response

from cliffhanger.client import Refused
from cliffhanger.core.faults import Advice
from cliffhanger.core.words import counted
from cliffhanger.schemas.common import ProblemFault
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.games.fantastic_worlds.desk.assumed.checklist import Row, archetypes_in_play, checklist, in_parts
from cliffhanger.web.games.fantastic_worlds.desk.dependencies import FantasticWorldsDesk
from cliffhanger.web.games.fantastic_worlds.desk.fields import Mistake, fault_at, refuse_if_any
from cliffhanger.web.merging import merged_changes
from cliffhanger.web.nested import ABSENT, value_at, with_value
from cliffhanger.web.pages.desk.rule_changes import change_house_rules
from cliffhanger.web.questions import require_answers
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")


@router.get("/assumed")
async def assumed(desk: FantasticWorldsDesk, confirmed: bool = False) -> Response:
    """List the values that are still assumed or, with `confirmed`, those that have been ticked off."""
    rows = await checklist(desk.api, desk.campaign)
    # A form that is shown again keeps its rows, even those that someone else has ticked off meanwhile.
    keys = _shown(desk.form) or {key for key, row in rows.items() if row.confirmed == confirmed}
    listed = [row for key, row in rows.items() if key in keys]
    return desk.page(
        "assumed",
        parts=in_parts(listed, await archetypes_in_play(desk.api, desk.campaign.id)),
        shown={row.key: row.state for row in listed},
        confirmed=confirmed,
        done=sum(row.confirmed for row in rows.values()),
        total=len(rows),
    )


def _shown(form: Form) -> Body:
    try:
        return form.shown or {}
    except Refused:
        return {}


@router.post("/assumed")
async def save_assumed(desk: FantasticWorldsDesk, confirmed: bool = False) -> Response:
    form, rows = desk.form, await checklist(desk.api, desk.campaign)

    def edit(stored: Body) -> Body:
        shown = form.shown or {}
        typed = {key: row.typed(form, shown[key]) for key, row in rows.items() if key in shown}
        changed = {key: state for key, state in typed.items() if state != shown[key]}
        refuse_if_any(fault for key, state in changed.items() for fault in _faults(rows[key], state))
        require_answers(form, _gone(form, shown, rows))
        for key, state in merged_changes(shown, changed, {key: row.state for key, row in rows.items()}).items():
            stored = _with_row(stored, rows[key], state)
        return stored

    back = "/assumed?confirmed=true" if confirmed else "/assumed"
    return await change_house_rules(desk, edit, back, partial(assumed, confirmed=confirmed))


def _faults(row: Row, state: Body) -> Iterator[ProblemFault]:
    for (name, field, _), posted in zip(row.fields, state["values"], strict=True):
        try:
            field.write({}, posted)
        except Mistake as mistake:
            place = ", ".join(filter(None, (row.entry.name, row.guess.title, field.label)))
            yield fault_at(name, f"{place}: {mistake}.")


def _gone(form: Form, shown: Body, rows: Mapping[str, Row]) -> Iterator[Advice]:
    """Yield a warning if rows that were ticked have left the checklist, as when their entry has been retired."""
    if gone := [key for key in shown if key not in rows and form.flag(key)]:
        ticks = counted(len(gone), "tick")
        yield Advice("changed-since", f"The rules have changed since you opened this page, leaving {ticks} unneeded.")


def _with_row(house: Body, row: Row, state: Body) -> Body:
    changes = value_at(house, (row.section, row.entry.id), {})
    changes = row.guess.confirm(changes, state["values"]) if state["confirmed"] else row.guess.take_back(changes)
    return house | {row.section: with_value(house[row.section], [row.entry.id], changes or ABSENT)}
