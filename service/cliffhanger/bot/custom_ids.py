"""A control carries all that is needed to act on it, so it outlives the process that drew it."""

from dataclasses import dataclass
from typing import Self

from cliffhanger.bot import limits
from cliffhanger.bot.screens import Declined, Link
from cliffhanger.core.chain import digest

OUT_OF_DATE = "This message is out of date. Run the command again."
_SEPARATOR = ":"


def fingerprint(*parts: object) -> str:
    """Short enough for a custom id. It tells things apart, and protects nothing."""
    return digest(ascii(parts))[:10]


@dataclass(frozen=True, slots=True)
class CustomId:
    """`stamp` differs each time that a message is drawn, which tells a double tap from a second decision."""

    action: str
    owner: str
    stamp: str
    arguments: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        match text.split(_SEPARATOR):
            case [action, owner, stamp, *arguments]:
                return cls(action, owner, stamp, tuple(arguments))
        raise Declined(OUT_OF_DATE)

    def admits(self, user: str) -> bool:
        return self.owner in ("", user)

    def __str__(self) -> str:
        text = _SEPARATOR.join((self.action, self.owner, self.stamp, *self.arguments))
        if len(text) > limits.CUSTOM_ID or any(_SEPARATOR in argument for argument in self.arguments):
            raise ValueError(f"{text!r} cannot be a custom id")
        return text


@dataclass(frozen=True, slots=True)
class Signer:
    """Makes the custom ids for one drawing of a message."""

    user: str
    stamp: str

    def __call__(self, link: Link) -> str:
        return str(CustomId(link.action, "" if link.shared else self.user, self.stamp, link.arguments))
