"""The context that every command and action handler receives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus

from cliffhanger.bot.errors import UserError
from cliffhanger.bot.presenter import GamePresenter
from cliffhanger.client import AsyncClient, Refused
from cliffhanger.schemas.common import Waiver


@dataclass(frozen=True)
class Context:
    """One interaction: who sent it, in which channel, and what they entered.

    `bot_api` has the bot's own rights, and `pages_url` is the address of the club's pages, if the bot was given it.
    `inputs` holds a command's options or a form's fields, and `chosen` a menu's values. `ticked` holds the values that
    the menu showed as chosen, or None if its message has been redrawn since.
    `idempotency_key` is for the one write that an interaction may make. When a handler runs again after a question,
    `agreed` holds the topics that the user has agreed to, and `waiver` an organiser's waiver.
    """

    bot_api: AsyncClient
    presenters: Mapping[str, GamePresenter]
    club_id: str
    pages_url: str | None
    user_id: str
    channel_id: str
    idempotency_key: str
    inputs: Mapping[str, str] = field(default_factory=dict)
    chosen: Sequence[str] = ()
    ticked: Sequence[str] | None = None
    agreed: frozenset[str] = frozenset()
    waiver: Waiver | None = None

    @property
    def api(self) -> AsyncClient:
        """The client that acts with the user's rights, so that the server decides what they may do."""
        return self.bot_api.acting_for(self.user_id)

    def text(self, name: str) -> str:
        """Return the option or field `name`, stripped, or "" if it was left out."""
        return self.inputs.get(name, "").strip()

    def number(self, name: str) -> int | None:
        """Return the option or field `name` as an integer, or None if it was left out."""
        if not (text := self.text(name)):
            return None
        try:
            return int(text)
        except ValueError:
            raise UserError(f"'{text}' is not a whole number.") from None

    async def is_organiser(self) -> bool:
        return (await self.api.get_me(brief=True)).role == "organiser"

    async def require_organiser(self, to: str) -> None:
        """Raise `UserError` unless the user is an organiser. For a command that reads or asks before it writes."""
        if not await self.is_organiser():
            raise UserError(f"Only an organiser can {to}.")

    async def campaign_id(self) -> str:
        """Return the id of the campaign that this channel is linked to."""
        try:
            return (await self.api.get_channel(self.club_id, self.channel_id)).campaign_id
        except Refused as refused:
            if refused.status == HTTPStatus.NOT_FOUND:
                raise UserError("This channel has no campaign. An organiser can give it one with /link.") from None
            raise

    async def presenter(self, campaign_id: str) -> GamePresenter:
        """Return the presenter for a campaign's game."""
        campaign = await self.api.get_campaign(campaign_id)
        if campaign.game not in self.presenters:
            raise UserError("This bot is older than the campaign's game. Please tell an organiser.")
        return self.presenters[campaign.game]
