"""The replies for tests taken, and for a team's options for spending."""

from dataclasses import dataclass
from typing import Any

from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.checks import CheckResult, run_checks
from cliffhanger.campaigns.rules.facts import first
from cliffhanger.campaigns.write.executor import WriteResult
from cliffhanger.core.faults import Refusal
from cliffhanger.games.fantastic_worlds.rules import records
from cliffhanger.games.fantastic_worlds.rules.advancement import Jump, Upgrade
from cliffhanger.games.fantastic_worlds.rules.builds import ModelJoined
from cliffhanger.games.fantastic_worlds.rules.dice import chance_of_passing
from cliffhanger.games.fantastic_worlds.rules.equipment import Purchase
from cliffhanger.games.fantastic_worlds.rules.models import GameContext
from cliffhanger.games.fantastic_worlds.rules.options import Candidate, candidates
from cliffhanger.games.fantastic_worlds.rules.records import HEROIC, REPUTATION, leader_of
from cliffhanger.games.fantastic_worlds.rules.recruiting import Recruit
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.games.fantastic_worlds.rules.spending import TestCommand, Tested
from cliffhanger.games.fantastic_worlds.views.teams import character_view
from cliffhanger.schemas.fantastic_worlds.spending import (
    OptionKind,
    PastAttempt,
    Roll,
    SpendingOption,
    SpendingOptions,
    WrittenAttempt,
)

_COMMANDS: dict[OptionKind, type[Candidate]] = {
    "upgrade": Upgrade,
    "jump": Jump,
    "recruit": Recruit,
    "purchase": Purchase,
}


def _roll(test: records.Attempt | Tested) -> Roll:
    return Roll(die=test.die, stat=test.stat, value=test.value, total=test.die + test.value, source=test.source)


def attempt_view(campaign: CampaignRef, attempt: records.Attempt) -> PastAttempt:
    return PastAttempt(
        seq=attempt.seq,
        kind=attempt.kind,
        team_id=campaign.public_id(attempt.team),
        character_id=campaign.public_id(attempt.character),
        target=attempt.target,
        passed=attempt.passed,
        cost=attempt.cost,
        chance=float(chance_of_passing(attempt.value)),
        roll=_roll(attempt),
    )


def written_attempt(written: WriteResult[Rules], command: TestCommand) -> WrittenAttempt:
    """Return the reply to an upgrade, jump or recruit. In a preview, what depends on the die is None."""
    campaign, planned, tested = written.campaign, command.planned_test(written.before), first(Tested, written.facts)
    joined = first(ModelJoined, written.facts)
    advanced = tested.character if tested and planned.kind != "recruit" else None
    changed = joined.character if joined else advanced
    return WrittenAttempt(
        kind=planned.kind,
        team_id=campaign.public_id(planned.model.character.team),
        character_id=campaign.public_id(planned.model.character.number),
        target=planned.target,
        passed=tested.passed if tested else None,
        cost=tested.cost if tested else None,
        price=planned.price,
        chance=float(planned.chance),
        roll=_roll(tested)
        if tested
        else Roll(die=None, stat=planned.stat, value=planned.stat_value, total=None, source=None),
        character=character_view(campaign, written.after, changed) if changed else None,
        **written.receipt,
    )


@dataclass(frozen=True)
class OptionFilter:
    """Which of a team's options are wanted: those of one model, of one kind, or all."""

    character: int | None
    kind: OptionKind | None

    def matches(self, command: Candidate) -> bool:
        character = command.character if isinstance(command, Upgrade | Jump) else None
        return self.character in (None, character) and (self.kind is None or isinstance(command, _COMMANDS[self.kind]))


@dataclass(frozen=True)
class OptionsView:
    """A view of those of a team's options that pass some filters. Equal filters share a cached reply."""

    wanted: OptionFilter
    allowed: bool | None

    def __call__(self, campaign: CampaignRef, ctx: GameContext, team: int) -> SpendingOptions:
        commands = filter(self.wanted.matches, candidates(ctx, team))
        options = (option_view(campaign, ctx, each, run_checks(each, ctx, rolling=False)) for each in commands)
        return SpendingOptions(items=[option for option in options if self.allowed in (None, option.allowed)])


def option_view(campaign: CampaignRef, ctx: GameContext, command: Candidate, checked: CheckResult) -> SpendingOption:
    fault = Refusal(*checked.faults).faults[0] if checked.faults else None
    return SpendingOption(
        **_option_fields(campaign, ctx, command),
        body=_body(command),
        allowed=fault is None,
        code=fault.code if fault else None,
        detail=fault.detail if fault else None,
        rule=fault.rule if fault else None,
        warnings=[warning.detail for warning in checked.warnings],
    )


def _body(command: Candidate) -> dict[str, Any]:
    in_path = {"team"} if isinstance(command, Recruit) else {"team", "character"}
    return command.model_dump(mode="json", exclude_defaults=True, exclude=in_path)


def _option_fields(campaign: CampaignRef, ctx: GameContext, command: Candidate) -> dict[str, Any]:
    if isinstance(command, Upgrade | Jump):
        planned, character_id = command.planned_test(ctx), campaign.public_id(command.character)
        name = (
            command.purchase(ctx).label
            if isinstance(command, Upgrade)
            else ctx.rules.archetypes[command.archetype].name
        )
        return {
            "kind": planned.kind,
            "character_id": character_id,
            "target": planned.target,
            "name": name,
            "ledger": HEROIC,
            "cost": planned.price,
            "chance": float(planned.chance),
            "path": f"/v1/characters/{character_id}/{planned.kind}s",
        }
    if isinstance(command, Recruit):
        kind, target, name = "recruit", command.character.archetype, command.character.name or ""
        cost = ctx.rules.price("recruit")
        chance = float(command.planned_test(ctx).chance) if leader_of(ctx.state, command.team) else 0.0
    else:
        item = ctx.rules.equipment[command.item]
        kind, target, name, cost, chance = "purchase", item.id, item.name, command.price(ctx), 1.0
    return {
        "kind": kind,
        "character_id": None,
        "target": target,
        "name": name,
        "ledger": REPUTATION,
        "cost": cost,
        "chance": chance,
        "path": f"/v1/teams/{campaign.public_id(command.team)}/{kind}s",
    }
