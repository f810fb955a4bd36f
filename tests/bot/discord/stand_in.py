"""The stand-in as a test holds it."""

import asyncio
import base64
from typing import Self

from aiohttp import web

from tests.bot.discord import wire
from tests.bot.discord.breaches import Breaches
from tests.bot.discord.channels import Channels
from tests.bot.discord.commands import Commands
from tests.bot.discord.courier import PATIENCE, Courier
from tests.bot.discord.gateway import Gateway
from tests.bot.discord.rest import PREFIX, Rest
from tests.bot.discord.screen import Answer, Message
from tests.bot.discord.users import User


class Discord:
    """One server, for one bot at a time. Run the bot in the test's event loop, with `token` and `rest_url`.

    To restart the bot, close it, start another and await `ready()` again: messages and commands remain.
    `deadline` is the time allowed for an acknowledgement, in seconds.
    """

    # hikari reads the bot's id from the first part.
    token = base64.b64encode(wire.APPLICATION_ID.encode()).decode() + ".stand.in"
    guild_id = wire.GUILD_ID
    channel_id = wire.CHANNEL_ID

    def __init__(self, *, deadline: float = 3) -> None:
        self._breaches = Breaches()
        self._commands = Commands()
        self._channels = Channels(self._breaches)
        self._gateway = Gateway(self.token, self._breaches)
        self._courier = Courier(self._gateway, self._channels, self._breaches, deadline=deadline)
        rest = Rest(self.token, self._commands, self._channels, self._courier.by_token, self._breaches)
        self._runner = web.AppRunner(rest.application(self._gateway.serve), access_log=None, shutdown_timeout=0.1)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()
        self._breaches.raise_new()

    @property
    def rest_url(self) -> str:
        host, port = self._runner.addresses[0]
        return f"http://{host}:{port}{PREFIX}"

    @property
    def commands(self) -> list[wire.Json]:
        """As the bot registered them."""
        return self._commands.all

    @property
    def breaches(self) -> list[str]:
        """All so far, whether raised yet or not."""
        return self._breaches.all

    async def ready(self) -> None:
        """Waits until a bot is connected and its commands are registered."""
        async with asyncio.timeout(PATIENCE):
            while not (self._gateway.connection and self.commands):
                self._breaches.raise_new()
                await asyncio.sleep(0.01)

    def user(self, user_id: int | str, name: str, *, channel_id: int | str = channel_id, permissions: int = 0) -> User:
        return User(str(user_id), name, str(channel_id), int(permissions), self._commands, self._courier)

    def public_messages(self, channel_id: int | str = channel_id) -> list[Message]:
        """What everyone in the channel sees, oldest first."""
        messages = self._channels.messages.values()
        return [message for message in messages if message.channel_id == str(channel_id) and not message.private]

    def latest(self, message: Message) -> Message | None:
        """The message as it stands now, or None if it was deleted."""
        return self._channels.messages.get(message.id)

    async def redeliver(self, answer: Answer) -> Answer:
        """Sends the interaction behind `answer` again, with the same id and token, and gives whatever more comes.

        Acknowledging it again gets Discord's error 40060, which for once is no breach.
        """
        return (await self._courier.send_again(answer.interaction_id)).take_answer()
