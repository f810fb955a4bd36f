"""Carrying one team into another campaign of its club, alone or as part of a sequel."""

from typing import Any

from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.facts import only
from cliffhanger.campaigns.rules.records import Team
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.rules.teams import TeamFounded
from cliffhanger.campaigns.tables import NOTE, PICTURE
from cliffhanger.campaigns.write.executor import CommandExecutor, WriteResult
from cliffhanger.campaigns.write.notes import require_room_for_texts
from cliffhanger.campaigns.write.pictures import require_room_for_pictures
from cliffhanger.clubs.members import find_member
from cliffhanger.core import ids
from cliffhanger.store.database import session_on


async def carried_seat(executor: CommandExecutor, source: CampaignRef, team: Team) -> int | None:
    """Return the seat that a team's owner has in the campaign that it is carried to, or None if they have left.

    Seats differ between campaigns. A team that no member owns goes to whoever carries it over.
    """
    if (member_id := source.member_id(team.seat)) is None:
        return executor.actor.seat
    async with session_on(executor.connection) as session:
        owner = await find_member(session, source.club_id, ids.number_in(source.club_id, member_id))
    plays = owner is not None and owner.status == "active" and owner.role != "bot"
    return executor.campaign.seat_of(member_id) if plays else None


async def copy_attachments(
    executor: CommandExecutor, source: CampaignRef, state: State, team: Team, written: WriteResult[Any]
) -> None:
    """Copy the photographs and notes of a team in the `state` of `source`, now that `written` has carried it over."""
    if executor.previewing:
        return
    connection, campaign = executor.connection, executor.campaign
    copy, models_of = only(TeamFounded, written.facts).team, source.game.require_episodes().carrying.models
    models = zip(models_of(state, team.number), models_of(written.after.state, copy), strict=True)
    numbers = {team.number: copy} | {old.number: new.number for old, new in models}
    here = {"campaign_id": campaign.id, "team": copy}
    for table, require_room in ((PICTURE, require_room_for_pictures), (NOTE, require_room_for_texts)):
        old = table.select().where(table.c.campaign_id == source.id, table.c.number.in_(numbers))
        if rows := [row._asdict() | here | {"number": numbers[row.number]} for row in await connection.execute(old)]:
            await connection.execute(table.insert(), rows)
            await require_room(connection, campaign)
