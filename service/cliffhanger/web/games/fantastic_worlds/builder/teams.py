"""Founding a team, and rebuilding one that has not yet played."""

from dataclasses import dataclass

from fastapi import Response

from cliffhanger.web.games.fantastic_worlds import GAME_ID
from cliffhanger.web.games.fantastic_worlds.builder.drafts import Build, Draft
from cliffhanger.web.games.fantastic_worlds.builder.editor import Editor, Verdict, appraise
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Player, Visitor, page_router

router = page_router()


@dataclass(frozen=True)
class _Bench:
    """Where a draft is going: into `team`, or without one into a new team of the campaign."""

    visitor: Visitor
    campaign: Json
    team: Json | None = None

    @classmethod
    async def for_campaign(cls, visitor: Visitor, campaign_id: str) -> "_Bench":
        return cls(visitor, await visitor.campaign(campaign_id, GAME_ID))

    @classmethod
    async def for_team(cls, visitor: Visitor, team_id: str) -> "_Bench":
        team = await visitor.api.get(f"teams/{team_id}")
        if not visitor.may_change(team):
            raise Refused.because("Only its player or an organiser may rebuild a team.", status=403, code="forbidden")
        return cls(visitor, await visitor.api.get(f"campaigns/{team['campaign_id']}"), team)

    @property
    def path(self) -> str:
        return f"/teams/{self.team['id']}/edit" if self.team else f"/campaigns/{self.campaign['id']}/teams/new"

    @property
    def kind(self) -> str:
        return self.team["kind"] if self.team else self.visitor.form.text("kind") or "player"

    async def rules(self, section: str) -> list[Json]:
        entries = await self.visitor.api.items(f"campaigns/{self.campaign['id']}/rules/{section}")
        return [entry for entry in entries if not entry["retired"]]

    async def write(self, name: str, characters: list[Json], *, preview: bool = False) -> Json:
        api, form = self.visitor.api, self.visitor.form
        body = {"name": name, "alignment": form.text("alignment") or "heroic", "characters": characters}
        options = {"preview": True} if preview else {"key": form.key}
        if self.team:
            return await api.patch(f"teams/{self.team['id']}", body, **options)
        owner = {"kind": self.kind, "player_id": form.text("player_id") or None}
        return await api.post(f"campaigns/{self.campaign['id']}/teams", body | owner, **options)

    async def judged(self, draft: Draft) -> Json:
        """What both the page and its live preview show."""
        verdict, editor = Verdict([], []), None
        if draft.builds:
            verdict = await Verdict.of(self.write("Team", [build.trial_body() for build in draft.builds], preview=True))
        appraisals = await appraise(self.visitor, self.campaign["id"], draft)
        if (index := draft.editing) is not None:
            editor = Editor(draft.builds[index], appraisals[index], verdict, f"/characters/{index}")
        return {"draft": draft, "appraisals": appraisals, "verdict": verdict, "editor": editor}


async def _page(bench: _Bench, draft: Draft) -> Response:
    visitor, members = bench.visitor, []
    if visitor.organises and not bench.team:
        members = await visitor.api.items(f"clubs/{bench.campaign['club_id']}/members", status="active")
    return visitor.page(
        "fantastic_worlds/builder/team.html",
        campaign=bench.campaign,
        team=bench.team,
        action=bench.path,
        unlimited=bench.kind == "gamemaster",
        players=[(member["id"], member["name"]) for member in members if member["role"] != "bot"],
        archetypes=await bench.rules("archetypes"),
        pregens=await bench.rules("pregens"),
        **await bench.judged(draft),
    )


async def _add(bench: _Bench, draft: Draft) -> None:
    kind, _, wanted = bench.visitor.form.text("add").partition(":")
    entries = await bench.rules("pregens" if kind == "pregen" else "archetypes")
    if (entry := next((entry for entry in entries if entry["id"] == wanted), None)) is None:
        raise Refused.because("Choose an archetype or a ready-made model to add.", pointer="/add")
    name = draft.unused(entry["name"])
    build = Build(name=name, pregen=wanted) if kind == "pregen" else Build(name=name, archetype=wanted)
    if not any(other.leader for other in draft.builds):
        (appraisal,) = await appraise(bench.visitor, bench.campaign["id"], Draft([build]))
        build.leader = appraisal["may_lead"]
    draft.add(build)


async def _save(bench: _Bench, draft: Draft) -> Response:
    visitor = bench.visitor
    if not (name := visitor.form.text("name")):
        raise Refused.because("Give the team a name.", pointer="/name")
    if not draft.builds:
        raise Refused.because("Add a model first.", pointer="/add")
    for index, build in enumerate(draft.builds):
        if not build.name:
            draft.editing = index
            raise Refused.because("Give this model a name.", pointer="/model_name")
    team = await bench.write(name, [build.body() for build in draft.builds])
    outcome = "has been rebuilt" if bench.team else "has joined the campaign"
    return visitor.redirect(f"/teams/{team['id']}", f"{team['name']} {outcome}.")


async def _step(bench: _Bench, *, preview: bool) -> Response:
    """Only `save` stores anything. Every other button shows the draft again, changed."""
    visitor = bench.visitor
    draft = Draft.read(visitor.form)
    if preview:
        return visitor.fragment("fantastic_worlds/builder/team_preview.html", **await bench.judged(draft))
    verb, _, target = visitor.form.text("do").partition(":")
    index = draft.index(target)
    try:
        if verb == "save":
            return await _save(bench, draft)
        if verb == "add":
            await _add(bench, draft)
    except Refused as refusal:
        return await _page(_Bench(visitor.refused(refusal), bench.campaign, bench.team), draft)
    if verb == "edit":
        draft.editing = index
    elif verb == "copy" and index is not None:
        draft.copy(index)
    elif verb == "remove" and index is not None:
        draft.remove(index)
    return await _page(bench, draft)


@router.get("/campaigns/{campaign_id}/teams/new")
async def new_team(campaign_id: str, visitor: Player) -> Response:
    return await _page(await _Bench.for_campaign(visitor, campaign_id), Draft())


@router.post("/campaigns/{campaign_id}/teams/new")
async def build_new_team(campaign_id: str, visitor: Player, preview: bool = False) -> Response:
    return await _step(await _Bench.for_campaign(visitor, campaign_id), preview=preview)


@router.get("/teams/{team_id}/edit")
async def edit_team(team_id: str, visitor: Player) -> Response:
    bench = await _Bench.for_team(visitor, team_id)
    if bench.team and not bench.team["editable"]:
        return visitor.redirect(f"/teams/{team_id}", "This team has begun its career, so it can no longer be rebuilt.")
    builds = await visitor.api.items(f"teams/{team_id}/builds")
    return await _page(bench, Draft([Build.model_validate(build) for build in builds]))


@router.post("/teams/{team_id}/edit")
async def rebuild_team(team_id: str, visitor: Player, preview: bool = False) -> Response:
    return await _step(await _Bench.for_team(visitor, team_id), preview=preview)
