"""The list of a campaign's nights, and the forms that set and change their dates."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial

from fastapi import Response

from cliffhanger.core.days import today
from cliffhanger.core.faults import Advice
from cliffhanger.core.rounds import current_round
from cliffhanger.core.words import counted
from cliffhanger.schemas.games import Campaign
from cliffhanger.schemas.rounds import MAX_WEEKS, Round
from cliffhanger.web.dependencies import Organiser, Reader
from cliffhanger.web.editing import save_changes
from cliffhanger.web.errors import no_such_page
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.pages.players import names_of, own_teams, players_teams, yet_to_say
from cliffhanger.web.questions import write_or_ask
from cliffhanger.web.routing import page_router
from cliffhanger.web.templating import Context
from cliffhanger.web.visitor import Visitor

router = page_router()

_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,4})")


@router.get("/campaigns/{campaign_id}/rounds")
async def nights_page(campaign_id: str, visitor: Reader) -> Response:
    api = visitor.api
    campaign = await api.get_campaign(campaign_id)
    if not visitor.game_pages(campaign.game).episode:
        raise no_such_page()
    rounds, teams = await api.list_rounds(campaign_id), await visitor.operations(campaign).list_teams(campaign_id)
    current, day = current_round(rounds, today()), date.fromisoformat(today())
    coming = [each for each in rounds if each is current or (each.date >= day and each.status != "closed")]
    players, (series, number) = players_teams(teams), next_in_series(rounds)
    return visitor.page(
        "nights/nights.html",
        campaign=campaign,
        current=current,
        coming=coming,
        past=[each for each in reversed(rounds) if each not in coming],
        players=players,
        silent=yet_to_say(teams, current) if current else [],
        names=await names_of(api, campaign, teams) if visitor.plays else {team.id: team.name for team in teams},
        own=[team for team in own_teams(visitor.me, campaign_id) if team.id in players],
        proposed={"series": series, "number": number, "date": next_date(rounds, day)},
        max_weeks=MAX_WEEKS,
        **await _choices_of_terms(visitor, campaign),
    )


def next_in_series(rounds: Sequence[Round]) -> tuple[str, int]:
    """Return the name and number that follow the last numbered round's, such as ("Week", 4) after "Week 3"."""
    for each in reversed(rounds):
        if numbered := _NUMBERED.fullmatch(each.name):
            return numbered[1], int(numbered[2]) + 1
    return "Week", len(rounds) + 1


def next_date(rounds: Sequence[Round], day: date) -> date:
    """Return the first date after the last round that is on its weekday and not before `day`, or else `day`."""
    if not rounds:
        return day
    weeks = max(1, ((day - rounds[-1].date).days + 6) // 7)
    return min(rounds[-1].date, date.max - timedelta(weeks=weeks)) + timedelta(weeks=weeks)


async def _choices_of_terms(visitor: Visitor, campaign: Campaign) -> Context:
    """Return the variables of `nights/terms.html`."""
    return {
        "storylines": await visitor.api.list_storylines(campaign.id),
        "scenarios": await visitor.operations(campaign).list_scenarios(campaign.id),
    }


def _typed(form: Form) -> Body:
    """Return a round's name and date, with those of its terms that the form has fields for."""
    terms = {
        "storyline_id": form.text("storyline_id") or None,
        "scenario": form.text("scenario") or None,
        "grade_limit": form.number("grade_limit"),
    }
    sent = {name: value for name, value in terms.items() if form.flag(name)}
    return {"name": form.text("name"), "date": form.text("date")} | sent


def _is_date_taken(warning: Advice) -> bool:
    return warning.code == "date-taken"


@router.post("/campaigns/{campaign_id}/rounds")
async def set_date(campaign_id: str, visitor: Organiser) -> Response:
    async with visitor.show_again_if_refused(partial(nights_page, campaign_id)):
        night = await write_or_ask(
            visitor.form, visitor.api.create_round, campaign_id, _typed(visitor.form), _is_date_taken
        )
    notice = f"{night.name} is set. Players can now say whether they are coming."
    return visitor.redirect(f"/campaigns/{campaign_id}/rounds", notice, warnings=night.warnings)


@router.post("/campaigns/{campaign_id}/weekly-rounds")
async def set_weekly_run(campaign_id: str, visitor: Organiser) -> Response:
    body = _typed(visitor.form) | {"weeks": visitor.form.number("weeks")}
    async with visitor.show_again_if_refused(partial(nights_page, campaign_id)):
        run = await write_or_ask(visitor.form, visitor.api.create_weekly_rounds, campaign_id, body, _is_date_taken)
    notice = f"You have set {counted(len(run.items), 'night')}. Players can now say whether they are coming."
    return visitor.redirect(f"/campaigns/{campaign_id}/rounds", notice, warnings=run.warnings)


@router.get("/rounds/{round_id}/edit")
async def edit_page(round_id: str, visitor: Organiser) -> Response:
    night = await visitor.api.get_round(round_id)
    campaign = await visitor.api.get_campaign(night.campaign_id)
    return visitor.page(
        "nights/edit.html", campaign=campaign, round=night, **await _choices_of_terms(visitor, campaign)
    )


@router.post("/rounds/{round_id}/edit")
async def edit_night(round_id: str, visitor: Organiser) -> Response:
    night = await visitor.api.get_round(round_id)
    async with visitor.show_again_if_refused(partial(edit_page, round_id)):
        warnings = await save_changes(
            visitor, lambda api: (api.get_round, api.update_round), round_id, _typed(visitor.form)
        )
    return visitor.redirect(f"/campaigns/{night.campaign_id}/rounds", "Saved.", warnings=warnings)
