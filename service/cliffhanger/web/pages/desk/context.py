"""The dependencies that give a desk page its club or campaign, and the responses that all desk pages share."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Protocol, Self, TypeVar

from fastapi import Depends, Response

from cliffhanger.client import AsyncClient
from cliffhanger.core.faults import Advice
from cliffhanger.schemas.clubs import Club, Invite, Member
from cliffhanger.schemas.games import Campaign
from cliffhanger.web.dependencies import Organiser
from cliffhanger.web.errors import no_such_page
from cliffhanger.web.forms import Form
from cliffhanger.web.game import GameOperations, GamePages
from cliffhanger.web.reach import reach_of
from cliffhanger.web.visitor import Visitor


class _InCampaign(Protocol):
    @property
    def campaign_id(self) -> str | None: ...


_ClubRecordT = TypeVar("_ClubRecordT", Invite, Member)
_CampaignRecordT = TypeVar("_CampaignRecordT", bound=_InCampaign)


@dataclass(frozen=True)
class DeskContext(ABC):
    """An organiser's request for a page of a desk: the admin pages of a club or of a campaign."""

    kind: ClassVar[str]
    visitor: Visitor

    @property
    @abstractmethod
    def subject(self) -> Club | Campaign:
        """The club or campaign that the desk manages."""

    @property
    @abstractmethod
    def sections(self) -> list[tuple[str, str]]:
        """The entries of the desk's menu: each one's path relative to the desk, and its name."""

    @property
    def api(self) -> AsyncClient:
        return self.visitor.api

    @property
    def form(self) -> Form:
        return self.visitor.form

    @property
    def url(self) -> str:
        return f"/{self.kind}s/{self.subject.id}/desk"

    @property
    def links_are_local(self) -> bool:
        """Whether the links that the desk hands out are to localhost, and so would not work on another device."""
        return reach_of(self.visitor.public_url) == "computer"

    def show_again_if_refused(self, page: Callable[[Self], Awaitable[Response]]) -> AbstractAsyncContextManager[None]:
        """Do as `Visitor.show_again_if_refused` does, for a page that takes a desk."""
        return self.visitor.show_again_if_refused(lambda visitor: page(replace(self, visitor=visitor)))

    def page(self, name: str, *, status: int | None = None, **context: object) -> Response:
        """Render `desk/<name>.html`, which is also given `desk`, and `club` or `campaign`."""
        return self.visitor.page(f"desk/{name}.html", status=status, desk=self, **{self.kind: self.subject}, **context)

    def confirmation_page(
        self, question: str, consequence: str, verb: str, back: str, *, details: Iterable[str] = ()
    ) -> Response:
        """Do as `Visitor.confirmation_page` does, with `back` relative to the desk."""
        campaign = self.subject if isinstance(self.subject, Campaign) else None
        return self.visitor.confirmation_page(
            question, consequence, verb, self.url + back, details=details, campaign=campaign
        )

    def redirect(self, path: str, notice: str, *, warnings: Iterable[Advice] = ()) -> Response:
        """Redirect to a path relative to the desk, and show the notice there."""
        return self.visitor.redirect(self.url + path, notice, warnings=warnings)


@dataclass(frozen=True)
class ClubDeskContext(DeskContext):
    kind = "club"
    club: Club

    @property
    def subject(self) -> Club:
        return self.club

    @property
    def sections(self) -> list[tuple[str, str]]:
        return [
            ("", "Invites"),
            ("/members", "Members"),
            ("/tokens", "Tokens"),
            ("/discord", "Discord"),
            ("/club", "Club"),
            ("/backups", "Backups"),
        ]

    def require_own(self, record: _ClubRecordT) -> _ClubRecordT:
        """Return the record, or raise a 404 if it is another club's, which the site admin could otherwise reach."""
        if record.club_id != self.club.id:
            raise no_such_page()
        return record


@dataclass(frozen=True)
class CampaignDeskContext(DeskContext):
    kind = "campaign"
    campaign: Campaign

    @property
    def subject(self) -> Campaign:
        return self.campaign

    @property
    def pages(self) -> GamePages:
        return self.visitor.game_pages(self.campaign.game)

    @property
    def operations(self) -> GameOperations:
        return self.visitor.operations(self.campaign)

    @property
    def sections(self) -> list[tuple[str, str]]:
        return [
            ("", "Settings"),
            *([("/storylines", "Storylines"), ("/prizes", "Prizes")] if self.pages.episode else []),
            ("/rules", "Rules"),
            *((link.path, link.text) for link in self.pages.desk_sections),
            ("/teams", self.pages.team.many.capitalize()),
            ("/shares", "Sharing"),
            ("/webhooks", "Webhooks"),
            ("/files", "Files"),
            ("/sequel", "Next season"),
        ]

    def require_own(self, record: _CampaignRecordT) -> _CampaignRecordT:
        """Return the record, or raise a 404 if it is another campaign's, which an organiser could otherwise reach."""
        if record.campaign_id != self.campaign.id:
            raise no_such_page()
        return record


async def get_club_desk(club_id: str, visitor: Organiser) -> ClubDeskContext:
    return ClubDeskContext(visitor, await visitor.api.get_club(club_id))


async def get_campaign_desk(campaign_id: str, visitor: Organiser) -> CampaignDeskContext:
    return CampaignDeskContext(visitor, await visitor.api.get_campaign(campaign_id))


def game_desk(game_id: str) -> Callable[[str, Visitor], Awaitable[CampaignDeskContext]]:
    """Return the dependency for a desk page that only one game has. Another game's campaign gets a 404."""

    async def get_desk(campaign_id: str, visitor: Organiser) -> CampaignDeskContext:
        return CampaignDeskContext(visitor, await visitor.campaign(campaign_id, game_id))

    return get_desk


ClubDesk = Annotated[ClubDeskContext, Depends(get_club_desk)]
CampaignDesk = Annotated[CampaignDeskContext, Depends(get_campaign_desk)]
