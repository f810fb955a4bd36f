"""Building one recruit, and taking the test for it."""

from fastapi import Response

from cliffhanger.web.games.fantastic_worlds.builder.drafts import Build, Draft
from cliffhanger.web.games.fantastic_worlds.builder.editor import Editor, Verdict, appraise
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Player, Visitor, page_router

router = page_router()


async def _judged(visitor: Visitor, team: Json, build: Build) -> Editor:
    trial = visitor.api.post(f"teams/{team['id']}/recruits", {"character": build.trial_body()}, preview=True)
    verdict = await Verdict.of(trial)
    (appraisal,) = await appraise(visitor, team["campaign_id"], Draft([build], 0))
    return Editor(build, appraisal, verdict, "/character")


async def _page(visitor: Visitor, team_id: str, archetype: str | None, build: Build | None = None) -> Response:
    team = await visitor.api.get(f"teams/{team_id}")
    options = [each for each in await visitor.api.items(f"teams/{team_id}/options") if each["kind"] == "recruit"]
    if not options:
        return visitor.redirect(f"/teams/{team_id}", "This team cannot recruit.")
    option = next((each for each in options if each["target"] == archetype), options[0])
    return visitor.page(
        "fantastic_worlds/builder/recruit.html",
        campaign=await visitor.api.get(f"campaigns/{team['campaign_id']}"),
        team=team,
        options=options,
        option=option,
        editor=await _judged(visitor, team, build or Build.model_validate(option["body"]["character"])),
    )


@router.get("/teams/{team_id}/recruit")
async def new_recruit(team_id: str, visitor: Player, archetype: str | None = None) -> Response:
    return await _page(visitor, team_id, archetype)


@router.post("/teams/{team_id}/recruit")
async def recruit(team_id: str, visitor: Player, preview: bool = False) -> Response:
    form = visitor.form
    build = Build(archetype=form.text("archetype")).edited(form)
    if preview:
        editor = await _judged(visitor, await visitor.api.get(f"teams/{team_id}"), build)
        return visitor.fragment("fantastic_worlds/builder/recruit_preview.html", editor=editor)
    if form.text("do") != "save":
        return await _page(visitor, team_id, build.archetype, build)
    try:
        if not build.name:
            raise Refused.because("Give the recruit a name.", pointer="/model_name")
        body = {"character": build.body(), "die": form.number("die")}
        attempt = await visitor.api.post(f"teams/{team_id}/recruits", body, key=form.key)
    except Refused as refusal:
        return await _page(visitor.refused(refusal), team_id, build.archetype, build)
    roll = attempt["roll"]
    outcome = "joins the team" if attempt["passed"] else "will not join"
    paid = f" That cost {attempt['cost']} Reputation." if attempt["cost"] else ""
    told = f"Rolled {roll['die']} + BRAINS {roll['value']} = {roll['total']}: {build.name} {outcome}.{paid}"
    return visitor.redirect(f"/teams/{team_id}/spend", told)
