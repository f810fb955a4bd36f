"""Rolling for injuries, and accepting the rolls."""

from functools import partial
from typing import cast, get_args

from fastapi import Response

from cliffhanger.api.paging import Paging
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.access import CampaignAccess, where_given
from cliffhanger.campaigns.rules.facts import first
from cliffhanger.campaigns.write.executor import WriteResult
from cliffhanger.core.faults import not_found
from cliffhanger.core.ids import read_number
from cliffhanger.games.fantastic_worlds.routes.dependencies import AccessToCampaign, AccessToInjury, InjuryWriter
from cliffhanger.games.fantastic_worlds.rules import records
from cliffhanger.games.fantastic_worlds.rules.injuries import AcceptRoll, InjuryKey, InjuryRolled, RollInjury
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.games.fantastic_worlds.tables import INJURY
from cliffhanger.games.fantastic_worlds.views.injuries import injury_view
from cliffhanger.games.fantastic_worlds.views.injury_dice import recorded_injuries
from cliffhanger.schemas.common import Page
from cliffhanger.schemas.fantastic_worlds.injuries import (
    InjuryAcceptIn,
    InjuryRollIn,
    InjuryStatus,
    RecordedInjury,
    WrittenInjury,
)
from cliffhanger.schemas.fantastic_worlds.values import Location

router = api_router("Injuries")


def _key(access: CampaignAccess) -> InjuryKey:
    """Parse the injury id in the path into its record's key, or raise a 404."""
    match access.path_id.split("-"):
        case [_, origin, character, location] if location in get_args(Location):
            return read_number(origin), read_number(character), cast(Location, location)
    raise not_found("injury")


def _written(written: WriteResult[Rules], key: InjuryKey) -> WrittenInjury:
    view = injury_view(written.campaign, written.after, written.after.state.need(records.Injury, *key))
    rolled = first(InjuryRolled, written.facts)
    return written.reply(WrittenInjury, view, die=rolled.die if rolled else view.die)


@router.get("/campaigns/{campaign_id}/injuries")
async def list_injuries(
    access: AccessToCampaign,
    paginator: Paging,
    status: InjuryStatus | None = None,
    team_id: str | None = None,
    character_id: str | None = None,
) -> Page[RecordedInjury]:
    number = access.campaign.number_or_none
    wanted = where_given(INJURY, status=status, team=number(team_id), character=number(character_id))
    async with access.database.snapshot() as connection:
        injuries, following = await access.records(connection, records.Injury, paginator, *wanted)
        ctx = await access.load_rule_context(connection, [injury.team for injury in injuries])
        return Page(items=await recorded_injuries(connection, access.campaign, ctx, injuries), next=following)


@router.get("/injuries/{injury_id}")
async def get_injury(access: AccessToInjury) -> RecordedInjury:
    key = _key(access)
    async with access.database.snapshot() as connection:
        ctx = await access.load_rule_context(connection, key[:2])
        return (await recorded_injuries(connection, access.campaign, ctx, [ctx.state.need(records.Injury, *key)]))[0]


@router.post("/injuries/{injury_id}/roll", response_model=WrittenInjury)
async def roll_injury(writer: InjuryWriter, body: InjuryRollIn | None = None) -> Response:
    """Roll for a pending injury.

    In the reply, `die` is the die just rolled, and `options` says what each modifier would cost and give.
    """
    key, body = _key(writer.access), body or InjuryRollIn()
    return await writer.run(
        RollInjury(injury=key, die=body.die, modifier=body.modifier), partial(_written, key=key), body
    )


@router.post("/injuries/{injury_id}/accept", response_model=WrittenInjury)
async def accept_injury(writer: InjuryWriter, body: InjuryAcceptIn | None = None) -> Response:
    """Accept an injury's roll, with or without a modifier.

    After a 1 on the Disability Table the injury stays pending, to be rolled on the `permanent` table.
    """
    key, body = _key(writer.access), body or InjuryAcceptIn()
    return await writer.run(AcceptRoll(injury=key, modifier=body.modifier), partial(_written, key=key), body)
