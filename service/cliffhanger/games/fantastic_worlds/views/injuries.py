"""The reply for an injury, with what each modifier would cost and give."""

from collections.abc import Iterator

from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.checks import run_checks
from cliffhanger.games.fantastic_worlds.rules import records
from cliffhanger.games.fantastic_worlds.rules.dice import SIDES
from cliffhanger.games.fantastic_worlds.rules.injuries import AcceptRoll, described, stats_lowered, table_row
from cliffhanger.games.fantastic_worlds.rules.models import GameContext
from cliffhanger.schemas.fantastic_worlds.injuries import AcceptedRoll, Injury, InjuryOption


def injury_view(campaign: CampaignRef, ctx: GameContext, injury: records.Injury) -> Injury:
    return Injury(
        id=campaign.public_id(*injury.key),
        team_id=campaign.public_id(injury.team),
        character_id=campaign.public_id(injury.character),
        episode_id=campaign.public_id(injury.origin) if injury.ordinal else None,
        location=injury.location,
        status=injury.status,
        table=injury.table,
        die=injury.die,
        options=list(_options(ctx, injury, injury.die)) if injury.die and injury.status == "pending" else [],
        rolls=list(_accepted(injury)),
        effect=injury.effect,
        games_out=injury.games_out,
        stats=list(stats_lowered(ctx.rules, injury.location, injury.effect)),
    )


def _options(ctx: GameContext, injury: records.Injury, die: int) -> Iterator[InjuryOption]:
    for result in range(1, SIDES + 1):
        row = table_row(ctx.rules, injury.table, injury.location, result)
        command = AcceptRoll(injury=(injury.origin, injury.character, injury.location), modifier=result - die)
        yield InjuryOption(
            modifier=command.modifier,
            cost=abs(command.modifier),
            result=result,
            effect=row.effect or "no-effect",
            games_out=row.games_out,
            text=described(row, injury.location),
            allowed=not run_checks(command, ctx).faults,
        )


def _accepted(injury: records.Injury) -> Iterator[AcceptedRoll]:
    if injury.disability_die and injury.disability_modifier is not None:
        yield AcceptedRoll(table="disability", die=injury.disability_die, modifier=injury.disability_modifier)
    if injury.permanent_die and injury.permanent_modifier is not None:
        yield AcceptedRoll(table="permanent", die=injury.permanent_die, modifier=injury.permanent_modifier)
