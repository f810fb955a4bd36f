"""A stand-in for Discord, on loopback, that a real `hikari.GatewayBot` connects to.

    async with Discord() as discord:
        bot = hikari.GatewayBot(discord.token, rest_url=discord.rest_url, banner=None, logs=None)
        ...
        await bot.start(check_for_updates=False)
        await discord.ready()

        ann = discord.user(1001, "Ann")
        answer = await ann.command("team show", team="Rocket Rangers")
        assert "Vera Vance" in answer.text and not answer.message.private
        answer = await ann.press(answer.message, "Next")

`User` lists what a person can do, `Answer` and `Message` what they get back, and `Discord` the rest. A request that
breaks one of Discord's documented rules is answered as Discord would answer it, and fails the test with a `Breach`.
"""

from tests.bot.discord.breaches import Breach
from tests.bot.discord.screen import Answer, Choice, Message, Modal
from tests.bot.discord.stand_in import Discord
from tests.bot.discord.users import User

__all__ = ["Answer", "Breach", "Choice", "Discord", "Message", "Modal", "User"]
