"""The answers that Discord allows to one interaction. hikari sends each with all mentions switched off."""

from dataclasses import dataclass

import hikari

from cliffhanger.bot import limits, rendering
from cliffhanger.bot.custom_ids import Signer, fingerprint
from cliffhanger.bot.screens import Form, Screen
from cliffhanger.core.discord_text import clip

Answerable = hikari.CommandInteraction | hikari.ComponentInteraction | hikari.ModalInteraction
_PRIVATE = hikari.MessageFlag.EPHEMERAL


@dataclass(frozen=True)
class Responder:
    interaction: Answerable

    @property
    def _rest(self) -> hikari.api.RESTClient:
        return self.interaction.app.rest

    @property
    def _sign(self) -> Signer:
        return Signer(str(self.interaction.user.id), fingerprint(self.interaction.id))

    async def defer(self, *, in_place: bool) -> None:
        """A new reply is private, since that cannot be changed later and it may turn out to be a refusal."""
        kinds = hikari.ResponseType
        await self._rest.create_interaction_response(
            self.interaction,
            self.interaction.token,
            kinds.DEFERRED_MESSAGE_UPDATE if in_place else kinds.DEFERRED_MESSAGE_CREATE,
            flags=hikari.UNDEFINED if in_place else _PRIVATE,
        )

    async def refuse_at_once(self, screen: Screen) -> None:
        await self._rest.create_interaction_response(
            self.interaction,
            self.interaction.token,
            hikari.ResponseType.MESSAGE_CREATE,
            embed=rendering.embed(screen),
            flags=_PRIVATE,
        )

    async def open(self, form: Form, stamp: str) -> None:
        """The form keeps its button's stamp, so that opening it twice and sending both acts once."""
        await self._rest.create_modal_response(
            self.interaction,
            self.interaction.token,
            title=clip(form.title, limits.FORM_TEXT),
            custom_id=Signer(str(self.interaction.user.id), stamp)(form.link),
            components=[rendering.text_input(field) for field in form.fields],
        )

    async def show(self, screen: Screen) -> None:
        await self._rest.edit_interaction_response(
            self.interaction.application_id,
            self.interaction.token,
            embed=rendering.embed(screen),
            components=rendering.controls(screen, self._sign),
        )

    async def follow_up(self, screen: Screen, *, private: bool) -> None:
        await self._rest.execute_webhook(
            self.interaction.application_id,
            self.interaction.token,
            embed=rendering.embed(screen),
            components=rendering.controls(screen, self._sign),
            flags=_PRIVATE if private else hikari.UNDEFINED,
        )
