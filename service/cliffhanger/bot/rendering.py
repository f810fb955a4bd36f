"""Our plain values as hikari's builders, with every text clipped to its limit."""

from collections.abc import Iterable, Sequence

import hikari
from hikari import impl

from cliffhanger.bot import limits
from cliffhanger.bot.custom_ids import Signer
from cliffhanger.bot.declarations import Command, Option
from cliffhanger.bot.screens import Button, Choice, Field, Menu, Screen
from cliffhanger.core.discord_text import clip


def embed(screen: Screen) -> hikari.Embed:
    description = clip("\n".join(screen.lines), limits.DESCRIPTION).strip()
    drawn = hikari.Embed(title=clip(screen.title, limits.TITLE), description=description or None)
    return drawn.set_footer(screen.footer) if screen.footer else drawn


def controls(screen: Screen, sign: Signer) -> list[impl.MessageActionRowBuilder]:
    rows = (_menu(row, sign) if isinstance(row, Menu) else _buttons(row, sign) for row in screen.rows)
    return [row for row in rows if row.components]


def _buttons(buttons: Sequence[Button], sign: Signer) -> impl.MessageActionRowBuilder:
    styles: dict[str, hikari.components.InteractiveButtonTypesT] = {
        "plain": hikari.ButtonStyle.SECONDARY,
        "primary": hikari.ButtonStyle.PRIMARY,
        "danger": hikari.ButtonStyle.DANGER,
    }
    row = impl.MessageActionRowBuilder()
    for button in buttons:
        row.add_interactive_button(
            styles[button.style], sign(button.link), label=clip(button.label, limits.BUTTON_LABEL)
        )
    return row


def _menu(menu: Menu, sign: Signer) -> impl.MessageActionRowBuilder:
    row = impl.MessageActionRowBuilder()
    if menu.choices:
        drawn = row.add_text_menu(
            sign(menu.link),
            placeholder=clip(menu.prompt, limits.PLACEHOLDER),
            min_values=0 if menu.many else 1,
            max_values=len(menu.choices) if menu.many else 1,
        )
        for choice in menu.choices:
            drawn.add_option(clip(choice.label, limits.CHOICE_TEXT), choice.value, is_default=choice.chosen)
    return row


def text_input(field: Field) -> impl.ModalActionRowBuilder:
    return impl.ModalActionRowBuilder().add_text_input(
        field.name,
        clip(field.label, limits.FORM_TEXT),
        style=hikari.TextInputStyle.PARAGRAPH if field.multiline else hikari.TextInputStyle.SHORT,
        placeholder=clip(field.hint, limits.PLACEHOLDER) or hikari.UNDEFINED,
        value=field.value[: field.longest] or hikari.UNDEFINED,
        required=field.required,
        max_length=field.longest,
    )


def suggestions(choices: Iterable[Choice]) -> list[impl.AutocompleteChoiceBuilder]:
    return [
        impl.AutocompleteChoiceBuilder(clip(choice.label, limits.CHOICE_TEXT), choice.value[: limits.CHOICE_TEXT])
        for choice in list(choices)[: limits.CHOICES]
    ]


def slash_command(command: Command) -> impl.SlashCommandBuilder:
    options = sorted(command.options, key=lambda option: not option.required)
    return impl.SlashCommandBuilder(
        command.name,
        command.description,
        options=[_option(option) for option in options],
        context_types=[hikari.ApplicationContextType.GUILD],
    )


def _option(option: Option) -> hikari.CommandOption:
    kinds = hikari.OptionType
    least, most = option.between or (None, None)
    return hikari.CommandOption(
        type=kinds.BOOLEAN if option.flag else kinds.INTEGER if option.between else kinds.STRING,
        name=option.name,
        description=option.description,
        is_required=option.required,
        autocomplete=option.suggest is not None,
        choices=[hikari.CommandChoice(name=choice, value=choice) for choice in option.choices] or None,
        min_value=least,
        max_value=most,
    )
