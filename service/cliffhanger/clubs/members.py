"""Adding and changing members. Retiring one revokes their tokens, and authentication relies on that."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated

from fastapi import Depends
from sqlalchemy import ColumnElement, bindparam
from sqlmodel import col, exists, select
from sqlmodel.ext.asyncio.session import AsyncSession

from cliffhanger.api.dependencies import Db
from cliffhanger.api.etags import Precondition
from cliffhanger.api.paging import Paginator
from cliffhanger.clubs import limits
from cliffhanger.clubs.authentication import Authenticated
from cliffhanger.clubs.caller import Caller
from cliffhanger.clubs.clubs import club_view, lock_club, next_number
from cliffhanger.clubs.credentials import new_token_secret
from cliffhanger.clubs.keys import RecordKey
from cliffhanger.clubs.tables import ClubRow, MemberRow, TokenRow
from cliffhanger.clubs.tokens import (
    forget_tokens_of,
    issue_token,
    renew_token,
    revoke_sign_ins_from_a_bot,
    revoke_tokens_of,
)
from cliffhanger.core.faults import Advice, Fault, Refusal, invalid, not_found
from cliffhanger.core.ids import public_id
from cliffhanger.schemas.clubs import (
    Club,
    Member,
    MemberIn,
    MemberPatch,
    NewMember,
    NewToken,
    Role,
    SignedOut,
    Status,
    WrittenMember,
)
from cliffhanger.schemas.common import Page

_MEMBERSHIP = (
    select(MemberRow, ClubRow)
    .join(ClubRow)
    .where(MemberRow.club_id == bindparam("club"), MemberRow.number == bindparam("number"))
)

ERASED_NAME = "Former member"

_ACTIVE = col(MemberRow.status) == "active"
_ERASED = {"name": ERASED_NAME, "status": "retired", "discord_id": None}


def member_view(row: MemberRow) -> Member:
    return Member(
        id=public_id(row.club_id, row.number),
        club_id=row.club_id,
        name=row.name,
        role=row.role,
        status=row.status,
        discord_id=row.discord_id,
        created_at=row.created_at,
    )


async def find_member(session: AsyncSession, club_id: str, number: int) -> Member | None:
    """Return the member with this number in a club, or None."""
    member = await session.get(MemberRow, RecordKey(club_id, number))
    return None if member is None else member_view(member)


async def read_membership(session: AsyncSession, club_id: str, number: int) -> tuple[Member, Club]:
    """Return a member who is known to exist, and their club. Every page asks, so it is one prebuilt query."""
    member, club = (await session.exec(_MEMBERSHIP, params={"club": club_id, "number": number})).one()
    return member_view(member), club_view(club)


async def page_of_members(
    session: AsyncSession, club_id: str, paginator: Paginator, *, role: Role | None, status: Status | None
) -> Page[Member]:
    query = select(MemberRow).where(MemberRow.club_id == club_id)
    if role is not None:
        query = query.where(MemberRow.role == role)
    if status is not None:
        query = query.where(MemberRow.status == status)
    return await paginator.page_of_objects(session, query, member_view)


async def add_member(session: AsyncSession, club_id: str, details: MemberIn, *, with_token: bool) -> NewMember:
    """Add an active member to a club and, if `with_token`, give them their first token."""
    number = await next_number(session, club_id)
    await _require_unused_discord_id(session, club_id, details.discord_id)
    await _require_room(session, club_id)
    warnings = await _name_warnings(session, RecordKey(club_id, number), details.name)
    member = MemberRow(
        **details.model_dump(), club_id=club_id, number=number, status="active", created_at=datetime.now(UTC)
    )
    session.add(member)
    # The token refers to the member, so the member's row must be written first.
    await session.flush()
    secret = (await issue_token(session, club_id, member=number)).token if with_token else None
    return NewMember(**member_view(member).model_dump(), token=secret, warnings=warnings)


async def renew_member(session: AsyncSession, member_id: str, *, with_token: bool) -> NewMember:
    """Return a member again, for a repeated request. Their first token gets a fresh secret, unless it is revoked."""
    key = RecordKey.from_id(member_id)
    await lock_club(session, key.club_id)
    member = member_view(await _get_member(session, key))
    warnings = await _name_warnings(session, key, member.name) if member.status == "active" else []
    theirs = select(TokenRow).filter_by(club_id=key.club_id, member=key.number).order_by(col(TokenRow.number))
    first = (await session.exec(theirs.limit(1))).first() if with_token else None
    if first is None or first.revoked_at is not None:
        return NewMember(**member.model_dump(), token=None, warnings=warnings)
    token = await renew_token(session, public_id(key.club_id, first.number))
    return NewMember(**member.model_dump(), token=token.token, warnings=[*warnings, *token.warnings])


def authorise_change(caller: Caller, patch: MemberPatch) -> None:
    """Refuse a patch that changes anything but the name, unless the caller manages the club."""
    if patch.erase or _requested_changes(patch).keys() - {"name"}:
        caller.require_manager()


async def change_member(
    session: AsyncSession, key: RecordKey, patch: MemberPatch, caller: Caller, if_match: Precondition
) -> WrittenMember:
    """Apply a patch that the caller is allowed to send to a member."""
    changes = _with_erasure(patch) if patch.erase else _requested_changes(patch)
    await lock_club(session, key.club_id)
    member = await _get_member(session, key)
    before = member_view(member)
    if_match.require(before)
    after = before.model_copy(update=changes)
    await _check_change(session, before, after, caller)
    member.sqlmodel_update(changes)
    if after.status == "retired":
        await revoke_tokens_of(session, key)
    elif before.discord_id not in (None, after.discord_id):
        await revoke_sign_ins_from_a_bot(session, key)
    if patch.erase:
        member.erased = True
        await forget_tokens_of(session, key)
    had_name = before.status == "active" and before.name.casefold() == after.name.casefold()
    warnings = await _name_warnings(session, key, after.name) if after.status == "active" and not had_name else []
    return WrittenMember(**after.model_dump(), warnings=warnings)


async def sign_out_member(session: AsyncSession, key: RecordKey) -> SignedOut:
    """Revoke all of a member's tokens and sign-in links, and warn of a way in that is left, or of none."""
    await lock_club(session, key.club_id)
    member, warnings = member_view(await _get_member(session, key)), []
    has_token = exists().where(
        col(TokenRow.club_id) == key.club_id,
        col(TokenRow.member) == MemberRow.number,
        col(TokenRow.revoked_at).is_(None),
        ~col(TokenRow.player_only),
    )
    if await is_last_organiser(session, member, has_token):
        detail = f"{member.name} is the only organiser who can sign in. Only the site admin could let them back in."
        warnings.append(Advice("last-organiser", detail))
    if member.discord_id is not None:
        detail = (
            f"Discord user {member.discord_id} can still act as {member.name} through the bot, and sign in again. "
            "Disconnect that account first if it is not theirs."
        )
        warnings.append(Advice("discord-connected", detail))
    tokens, links = await revoke_tokens_of(session, key)
    return SignedOut(member_id=member.id, tokens=tokens, sign_in_links=links, warnings=warnings)


async def is_last_organiser(session: AsyncSession, member: Member, *counted: ColumnElement[bool]) -> bool:
    """Return whether the member is an active organiser, and the club has no other who matches `counted`."""
    others = select(MemberRow.number).where(
        MemberRow.club_id == member.club_id,
        MemberRow.number != RecordKey.from_id(member.id).number,
        MemberRow.role == "organiser",
        _ACTIVE,
        *counted,
    )
    return _is_active_organiser(member) and await session.scalar(others.limit(1)) is None


async def issue_member_token(
    session: AsyncSession, key: RecordKey, name: str | None, new_secret: Callable[[], str] = new_token_secret
) -> NewToken:
    """Give a member another token, unless they are retired."""
    await lock_club(session, key.club_id)
    if (await _get_member(session, key)).status == "retired":
        raise Refusal(Fault("member-retired", "This member is retired. Bring them back before giving them a token."))
    return await issue_token(session, key.club_id, member=key.number, name=name, new_secret=new_secret)


def _requested_changes(patch: MemberPatch) -> dict[str, str | None]:
    """Return the fields that a patch sets. Null unlinks a Discord id, and leaves any other field as it is."""
    sent = patch.model_dump(exclude_unset=True, exclude={"erase"})
    return {field: value for field, value in sent.items() if value is not None or field == "discord_id"}


def _with_erasure(patch: MemberPatch) -> dict[str, str | None]:
    """Return the fields that an erasing patch sets, or refuse one that contradicts the erasure."""
    changes = _requested_changes(patch)
    faults = [
        invalid("invalid-request", f"{field}: Cannot be set while erasing the member.", f"/{field}")
        for field, erased in _ERASED.items()
        if changes.get(field, erased) != erased
    ]
    if faults:
        raise Refusal(*faults)
    return changes | _ERASED


async def _check_change(session: AsyncSession, before: Member, after: Member, caller: Caller) -> None:
    if not _is_active_organiser(after) and caller.role != "admin" and await is_last_organiser(session, before):
        detail = f"{before.name} is the club's last organiser. Make someone else an organiser first."
        raise Refusal(Fault("last-organiser", detail))
    if after.discord_id != before.discord_id:
        await _require_unused_discord_id(session, after.club_id, after.discord_id)
    if before.status == "retired" and after.status == "active":
        await _require_room(session, after.club_id)


def _is_active_organiser(member: Member) -> bool:
    return member.role == "organiser" and member.status == "active"


async def _name_warnings(session: AsyncSession, member: RecordKey, name: str) -> list[Advice]:
    """Return a warning if another active member has this name. SQL cannot fold case as Python does."""
    others = select(MemberRow.name).where(
        MemberRow.club_id == member.club_id, MemberRow.number != member.number, _ACTIVE
    )
    taken = [other for other in await session.exec(others) if other.casefold() == name.casefold()]
    return [Advice("name-taken", f"The club already has a member called {other}.") for other in taken[:1]]


async def _require_unused_discord_id(session: AsyncSession, club_id: str, discord_id: str | None) -> None:
    if discord_id is None:
        return
    holder = select(MemberRow).where(MemberRow.club_id == club_id, MemberRow.discord_id == discord_id)
    if row := (await session.exec(holder)).first():
        advice = " That member is retired; an organiser can bring them back." if row.status == "retired" else ""
        detail = f"This Discord account has already joined the club, as {row.name}.{advice}"
        raise Refusal(Fault("already-a-member", detail, pointer="/discord_id"))


async def _require_room(session: AsyncSession, club_id: str) -> None:
    await limits.MEMBERS.require_room(session, col(MemberRow.club_id) == club_id, _ACTIVE)


async def _get_member(session: AsyncSession, key: RecordKey) -> MemberRow:
    if (member := await session.get(MemberRow, key)) is None:
        raise not_found("member")
    return member


async def _visible_member(member_id: str, caller: Authenticated, database: Db) -> Member:
    key = RecordKey.from_path(member_id, caller, "member")
    async with database.reading_session() as session:
        return member_view(await _get_member(session, key))


VisibleMember = Annotated[Member, Depends(_visible_member)]
"""The member in the path, for members of the same club and the site admin."""


async def _managed_member(member: VisibleMember, caller: Authenticated) -> RecordKey:
    key = RecordKey.from_id(member.id)
    caller.require_self_or_manager(key.number)
    return key


ManagedMember = Annotated[RecordKey, Depends(_managed_member)]
"""The key of the member in the path, for that player or a caller who manages the club."""
