"""The pages that record a battle's result, from the live game or by hand, and that amend it."""

from collections.abc import Iterable
from functools import partial

from fastapi import Response

from cliffhanger.schemas.vsf_skirmish.parties import VsfParty
from cliffhanger.web.dependencies import Organiser, Player
from cliffhanger.web.forms import Body, Form, digest_of
from cliffhanger.web.games.vsf_skirmish.live.battle import BattleInPlay
from cliffhanger.web.pages.audit.amending import Amendment, result_to_amend
from cliffhanger.web.pages.audit.correcting import way_back
from cliffhanger.web.pages.players import names_of
from cliffhanger.web.pages.shown_teams import require_shown_teams
from cliffhanger.web.questions import write_or_ask
from cliffhanger.web.routing import page_router

router = page_router()


@router.get("/battles/{battle_id}/finish")
async def draft_result(battle_id: str, visitor: Player) -> Response:
    """Show the form for a result. A battle played live needs only its victors; any other is filled in by hand.

    A form that comes after the battle has ended is shown again, below what was recorded.
    """
    game = await BattleInPlay.load(visitor, battle_id)
    if (game.finished or game.episode.status != "planned") and not visitor.form.sent:
        return visitor.redirect(game.path)
    parties = await game.get_rosters()
    names = await names_of(visitor.api, game.campaign, parties)
    return visitor.page(
        "vsf_skirmish/finish.html", campaign=game.campaign, game=game, parties=parties, party_names=names
    )


def _read_party_result(form: Form, party: VsfParty) -> Body:
    def figures_with(fate: str) -> list[str]:
        return [figure.id for figure in party.figures if form.text(f"fate-{figure.id}") == fate]

    return {
        "party_id": party.id,
        "victory": party.id in form.all("victor_ids"),
        "booty": form.number(f"booty-{party.id}", 0),
        "dead": figures_with("dead"),
        "out_of_action": figures_with("out-of-action"),
    }


def _read_result(form: Form, parties: Iterable[VsfParty]) -> Body:
    return {"parties": [_read_party_result(form, party) for party in parties]}


@router.post("/battles/{battle_id}/finish")
async def finish(battle_id: str, visitor: Player) -> Response:
    """Record the result. Only the form of a battle played live has `after`."""
    form = visitor.form
    async with visitor.show_again_if_refused(partial(draft_result, battle_id)):
        if form.flag("after"):
            body = {"victor_ids": form.all("victor_ids"), "after": form.number("after")}
            battle = await write_or_ask(form, visitor.api.finish_battle, battle_id, body)
        else:
            parties = await (await BattleInPlay.load(visitor, battle_id)).get_rosters()
            require_shown_teams(form, [party.id for party in parties])
            battle = await write_or_ask(form, visitor.api.record_battle_result, battle_id, _read_result(form, parties))
    return visitor.redirect(f"/battles/{battle_id}", "The result is recorded.", warnings=battle.warnings)


@router.get("/battles/{battle_id}/amend")
async def amendment_form(battle_id: str, visitor: Organiser) -> Response:
    """Show the result's form, with the parties as they stood before the battle."""
    battle = await visitor.api.get_battle(battle_id)
    result = result_to_amend(battle, battle.result)
    campaign = await visitor.api.get_campaign(battle.campaign_id)
    parties = await visitor.api.list_battle_parties(battle_id)
    return visitor.page(
        "vsf_skirmish/amend.html",
        campaign=campaign,
        battle=battle,
        parties=parties,
        party_names=await names_of(visitor.api, campaign, parties),
        result_digest=digest_of(result),
        next=way_back(visitor),
    )


@router.post("/battles/{battle_id}/amend")
async def amend(battle_id: str, visitor: Organiser) -> Response:
    battle = await visitor.api.get_battle(battle_id)
    amendment = Amendment(
        await visitor.api.get_campaign(battle.campaign_id),
        battle,
        result_to_amend(battle, battle.result),
        partial(_read_result, parties=await visitor.api.list_battle_parties(battle_id)),
        partial(amendment_form, battle_id),
    )
    return await amendment.preview_or_write(visitor)
