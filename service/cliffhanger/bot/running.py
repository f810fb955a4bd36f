"""Starts the bot: connects to the server and to Discord, and runs until it is stopped."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import hikari

from cliffhanger.bot import CannotStart, rendering
from cliffhanger.bot.catalogue import FEATURES, PRESENTERS
from cliffhanger.bot.dispatching import Dispatcher
from cliffhanger.bot.settings import Settings
from cliffhanger.client import AsyncClient, Refused, Unreachable

_log = logging.getLogger(__name__)


def run(settings: Settings) -> None:
    """Run the bot until it gets SIGTERM or Ctrl-C."""
    # The libraries stay at WARNING: below it they log addresses, and Discord puts tokens in those.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("cliffhanger").setLevel(logging.INFO)
    with suppress(asyncio.CancelledError):
        asyncio.run(_until_stopped(settings))


async def _until_stopped(settings: Settings) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has only Ctrl-C.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with connected(settings) as gateway:
        await gateway.join()
    raise CannotStart("Discord closed the connection for good. Check CLIFFHANGER_DISCORD_TOKEN.")


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[hikari.GatewayBot]:
    """Connect to the server and to Discord, register the slash commands, and disconnect on exit."""
    async with AsyncClient(settings.url, settings.bot_token.get_secret_value()) as client:
        dispatcher = Dispatcher(FEATURES, PRESENTERS, client, await _club_of(client), settings.public_url)
        gateway = _gateway(settings)
        gateway.subscribe(hikari.InteractionCreateEvent, dispatcher.receive)
        try:
            await _start(gateway, dispatcher)
            yield gateway
        finally:
            if gateway.is_alive:
                await gateway.close()


def _gateway(settings: Settings) -> hikari.GatewayBot:
    try:
        return hikari.GatewayBot(
            settings.discord_token.get_secret_value(),
            rest_url=settings.discord_api_url,
            intents=hikari.Intents.NONE,
            banner=None,
            logs=None,
            suppress_optimization_warning=True,
        )
    except ValueError:
        raise CannotStart(
            "CLIFFHANGER_DISCORD_TOKEN is not a bot token. Copy it from the application's Bot page."
        ) from None


async def _club_of(client: AsyncClient) -> str:
    """Return the id of the bot's club, after checking that the server accepts its token as a bot's."""
    try:
        me = await client.get_me(brief=True)
    except Unreachable:
        raise CannotStart("No Cliffhanger server answers at CLIFFHANGER_URL.") from None
    except Refused as refused:
        raise CannotStart(f"The server refused CLIFFHANGER_BOT_TOKEN: {refused.detail}") from None
    if me.role != "bot" or me.club_id is None:
        raise CannotStart("CLIFFHANGER_BOT_TOKEN must be the token of a member whose role is bot.")
    return me.club_id


async def _start(gateway: hikari.GatewayBot, dispatcher: Dispatcher) -> None:
    try:
        await gateway.start(check_for_updates=False)
        application = await gateway.rest.fetch_application()
        commands = [rendering.slash_command(command) for command in dispatcher.commands.values()]
        await gateway.rest.set_application_commands(application, commands)
    except hikari.UnauthorizedError:
        raise CannotStart("Discord refused CLIFFHANGER_DISCORD_TOKEN.") from None
    except hikari.HikariError as error:
        raise CannotStart(f"Could not connect to Discord: {error}".splitlines()[0]) from None
    _log.info("Connected to Discord, with %d commands.", len(commands))
