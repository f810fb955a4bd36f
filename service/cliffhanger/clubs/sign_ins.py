"""Sign-in links: a code that is safe to send through a chat, because it becomes a token only once."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.clubs import limits
from cliffhanger.clubs.clubs import lock_club
from cliffhanger.clubs.credentials import new_short_code, short_code_hash
from cliffhanger.clubs.keys import Key
from cliffhanger.clubs.members import find_member
from cliffhanger.clubs.tables import SIGN_IN
from cliffhanger.clubs.tokens import issue_token
from cliffhanger.core.faults import Fault, Refusal
from cliffhanger.schemas.clubs import NewToken, SignInLink

LIFETIME = timedelta(days=7)
LIFETIME_FROM_A_BOT = timedelta(minutes=15)

_SPENT = Fault("not-found", "This sign-in link has been used, or has expired. Ask for a new one.", status=404)


async def add_sign_in(connection: AsyncConnection, member: Key, public_url: str, *, from_a_bot: bool) -> SignInLink:
    await lock_club(connection, member.club_id)
    if not await _can_sign_in(connection, member):
        raise Refusal(Fault("member-retired", "Only an active organiser or player can sign in."))
    now, code = datetime.now(UTC), new_short_code()
    theirs = SIGN_IN.c.club_id == member.club_id, SIGN_IN.c.member == member.number
    await connection.execute(delete(SIGN_IN).where(*theirs, SIGN_IN.c.expires_at <= now))
    await limits.SIGN_INS.require_room(connection, *theirs)
    expires_at = now + (LIFETIME_FROM_A_BOT if from_a_bot else LIFETIME)
    row = {"club_id": member.club_id, "member": member.number, "player_only": from_a_bot, "expires_at": expires_at}
    await connection.execute(insert(SIGN_IN).values(code_hash=short_code_hash(code), **row))
    return SignInLink(code=code, link=f"{public_url}/sign-in/{code}", expires_at=expires_at)


async def redeem_sign_in(connection: AsyncConnection, code: str, name: str | None) -> NewToken:
    unspent = SIGN_IN.c.code_hash == short_code_hash(code), SIGN_IN.c.expires_at > datetime.now(UTC)
    link = (await connection.execute(delete(SIGN_IN).where(*unspent).returning(SIGN_IN))).first()
    if link is None:
        raise Refusal(_SPENT)
    await lock_club(connection, link.club_id)
    if not await _can_sign_in(connection, Key(link.club_id, link.member)):
        raise Refusal(_SPENT)
    return await issue_token(connection, link.club_id, member=link.member, name=name, player_only=link.player_only)


async def _can_sign_in(connection: AsyncConnection, key: Key) -> bool:
    member = await find_member(connection, key.club_id, key.number)
    return member is not None and member.status == "active" and member.role != "bot"
