"""The pages on which a campaign's description, a team's notes and the teams' own write-ups are written and erased."""

from functools import partial

from fastapi import Response

from cliffhanger.web.dependencies import Organiser, Player
from cliffhanger.web.editing import save_text
from cliffhanger.web.errors import refused_because
from cliffhanger.web.pages.attachments import notes_of, write_ups_of
from cliffhanger.web.pages.fixtures import Fixture
from cliffhanger.web.pages.team_edits import own_team_and_models
from cliffhanger.web.routing import page_router

router = page_router()


def _notice(noun: str, saved: str | None) -> str:
    return "You changed nothing." if saved is None else f"The {noun} has been {'saved' if saved else 'erased'}."


@router.get("/campaigns/{campaign_id}/description")
async def description_page(campaign_id: str, visitor: Organiser) -> Response:
    campaign, description = await visitor.api.get_campaign(campaign_id), await visitor.api.get_description(campaign_id)
    return visitor.page("notes/description.html", campaign=campaign, description=description.text)


@router.post("/campaigns/{campaign_id}/description")
async def save_description(campaign_id: str, visitor: Organiser) -> Response:
    async with visitor.show_again_if_refused(partial(description_page, campaign_id)):
        saved = await save_text(visitor, lambda api: (api.get_description, api.replace_description), campaign_id)
    return visitor.redirect(f"/campaigns/{campaign_id}", _notice("description", saved))


@router.get("/teams/{team_id}/notes")
async def notes_page(team_id: str, visitor: Player) -> Response:
    campaign, team, subjects = await own_team_and_models(visitor, team_id)
    notes = await notes_of(visitor.api, team)
    return visitor.page("notes/team.html", campaign=campaign, team=team, subjects=subjects, notes=notes)


@router.post("/teams/{team_id}/notes/{note_id}")
async def save_note(team_id: str, note_id: str, visitor: Player) -> Response:
    _, _, subjects = await own_team_and_models(visitor, team_id)
    async with visitor.show_again_if_refused(partial(notes_page, team_id)):
        saved = await save_text(visitor, lambda api: (api.get_note, api.replace_note), note_id)
    # The page has a form for each, and another may still hold a draft.
    noun = next((f"note on {each.name}" for each in subjects if each.id == note_id), "note")
    return visitor.redirect(f"/teams/{team_id}/notes", _notice(noun, saved))


@router.get("/episodes/{episode_id}/write-ups")
async def write_ups_page(episode_id: str, visitor: Player) -> Response:
    fixture = await Fixture.load(visitor, episode_id)
    own = [team for team in fixture.teams if team.id in fixture.team_ids and visitor.may_change(team)]
    if not own and not visitor.form.problem:
        raise refused_because(f"You have no part in {fixture.episode.title}.", status=403, code="forbidden")
    write_ups = await write_ups_of(visitor.api, episode_id)
    return visitor.page("notes/episode.html", campaign=fixture.campaign, fixture=fixture, own=own, write_ups=write_ups)


@router.post("/episodes/{episode_id}/write-ups/{team_id}")
async def save_write_up(episode_id: str, team_id: str, visitor: Player) -> Response:
    async with visitor.show_again_if_refused(partial(write_ups_page, episode_id)):
        saved = await save_text(
            visitor, lambda api: (api.get_team_write_up, api.replace_team_write_up), episode_id, team_id
        )
    fixture = await Fixture.load(visitor, episode_id)
    return visitor.redirect(fixture.path, _notice("write-up", saved))
