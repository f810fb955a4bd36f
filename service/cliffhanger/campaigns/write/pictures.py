"""Replacing and removing photographs. They are kept beside the journal, so that one can be erased for good."""

from dataclasses import asdict

from anyio import CapacityLimiter
from sqlalchemy import ColumnElement, and_, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.bodies import MIB
from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.audit.processes import run_in_process
from cliffhanger.campaigns.read.pictures import DETAILS, of_the_present, picture_view
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.command import refuse
from cliffhanger.campaigns.rules.records import Settings, Team
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.tables import PICTURE
from cliffhanger.campaigns.write.unjournalled import locked, rights_of
from cliffhanger.campaigns.write.writer import actor_in
from cliffhanger.core.faults import not_found
from cliffhanger.core.pictures import clean_picture
from cliffhanger.schemas.pictures import MAX_CAMPAIGN_MIB, MAX_PICTURES, Picture

# Decoding takes much memory.
_ONE_AT_A_TIME = CapacityLimiter(1)


def authorise_replacing(access: CampaignAccess, state: State) -> Team:
    """Refuse a caller who may not give the team or model in the path a photograph. Return its team."""
    team = _require_owner(access, state)
    access.require_episodes()
    if (settings := state.need(Settings)).status == "retired":
        raise refuse("campaign-retired", f"{settings.name} has been retired, so it takes no new photographs.")
    return team


async def replace_picture(access: CampaignAccess, content: bytes) -> Picture:
    """Store an uploaded file as the photograph of the team or model in the path."""
    async with _ONE_AT_A_TIME:
        # In a thread, Pillow would hold up the event loop while it sets aside room for the pixels.
        clean = await run_in_process(clean_picture, content)
    campaign, number = access.campaign, access.path_number
    async with locked(access) as connection:
        team = authorise_replacing(access, await access.load(connection, [number]))
        await connection.execute(PICTURE.delete().where(_in_path(access)))
        whose = {"team": team.number, "member": campaign.member(team.seat)}
        insert = PICTURE.insert().values(campaign_id=campaign.id, number=number, **whose, **asdict(clean))
        stored = (await connection.execute(insert.returning(*DETAILS))).one()
        await require_room_for_pictures(connection, campaign)
    return picture_view(campaign, stored)


async def remove_picture(access: CampaignAccess) -> Picture:
    """Erase the photograph of the team or model in the path, even in a retired campaign.

    An organiser may also erase that of one which was undone.
    """
    if not actor_in(access.campaign, access.caller).organises:
        _require_owner(access, await access.state(access.path_number))
    async with access.database.writing(access.campaign.id) as connection:
        removed = (await connection.execute(PICTURE.delete().where(_in_path(access)).returning(*DETAILS))).first()
    if removed is None:
        raise not_found("picture")
    return picture_view(access.campaign, removed)


def _require_owner(access: CampaignAccess, state: State) -> Team:
    ctx = rights_of(access, state)
    if (team := access.campaign.game.engine.team_of(state, access.path_number)) is None:
        raise not_found("team or model")
    ctx.require_owner(team)
    return state.need(Team, team)


def _in_path(access: CampaignAccess) -> ColumnElement[bool]:
    return and_(PICTURE.c.campaign_id == access.campaign.id, PICTURE.c.number == access.path_number)


async def require_room_for_pictures(connection: AsyncConnection, campaign: CampaignRef) -> None:
    """Refuse if the campaign's photographs are now over a limit.

    That of a team or model which was undone is kept in case it is restored, but only until its room is needed.
    """
    here = PICTURE.c.campaign_id == campaign.id

    async def is_over() -> bool:
        totals = select(func.count(), func.sum(func.length(PICTURE.c.jpeg_bytes))).where(here)
        count, size = (await connection.execute(totals)).one()
        return bool(count > MAX_PICTURES or size > MAX_CAMPAIGN_MIB * MIB)

    if await is_over():
        await connection.execute(PICTURE.delete().where(here, ~of_the_present(campaign, PICTURE.c.number)))
        if await is_over():
            detail = f"A campaign holds {MAX_PICTURES:,} photographs at most, of {MAX_CAMPAIGN_MIB} MiB in all."
            raise refuse("limit-reached", f"{detail} Remove one first.")
