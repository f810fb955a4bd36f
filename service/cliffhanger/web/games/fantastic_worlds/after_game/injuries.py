"""The page on which a team rolls for its injuries, and accepts or moves each roll."""

from collections.abc import Callable
from functools import partial

from fastapi import Response

from cliffhanger.schemas.fantastic_worlds.injuries import WrittenInjury
from cliffhanger.web.dependencies import Player
from cliffhanger.web.errors import refused_because
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.games.fantastic_worlds.after_game.navigation import AfterGameFlow, changeable_team
from cliffhanger.web.games.fantastic_worlds.after_game.result_form import read_count
from cliffhanger.web.games.fantastic_worlds.lookups import house_rules_of
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.questions import Write
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()


@router.get("/teams/{team_id}/injuries")
async def injuries(team_id: str, visitor: Player) -> Response:
    team = await changeable_team(visitor, team_id)
    campaign = await visitor.api.get_campaign(team.campaign_id)
    flow = await AfterGameFlow.after_team(visitor, team)
    latest = [flow.episode.id] if flow.episode else []
    just_settled = (visitor.request.query_params.get("injury"), visitor.form.id)
    return visitor.page(
        "fantastic_worlds/after_game/injuries.html",
        campaign=campaign,
        blind=not house_rules_of(campaign).modify_after_roll,
        team=team,
        flow=flow,
        models=by_id(team.characters),
        injuries=[
            injury
            for injury in await visitor.api.list_injuries(campaign.id, team_id=team_id)
            if injury.status == "pending" or injury.id in just_settled or injury.episode_id in latest
        ],
    )


@router.post("/teams/{team_id}/injuries/{injury_id}/roll")
async def roll(team_id: str, injury_id: str, visitor: Player) -> Response:
    def read(form: Form) -> Body:
        return {"die": form.number("die"), "modifier": read_count(form, "stake") if form.flag("blind") else None}

    return await _change_injury(visitor, team_id, injury_id, visitor.api.roll_injury, read)


@router.post("/teams/{team_id}/injuries/{injury_id}/accept")
async def accept(team_id: str, injury_id: str, visitor: Player) -> Response:
    def read(form: Form) -> Body:
        return {"modifier": form.number("modifier", 0)}

    return await _change_injury(visitor, team_id, injury_id, visitor.api.accept_injury, read)


async def _change_injury(
    visitor: Visitor, team_id: str, injury_id: str, write: Write[WrittenInjury], read: Callable[[Form], Body]
) -> Response:
    """Write what `read` finds in the form, if the injury is still on the table that it showed, and redirect to it."""
    form, injury = visitor.form, await visitor.api.get_injury(injury_id)
    # A form left over from the first table must not roll, or spend, on the second.
    if injury.table == form.text("table"):
        async with visitor.show_again_if_refused(partial(injuries, team_id)):
            if injury.die and form.number("shown_die", injury.die) != injury.die:
                detail = f"That roll was undone, and the die is now {injury.die}. Choose again."
                raise refused_because(detail, status=409, code="changed-since")
            await write(injury_id, form.with_waiver(read(form)), idempotency_key=form.key)
    return visitor.redirect(f"/teams/{injury.team_id}/injuries?injury={injury.id}#injury-{injury.id}")
