"""What a person can do in Discord."""

from dataclasses import dataclass, field

from tests.bot.discord import wire
from tests.bot.discord.commands import Commands
from tests.bot.discord.courier import Courier
from tests.bot.discord.interactions import Interaction
from tests.bot.discord.screen import Answer, Choice, Message, Modal
from tests.bot.discord.wire import ComponentType, InteractionType, Json


@dataclass(frozen=True)
class User:
    """A member of the server, in one channel. Each action returns once the bot's listeners have returned.

    What Discord's client would not let a person do fails an assertion: an unknown command, a disabled button, another
    person's private message. A `Message` is a snapshot, so acting on an old one is acting on a stale screen.
    """

    id: str
    name: str
    channel_id: str
    permissions: int
    commands: Commands = field(repr=False)
    courier: Courier = field(repr=False)

    async def command(self, path: str, /, **options: object) -> Answer:
        """`command("team show", team="…")`. A value may be a `Choice` from `autocomplete`, or a `User`.

        In an option's name, `_` may stand for `-`.
        """
        [sent] = await self._send(InteractionType.COMMAND, self._invocation(path, options))
        return sent.take_answer()

    async def autocomplete(self, path: str, /, **options: object) -> list[Choice]:
        """`autocomplete("upgrade", character=vera, ability="sha")`: the last option is the one being typed."""
        data = self._invocation(path, options, focused=list(options)[-1])
        [sent] = await self._send(InteractionType.AUTOCOMPLETE, data)
        return sent.choices

    async def press(self, message: Message, label: str) -> Answer:
        """Here and in `choose`, a label or placeholder may be any part of the real one that is unambiguous."""
        [sent] = await self._send(InteractionType.COMPONENT, _press(message, label), message)
        return sent.take_answer()

    async def double_tap(self, message: Message, label: str) -> tuple[Answer, Answer]:
        """Two presses, each an interaction of its own, the second sent before the first is answered."""
        first, second = await self._send(InteractionType.COMPONENT, _press(message, label), message, times=2)
        return first.take_answer(), second.take_answer()

    async def choose(self, message: Message, placeholder: str, *labels: str) -> Answer:
        menu = _find(message.enabled(ComponentType.SELECT), "placeholder", placeholder)
        least, most = menu.get("min_values", 1), menu.get("max_values", 1)
        assert least <= len(labels) <= most, f"the menu takes {least} to {most} values"
        values = [_find(menu["options"], "label", label)["value"] for label in labels]
        data = {"component_type": ComponentType.SELECT, "custom_id": menu["custom_id"], "values": values}
        [sent] = await self._send(InteractionType.COMPONENT, data, message)
        return sent.take_answer()

    async def submit(self, modal: Modal | None, by_label: dict[str, str] | None = None, /, **by_id: str) -> Answer:
        """`submit(answer.modal, {"Why?": "…"})`, or `reason="…"` by custom id. Other inputs stay as they were shown."""
        assert modal, "the bot opened no modal"
        typed = {_find(modal.inputs, "label", label)["custom_id"]: text for label, text in (by_label or {}).items()}
        typed |= {_find(modal.inputs, "custom_id", name)["custom_id"]: text for name, text in by_id.items()}
        rows = [{"type": ComponentType.ROW, "components": [_filled(each, typed)]} for each in modal.inputs]
        data = {"custom_id": modal.custom_id, "components": wire.numbered(rows)}
        [sent] = await self._send(InteractionType.MODAL_SUBMIT, data, modal.source)
        return sent.take_answer()

    def _invocation(self, path: str, options: dict[str, object], focused: str | None = None) -> Json:
        values = {name: _plain(value) for name, value in options.items()}
        data = self.commands.invocation(path, values, focused=focused)
        if named := {user.id: user._member() for user in options.values() if isinstance(user, User)}:
            data["resolved"] = {"members": named, "users": {key: member["user"] for key, member in named.items()}}
        return data

    def _member(self) -> Json:
        user = wire.user(self.id, self.name)
        return {"user": user, "roles": [], "joined_at": wire.LONG_AGO, "permissions": str(self.permissions)}

    async def _send(
        self, kind: InteractionType, data: Json, source: Message | None = None, *, times: int = 1
    ) -> list[Interaction]:
        assert source is None or source.viewer in (None, self.id), f"{self.name} cannot see that private message"
        channel_id = source.channel_id if source else self.channel_id
        event = {
            "type": kind,
            "data": data,
            "member": self._member(),
            "guild_id": wire.GUILD_ID,
            "channel_id": channel_id,
            "channel": {"id": channel_id, "type": 0, "name": "club", "permissions": str(self.permissions)},
            "locale": "en-GB",
            "context": 0,
            "app_permissions": "0",
            "authorizing_integration_owners": {"0": wire.GUILD_ID},
            "attachment_size_limit": 10 * 2**20,
        }
        return await self.courier.send(event, source, times=times)


def _plain(value: object) -> object:
    match value:
        case Choice():
            return value.value
        case User():
            return value.id
    return value


def _press(message: Message, label: str) -> Json:
    button = _find(message.enabled(ComponentType.BUTTON), "label", label)
    assert "custom_id" in button, f"{label!r} is a link, which never reaches the bot"
    return {"component_type": ComponentType.BUTTON, "custom_id": button["custom_id"]}


def _filled(text_input: Json, typed: dict[str, str]) -> Json:
    text = typed.get(text_input["custom_id"], text_input.get("value", ""))
    fits = text_input.get("min_length", 0) <= len(text) <= text_input.get("max_length", 4000)
    assert fits if text else not text_input.get("required", True), f"{text_input['label']!r} does not accept {text!r}"
    return {"type": ComponentType.TEXT_INPUT, "custom_id": text_input["custom_id"], "value": text}


def _find(items: list[Json], key: str, wanted: str) -> Json:
    exact = [item for item in items if item.get(key) == wanted]
    found = exact or [item for item in items if wanted in item.get(key, "")]
    assert len(found) == 1, f"{wanted!r} matches {len(found)} of {[item.get(key) for item in items]}"
    return found[0]
