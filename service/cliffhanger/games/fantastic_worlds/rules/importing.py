"""Founding the teams of a spreadsheet, with what they have earned and suffered so far."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from cliffhanger.campaigns.rules.command import EVERY_TEAM, Command, Draw, FaultsAndWarnings
from cliffhanger.campaigns.rules.facts import Fact, Journaled
from cliffhanger.campaigns.rules.records import Team
from cliffhanger.campaigns.rules.state import CAMPAIGN
from cliffhanger.campaigns.rules.teams import MAX_TEAMS
from cliffhanger.core.faults import Advice, Fault
from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules import citations
from cliffhanger.games.fantastic_worlds.rules.advancement import fault_or_warning
from cliffhanger.games.fantastic_worlds.rules.arrivals import ArrivingItem, ArrivingModel, ArrivingTeam
from cliffhanger.games.fantastic_worlds.rules.builds import (
    LEADERLESS,
    check_build,
    check_leader_grade,
    check_limit,
    check_master,
    illegal,
    is_known,
    joined_fact,
)
from cliffhanger.games.fantastic_worlds.rules.equipment import MAX_ITEMS
from cliffhanger.games.fantastic_worlds.rules.legality import check_model
from cliffhanger.games.fantastic_worlds.rules.lists import OPEN_AREAS
from cliffhanger.games.fantastic_worlds.rules.models import GameContext, Model
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules, look_up
from cliffhanger.games.fantastic_worlds.rules.traits import Gain, gains_for, with_gains
from cliffhanger.schemas.common import Count, Name, RuleId
from cliffhanger.schemas.fantastic_worlds.builds import AbilityIn, CharacterIn
from cliffhanger.schemas.fantastic_worlds.teams import MAX_MODELS, Alignment
from cliffhanger.schemas.fantastic_worlds.values import Stat
from cliffhanger.spreadsheets.cells import in_cell, on_sheet

Harm = Literal["minus-one", "halved", "set-to-one"]


class Learned(Journaled):
    """An ability that an imported model gained after it was built, by an upgrade or a grant."""

    ability: AbilityIn
    granted: bool = False


class Suffered(Journaled):
    """A lasting injury of an imported model."""

    effect: Harm
    stats: tuple[Stat, ...]


class ListedModel(Journaled):
    """A model as one row of a spreadsheet lists it.

    `since` is all that came after the build, in order. If the model has jumped, `jumped_to` is its archetype now.
    """

    row: int
    build: CharacterIn
    jumped_to: RuleId | None = None
    since: tuple[Learned | Suffered, ...] = ()
    games_out: Count = 0

    @property
    def learned(self) -> list[AbilityIn]:
        return [step.ability for step in self.since if isinstance(step, Learned)]

    def as_built(self, rules: Rules) -> ArrivingModel:
        """Return the model without its later abilities and injuries."""
        joined = joined_fact(rules, self.build)
        return ArrivingModel(
            name=joined.name,
            archetype=self.jumped_to or joined.archetype,
            pregen=joined.pregen,
            leader=joined.leader,
            jumped=self.jumped_to is not None,
            games_out=self.games_out,
            gains=joined.gains,
        )

    def arriving(self, rules: Rules) -> ArrivingModel:
        """Return the model with its later abilities and injuries."""
        built = self.as_built(rules)
        model, gains = built.model(rules), list[Gain]()
        for step in self.since:
            if isinstance(step, Suffered):
                gains.append(Gain(source="injury", name=step.effect, choices=step.stats))
            else:
                gains += gains_for(with_gains(model, gains), step.ability, "grant" if step.granted else "upgrade")
        return built.model_copy(update={"gains": (*built.gains, *gains)})


class ListedTeam(Journaled):
    """A team as a spreadsheet lists it. `sheet`, `row` and `equipment_row` say where to report its faults."""

    row: int
    name: Name
    alignment: Alignment
    seat: int
    heroic: int = 0
    reputation: int = 0
    equipment: tuple[RuleId, ...] = ()
    equipment_row: int
    models: tuple[ListedModel, ...]
    sheet: str | None = None

    def arriving(self, rules: Rules) -> ArrivingTeam:
        return ArrivingTeam(
            name=self.name,
            team_kind="player",
            alignment=self.alignment,
            seat=self.seat,
            settled=any(model.since or model.jumped_to or model.games_out for model in self.models),
            heroic=self.heroic,
            reputation=self.reputation,
            models=tuple(model.arriving(rules) for model in self.models),
            equipment=tuple(ArrivingItem(item=id_, lifespan=rules.equipment[id_].lifespan) for id_ in self.equipment),
        )


class ImportRoster(Command[Rules]):
    """Found all the teams of a spreadsheet."""

    kind: Literal["roster.imported"] = "roster.imported"
    sets_holders = True
    may_be_slow = True
    audit_code = "roster-import"
    teams: tuple[ListedTeam, ...]

    def numbers_to_load(self) -> Iterable[int]:
        return (EVERY_TEAM,)

    def check(self, ctx: GameContext) -> FaultsAndWarnings:
        present = ctx.state.of(Team, CAMPAIGN)
        if surplus := self.teams[max(0, MAX_TEAMS - len(present)) :]:
            fault = Fault("limit-reached", f"A campaign holds {MAX_TEAMS} teams at most.")
            yield on_sheet(in_cell(fault, surplus[0].row, "team"), surplus[0].sheet)
        names = {team.name.casefold() for team in present}
        for team in self.teams:
            if team.name.casefold() in names:
                detail = f"The campaign already has a team called {team.name}. This makes another."
                yield Advice("same-name", detail)
            for remark in _check_team(ctx.rules, team):
                if isinstance(remark, Advice):
                    yield replace(remark, detail=f"{team.name}: {remark.detail}")
                else:
                    yield on_sheet(remark, team.sheet)

    def resolve(self, ctx: GameContext, draw: Draw) -> Iterable[Fact]:
        for team in self.teams:
            yield from team.arriving(ctx.rules).facts(draw, "Opening balance, from a spreadsheet")

    def summary(self, ctx: GameContext, facts: Sequence[Fact]) -> str:
        models = counted(sum(len(team.models) for team in self.teams), "model")
        return f"{counted(len(self.teams), 'team')} joined the campaign from a spreadsheet, with {models}."


def _with_cell(remark: Fault | Advice, row: int, column: str) -> Fault | Advice:
    """Return a fault with its spreadsheet cell added. A warning is returned as it is."""
    if isinstance(remark, Advice):
        return remark
    detail = remark.detail.replace('send "vouched": true', "write [vouched] after it")
    return in_cell(replace(remark, detail=detail), row, column)


def _check_team(rules: Rules, team: ListedTeam) -> FaultsAndWarnings:
    if len(team.models) > MAX_MODELS or len(team.equipment) > MAX_ITEMS:
        detail = f"A team holds {MAX_MODELS} living models and {MAX_ITEMS} items at most."
        yield in_cell(Fault("limit-reached", detail), team.row, "team")
        return
    for item in dict.fromkeys(team.equipment):
        if isinstance(found := look_up(rules.equipment, item, "item", ""), Fault):
            yield in_cell(found, team.equipment_row, "equipment")
    models: dict[int, Model] = {}
    # The models of one row differ only in name, so one is checked for all.
    for listed in {listed.row: listed for listed in team.models}.values():
        yield from _check_build(rules, listed)
        yield from (unknown := list(_check_later_ids(rules, listed)))
        if is_known(rules, listed.build) and not unknown:
            models[listed.row] = listed.arriving(rules).model(rules)
            yield from _check_upgrades(listed, models[listed.row])
    yield from _check_whole_team(rules, team, models)


def _check_build(rules: Rules, listed: ListedModel) -> FaultsAndWarnings:
    # A model that has jumped was built from another list, which nobody has named.
    for remark in check_build(rules, listed.build, "", limited=listed.jumped_to is None):
        field = (remark.pointer or "/archetype").split("/")[1] if isinstance(remark, Fault) else ""
        yield _with_cell(remark, listed.row, field)


def _check_later_ids(rules: Rules, listed: ListedModel) -> Iterator[Fault]:
    found: list[tuple[object, str]] = [
        (look_up(rules.abilities_and_weapons, id_, "ability", "", "illegal-build"), "upgrades")
        for wanted in listed.learned
        for id_ in filter(None, (wanted.id, wanted.weapon))
    ]
    if listed.jumped_to and listed.build.pregen:
        found.append((look_up(rules.archetypes, listed.jumped_to, "archetype", "", "illegal-build"), "archetype"))
    return (in_cell(fault, listed.row, column) for fault, column in found if isinstance(fault, Fault))


def _check_upgrades(listed: ListedModel, model: Model) -> FaultsAndWarnings:
    if listed.jumped_to and listed.build.leader:
        yield from (_with_cell(fault, listed.row, "leader") for fault in check_leader_grade(model, ""))
    for step in listed.since:
        if isinstance(step, Learned) and not step.granted:
            ability = model.rules.abilities_and_weapons[step.ability.id]
            if ability.area in OPEN_AREAS:
                detail = f"{ability.name} cannot be bought with experience. List it under abilities, or as [granted]."
                yield in_cell(illegal("not-on-list", detail, "", citations.UPGRADES), listed.row, "upgrades")
    if listed.learned:
        before = set(check_model(listed.as_built(model.rules).model(model.rules)))
        for breach in check_model(model):
            if breach not in before:
                yield _with_cell(fault_or_warning(breach, ""), listed.row, "upgrades")


def _check_whole_team(rules: Rules, team: ListedTeam, models: dict[int, Model]) -> FaultsAndWarnings:
    """Yield the faults of the team as a whole: its leader, its robots' masters and the team rule.

    `models` has one model for each row that could be read.
    """
    leaders = [listed.row for listed in team.models if listed.build.leader]
    for row in leaders[1:]:
        fault = illegal("two-leaders", f"{team.name} already has a leader, in row {leaders[0]}.", "", citations.LEADERS)
        yield in_cell(replace(fault, waivable=False), row, "leader")
    if not leaders:
        yield LEADERLESS
    everyone = [models[listed.row] for listed in team.models if listed.row in models]
    for row, model in models.items():
        yield from (_with_cell(fault, row, "archetype") for fault in check_master(model, everyone, ""))
    if rules.team_rule:
        for remark in check_limit(rules.team_rule, [model.grade for model in everyone]):
            yield _with_cell(remark, team.row, "team")
