"""Clubs, members, invites and tokens."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, BeforeValidator, Field, StringConstraints
from pydantic_core import PydanticCustomError

from cliffhanger.schemas.common import Flag, Id, Input, Name, Output, Warned, example

Role = Literal["organiser", "player", "bot"]
Status = Literal["active", "retired"]
InviteStatus = Literal["active", "expired", "revoked"]
TokenStatus = Literal["active", "revoked"]
DiscordId = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,20}$")]


def _written_time(value: object) -> object:
    if isinstance(value, datetime) or (isinstance(value, str) and ":" in value):
        return value
    raise PydanticCustomError("time_format", "Must be an RFC 3339 time, such as 2027-01-14T19:30:00Z")


def _in_utc(moment: datetime) -> datetime:
    if not 2000 <= moment.year <= 2999:
        raise PydanticCustomError("time_range", "Must be between the years 2000 and 2999")
    return moment.astimezone(UTC)


Moment = Annotated[AwareDatetime, BeforeValidator(_written_time), AfterValidator(_in_utc)]


class ClubIn(Input):
    model_config = example({"name": "Thursday Night Serials"})

    name: Name


class ClubPatch(Input):
    model_config = example({"name": "Friday Night Serials"})

    name: Name | None = None
    status: Status | None = None


class Club(Output):
    id: str
    name: str
    status: Status
    created_at: datetime


class MemberIn(Input):
    model_config = example({"name": "Ada", "role": "player"})

    name: Name
    role: Role = "player"
    discord_id: DiscordId | None = None


class MemberPatch(Input):
    model_config = example({"role": "organiser"})

    name: Name | None = None
    role: Role | None = None
    status: Status | None = None
    discord_id: DiscordId | None = Field(default=None, description="The member's Discord id. Send null to unlink it.")
    erase: Flag = Field(
        default=False,
        description="Retire the member, and erase their name, Discord id, photographs and notes for good.",
    )


class Member(Output):
    id: str
    club_id: str
    name: str
    role: Role
    status: Status
    discord_id: str | None
    created_at: datetime


class WrittenMember(Warned, Member):
    """A member after a write, with the write's warnings."""

    def __eq__(self, other: object) -> bool:
        """Equal the same member as it is read, with no warnings, since programs compare the two."""
        if type(other) is Member:
            return all(getattr(self, field) == value for field, value in other)
        return super().__eq__(other)


class NewMember(Warned, Member):
    """A member who has just joined, with their first token."""

    token: str | None = Field(
        description="The member's token, shown only this once. It is null when a bot joined for someone, in a preview, "
        "and in a repeat after it was revoked."
    )


class InviteIn(Input):
    model_config = example({"name": "Open evening"})

    name: Name | None = None
    expires_at: Moment | None = Field(
        default=None, description="When the invite expires. If it is left out, the invite lasts until it is revoked."
    )


class InvitePatch(Input):
    model_config = example({"status": "revoked"})

    name: Name | None = Field(default=None, description="The invite's name. Send null to clear it.")
    status: Literal["revoked"] | None = None


class Invite(Output):
    id: str
    club_id: str
    name: str | None
    status: InviteStatus
    expires_at: datetime | None
    created_at: datetime


class NewInvite(Warned, Invite):
    """An invite that has just been made, with its code and link."""

    code: str = Field(description="The invite's code, shown only this once. Any number of people may join with it.")
    link: str


class JoinIn(Input):
    """A request to join a club with an invite's code."""

    model_config = example({"code": "k3f7-9xqa-m2wd-7rte", "name": "Ada"})

    code: Id = Field(description="The invite's code. Letter case, hyphens and spaces do not matter.")
    name: Name
    discord_id: DiscordId | None = Field(
        default=None, description="The new member's Discord id. Only a bot of the club may send it."
    )


class TokenIn(Input):
    model_config = example({"name": "Phone"})

    name: Name | None = Field(default=None, description="What the token is for, such as a device.")


class TokenPatch(Input):
    model_config = example({"name": "Old phone", "status": "revoked"})

    name: Name | None = Field(default=None, description="The token's name. Send null to clear it.")
    status: Literal["revoked"] | None = None


class Token(Output):
    id: str
    name: str | None
    member_id: str | None
    campaign_id: str | None = Field(description="For a share token, the one campaign that it can read.")
    player_only: bool = Field(
        description="Whether it came from a bot's sign-in link, and so has a player's rights at most, and cannot "
        "manage tokens."
    )
    status: TokenStatus
    created_at: datetime
    devices: list[str] = Field(default=[], description="The last five devices that signed in with it, latest first.")
    last_used_at: datetime | None = Field(
        default=None, description="When it was last used, to within a quarter of an hour; null if that is not known."
    )


class NewToken(Warned, Token):
    """A token that has just been made, with its secret."""

    token: str = Field(description="The secret, shown only this once; only its hash is stored.")


class SignInLink(Warned):
    """A code that can be exchanged for a token, and a link that holds it."""

    code: str
    link: str = Field(description="The link to open. Opening it uses nothing up, so a chat's preview does no harm.")
    expires_at: datetime


class SignInIn(TokenIn):
    """A request to exchange a sign-in link's code for a token."""

    model_config = example({"code": "k3f7-9xqa-m2wd-7rte", "name": "Phone"})

    code: Id


class DiscordCode(Output):
    """The code with which a member connects their Discord account."""

    code: str = Field(repr=False, description="The code, shown only this once; only its hash is stored.")
    expires_at: datetime


class DiscordAccountIn(Input):
    """A bot's request to give a Discord id to the member whose code that user has sent."""

    model_config = example({"code": "k3f7-9xqa-m2wd-7rte", "discord_id": "1001"})

    code: Id = Field(repr=False, description="The member's code. Letter case, hyphens and spaces do not matter.")
    discord_id: DiscordId


class DeviceIn(Input):
    """The device that has signed in with the request's token."""

    model_config = example({"name": "Firefox on Android"})

    name: Name


class SignedOut(Warned):
    """What signing a member out everywhere took away."""

    member_id: str
    tokens: int = Field(description="How many tokens were revoked, cards included.")
    sign_in_links: int = Field(description="How many unused sign-in links no longer work.")


class CodeIn(Input):
    """An invite's code, a sign-in link's code, or any token."""

    model_config = example({"code": "k3f7-9xqa-m2wd-7rte"})

    code: Annotated[str, StringConstraints(pattern=r"^[ -~]{1,500}$")] = Field(repr=False)


class CheckedCode(Output):
    """What a working code is, and whom it would let in."""

    kind: str = Field(description="`invite`, `sign-in-link`, `token` (a member's or the site admin's) or `share`.")
    club_id: str | None = Field(default=None, description="The club; null for the site admin's token.")
    club_name: str | None = Field(default=None, description="The club's name, which a share is not told.")
    member_id: str | None = Field(default=None, description="The member whom a token or a sign-in link signs in.")
    member_name: str | None = None
    campaign_id: str | None = Field(default=None, description="The campaign that a share reads.")
