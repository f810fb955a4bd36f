"""Suggests values for a command's options, and resolves what the user sent.

Discord's autocomplete only suggests, so what arrives may be an id, a name or anything else.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from cliffhanger.bot import limits
from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import Option
from cliffhanger.bot.errors import UserError
from cliffhanger.bot.messages import Choice
from cliffhanger.bot.wording import distinct_names

CandidateT = TypeVar("CandidateT")


def matching(choices: Iterable[Choice], typed: str) -> list[Choice]:
    """Return the choices whose labels contain every typed word, in any case."""
    words = typed.casefold().split()
    return [choice for choice in choices if all(word in choice.label.casefold() for word in words)]


def told_apart(choices: Iterable[Choice]) -> list[Choice]:
    """Return the choices, with a hint or a number added to each label that several of them share."""
    choices = list(choices)
    labels = distinct_names({each.value: each.label for each in choices}, {each.value: each.hint for each in choices})
    return [replace(each, label=labels[each.value]) for each in choices]


@dataclass(frozen=True)
class Lookup(Generic[CandidateT]):
    """A list of candidates, such as teams, that an option can name. `noun` names one of them in error messages.

    The same list gives the suggestions and resolves the value, so typed text never reaches the API as an id.
    """

    noun: str
    candidates: Callable[[Context], Awaitable[Sequence[CandidateT]]]
    to_choice: Callable[[CandidateT], Choice]

    def option(self, name: str, description: str, *, required: bool = False) -> Option:
        """Return a command option that suggests these candidates."""
        return Option(name, description, required, suggest=self._choices)

    async def resolve(self, context: Context, name: str) -> CandidateT:
        """Return the candidate that the option `name` names, or the only candidate if the option was left out."""
        return self.match(await self.candidates(context), context.text(name))

    async def resolve_or_first(self, context: Context, name: str) -> CandidateT:
        """Return the candidate that the option `name` names, or the first if the option was left out."""
        candidates, typed = await self.candidates(context), context.text(name)
        return self.match(candidates if typed else candidates[:1], typed)

    def match(self, candidates: Sequence[CandidateT], typed: str) -> CandidateT:
        """Return the one candidate that `typed` matches.

        It is tried as a value, as a whole label, as the name before a label's brackets, and then as part of a label.
        """
        offered = list(zip(told_apart(map(self.to_choice, candidates)), candidates, strict=True))
        alike = matching((choice for choice, _ in offered), typed)
        found = (
            [each for choice, each in offered if choice.value[: limits.CHOICE_TEXT] == typed.lower()]
            or [each for choice, each in offered if choice.label.casefold() == typed.casefold()]
            or [each for choice, each in offered if choice.label.casefold().startswith(f"{typed.casefold()} (")]
            or [each for choice, each in offered if choice in alike]
        )
        if len(found) > 1:
            raise UserError(f"Which {self.noun}? Choose one from the list that appears as you type.")
        if not found:
            raise UserError(f"There is no {self.noun} like '{typed}'." if typed else f"There is no {self.noun}.")
        return found[0]

    async def _choices(self, context: Context) -> Iterable[Choice]:
        return told_apart(map(self.to_choice, await self.candidates(context)))
