"""The pages for founding a party, and for its sheet: recovery rolls, replacements and other changes."""

from contextlib import AbstractAsyncContextManager
from functools import partial

from fastapi import Response

from cliffhanger.api.paging import PageNumber
from cliffhanger.client import AsyncClient
from cliffhanger.schemas.vsf_skirmish.parties import VsfRecovery
from cliffhanger.web.dependencies import Player, Reader
from cliffhanger.web.drafts import save_draft
from cliffhanger.web.editing import save_changes
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.games.vsf_skirmish import GAME_ID
from cliffhanger.web.pages.attachments import notes_of, pictures_of
from cliffhanger.web.pages.chapters import by_date, episodes_by_id, read_chapters
from cliffhanger.web.pages.live.fields import Options, label_from
from cliffhanger.web.pages.lookups import catch_up_of
from cliffhanger.web.pages.players import players_of
from cliffhanger.web.pages.storylines import still_playable
from cliffhanger.web.pages.team_edits import edit_notice, is_unconfirmed_retirement, posted_fields, retirement_page
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()

_RECOVERY_OUTCOMES = {
    "dies": "does not pull through",
    "lasting-penalty": "returns, with a lasting penalty",
    "whole": "returns as good as new",
}


async def _build_options(api: AsyncClient) -> Options:
    """Return an option for each class that can be on a roster, once for each weapon that it may choose."""
    return [
        (f"{class_.id}/{weapon}", class_.name + (f" ({weapon})" if weapon else ""))
        for class_ in await api.list_vsf_classes()
        if class_.id != "sidekick"
        for weapon in class_.choice or ("",)
    ]


def _read_figure(form: Form, row: int) -> Body:
    class_id, _, weapon = form.text(f"build-{row}").partition("/")
    name = form.text(f"name-{row}") or f"{label_from(class_id)} {row}"
    return {"name": name, "class": class_id, "weapon": weapon or None}


@router.get("/campaigns/{campaign_id}/parties/new")
async def new_party(campaign_id: str, visitor: Player) -> Response:
    campaign = await visitor.campaign(campaign_id, GAME_ID)
    return visitor.page(
        "vsf_skirmish/new_party.html",
        campaign=campaign,
        tables=await visitor.api.get_vsf_tables(),
        builds=await _build_options(visitor.api),
        players=await players_of(visitor.api, campaign) if visitor.organises else [],
    )


@router.post("/campaigns/{campaign_id}/parties/new")
async def found_party(campaign_id: str, visitor: Player) -> Response:
    form, rows = visitor.form, (await visitor.api.get_vsf_tables()).most_figures
    body = {
        "name": form.text("name"),
        "figures": [_read_figure(form, row) for row in range(1, rows + 1) if form.text(f"build-{row}")],
        "player_id": form.text("player_id") or None,
    }
    async with visitor.show_again_if_refused(partial(new_party, campaign_id)):
        party = await save_draft(form, visitor.api.create_party, campaign_id, body)
    return visitor.redirect(f"/parties/{party.id}", f"{party.name} has been founded.", warnings=party.warnings)


@router.get("/parties/{party_id}")
async def party_page(party_id: str, visitor: Reader, page: PageNumber = 1) -> Response:
    party = await visitor.api.get_party(party_id)
    campaign = await visitor.api.get_campaign(party.campaign_id)
    list_battles = visitor.api.list_battles
    lists_coming = page == 1 and not campaign.finale
    planned = await list_battles(campaign.id, party_id=party_id, status="planned") if lists_coming else []
    coming = by_date(await still_playable(visitor.api, campaign.id, planned))
    story = await visitor.api.get_story(campaign.id, team_id=party_id, page=page)
    return visitor.page(
        "vsf_skirmish/party.html",
        campaign=campaign,
        party=party,
        rivalries=await visitor.api.list_rivalries(campaign.id, team_id=party_id),
        pictures=await pictures_of(visitor.api, party),
        notes=await notes_of(visitor.api, party),
        catch_up=await catch_up_of(visitor.api, campaign, party_id, only_behind=True),
        battles=[*coming, *[chapter.episode for chapter in await read_chapters(story, list_battles, campaign.id)]],
        last_battles=await episodes_by_id(list_battles, campaign.id, (figure.fell_in for figure in party.figures)),
        page=page,
        has_earlier=story.has_earlier,
        builds=await _build_options(visitor.api),
    )


def _show_sheet_if_refused(visitor: Visitor, party_id: str) -> AbstractAsyncContextManager[None]:
    return visitor.show_again_if_refused(partial(party_page, party_id), unless=(403, 404))


@router.post("/parties/{party_id}")
async def change_party(party_id: str, visitor: Player) -> Response:
    if is_unconfirmed_retirement(visitor):
        party = await visitor.api.get_party(party_id)
        return await retirement_page(visitor, party, party.name)
    typed = posted_fields(visitor, "name", "status")
    async with _show_sheet_if_refused(visitor, party_id):
        warnings = await save_changes(visitor, lambda api: (api.get_party, api.update_party), party_id, typed)
    notice = edit_notice((await visitor.api.get_party(party_id)).name, typed)
    return visitor.redirect(f"/parties/{party_id}", notice, warnings=warnings)


@router.post("/parties/{party_id}/figures/{figure_id}")
async def change_figure(party_id: str, figure_id: str, visitor: Player) -> Response:
    if is_unconfirmed_retirement(visitor):
        figure = await visitor.api.get_figure(figure_id)
        return await retirement_page(visitor, await visitor.api.get_party(party_id), figure.name)
    typed = posted_fields(visitor, "name", "status")
    async with _show_sheet_if_refused(visitor, party_id):
        warnings = await save_changes(visitor, lambda api: (api.get_figure, api.update_figure), figure_id, typed)
    notice = edit_notice((await visitor.api.get_figure(figure_id)).name, typed)
    return visitor.redirect(f"/parties/{party_id}", notice, warnings=warnings)


@router.post("/parties/{party_id}/figures")
async def take_on(party_id: str, visitor: Player) -> Response:
    """Add a replacement figure to the party."""
    form = visitor.form
    body = _read_figure(form, 1) | {"name": form.text("name-1")}
    async with _show_sheet_if_refused(visitor, party_id):
        figure = await save_draft(form, visitor.api.add_figure, party_id, body)
    return visitor.redirect(f"/parties/{party_id}", f"{figure.name} has joined.", warnings=figure.warnings)


@router.post("/parties/{party_id}/figures/{figure_id}/recovery")
async def roll_recovery(party_id: str, figure_id: str, visitor: Player) -> Response:
    form = visitor.form
    body = {"dice": {"recovery": [form.number("die")]}} if form.flag("die") else {}
    async with _show_sheet_if_refused(visitor, party_id):
        roll = await visitor.api.roll_recovery(figure_id, form.with_waiver(body), idempotency_key=form.key)
    notice, is_whole = _recovery_notice(roll), roll.outcome == "whole"
    return visitor.redirect(f"/parties/{party_id}", notice, warnings=roll.warnings, good_news=is_whole)


def _recovery_notice(roll: VsfRecovery) -> str:
    assert roll.figure is not None, "Only a preview has no figure."
    assert roll.outcome is not None, "Only a preview has no outcome."
    return f"On a {roll.die}, {roll.figure.name} {_RECOVERY_OUTCOMES[roll.outcome]}."
