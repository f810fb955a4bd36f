"""The pages on which a game's result is reported: the form, with a running preview of what it pays, and the check."""

from dataclasses import dataclass, replace
from functools import partial

from fastapi import Response

from cliffhanger.client import Refused
from cliffhanger.schemas.common import Problem
from cliffhanger.schemas.fantastic_worlds.episodes import WrittenEpisode
from cliffhanger.web.dependencies import Player
from cliffhanger.web.errors import refused_because
from cliffhanger.web.forms import Form, digest_of
from cliffhanger.web.games.fantastic_worlds.after_game.game_to_report import GameToReport
from cliffhanger.web.games.fantastic_worlds.after_game.navigation import AfterGameFlow, redirect_after_result
from cliffhanger.web.games.fantastic_worlds.after_game.result_filling import (
    first_form,
    fitted_to,
    other_bonuses,
    report_form_from,
)
from cliffhanger.web.games.fantastic_worlds.after_game.result_form import read_result
from cliffhanger.web.games.fantastic_worlds.lookups import teams_in
from cliffhanger.web.pages.same_game import unsettled_duplicate_ids
from cliffhanger.web.pages.shown_teams import require_shown_teams
from cliffhanger.web.questions import write_or_ask
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()


async def _preview_result(visitor: Visitor, game: GameToReport, form: Form) -> WrittenEpisode:
    body = form.with_waiver(read_result(form, game.teams, game.scenario))
    return await visitor.api.record_result(game.episode.id, body, preview=True)


@dataclass(frozen=True)
class _Preview:
    """The episode as a result would leave it, or else the problem for which the result would be refused."""

    outcome: WrittenEpisode | None = None
    problem: Problem | None = None

    @classmethod
    async def of(cls, visitor: Visitor, game: GameToReport, form: Form) -> "_Preview":
        try:
            return cls(outcome=await _preview_result(visitor, game, form))
        except Refused as refusal:
            return cls(problem=refusal.problem)


@router.get("/episodes/{episode_id}/report")
@router.post("/episodes/{episode_id}/report/draft")
async def report_form(episode_id: str, visitor: Player) -> Response:
    """Show the report's form, or why there is nothing to report. A draft that is posted here is shown, not saved."""
    api, game = visitor.api, await GameToReport.load(visitor, episode_id)
    episode, teams = game.episode, game.teams
    # So that a draft from before a dispute is not laid over the disputed result.
    draft_name = digest_of(episode.disputed_result)
    if game.finished or episode.status != "planned":
        # Not a redirect, which would trap the Back button.
        flow = AfterGameFlow.after_result(visitor, episode, await teams_in(visitor, episode))
        return await game.page(visitor, "reported.html", flow=flow, draft_name=draft_name)
    if not any(map(visitor.may_change, teams)):
        raise refused_because("Only its players or an organiser can report this game.", status=403, code="forbidden")
    visitor = replace(visitor, form=fitted_to(visitor.form, teams))
    begun = (await api.get_live_episode(episode_id)).begun
    source = episode.disputed_result or (await api.get_live_result(episode_id) if begun else None)
    filled = (
        report_form_from(source, teams, game.scenario, organiser=visitor.organises) if source else first_form(teams)
    )
    preview = await _Preview.of(visitor, game, visitor.form if visitor.form.sent else filled)
    same_ids = unsettled_duplicate_ids(visitor.form, preview.outcome) if preview.outcome else []
    return await game.page(
        visitor,
        "report.html",
        begun=begun,
        filled=filled,
        left_out=other_bonuses(source, game.scenario) if source and not visitor.organises else [],
        draft_name=draft_name,
        same_games=[await api.get_episode(id_) for id_ in same_ids],
        outcome=preview.outcome,
        problem=preview.problem,
    )


@router.post("/episodes/{episode_id}/report/preview")
async def preview_report(episode_id: str, visitor: Player) -> Response:
    game = await GameToReport.load(visitor, episode_id)
    preview = await _Preview.of(visitor, game, visitor.form)
    return visitor.fragment(
        "fantastic_worlds/after_game/forecast.html", teams=game.teams, outcome=preview.outcome, problem=preview.problem
    )


@router.post("/episodes/{episode_id}/report/check")
async def check_report(episode_id: str, visitor: Player) -> Response:
    """Show in short what the form would record, or else the form again, refused as recording it would be."""
    form, game = visitor.form, await GameToReport.load(visitor, episode_id)
    async with visitor.show_again_if_refused(partial(report_form, episode_id)):
        require_shown_teams(form, game.episode.team_ids)
        outcome = await _preview_result(visitor, game, form)
    return await game.page(visitor, "check.html", outcome=outcome)


@router.post("/episodes/{episode_id}/report")
async def record_result(episode_id: str, visitor: Player) -> Response:
    """Record the result. A form with `result_seq` first disputes that report, which someone else got in before it."""
    api, form = visitor.api, visitor.form
    game = await GameToReport.load(visitor, episode_id)
    async with visitor.show_again_if_refused(partial(report_form, episode_id)):
        require_shown_teams(form, game.episode.team_ids)
        result = read_result(form, game.teams, game.scenario)
        if form.flag("result_seq") and game.episode.status != "planned":
            # The other report must not be sent back for one that can no longer be recorded.
            if game.finished:
                raise refused_because(f"{game.finished.name} has finished.", status=409, code="story-finished")
            dispute = {"reason": form.text("reason"), "result_seq": form.number("result_seq")}
            await api.dispute_result(episode_id, dispute, idempotency_key=form.key and f"{form.key}-dispute")
        episode = await write_or_ask(form, api.record_result, episode_id, result)
    return await redirect_after_result(visitor, episode)
