"""The pages that found a team, and that rebuild one which has not yet played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypedDict

from fastapi import Response

from cliffhanger.schemas.fantastic_worlds.appraisals import Appraisal
from cliffhanger.schemas.fantastic_worlds.book import Archetype, Pregen
from cliffhanger.schemas.fantastic_worlds.teams import Team, WrittenTeam
from cliffhanger.schemas.games import Campaign
from cliffhanger.web.dependencies import Player
from cliffhanger.web.drafts import save_draft
from cliffhanger.web.errors import refused_because
from cliffhanger.web.forms import Body
from cliffhanger.web.games.fantastic_worlds import GAME_ID
from cliffhanger.web.games.fantastic_worlds.builder.drafts import Build, Draft
from cliffhanger.web.games.fantastic_worlds.builder.editor import Editor, Validation, appraise
from cliffhanger.web.games.fantastic_worlds.builder.rebuilding import (
    mergeable,
    rebuilding_changes,
    saved_builds,
    stored_team,
)
from cliffhanger.web.pages.players import players_of
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()


class _DraftContext(TypedDict):
    """The template variables that the builder's page and its live preview share."""

    draft: Draft
    appraisals: list[Appraisal]
    validation: Validation
    editor: Editor | None


@dataclass(frozen=True)
class _TeamBuilder:
    """One request to the team builder. It rebuilds `team`, or founds a new team in the campaign if that is None."""

    visitor: Visitor
    campaign: Campaign
    team: Team | None = None

    @classmethod
    async def for_campaign(cls, visitor: Visitor, campaign_id: str) -> "_TeamBuilder":
        return cls(visitor, await visitor.campaign(campaign_id, GAME_ID))

    @classmethod
    async def for_team(cls, visitor: Visitor, team_id: str) -> "_TeamBuilder":
        team = await visitor.api.get_team(team_id)
        if not visitor.may_change(team):
            raise refused_because("Only its player or an organiser may rebuild a team.", status=403, code="forbidden")
        return cls(visitor, await visitor.api.get_campaign(team.campaign_id), team)

    @property
    def path(self) -> str:
        return f"/teams/{self.team.id}/edit" if self.team else f"/campaigns/{self.campaign.id}/teams/new"

    @property
    def kind(self) -> str:
        """Whether the team is a player's or the gamemaster's."""
        return self.team.kind if self.team else self.visitor.form.text("kind") or "player"

    async def archetypes(self) -> list[Archetype]:
        """Return the archetypes that may still be added."""
        return [each for each in await self.visitor.api.list_campaign_archetypes(self.campaign.id) if not each.retired]

    async def pregens(self) -> list[Pregen]:
        """Return the ready-made models that may still be added."""
        return [each for each in await self.visitor.api.list_campaign_pregens(self.campaign.id) if not each.retired]

    @property
    def alignment(self) -> str:
        return self.visitor.form.text("alignment") or "heroic"

    def _body(self, name: str, characters: list[Body]) -> Body:
        """Return the request that founds a team of these models, or that gives them to the existing team."""
        owner = {} if self.team else {"kind": self.kind, "player_id": self.visitor.form.text("player_id") or None}
        return {"name": name, "alignment": self.alignment, "characters": characters, **owner}

    async def preview(self, draft: Draft) -> WrittenTeam:
        api, body = self.visitor.api, self._body("Team", [build.preview_body() for build in draft.builds])
        if self.team:
            return await api.update_team(self.team.id, body, preview=True)
        return await api.create_team(self.campaign.id, body, preview=True)

    async def save(self, name: str, draft: Draft) -> Team:
        """Found the team, or save those parts of it that the draft has changed."""
        form = self.visitor.form
        if not self.team:
            body = self._body(name, [build.body() for build in draft.builds])
            return await save_draft(form, self.visitor.api.create_team, self.campaign.id, body)
        api = self.visitor.api.with_if_match()
        team = await api.get_team(self.team.id)
        typed = mergeable(name, self.alignment, draft.builds)
        changes = rebuilding_changes(form.shown or {}, typed, await stored_team(api, team))
        return await save_draft(form, api.update_team, team.id, changes) if changes else team

    async def draft_context(self, draft: Draft) -> _DraftContext:
        """Validate and appraise a draft, and return what the page shows of it."""
        validation, editor = Validation([], []), None
        if draft.builds:
            validation = await Validation.of(self.preview(draft))
        appraisals = await appraise(self.visitor, self.campaign.id, draft)
        if (index := draft.editing) is not None:
            editor = Editor(draft.builds[index], appraisals[index], validation, f"/characters/{index}")
        return {"draft": draft, "appraisals": appraisals, "validation": validation, "editor": editor}


async def _page(builder: _TeamBuilder, draft: Draft) -> Response:
    visitor = builder.visitor
    players = await players_of(visitor.api, builder.campaign) if visitor.organises and not builder.team else []
    return visitor.page(
        "fantastic_worlds/builder/team.html",
        campaign=builder.campaign,
        team=builder.team,
        action=builder.path,
        unlimited=builder.kind == "gamemaster",
        players=players,
        shown=await stored_team(visitor.api, builder.team) if builder.team else None,
        archetypes=await builder.archetypes(),
        pregens=await builder.pregens(),
        **await builder.draft_context(draft),
    )


async def _add_model(builder: _TeamBuilder, draft: Draft) -> None:
    """Add the chosen archetype or ready-made model to the draft, as its leader if it has none and this may lead."""
    kind, _, wanted = builder.visitor.form.text("add").partition(":")
    if kind == "written":
        draft.add(Build.written(draft.unused_name("Creature")))
        return
    entries: Sequence[Archetype | Pregen] = await builder.pregens() if kind == "pregen" else await builder.archetypes()
    if (entry := next((entry for entry in entries if entry.id == wanted), None)) is None:
        raise refused_because("Choose an archetype or a ready-made model to add.", pointer="/add")
    name = draft.unused_name(entry.name)
    build = Build(name=name, pregen=wanted) if kind == "pregen" else Build(name=name, archetype=wanted)
    if not any(other.leader for other in draft.builds):
        (appraisal,) = await appraise(builder.visitor, builder.campaign.id, Draft([build]))
        build.leader = appraisal.may_lead
    draft.add(build)


async def _save(builder: _TeamBuilder, draft: Draft) -> Response:
    visitor = builder.visitor
    if not (name := visitor.form.text("name")):
        raise refused_because("Give the team a name.", pointer="/name")
    if not draft.builds:
        raise refused_because("Add a model first.", pointer="/add")
    for index, build in enumerate(draft.builds):
        if not build.name:
            draft.editing = index
            raise refused_because("Give this model a name.", pointer="/model_name")
    team = await builder.save(name, draft)
    outcome = "has been rebuilt" if builder.team else "has joined the campaign"
    return visitor.redirect(f"/teams/{team.id}", f"{team.name} {outcome}.")


async def _handle_post(builder: _TeamBuilder, *, preview: bool) -> Response:
    """Act on the button that was pressed. Only `save` stores anything; the others show the changed draft."""
    visitor = builder.visitor
    draft = Draft.from_form(visitor.form)
    if preview:
        return visitor.fragment("fantastic_worlds/builder/team_preview.html", **await builder.draft_context(draft))
    verb, _, target = visitor.form.text("do").partition(":")
    index = draft.index(target)
    async with visitor.show_again_if_refused(lambda refused: _page(replace(builder, visitor=refused), draft)):
        if verb == "save":
            return await _save(builder, draft)
        if verb == "add":
            await _add_model(builder, draft)
    if verb == "edit":
        draft.editing = index
    elif verb == "copy" and index is not None:
        draft.copy(index)
    elif verb == "remove" and index is not None:
        draft.remove(index)
    return await _page(builder, draft)


@router.get("/campaigns/{campaign_id}/teams/new")
async def new_team(campaign_id: str, visitor: Player) -> Response:
    return await _page(await _TeamBuilder.for_campaign(visitor, campaign_id), Draft())


@router.post("/campaigns/{campaign_id}/teams/new")
async def build_new_team(campaign_id: str, visitor: Player, preview: bool = False) -> Response:
    return await _handle_post(await _TeamBuilder.for_campaign(visitor, campaign_id), preview=preview)


@router.get("/teams/{team_id}/edit")
async def edit_team(team_id: str, visitor: Player) -> Response:
    builder = await _TeamBuilder.for_team(visitor, team_id)
    if builder.team and not builder.team.editable:
        return visitor.redirect(f"/teams/{team_id}", "This team has begun its career, so it can no longer be rebuilt.")
    return await _page(builder, Draft(await saved_builds(visitor.api, team_id)))


@router.post("/teams/{team_id}/edit")
async def rebuild_team(team_id: str, visitor: Player, preview: bool = False) -> Response:
    return await _handle_post(await _TeamBuilder.for_team(visitor, team_id), preview=preview)
