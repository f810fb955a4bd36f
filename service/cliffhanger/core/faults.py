"""Why a request is refused, and what is only worth a warning."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from http import HTTPStatus


@dataclass(frozen=True, slots=True)
class Rule:
    """Where a rule is printed."""

    book: str
    page: int


@dataclass(frozen=True, slots=True)
class Fault:
    """One reason to refuse. `cause` narrows a broad `code`; `pointer` is a JSON Pointer into the request's body."""

    code: str
    detail: str
    rule: Rule | None = None
    pointer: str | None = None
    waivable: bool = False
    status: int = HTTPStatus.CONFLICT
    cause: str | None = None


@dataclass(frozen=True, slots=True)
class Advice:
    """Something to know that blocks nothing."""

    code: str
    detail: str
    rule: Rule | None = None


def invalid(code: str, detail: str, pointer: str | None, rule: Rule | None = None, *, waivable: bool = False) -> Fault:
    """A fault in the request itself, which no change of state would mend."""
    return Fault(code, detail, rule, pointer, waivable, HTTPStatus.UNPROCESSABLE_ENTITY)


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, with its leading space, or nothing."""
    nearest = get_close_matches(typed.lower(), sorted(known), n=1, cutoff=0.5)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


class Refusal(Exception):
    """A request that changed nothing, with every fault found. The first gives the reply its code and status."""

    def __init__(self, *faults: Fault, extra: Mapping[str, object] | None = None) -> None:
        super().__init__(*faults)
        self.faults = sorted(faults, key=lambda fault: fault.status == HTTPStatus.CONFLICT)
        self.extra = dict(extra or {})


def unauthenticated(detail: str) -> Refusal:
    return Refusal(Fault("unauthenticated", detail, status=HTTPStatus.UNAUTHORIZED))


def forbidden(detail: str) -> Refusal:
    return Refusal(Fault("forbidden", detail, status=HTTPStatus.FORBIDDEN))


def missing(noun: str) -> Fault:
    """The one answer for what does not exist and for what belongs to another club."""
    return Fault("not-found", f"There is no such {noun}.", status=HTTPStatus.NOT_FOUND)


def not_found(noun: str) -> Refusal:
    return Refusal(missing(noun))
