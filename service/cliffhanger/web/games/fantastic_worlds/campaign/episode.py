"""The page of one episode: its plan, result and write-up, and the forms with which its players act on them."""

from functools import partial

from fastapi import Response

from cliffhanger.web.dependencies import Player, Reader
from cliffhanger.web.forms import Body
from cliffhanger.web.games.fantastic_worlds.lookups import characters_by_id, scenario_of, teams_in
from cliffhanger.web.pages.attachments import write_ups_of
from cliffhanger.web.pages.fixtures import Fixture
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.questions import write_or_ask
from cliffhanger.web.routing import page_router

router = page_router()


@router.get("/episodes/{episode_id}")
async def episode_page(episode_id: str, visitor: Reader) -> Response:
    api = visitor.api
    episode, fixture = await api.get_episode(episode_id), await Fixture.load(visitor, episode_id)
    teams = by_id(await teams_in(visitor, episode))
    paid = [team for team in teams.values() if team.kind == "player" and episode.status == "played"]
    return visitor.page(
        "fantastic_worlds/campaign/episode.html",
        campaign=fixture.campaign,
        fixture=fixture,
        scenarios=await api.list_campaign_scenarios(episode.campaign_id) if episode.status == "planned" else [],
        storylines=by_id(await api.list_storylines(episode.campaign_id)),
        episode=episode,
        scenario=await scenario_of(visitor, episode),
        begun=(await api.get_live_episode(episode_id)).begun,
        teams=teams,
        write_ups=await write_ups_of(api, episode_id),
        prizes=await api.list_prizes(episode.campaign_id, status="active"),
        cast=characters_by_id(teams.values()),
        own=[
            team_id
            for team_id, team in teams.items()
            if visitor.may_change(team) and fixture.campaign.status == "active"
        ],
        earned={team.id: sum(each.points for each in episode.awards if each.team_id == team.id) for team in paid},
    )


@router.post("/episodes/{episode_id}/plan")
async def change_plan(episode_id: str, visitor: Player) -> Response:
    form, fixture = visitor.form, await Fixture.load(visitor, episode_id)
    terms = {"scenario": form.text("scenario") or None, "grade_limit": form.number("grade_limit")}
    async with visitor.show_again_if_refused(partial(episode_page, episode_id)):
        warnings = await fixture.save_plan(terms)
    return visitor.redirect(fixture.path, "The plan has been saved.", warnings=warnings)


@router.post("/episodes/{episode_id}/write-up")
async def write_up(episode_id: str, visitor: Player) -> Response:
    form = visitor.form
    typed: Body = {name: form.text(name) for name in ("title", "write_up")}
    async with visitor.show_again_if_refused(partial(episode_page, episode_id)):
        warnings = await (await Fixture.load(visitor, episode_id)).save_plan(typed)
    return visitor.redirect(f"/episodes/{episode_id}", "The write-up has been saved.", warnings=warnings)


@router.post("/episodes/{episode_id}/confirm")
async def confirm(episode_id: str, visitor: Player) -> Response:
    async with visitor.show_again_if_refused(partial(episode_page, episode_id)):
        seen = {"result_seq": visitor.form.number("result_seq")}
        episode = await write_or_ask(visitor.form, visitor.api.confirm_result, episode_id, seen)
    notice = "The result stands." if episode.status == "played" else "You have confirmed. Others have still to."
    return visitor.redirect(f"/episodes/{episode_id}", notice, warnings=episode.warnings)


@router.post("/episodes/{episode_id}/dispute")
async def dispute(episode_id: str, visitor: Player) -> Response:
    form = visitor.form
    async with visitor.show_again_if_refused(partial(episode_page, episode_id)):
        body = {"reason": form.text("reason"), "result_seq": form.number("result_seq")}
        await visitor.api.dispute_result(episode_id, form.with_waiver(body), idempotency_key=form.key)
    return visitor.redirect(f"/episodes/{episode_id}", "The result has been sent back, to be reported again.")
