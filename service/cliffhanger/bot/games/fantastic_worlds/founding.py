"""`/found`, which founds a team from a scenario's force, or from ready-made models and the plainest legal builds."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple, get_args

from cliffhanger.bot.autocomplete import Lookup
from cliffhanger.bot.context import Context
from cliffhanger.bot.custom_ids import fingerprint
from cliffhanger.bot.declarations import Feature, Option
from cliffhanger.bot.errors import UserError
from cliffhanger.bot.features.questions import Question
from cliffhanger.bot.features.teams import own_teams
from cliffhanger.bot.features.writing import preview, write
from cliffhanger.bot.games.fantastic_worlds.presenter import model_lines
from cliffhanger.bot.messages import Announcement, Choice, Message
from cliffhanger.bot.wording import bold, notes
from cliffhanger.core.discord_text import escape
from cliffhanger.core.words import counted, listed, suffixed
from cliffhanger.schemas.fantastic_worlds.builds import LEADER_GRADE, CharacterIn, plainest_build
from cliffhanger.schemas.fantastic_worlds.scenarios import ReadyTeam
from cliffhanger.schemas.fantastic_worlds.teams import Alignment

feature = Feature()

_MODEL_OPTIONS = [f"model{number}" for number in range(1, 13)]
_ROSTER_SEEN = "roster"
_REBUILDING = "Until its first game, you can rename its models and spend their points on the pages: use /sign-in."


class Force(NamedTuple):
    """A team that a scenario fields, and the name of that scenario."""

    team: ReadyTeam
    scenario: str


class Candidate(NamedTuple):
    """A model that a new team might have."""

    build: CharacterIn
    grade: int


async def _forces(context: Context) -> list[Force]:
    """Return the forces that a player may have. One that several chapters share is listed once."""
    forces: dict[str, Force] = {}
    for scenario in await context.api.list_campaign_scenarios(await context.campaign_id()):
        for force in scenario.forces.values():
            if force.team.kind == "player" and not scenario.retired:
                forces.setdefault(force.team.model_dump_json(), Force(force.team, scenario.name))
    return list(forces.values())


async def _candidates(context: Context) -> list[Candidate]:
    """Return each archetype's plainest build, then the ready-made models, up to a leader's grade."""
    api, campaign_id = context.api, await context.campaign_id()
    archetypes, pregens = await asyncio.gather(
        api.list_campaign_archetypes(campaign_id), api.list_campaign_pregens(campaign_id)
    )
    candidates = [
        *(Candidate(plainest_build(each), each.grade) for each in archetypes if not each.retired),
        *(
            Candidate(CharacterIn(name=each.name, pregen=each.id), each.grade)
            for each in pregens
            if not (each.retired or each.encounter)
        ),
    ]
    return [each for each in candidates if each.grade <= LEADER_GRADE]


def _force_choice(force: Force) -> Choice:
    label = f"{force.team.name}, {counted(len(force.team.characters), 'model')}"
    return Choice(label, fingerprint(force.team.model_dump_json()), hint=force.scenario)


def _candidate_choice(candidate: Candidate) -> Choice:
    build = candidate.build
    if build.archetype:
        return Choice(f"{build.name}, Grade {candidate.grade}", build.archetype)
    return Choice(f"{build.name}, Grade {candidate.grade}, ready-made", f"pregen {build.pregen}")


_FORCE = Lookup("force", _forces, _force_choice)
_MODEL = Lookup("model", _candidates, _candidate_choice)


@feature.command(
    "found",
    "Found a team, from a scenario's force or from models that you choose",
    Option("name", "What the team is called", required=True),
    _FORCE.option("force", "A ready-made force to start from"),
    *(_MODEL.option(slot, "An archetype or a ready-made model; the first Grade 3 leads") for slot in _MODEL_OPTIONS),
    Option("alignment", "By default the force's, or else heroic", choices=get_args(Alignment)),
)
async def found(context: Context) -> Announcement:
    campaign_id = await context.campaign_id()
    force = (await _FORCE.resolve(context, "force")).team if context.text("force") else None
    body = {
        "name": context.text("name"),
        "alignment": context.text("alignment") or (force and force.alignment) or "heroic",
        "characters": [build.model_dump(mode="json") for build in await _roster(context, force)],
    }
    if _ROSTER_SEEN not in context.agreed:
        raise await _question(context, campaign_id, body)
    team = await write(context, context.api.create_team, campaign_id, body=body)
    return Announcement(
        Message(escape(team.name), [f"A new {team.alignment} team joins the campaign.", *model_lines(team)]),
        Message("Founded", [_REBUILDING]),
    )


async def _roster(context: Context, force: ReadyTeam | None) -> list[CharacterIn]:
    """Return the force's models and then those of the options, with a leader if one of them can be."""
    candidates = await _MODEL.candidates(context)
    chosen = [_MODEL.match(candidates, typed) for typed in map(context.text, _MODEL_OPTIONS) if typed]
    if not force and not chosen:
        raise UserError("Choose a force, or the team's models as model1, model2 and so on.")
    given = force.characters if force else []
    leader = None
    if not any(build.leader for build in given):
        leader = next((index for index, each in enumerate(chosen) if each.grade == LEADER_GRADE), None)
    added = [each.build.model_copy(update={"leader": index == leader}) for index, each in enumerate(chosen)]
    return _numbered([*given, *added])


def _numbered(builds: Sequence[CharacterIn]) -> list[CharacterIn]:
    """Return the builds, with a number after each name that several of them share, so that no two are alike."""
    totals = Counter(build.name.casefold() for build in builds if build.name)
    taken, numbered = set(totals), []
    for build in builds:
        name = build.name
        if name and totals[name.casefold()] > 1:
            candidates = map(partial(suffixed, name), (f" {number}" for number in count(1)))
            name = next(each for each in candidates if each.casefold() not in taken)
            taken.add(name.casefold())
        numbered.append(build.model_copy(update={"name": name}))
    return numbered


async def _question(context: Context, campaign_id: str, body: Mapping[str, object]) -> Question:
    """Return the question that shows the team before it is founded. A yes to it answers its warnings too."""
    team, waiver = await preview(context, context.api.create_team, campaign_id, body=body)
    lines = [f"{team.alignment.title()}.", *model_lines(team), *notes(team.warnings), *waiver]
    if own := await own_teams(context, campaign_id):
        lines.append(f"You already play {listed(bold(each.label) for each in own)} in this campaign.")
    topics = frozenset({_ROSTER_SEEN, *(warning.detail for warning in team.warnings)})
    return Question(topics, f"Found {escape(team.name)}?", [*lines, _REBUILDING], "Found the team")
