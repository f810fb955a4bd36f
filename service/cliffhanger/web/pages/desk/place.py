"""The desk that a page belongs to, and the replies that all its pages share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from fastapi import Depends, Response

from cliffhanger.web.forms import Form
from cliffhanger.web.game import GamePages
from cliffhanger.web.gateway import Gateway, Json, Refused, no_such_page
from cliffhanger.web.visitor import Organiser, Visitor

Page = Callable[["Desk"], Awaitable[Response]]


@dataclass(frozen=True)
class Desk:
    """`subject` is the club or the campaign, as the API gives it."""

    visitor: Visitor
    kind: Literal["club", "campaign"]
    subject: Json

    @property
    def api(self) -> Gateway:
        return self.visitor.api

    @property
    def form(self) -> Form:
        return self.visitor.form

    @property
    def pages(self) -> GamePages:
        """Only a campaign's desk has them."""
        return self.visitor.pages_of(self.subject)

    @property
    def path(self) -> str:
        """The subject's path in the API."""
        return f"{self.kind}s/{self.subject['id']}"

    @property
    def url(self) -> str:
        return f"/{self.path}/desk"

    @property
    def sections(self) -> list[tuple[str, str]]:
        """The menu: each one's path below the desk's own, and its name."""
        if self.kind == "club":
            return [("", "Invites"), ("/members", "Members"), ("/tokens", "Tokens"), ("/club", "Club")]
        return [
            ("", "Settings"),
            *([("/storylines", "Storylines")] if self.pages.episode else []),
            ("/rules", "Rules"),
            *((link.path, link.text) for link in self.pages.desk_sections),
            ("/teams", self.pages.team.many.capitalize()),
            ("/shares", "Sharing"),
            ("/webhooks", "Webhooks"),
            ("/files", "Files"),
        ]

    @property
    def links_stay_here(self) -> bool:
        """Whether the links that it hands out would lead another device to itself."""
        return urlsplit(self.visitor.public_url).hostname in ("localhost", "127.0.0.1", "::1")

    @property
    def confirmed(self) -> bool:
        return self.form.flag("confirmed")

    @property
    def waiver(self) -> Json | None:
        """What the `waiver` macro sent, if a reason was given."""
        reason = self.form.text("waive_reason")
        return {"codes": self.form.all("waive"), "reason": reason} if reason else None

    async def own(self, path: str) -> Json:
        """A record of this club or campaign. An organiser could read another's, but not at this desk."""
        record = await self.api.get(path)
        if record[f"{self.kind}_id"] != self.subject["id"]:
            raise no_such_page()
        return record

    def refused(self, refusal: Refused) -> Self:
        return replace(self, visitor=self.visitor.refused(refusal))

    def page(self, name: str, **context: Any) -> Response:
        common: Json = {"desk": self, self.kind: self.subject}
        return self.visitor.page(f"desk/{name}.html", **common, **context)

    def ask(self, question: str, consequence: str, verb: str, back: str) -> Response:
        """Before what cannot be undone. A yes posts to the same address, and is `confirmed`."""
        return self.page("ask", question=question, consequence=consequence, verb=verb, back=back)

    def done(self, back: str, notice: str, reply: Json | None = None) -> Response:
        """`back` is a path below the desk's own."""
        return self.visitor.redirect(self.url + back, notice, warnings=(reply or {}).get("warnings", ()))

    async def save(self, change: Awaitable[Json], back: str, notice: str, *, if_refused: Page) -> Response:
        try:
            reply = await change
        except Refused as refusal:
            return await if_refused(self.refused(refusal))
        return self.done(back, notice, reply)


async def club_desk(club_id: str, visitor: Organiser) -> Desk:
    return Desk(visitor, "club", await visitor.api.get(f"clubs/{club_id}"))


async def campaign_desk(campaign_id: str, visitor: Organiser) -> Desk:
    return Desk(visitor, "campaign", await visitor.api.get(f"campaigns/{campaign_id}"))


def desk_of(game_id: str) -> Any:
    """The dependency for a section that only one game's campaigns have."""

    async def desk(campaign_id: str, visitor: Organiser) -> Desk:
        return Desk(visitor, "campaign", await visitor.campaign(campaign_id, game_id))

    return Depends(desk)


ClubDesk = Annotated[Desk, Depends(club_desk)]
CampaignDesk = Annotated[Desk, Depends(campaign_desk)]
