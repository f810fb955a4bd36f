"""One interaction, and the rules for answering it."""

import secrets
import time

from tests.bot.discord.breaches import Breaches, Rejection, require_valid
from tests.bot.discord.channels import Channels, asks_for_privacy
from tests.bot.discord.limits import choice_faults, modal_faults
from tests.bot.discord.screen import Answer, Choice, Message, Modal
from tests.bot.discord.wire import APPLICATION_ID, CallbackType, InteractionType, Json, controls_of, snowflake

TOKEN_LIFE = 15 * 60

_NEW_MESSAGE = {CallbackType.MESSAGE, CallbackType.DEFERRED_MESSAGE}
_UPDATE = {CallbackType.UPDATE, CallbackType.DEFERRED_UPDATE}
_CALLBACKS = {
    InteractionType.COMMAND: _NEW_MESSAGE | {CallbackType.MODAL},
    InteractionType.COMPONENT: _NEW_MESSAGE | _UPDATE | {CallbackType.MODAL},
    InteractionType.AUTOCOMPLETE: {CallbackType.CHOICES},
    InteractionType.MODAL_SUBMIT: _NEW_MESSAGE | _UPDATE,
}


class Interaction:
    """`event` says who did what and where. `source` is the message that they did it on, if any."""

    def __init__(
        self, event: Json, source: Message | None, channels: Channels, breaches: Breaches, *, deadline: float
    ) -> None:
        self.id = snowflake()
        self.token = secrets.token_urlsafe()
        self.event = event | {"id": self.id, "token": self.token, "application_id": APPLICATION_ID, "version": 1}
        if source:
            self.event["message"] = channels.messages.get(source.id, source).payload()
        self._deadline = deadline
        self.acknowledged = False
        self.redeliveries = 0
        self.choices: list[Choice] = []
        self._source = source
        self._channels = channels
        self._breaches = breaches
        self._began = time.monotonic()
        self._original: str | None = None
        self._modal: Modal | None = None
        self._touched: list[str] = []

    @property
    def thinking(self) -> bool:
        original = self._channels.messages.get(self._original)
        return original is not None and original.loading

    def take_answer(self) -> Answer:
        """What has come since the last call."""
        touched, modal, self._touched, self._modal = dict.fromkeys(self._touched), self._modal, [], None
        messages = [self._channels.messages[each] for each in touched if each in self._channels.messages]
        return Answer(messages, interaction_id=self.id, modal=modal)

    def acknowledge(self, kind: int, body: Json) -> Message | None:
        self._require_open_to(kind)
        message = None
        match kind:
            case CallbackType.MESSAGE:
                message = self._post(body)
            case CallbackType.DEFERRED_MESSAGE:
                message = self._channels.post_placeholder(self.event["channel_id"], viewer=self._viewer(body))
            case CallbackType.UPDATE:
                message = self._channels.edit(self._source.id, body)
            case CallbackType.DEFERRED_UPDATE:
                self._original = self._source.id
            case CallbackType.CHOICES:
                require_valid(choice_faults(body["choices"], _focused(self.event["data"])["type"]))
                self.choices = [Choice(choice["name"], choice["value"]) for choice in body["choices"]]
            case CallbackType.MODAL:
                require_valid(modal_faults(body))
                self._modal = Modal(body["title"], body["custom_id"], controls_of(body["components"]), self._source)
        if message:
            self._original = self._touch(message).id
        self.acknowledged = True
        return message

    def follow_up(self, body: Json) -> Message:
        self._require_live_token()
        if not self.thinking:
            return self._touch(self._post(body))
        # The first follow-up fills in the deferred message, whatever privacy it asks for.
        if self.get("@original").private and not asks_for_privacy(body):
            self._breaches.record("privacy is fixed when a message is deferred, and this one is private")
        return self.edit("@original", body)

    def get(self, message_id: str) -> Message:
        self._require_live_token()
        return self._channels.get(self._original if message_id == "@original" else message_id)

    def edit(self, message_id: str, body: Json) -> Message:
        return self._touch(self._channels.edit(self.get(message_id).id, body))

    def delete(self, message_id: str) -> None:
        self._channels.delete(self.get(message_id).id)

    def _require_open_to(self, kind: int) -> None:
        if self.acknowledged:
            # A bot cannot always know that it has met a redelivered interaction before: this reply is how it learns.
            breach = None if self.redeliveries else "the interaction was acknowledged twice"
            self.redeliveries = max(self.redeliveries - 1, 0)
            raise Rejection(400, 40060, "Interaction has already been acknowledged.", breach=breach)
        if time.monotonic() - self._began > self._deadline:
            raise Rejection(404, 10062, "Unknown interaction", breach="the acknowledgement came too late")
        interaction_type = InteractionType(self.event["type"])
        if kind not in _CALLBACKS[interaction_type] or (kind in _UPDATE and self._source is None):
            require_valid([f"callback type {kind} cannot answer this {interaction_type.name} interaction"])

    def _require_live_token(self) -> None:
        if not self.acknowledged:
            raise Rejection(404, 10015, "Unknown Webhook", breach="the interaction has not been acknowledged")
        if time.monotonic() - self._began > TOKEN_LIFE:
            raise Rejection(401, 50027, "Invalid Webhook Token", breach="the interaction's token has expired")

    def _post(self, body: Json) -> Message:
        return self._channels.post(self.event["channel_id"], body, viewer=self._viewer(body))

    def _viewer(self, body: Json) -> str | None:
        return self.event["member"]["user"]["id"] if asks_for_privacy(body) else None

    def _touch(self, message: Message) -> Message:
        self._touched.append(message.id)
        return message


def _focused(node: Json) -> Json:
    options = node["options"]
    return next((option for option in options if option.get("focused")), None) or _focused(options[0])
