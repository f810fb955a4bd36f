"""The pages for planning a battle, and changing its plan."""

from collections.abc import Sequence
from functools import partial

from fastapi import Response

from cliffhanger.schemas.games import Campaign
from cliffhanger.web.dependencies import Player
from cliffhanger.web.errors import refused_because
from cliffhanger.web.forms import Body
from cliffhanger.web.game import AnyEpisode
from cliffhanger.web.games.vsf_skirmish import GAME_ID
from cliffhanger.web.pages.chapters import by_date
from cliffhanger.web.pages.fixtures import Fixture, default_storyline_id, default_title, no_more_games
from cliffhanger.web.pages.players import names_of
from cliffhanger.web.pages.same_game import find_same_games
from cliffhanger.web.pages.storylines import running_storylines, still_playable
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()


async def _new_battle_page(visitor: Visitor, campaign: Campaign, same_games: Sequence[AnyEpisode] = ()) -> Response:
    parties = await visitor.api.list_parties(campaign.id, status="active")
    planned = await visitor.api.list_battles(campaign.id, status="planned")
    storylines = await running_storylines(visitor.api, campaign.id)
    return visitor.page(
        "vsf_skirmish/new_battle.html",
        campaign=campaign,
        parties=parties,
        party_names=await names_of(visitor.api, campaign, parties),
        same_games=same_games,
        planned=by_date(await still_playable(visitor.api, campaign.id, planned)),
        storylines=storylines,
        storyline_id=default_storyline_id(storylines),
    )


@router.get("/campaigns/{campaign_id}/battles/new")
async def new_battle(campaign_id: str, visitor: Player) -> Response:
    campaign = await visitor.campaign(campaign_id, GAME_ID)
    return no_more_games(visitor, campaign) if campaign.finale else await _new_battle_page(visitor, campaign)


@router.post("/campaigns/{campaign_id}/battles/new")
async def plan_battle(campaign_id: str, visitor: Player) -> Response:
    """Plan a new battle, or lead to the `existing` one that the visitor has recognised as theirs."""
    api, form = visitor.api, visitor.form
    if form.flag("existing"):
        return visitor.redirect(f"/battles/{(await api.get_battle(form.text('existing'))).id}")
    campaign, party_ids = await visitor.campaign(campaign_id, GAME_ID), form.all("party_ids")
    title = form.text("title") or default_title(await api.list_parties(campaign_id), party_ids)
    body: Body = {"title": title, "party_ids": party_ids}
    body |= {name: form.text(name) or None for name in ("played_on", "storyline_id")}
    games = [each for each in await api.list_battles(campaign_id) if set(each.party_ids) == set(party_ids)]
    same = await find_same_games(form, api.create_battle, campaign_id, body, games)
    async with visitor.show_again_if_refused(lambda refused: _new_battle_page(refused, campaign, same.games)):
        if not party_ids:
            raise refused_because("Tick at least one party.", pointer="/party_ids")
        same.require_another(form)
        battle = await api.create_battle(campaign_id, form.with_waiver(body), idempotency_key=form.key)
    response = visitor.redirect(f"/battles/{battle.id}", warnings=battle.warnings)
    same.remember_answer(visitor.request, response, f"/battles/{battle.id}")
    return response


@router.get("/battles/{battle_id}/plan")
async def battle_plan(battle_id: str, visitor: Player) -> Response:
    battle, fixture = await visitor.api.get_battle(battle_id), await Fixture.load(visitor, battle_id)
    storylines = await visitor.api.list_storylines(battle.campaign_id)
    return visitor.page(
        "vsf_skirmish/plan.html", campaign=fixture.campaign, battle=battle, fixture=fixture, storylines=storylines
    )


@router.post("/battles/{battle_id}/plan")
async def change_plan(battle_id: str, visitor: Player) -> Response:
    fixture = await Fixture.load(visitor, battle_id)
    async with visitor.show_again_if_refused(partial(battle_plan, battle_id)):
        warnings = await fixture.save_plan({name: visitor.form.text(name) for name in ("title", "write_up")})
    return visitor.redirect(f"/battles/{battle_id}", "Saved.", warnings=warnings)
