"""What becomes of a request that breaks Discord's rules."""

from collections.abc import Iterable


class Breach(AssertionError):
    """The bot did something that Discord refuses, or that would go wrong there unnoticed."""


class Rejection(Exception):
    """An error reply, with Discord's own code. Giving a `breach` makes it the bot's fault, and fails the test."""

    def __init__(self, status: int, code: int, message: str, *, breach: str | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.body = {"code": code, "message": message}
        self.breach = breach


def require_valid(faults: Iterable[str]) -> None:
    if found := list(faults):
        raise Rejection(400, 50035, "Invalid Form Body", breach="; ".join(found))


class Breaches:
    """Each is raised once: by the action that met it or, failing that, when the stand-in closes."""

    def __init__(self) -> None:
        self.all: list[str] = []
        self._raised = 0

    def record(self, breach: str) -> None:
        self.all.append(breach)

    def raise_new(self) -> None:
        new, self._raised = self.all[self._raised :], len(self.all)
        if new:
            raise Breach("\n".join(new))
