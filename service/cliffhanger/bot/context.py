"""Who is asking, where, and with what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus

from cliffhanger.bot.screens import Declined
from cliffhanger.client import AsyncClient, Refused


@dataclass(frozen=True)
class Context:
    """`inputs` holds a command's options or a form's fields, and `chosen` a menu's values.

    `key` is the idempotency key for the one write that an interaction may make.
    """

    bot: AsyncClient
    club_id: str
    user_id: str
    channel_id: str
    key: str
    inputs: Mapping[str, str] = field(default_factory=dict)
    chosen: Sequence[str] = ()

    @property
    def api(self) -> AsyncClient:
        """With the user's rights, so the server decides what they may do."""
        return self.bot.acting_for(self.user_id)

    def text(self, name: str) -> str:
        return self.inputs.get(name, "").strip()

    def number(self, name: str) -> int | None:
        if not (text := self.text(name)):
            return None
        try:
            return int(text)
        except ValueError:
            raise Declined(f"'{text}' is not a whole number.") from None

    async def campaign_id(self) -> str:
        try:
            return (await self.api.get_channel(self.club_id, self.channel_id)).campaign_id
        except Refused as refused:
            if refused.status == HTTPStatus.NOT_FOUND:
                raise Declined("This channel has no campaign. An organiser can give it one with /link.") from None
            raise
