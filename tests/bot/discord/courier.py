"""Carries interactions to the bot, and knows when it has finished answering."""

import asyncio
import re

from tests.bot.discord.breaches import Breaches
from tests.bot.discord.channels import Channels
from tests.bot.discord.gateway import Gateway
from tests.bot.discord.interactions import Interaction
from tests.bot.discord.screen import Message
from tests.bot.discord.wire import Json

PATIENCE = 30

# Nothing on the wire says that a bot has finished, and waiting for silence would be slow and unreliable. But the bot
# shares the test's event loop, and hikari names the tasks in which it runs listeners.
_LISTENER_TASK = re.compile(r"dispatch INTERACTION_CREATE|handler .* for '\w*InteractionCreateEvent'")


class Courier:
    def __init__(self, gateway: Gateway, channels: Channels, breaches: Breaches, *, deadline: float) -> None:
        self.by_token: dict[str, Interaction] = {}
        self._gateway = gateway
        self._channels = channels
        self._breaches = breaches
        self._deadline = deadline

    async def send(self, event: Json, source: Message | None = None, *, times: int = 1) -> list[Interaction]:
        """Each of the `times` is an interaction of its own, and all are sent before any is answered."""
        sent = [
            Interaction(event, source, self._channels, self._breaches, deadline=self._deadline) for _ in range(times)
        ]
        self.by_token |= {interaction.token: interaction for interaction in sent}
        await self._deliver(sent)
        return sent

    async def send_again(self, interaction_id: str) -> Interaction:
        [interaction] = [each for each in self.by_token.values() if each.id == interaction_id]
        interaction.redeliveries += 1
        await self._deliver([interaction])
        return interaction

    async def _deliver(self, interactions: list[Interaction]) -> None:
        self._breaches.raise_new()
        async with asyncio.timeout(PATIENCE):
            await self._gateway.deliver([interaction.event for interaction in interactions])
            while listeners := [task for task in asyncio.all_tasks() if _LISTENER_TASK.match(task.get_name())]:
                await asyncio.wait(listeners)
        for interaction in interactions:
            if not interaction.acknowledged:
                self._breaches.record(f"the interaction was not acknowledged within {self._deadline} s")
            elif interaction.thinking:
                self._breaches.record("the bot deferred, and then never answered")
        self._breaches.raise_new()
