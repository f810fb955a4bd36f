"""The two ways in which a call fails."""

from cliffhanger.schemas.common import Problem


class Refused(Exception):
    """The server said no, and why. `problem` also has the members that only some codes carry, such as `dependants`."""

    def __init__(self, problem: Problem, retry_after: float | None = None) -> None:
        super().__init__(problem, retry_after)
        self.problem = problem
        self.status = problem.status
        self.code = problem.code
        self.detail = problem.detail
        self.rule = problem.rule
        self.errors = problem.errors
        self.retry_after = retry_after

    def __str__(self) -> str:
        page = f" ({self.rule.book}, p. {self.rule.page})" if self.rule else ""
        return f"{self.code}: {self.detail}{page}"


class Unreachable(Exception):
    """No answer came that the client could read, so a write may or may not have been stored.

    Sending it again with this `idempotency_key` settles which, and cannot store it twice.
    """

    def __init__(self, message: str, idempotency_key: str | None = None) -> None:
        super().__init__(message)
        self.idempotency_key = idempotency_key
