"""A team's page, the changes that its player may make there, and its printable sheets."""

from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import TypedDict

from fastapi import Response

from cliffhanger.schemas.fantastic_worlds.builds import LEADER_GRADE
from cliffhanger.schemas.fantastic_worlds.teams import Character, Team
from cliffhanger.schemas.pictures import Picture
from cliffhanger.web.dependencies import Player, Reader
from cliffhanger.web.editing import save_changes
from cliffhanger.web.pages.attachments import notes_of, pictures_of
from cliffhanger.web.pages.lookups import by_id, catch_up_of
from cliffhanger.web.pages.team_edits import edit_notice, is_unconfirmed_retirement, posted_fields, retirement_page
from cliffhanger.web.questions import write_or_ask
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()


class _TeamContext(TypedDict):
    """The template variables that the team's page and its printable sheets share."""

    team: Team
    living: list[Character]
    item_effects: dict[str, str]
    pictures: dict[str, Picture]
    notes: dict[str, str]


async def _team_context(visitor: Visitor, team: Team) -> _TeamContext:
    items = await visitor.api.list_campaign_equipment(team.campaign_id) if team.equipment else []
    return {
        "team": team,
        "living": [each for each in team.characters if each.status in ("active", "recuperating")],
        "item_effects": {item.id: item.effect for item in items},
        "pictures": await pictures_of(visitor.api, team),
        "notes": await notes_of(visitor.api, team),
    }


@router.get("/teams/{team_id}")
async def team_page(team_id: str, visitor: Reader) -> Response:
    team = await visitor.api.get_team(team_id)
    campaign = await visitor.api.get_campaign(team.campaign_id)
    members = await visitor.api.list_members(campaign.club_id) if visitor.plays else []
    return visitor.page(
        "fantastic_worlds/teams/team.html",
        campaign=campaign,
        rivalries=await visitor.api.list_rivalries(campaign.id, team_id=team_id),
        catch_up=await catch_up_of(visitor.api, campaign, team_id, only_behind=True),
        player=next((member for member in members if member.id == team.player_id), None),
        leader_grade=LEADER_GRADE,
        possible_players=[each for each in members if each.status == "active" and each.role != "bot"],
        **await _team_context(visitor, team),
    )


@router.get("/teams/{team_id}/print")
async def print_team(team_id: str, visitor: Reader) -> Response:
    team = await visitor.api.get_team(team_id)
    return visitor.page(
        "fantastic_worlds/teams/print.html",
        campaign=await visitor.api.get_campaign(team.campaign_id),
        **await _team_context(visitor, team),
    )


def _show_sheet_if_refused(visitor: Visitor, team_id: str) -> AbstractAsyncContextManager[None]:
    return visitor.show_again_if_refused(partial(team_page, team_id), unless=(403, 404))


async def _ask(visitor: Visitor, team: Team, question: str, consequence: str, verb: str) -> Response:
    campaign = await visitor.api.get_campaign(team.campaign_id)
    return visitor.confirmation_page(question, consequence, verb, back=f"/teams/{team.id}", campaign=campaign)


@router.post("/teams/{team_id}")
async def change_team(team_id: str, visitor: Player) -> Response:
    team, typed = await visitor.api.get_team(team_id), posted_fields(visitor, "name", "player_id", "status")
    if is_unconfirmed_retirement(visitor):
        return await retirement_page(visitor, team, team.name)
    # An organiser can hand it back, so only a player is asked.
    if typed.get("player_id", team.player_id) != team.player_id and not (visitor.organises or visitor.form.confirmed):
        consequence = "You will no longer be able to change it, or to take it back yourself."
        return await _ask(visitor, team, f"Hand over {team.name}?", consequence, "Hand it over")
    async with _show_sheet_if_refused(visitor, team_id):
        warnings = await save_changes(visitor, lambda api: (api.get_team, api.update_team), team_id, typed)
    name = (await visitor.api.get_team(team_id)).name
    if "player_id" not in typed:
        notice = edit_notice(name, typed)
    elif (typed["player_id"] or None) == (visitor.form.shown or {}).get("player_id"):
        notice = "You chose no other player, so nothing has changed."
    else:
        notice = f"{name} has been handed over."
    return visitor.redirect(f"/teams/{team_id}", notice, warnings=warnings)


@router.post("/teams/{team_id}/models/{character_id}")
async def change_model(team_id: str, character_id: str, visitor: Player) -> Response:
    if is_unconfirmed_retirement(visitor):
        model = await visitor.api.get_character(character_id)
        return await retirement_page(visitor, await visitor.api.get_team(team_id), model.name)
    typed = posted_fields(visitor, "name", "status") | ({"leader": True} if visitor.form.flag("leader") else {})
    async with _show_sheet_if_refused(visitor, team_id):
        warnings = await save_changes(
            visitor, lambda api: (api.get_character, api.update_character), character_id, typed
        )
    name = (await visitor.api.get_character(character_id)).name
    notice = f"{name} now leads the team." if "leader" in typed else edit_notice(name, typed)
    return visitor.redirect(f"/teams/{team_id}", notice, warnings=warnings)


@router.post("/teams/{team_id}/items/{equipment_id}")
async def use_item(team_id: str, equipment_id: str, visitor: Player) -> Response:
    form, team = visitor.form, await visitor.api.get_team(team_id)
    if not form.confirmed and (held := by_id(team.equipment).get(equipment_id)):
        return await _ask(visitor, team, f"Use up the {held.name}?", "The team will no longer have it.", "Use it up")
    async with _show_sheet_if_refused(visitor, team_id):
        item = await write_or_ask(form, visitor.api.update_equipment, equipment_id, {"status": "used"})
    return visitor.redirect(f"/teams/{team_id}", f"{item.name} has been used up.", warnings=item.warnings)
