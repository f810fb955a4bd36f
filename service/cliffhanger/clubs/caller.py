"""Who is calling, and what they may see and do."""

from dataclasses import dataclass
from typing import Literal

from cliffhanger.core.faults import forbidden, not_found

CallerRole = Literal["admin", "organiser", "player", "bot", "spectator"]

SITE_ADMIN = 0
"""The site admin's member number in every club."""


@dataclass(frozen=True, slots=True)
class Caller:
    """When a bot acts for a member, `role` and `member` are that member's, and `bot` is the bot's own number."""

    role: CallerRole
    member: int | None
    club_id: str | None = None
    shared_campaign_id: str | None = None
    bot: int | None = None
    club_retired: bool = False
    token: int | None = None
    """The number of the token that was sent; the site admin's has none."""
    player_only: bool = False

    @property
    def organises(self) -> bool:
        """In campaigns. Managing the club itself takes `require_manager`."""
        return self.role in ("admin", "organiser")

    @property
    def manages(self) -> bool:
        return self.organises and self.bot is None

    @property
    def is_bot(self) -> bool:
        """Whether alone or acting for a member."""
        return self.role == "bot" or self.bot is not None

    def require_sight(self, club_id: str, noun: str) -> None:
        if self.role != "admin" and self.club_id != club_id:
            raise not_found(noun)

    def require_membership(self, club_id: str, noun: str) -> None:
        self.require_sight(club_id, noun)
        self.refuse_share()

    def refuse_share(self) -> None:
        if self.role == "spectator":
            raise forbidden("A share token only reads its own campaign.")

    def require_site_admin(self) -> None:
        if self.role != "admin":
            raise forbidden("Only the site admin may do this.")

    def require_organiser(self) -> None:
        if not self.organises:
            raise forbidden("Only an organiser may do this.")

    def require_manager(self) -> None:
        self.require_organiser()
        if not self.manages:
            raise forbidden("A bot never manages a club's members, roles or tokens, even for an organiser.")

    def require_self_or_manager(self, member: int | None) -> None:
        if self.player_only:
            raise forbidden("A sign-in that came through a bot cannot manage members or tokens.")
        if member is None or member != self.member or self.role != "player" or self.bot is not None:
            self.require_manager()
