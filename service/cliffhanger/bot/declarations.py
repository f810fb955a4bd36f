"""How a feature declares its slash commands, and the actions behind its buttons, menus and forms."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from inspect import signature
from typing import Concatenate, Generic, Literal, ParamSpec, TypeVar

from pydantic import TypeAdapter

from cliffhanger.bot.context import Context
from cliffhanger.bot.custom_ids import OUT_OF_DATE
from cliffhanger.bot.screens import Answer, Choice, Declined, Form, Link

P = ParamSpec("P")
AnswerT = TypeVar("AnswerT", covariant=True)
ShownT = TypeVar("ShownT", bound=Answer)
Handler = Callable[[Context], Awaitable[Answer]]
Suggester = Callable[[Context], Awaitable[Iterable[Choice]]]


@dataclass(frozen=True, slots=True)
class Option:
    """Text, unless it is a `flag` or a whole number `between` two others."""

    name: str
    description: str
    required: bool = False
    suggest: Suggester | None = None
    choices: Sequence[str] = ()
    between: tuple[int, int] | None = None
    flag: bool = False


SHARE = Option("share", "Show it to the whole channel", flag=True)


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    description: str
    options: Sequence[Option]
    run: Handler


class Action(Generic[P, AnswerT]):
    """A handler whose arguments travel in a custom id. Its `name` is in old messages, so it must not change."""

    def __init__(self, name: str, run: Callable[Concatenate[Context, P], Awaitable[AnswerT]], *, shared: bool) -> None:
        self.name = name
        self.run = run
        self.shared = shared
        _, *parameters = signature(run).parameters.values()
        self._types = [TypeAdapter(parameter.annotation) for parameter in parameters]

    def link(self, *arguments: P.args, **_: P.kwargs) -> Link:
        return Link(self.name, tuple(map(str, arguments)), self.shared)

    async def follow(self, context: Context, arguments: Sequence[str]) -> AnswerT:
        try:
            values = [kind.validate_strings(text) for kind, text in zip(self._types, arguments, strict=True)]
        except ValueError:
            raise Declined(OUT_OF_DATE) from None
        run: Callable[..., Awaitable[AnswerT]] = self.run
        return await run(context, *values)


@dataclass
class Feature:
    commands: list[Command] = field(default_factory=list)
    actions: list[Action[..., Answer]] = field(default_factory=list)
    forms: list[Action[..., Form]] = field(default_factory=list)

    def command(self, name: str, description: str, *options: Option) -> Callable[[Handler], Handler]:
        def declare(run: Handler) -> Handler:
            self.commands.append(Command(name, description, options, run))
            return run

        return declare

    def action(
        self, name: str, *, used_by: Literal["owner", "anyone"] = "owner"
    ) -> Callable[[Callable[Concatenate[Context, P], Awaitable[ShownT]]], Action[P, ShownT]]:
        """Its answer replaces the owner's message. If `anyone` may use it, each gets a private message instead."""

        def declare(run: Callable[Concatenate[Context, P], Awaitable[ShownT]]) -> Action[P, ShownT]:
            self.actions.append(action := Action(name, run, shared=used_by == "anyone"))
            return action

        return declare

    def form(self, name: str) -> Callable[[Callable[Concatenate[Context, P], Awaitable[Form]]], Action[P, Form]]:
        """Opens a form. Discord lets nothing be deferred before that, so it must be quick and must not write."""

        def declare(run: Callable[Concatenate[Context, P], Awaitable[Form]]) -> Action[P, Form]:
            self.forms.append(action := Action(name, run, shared=False))
            return action

        return declare
