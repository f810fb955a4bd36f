"""`cliffhanger bot`, as an operator starts and stops it."""

import asyncio
import socket
import sys

import pytest

from cliffhanger.bot import CannotStart
from cliffhanger.bot.running import connected
from cliffhanger.bot.settings import Settings
from cliffhanger.cli import main
from tests.bot.discord import Discord
from tests.support.server import COMMAND, environment


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


async def complaint(**settings):
    with pytest.raises(CannotStart) as raised:
        async with connected(Settings(**{"discord_token": Discord.token, **settings})):
            pass
    return str(raised.value)


def test_a_missing_extra_is_one_line(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "hikari", None)
    assert main(["bot"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "[bot]" in line


def test_missing_and_bad_settings_are_named_in_one_line_that_quotes_none(monkeypatch, capsys):
    monkeypatch.setenv("CLIFFHANGER_BOT_TOKEN", "a secret")
    assert main(["bot"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert all(f"CLIFFHANGER_{name} " in line for name in ("URL", "BOT_TOKEN", "DISCORD_TOKEN"))
    assert "secret" not in line


async def test_only_a_bots_token_will_do(server, served_club, closed_port):
    places = {"url": server.url, "discord_api_url": closed_port}
    assert "role is bot" in await complaint(**places, bot_token=served_club.organiser.token)
    assert "refused CLIFFHANGER_BOT_TOKEN" in await complaint(**places, bot_token="mistyped")


async def test_a_discord_token_of_the_wrong_shape_is_named(server, served_club, closed_port):
    token = (await served_club.member("Bot", "bot")).token
    said = await complaint(url=server.url, discord_api_url=closed_port, bot_token=token, discord_token="mistyped")
    assert said.startswith("CLIFFHANGER_DISCORD_TOKEN is not a bot token")


async def test_the_command_registers_with_discord_logs_no_secret_and_stops_cleanly(server, served_club):
    token = (await served_club.member("Bot", "bot")).token
    async with Discord() as discord:
        env = environment(
            url=server.url, bot_token=token, discord_token=discord.token, discord_api_url=discord.rest_url
        )
        process = await asyncio.create_subprocess_exec(*COMMAND, "bot", env=env, stderr=asyncio.subprocess.PIPE)
        try:
            first = await asyncio.wait_for(process.stderr.readline(), 30)
        finally:
            process.terminate()
            _, rest = await process.communicate()
        assert f"Connected to Discord, with {len(discord.commands)} commands".encode() in first
    assert (process.returncode, rest) == (0, b"")
    assert token.encode() not in first
    assert discord.token.encode() not in first
