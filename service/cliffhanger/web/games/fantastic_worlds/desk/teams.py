"""The desk's pages for what only an organiser does to a team: grants, upgrade sessions and carrying it over."""

from fastapi import Response

from cliffhanger.client import AsyncClient
from cliffhanger.schemas.games import Campaign
from cliffhanger.web.errors import no_such_page
from cliffhanger.web.form_filters import options_of
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.games.fantastic_worlds.desk.dependencies import FantasticWorldsDesk
from cliffhanger.web.games.fantastic_worlds.lookups import entries_of
from cliffhanger.web.pages.desk.teams import change_team
from cliffhanger.web.pages.players import players_of
from cliffhanger.web.questions import write_or_ask
from cliffhanger.web.routing import page_router
from cliffhanger.web.templating import Context

router = page_router("/campaigns/{campaign_id}/desk")


async def grantable_entries(api: AsyncClient, campaign: Campaign) -> Context:
    """Return the variable that `desk/team.html` needs: each section of the rules from which a grant may be made."""
    sections = ("equipment", "abilities", "weapons", "archetypes", "pregens")
    return {"book": {section: await entries_of(api, section, campaign.id) for section in sections}}


@router.get("/carry-over")
async def carry_over(desk: FantasticWorldsDesk) -> Response:
    players = await players_of(desk.api, desk.campaign)
    campaigns = [
        each for each in await desk.api.list_campaigns(desk.campaign.club_id) if each.game == desk.campaign.game
    ]
    candidates = [
        (team_id, f"{team_name} ({campaign_name})")
        for campaign_id, campaign_name in reversed(options_of(campaigns))
        if campaign_id != desk.campaign.id
        for team_id, team_name in options_of(await desk.api.list_teams(campaign_id), players)
    ]
    return desk.page("carry_over", candidates=candidates, players=players)


@router.post("/carry-over")
async def carry_team_over(desk: FantasticWorldsDesk) -> Response:
    form = desk.form
    body: Body = {name: form.text(name) or None for name in ("team_id", "name", "player_id")}
    async with desk.show_again_if_refused(carry_over):
        team = await write_or_ask(form, desk.api.carry_over_team, desk.campaign.id, body)
    return desk.redirect("/teams", "The team has been carried over.", warnings=team.warnings)


def _grant_body(kind: str, form: Form) -> Body:
    """Return the fields that say what is granted, or raise a 404 if there is no such kind of grant."""
    recipient = {"character_id": form.text("character_id")}
    match kind:
        case "item":
            return {"item": form.text("item")}
        case "ability":
            id_ = form.text("ability")
            details = {"weapon": form.text("weapon") or None, "choices": form.all(f"choices.{id_}")}
            return {**recipient, "ability": {"id": id_, "level": form.number("level", 1), **details}}
        case "injury":
            return {**recipient, "injury": {"location": form.text("location"), "roll": form.number("roll")}}
        case "model":
            basis, _, id_ = form.text("model").partition("/")
            return {"character": {basis: id_, "name": form.text("name") or None}}
    raise no_such_page()


@router.post("/teams/{team_id}/grant/{kind}")
async def grant(team_id: str, kind: str, desk: FantasticWorldsDesk) -> Response:
    body = _grant_body(kind, desk.form) | {"reason": desk.form.text("reason")}
    return await change_team(desk, team_id, desk.api.grant_to_team, body, f"The {kind} is granted.")


@router.post("/teams/{team_id}/session")
async def open_session(team_id: str, desk: FantasticWorldsDesk) -> Response:
    return await change_team(desk, team_id, desk.api.open_upgrade_session, {}, "An upgrade session is open.")
