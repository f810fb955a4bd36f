"""The stand-in for Discord, against a tiny real hikari bot."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import hikari
import pytest
from hikari import ResponseType
from hikari.impl import AutocompleteChoiceBuilder, MessageActionRowBuilder, ModalActionRowBuilder

from tests.bot.discord import Breach, Discord, User

PRIVATE = hikari.MessageFlag.EPHEMERAL


class TinyBot:
    """Has one command, `/team show`, and answers every interaction with `handler`."""

    handler: Callable[..., Awaitable[object]]

    def __init__(self, discord: Discord) -> None:
        self.discord = discord

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        bot = hikari.GatewayBot(
            self.discord.token,
            rest_url=self.discord.rest_url,
            banner=None,
            logs=None,
            suppress_optimization_warning=True,
        )
        bot.subscribe(hikari.InteractionCreateEvent, self._listen)
        await bot.start(check_for_updates=False)
        try:
            self.rest = bot.rest
            await self.register(option("team", autocomplete=True))
            await self.discord.ready()
            yield
        finally:
            await bot.close()

    async def register(self, *options: hikari.CommandOption) -> None:
        show = hikari.CommandOption(type=hikari.OptionType.SUB_COMMAND, name="show", description="A", options=options)
        command = self.rest.slash_command_builder("team", "Teams").add_option(show)
        await self.rest.set_application_commands(await self.rest.fetch_application(), [command])

    def answers(self, handler: Callable[..., Awaitable[object]]) -> None:
        self.handler = handler

    def says(self, content: str = "Hello", kind: ResponseType = ResponseType.MESSAGE_CREATE, **more: object) -> None:
        self.answers(lambda interaction: interaction.create_initial_response(kind, content, **more))

    async def _listen(self, event: hikari.InteractionCreateEvent) -> None:
        await self.handler(event.interaction)


def option(name: str, **more: object) -> hikari.CommandOption:
    return hikari.CommandOption(type=hikari.OptionType.STRING, name=name, description="An option", **more)


def buttons(*custom_ids: str, label: str = "Roll") -> MessageActionRowBuilder:
    row = MessageActionRowBuilder()
    for custom_id in custom_ids:
        row.add_interactive_button(hikari.ButtonStyle.PRIMARY, custom_id, label=label)
    return row


def menu(size: int, most: int = 1) -> MessageActionRowBuilder:
    builder = MessageActionRowBuilder().add_text_menu("fielded", placeholder="Who fought?", max_values=most)
    for number in range(size):
        builder.add_option(f"Model {number}", str(number))
    return builder.parent


@pytest.fixture(scope="module")
async def bot() -> AsyncIterator[TinyBot]:
    async with Discord() as discord:
        tiny = TinyBot(discord)
        async with tiny.running():
            yield tiny


@pytest.fixture
def ann(bot: TinyBot) -> User:
    return bot.discord.user(1001, "Ann")


async def test_an_action_returns_only_when_the_bot_has_said_everything(bot, ann):
    @bot.answers
    async def _(interaction):
        await interaction.create_initial_response(ResponseType.DEFERRED_MESSAGE_CREATE)
        await interaction.edit_initial_response(hikari.Embed(title=interaction.options[0].options[0].value))
        await asyncio.sleep(0.2)
        await interaction.execute((await interaction.fetch_initial_response()).embeds[0].title.upper(), flags=PRIVATE)

    answer = await ann.command("team show", team="Rangers")

    assert [(message.text, message.private) for message in answer] == [("Rangers", False), ("RANGERS", True)]
    assert bot.discord.public_messages()[-1] == answer[0]


async def test_deleting_a_public_deferral_makes_way_for_a_private_answer(bot, ann):
    @bot.answers
    async def _(interaction):
        await interaction.create_initial_response(ResponseType.DEFERRED_MESSAGE_CREATE)
        await interaction.delete_initial_response()
        await interaction.execute("No.", flags=PRIVATE)

    assert (await ann.command("team show")).message.private


async def test_only_what_the_bot_registered_can_be_sent(ann):
    with pytest.raises(AssertionError, match="not registered 'hide'"):
        await ann.command("team hide")
    with pytest.raises(AssertionError, match="not registered 'colour'"):
        await ann.command("team show", colour="red")


async def test_autocomplete_gives_up_to_25_choices(bot, ann):
    @bot.answers
    async def _(interaction):
        count = int(interaction.options[0].options[0].value)
        await interaction.create_response([AutocompleteChoiceBuilder(f"Team {n}", str(n)) for n in range(count)])

    assert (await ann.autocomplete("team show", team="25"))[-1] == ("Team 24", "24")
    with pytest.raises(Breach, match="choices: 26"):
        await ann.autocomplete("team show", team="26")


async def test_a_menu_opens_a_modal_whose_submission_updates_the_message(bot, ann):
    bot.says(component=menu(3, most=2))
    message = (await ann.command("team show")).message
    row = ModalActionRowBuilder().add_text_input("reason", "Why?")
    bot.answers(lambda chosen: chosen.create_modal_response("+".join(chosen.values), "form", component=row))
    modal = (await ann.choose(message, "Who fought?", "Model 0", "Model 2")).modal

    @bot.answers
    async def _(interaction):
        await interaction.create_initial_response(ResponseType.DEFERRED_MESSAGE_UPDATE)
        await interaction.edit_initial_response(interaction.components[0].components[0].value, components=[])

    updated = (await ann.submit(modal, reason="Because")).message

    assert (modal.title, updated.id, updated.text, updated.menus) == ("0+2", message.id, "Because", {})


async def test_nobody_else_can_press_a_button_on_a_private_message(bot, ann):
    bot.says(component=buttons("roll"), flags=PRIVATE)
    message = (await ann.command("team show")).message
    with pytest.raises(AssertionError, match="cannot see"):
        await bot.discord.user(1002, "Bob").press(message, "Roll")


async def test_a_double_tap_is_two_interactions_and_a_redelivery_is_the_same_one(bot, ann):
    bot.says(component=buttons("roll"))
    message = (await ann.command("team show")).message
    seen = []

    @bot.answers
    async def _(interaction):
        seen.append(interaction.id)
        await interaction.create_initial_response(ResponseType.MESSAGE_CREATE, "Rolled")

    first, second = await ann.double_tap(message, "Roll")
    again = await bot.discord.redeliver(first)

    assert (first.text, second.text, again) == ("Rolled", "Rolled", [])
    assert seen[0] == seen[2] != seen[1]


async def test_messages_outlive_a_restart_of_the_bot():
    async with Discord() as discord:
        bot, ann = TinyBot(discord), discord.user(1001, "Ann")
        async with bot.running():
            bot.says(component=buttons("roll"))
            message = (await ann.command("team show")).message
        async with bot.running():
            bot.says("Rolled", ResponseType.MESSAGE_UPDATE)
            await ann.press(message, "Roll")
        assert [each.text for each in discord.public_messages()] == ["Rolled"]


async def test_a_message_at_every_limit_is_accepted(bot, ann):
    embeds = [hikari.Embed(title="x" * 256, description="x" * 4096), hikari.Embed(description="x" * 1648)]
    bot.says("x" * 2000, embeds=embeds, components=[menu(25, most=25), buttons(*"abcd", "x" * 100, label="x" * 80)])
    assert len((await ann.command("team show")).message.buttons) == 5


@pytest.mark.parametrize(
    ("message", "breach"),
    [
        ({"content": "x" * 2001}, "content: 2001"),
        ({"content": " "}, "empty"),
        ({"embed": hikari.Embed().add_field("Name", "x" * 1025)}, "field value: 1025"),
        ({"embeds": [hikari.Embed(description="x" * 3001)] * 2}, "together: 6002"),
        ({"component": buttons(*"abcdef")}, "in a row: 6"),
        ({"components": [buttons(each) for each in "abcdef"]}, "rows: 6"),
        ({"components": [buttons("a"), buttons("a")]}, "repeated"),
        ({"component": buttons("x" * 101)}, "custom_id: 101"),
        ({"component": buttons("a", label="x" * 81)}, "label: 81"),
        ({"component": menu(26)}, "options: 26"),
        ({"component": menu(2, most=3)}, "cannot ask for"),
        ({"mentions_everyone": True}, "would ping"),
        ({"kind": ResponseType.MESSAGE_UPDATE}, "cannot answer"),
        ({"kind": ResponseType.DEFERRED_MESSAGE_CREATE}, "never answered"),
    ],
)
async def test_a_message_that_breaks_a_rule_fails_the_test(bot, ann, message, breach):
    bot.says(**message)
    with pytest.raises(Breach, match=breach):
        await ann.command("team show")


async def test_a_modal_with_a_long_title_fails_the_test(bot, ann):
    row = ModalActionRowBuilder().add_text_input("reason", "Why?")
    bot.answers(lambda interaction: interaction.create_modal_response("x" * 46, "form", component=row))
    with pytest.raises(Breach, match="title: 46"):
        await ann.command("team show")


async def test_acknowledging_twice_fails_the_test_even_if_the_bot_swallows_the_error(bot, ann):
    codes = []

    @bot.answers
    async def _(interaction):
        await interaction.create_initial_response(ResponseType.MESSAGE_CREATE, "Once")
        try:
            await interaction.create_initial_response(ResponseType.MESSAGE_CREATE, "Twice")
        except hikari.BadRequestError as error:
            codes.append(error.code)

    with pytest.raises(Breach, match="twice"):
        await ann.command("team show")
    assert codes == [40060]


@pytest.mark.parametrize(("deferred", "followed"), [(0, PRIVATE), (PRIVATE, 0)])
async def test_the_first_follow_up_cannot_change_the_privacy_of_a_deferral(bot, ann, deferred, followed):
    @bot.answers
    async def _(interaction):
        await interaction.create_initial_response(ResponseType.DEFERRED_MESSAGE_CREATE, flags=deferred)
        await interaction.execute("A secret", flags=followed)

    with pytest.raises(Breach, match="privacy is fixed"):
        await ann.command("team show")


async def test_a_late_acknowledgement_fails_the_test():
    async with Discord(deadline=0.05) as discord, (bot := TinyBot(discord)).running():

        @bot.answers
        async def _(interaction):
            await asyncio.sleep(0.1)
            await interaction.create_initial_response(ResponseType.MESSAGE_CREATE, "Sorry")

        with pytest.raises(Breach, match="too late"):
            await discord.user(1001, "Ann").command("team show")


async def test_a_breach_that_no_action_met_fails_the_test_at_the_end():
    async def register_and_ignore_the_error():
        async with Discord() as discord, (bot := TinyBot(discord)).running():
            with pytest.raises(hikari.BadRequestError):
                await bot.register(option("team"), option("page", is_required=True))

    with pytest.raises(Breach, match="required option after an optional one"):
        await register_and_ignore_the_error()
