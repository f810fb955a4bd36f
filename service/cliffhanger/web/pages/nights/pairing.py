"""The page on which an organiser takes attendance, arranges a night's tables and publishes them.

It is one form, so that no button loses what was chosen elsewhere on the page.
"""

from dataclasses import replace
from functools import partial
from typing import get_args
from urllib.parse import urlencode

from fastapi import Response

from cliffhanger.core.faults import Advice
from cliffhanger.core.rounds import UNFINISHED
from cliffhanger.schemas.rounds import OddTeam, PairingMethod, Round
from cliffhanger.web.dependencies import Organiser
from cliffhanger.web.editing import read_then_write
from cliffhanger.web.errors import refused_because
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.merging import merged_changes
from cliffhanger.web.pages.fixtures import no_more_games
from cliffhanger.web.pages.nights.arrangement import Arrangement, decoded, encoded
from cliffhanger.web.pages.nights.night import NightToPair
from cliffhanger.web.pages.storylines import finished_story
from cliffhanger.web.questions import require_answers
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router("/rounds/{round_id}/pairing")


@router.get("")
async def pairing_page(round_id: str, visitor: Organiser, draft: str = "") -> Response:
    """Show the arrangement in `draft`, or else the published tables, or else a suggestion."""
    night = await NightToPair.read(visitor, round_id)
    if night.round.status not in UNFINISHED:
        return visitor.redirect(f"/rounds/{round_id}/close")
    if night.campaign.finale:
        return no_more_games(visitor, night.campaign)
    if finished := await finished_story(visitor.api, night.campaign, night.round.storyline_id):
        notice = f"{finished.name} has finished. To pair this night, first take it out of that storyline."
        return visitor.redirect(f"/rounds/{round_id}/edit", notice, good_news=False)
    arrangement = decoded(draft) if draft else night.published
    if not draft and not arrangement.places:
        async with visitor.show_again_if_refused(partial(_page_again, round_id, arrangement)):
            arrangement = await night.with_rest_paired(visitor.api, arrangement)
    return _page(visitor, night, arrangement)


def _page(visitor: Visitor, night: NightToPair, arrangement: Arrangement) -> Response:
    arrangement = night.fitted(arrangement)
    return visitor.page(
        "nights/pairing.html",
        campaign=night.campaign,
        round=night.round,
        night=night,
        arrangement=arrangement,
        draft=encoded(arrangement),
    )


async def _page_again(round_id: str, arrangement: Arrangement, visitor: Visitor) -> Response:
    return _page(visitor, await NightToPair.read(visitor, round_id), arrangement)


@router.post("")
async def arrange(round_id: str, visitor: Organiser) -> Response:
    """Save the attendance and make the moves that were chosen. Then pair or publish, if that button was pressed."""
    form, button = visitor.form, visitor.form.text("do")
    arrangement = _as_chosen(form)
    async with visitor.show_again_if_refused(partial(_page_again, round_id, arrangement)):
        answers, warnings = await _save_attendance(visitor, round_id)
    arrangement = arrangement.without([team_id for team_id, answer in answers.items() if answer == "no"])
    # The attendance is saved, so any later refusal shows it as it is stored.
    visitor = replace(visitor, form=form.without("_shown"))
    night = await NightToPair.read(visitor, round_id)
    async with visitor.show_again_if_refused(partial(_page_again, round_id, arrangement)):
        if button == "publish":
            return await _publish(visitor, night, arrangement)
        if button == "swap" and len({form.text("swap"), form.text("swap_with")} - {""}) < 2:
            raise refused_because("Choose two to swap.", pointer="/swap_with")
        if button == "afresh":
            arrangement = arrangement.keeping(())
        if button in ("pair", "afresh") or (button == "attendance" and not night.published.places):
            arrangement = await night.with_rest_paired(visitor.api, arrangement)
    notices = ["Attendance is saved."] if answers else []
    query = urlencode({"draft": encoded(arrangement)})
    return visitor.redirect(f"/rounds/{round_id}/pairing?{query}", *notices, warnings=warnings)


def _as_chosen(form: Form) -> Arrangement:
    """Return the arrangement that the form showed, with the changes that were chosen on it."""
    shown = decoded(form.text("draft"))
    places = {name.removeprefix("place/"): form.text(name) for name in form.data if name.startswith("place/")}
    moves = {team_id: place for team_id, place in places.items() if place != shown.place_of(team_id)}
    chosen = shown.keeping(form.all("keep")).moved(moves)
    if (one := form.text("swap")) and (other := form.text("swap_with")):
        chosen = chosen.swapped(one, other)
    method = next((each for each in get_args(PairingMethod) if each == form.text("method")), shown.method)
    odd = next((each for each in get_args(OddTeam) if each == form.text("odd")), shown.odd)
    return replace(chosen, method=method, odd=odd)


async def _save_attendance(visitor: Visitor, round_id: str) -> tuple[Body, list[Advice]]:
    """Save the answers that the organiser changed, and return them by team id, with the warnings."""
    form, shown = visitor.form, visitor.form.shown or {}
    typed = {team_id: form.text(team_id) for team_id in shown if form.text(team_id) not in ("", shown[team_id])}
    if not typed:
        return {}, []
    stored = (await NightToPair.read(visitor, round_id)).attendance
    answers, warnings = merged_changes(shown, typed, stored), []
    # Each "no" goes first, since a player can bring only one team.
    for team_id in sorted(answers, key=lambda team_id: answers[team_id] == "yes"):
        if answers[team_id] != stored.get(team_id):
            body = {"team_id": team_id, "attending": answers[team_id] == "yes"}
            warnings += (await visitor.api.set_attendance(round_id, form.with_waiver(body))).warnings
    return answers, warnings


async def _publish(visitor: Visitor, night: NightToPair, wanted: Arrangement) -> Response:
    """Publish an arrangement, once the organiser has answered each doubt about it."""
    arrangement = night.fitted(wanted)
    if arrangement.fingerprint != wanted.fingerprint:
        detail = "Nothing was published: a table has begun, and so stays as it is. Check the rest, and publish again."
        raise refused_because(detail, status=409, code="table-begun")
    if not arrangement.places and not night.published.places:
        raise refused_because("There is nothing to publish yet. Take attendance, or give someone a table.")

    def body_for(stored: Body) -> Body:
        now = replace(night, round=Round.model_validate(stored))
        if arrangement.fingerprint == now.published.fingerprint:
            return {}
        require_answers(visitor.form, now.doubts(arrangement))
        return arrangement.body

    warnings = await read_then_write(
        visitor, lambda api: (api.get_round, api.set_tables), night.round.id, body_for, _is_worth_asking
    )
    unseen = [each for each in warnings if not _is_worth_asking(each) and each.code != "said-absent"]
    return visitor.redirect(f"/rounds/{night.round.id}", "The tables are published.", warnings=unseen)


def _is_worth_asking(warning: Advice) -> bool:
    return warning.code in ("write-up-dropped", "stake-dropped", "team-swapped", "player-seated-twice")
