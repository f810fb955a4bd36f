"""The routes that change a member, or say what they would leave behind. They reach into the club's campaigns."""

from sqlmodel.ext.asyncio.session import AsyncSession

from cliffhanger.api.dependencies import Db
from cliffhanger.api.etags import UNCONDITIONAL, IfMatch, Precondition
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.read.leaving import held_teams, leaving_warnings, open_episodes
from cliffhanger.campaigns.write.erasing import erase_attachments_of, forget_erased_members
from cliffhanger.clubs.authentication import Authenticated
from cliffhanger.clubs.caller import Caller
from cliffhanger.clubs.keys import RecordKey
from cliffhanger.clubs.members import ManagedMember, VisibleMember, authorise_change, change_member, is_last_organiser
from cliffhanger.clubs.writing import Preview, previewable_session
from cliffhanger.schemas.clubs import MemberPatch, WrittenMember
from cliffhanger.schemas.leaving import LooseEnds

router = api_router("Members")


async def _change(
    session: AsyncSession, key: RecordKey, patch: MemberPatch, caller: Caller, if_match: Precondition
) -> WrittenMember:
    member = await change_member(session, key, patch, caller, if_match)
    await session.flush()
    connection = await session.connection()
    if patch.erase:
        await erase_attachments_of(connection, key)
        await forget_erased_members(connection, key.club_id)
    if patch.erase or patch.status == "retired":
        member.warnings += await leaving_warnings(connection, key)
    return member


@router.patch("/members/{member_id}")
async def update_member(
    member: ManagedMember,
    body: MemberPatch,
    caller: Authenticated,
    database: Db,
    if_match: IfMatch,
    preview: Preview = False,
) -> WrittenMember:
    """Change a member. A player may rename themself; the rest takes an organiser.

    Retiring or erasing a member revokes all their tokens, and warns of the teams and episodes that they leave behind.
    Only the site admin may demote or retire a club's last active organiser.
    """
    authorise_change(caller, body)
    async with previewable_session(database, member.club_id, preview=preview) as session:
        return await _change(session, member, body, caller, if_match)


@router.get("/members/{member_id}/loose-ends")
async def get_loose_ends(member: VisibleMember, database: Db) -> LooseEnds:
    """Get what should be settled before a member leaves the club: their active teams and open episodes, in any game."""
    key = RecordKey.from_id(member.id)
    async with database.snapshot_session() as session:
        connection = await session.connection()
        return LooseEnds(
            member_id=member.id,
            last_organiser=await is_last_organiser(session, member),
            teams=await held_teams(connection, key),
            episodes=await open_episodes(connection, key),
        )


@router.post("/members/{member_id}/leave")
async def leave_club(
    member: ManagedMember, caller: Authenticated, database: Db, preview: Preview = False
) -> WrittenMember:
    """Retire a member, which a player may do to themself. Settle their loose ends first: this only warns of them."""
    async with previewable_session(database, member.club_id, preview=preview) as session:
        return await _change(session, member, MemberPatch(status="retired"), caller, UNCONDITIONAL)
