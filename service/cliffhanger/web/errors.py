"""The errors that a page raises itself, without asking the API."""

from collections.abc import Mapping, Sequence

from fastapi import Response

from cliffhanger.client import Refused
from cliffhanger.core.faults import Advice
from cliffhanger.schemas.common import Problem, ProblemFault


class FormRefused(Exception):
    """Ends a request with `response`, the page that shows a refused form again."""

    def __init__(self, response: Response) -> None:
        super().__init__()
        self.response = response


class EditConflict(Refused):
    """Raised when someone else has changed a field that the posted form also changes.

    `theirs` has their values, by JSON Pointer into the request's body. `shown` is what the form has shown once it has
    shown these too.
    """

    def __init__(self, theirs: Mapping[str, object], shown: Mapping[str, object]) -> None:
        detail = (
            "Nothing has been saved: someone else changed this while you had it open. "
            "Their change is shown below. Save again to replace it with yours."
        )
        super().__init__(refused_because(detail, status=409, code="changed-since").problem)
        self.theirs, self.shown = theirs, shown


class Unanswered(Refused):
    """Raised in place of a write whose warnings the visitor must see first."""

    def __init__(self, warnings: Sequence[Advice]) -> None:
        problem = refused_because("Nothing has been saved yet.", status=409, code="unanswered").problem
        super().__init__(problem.model_copy(update={"errors": []}))
        self.warnings = warnings


def refused_because(
    detail: str, *, status: int = 422, code: str = "invalid-request", pointer: str | None = None
) -> Refused:
    """Return the exception that the client would raise for such a fault, so that a page shows both alike."""
    return refused_for([ProblemFault(code=code, detail=detail, pointer=pointer)], status=status)


def refused_for(faults: list[ProblemFault], *, status: int = 422) -> Refused:
    """Do as `refused_because` does, for one or more faults."""
    code, detail = faults[0].code, faults[0].detail
    return Refused(
        Problem(type="about:blank", title=code, status=status, code=code, detail=detail, instance="", errors=faults)
    )


def no_such_page(detail: str = "There is no such page.") -> Refused:
    return refused_because(detail, status=404, code="not-found")


def damaged_form() -> Refused:
    """Return the refusal of a form whose hidden fields are not as any page writes them."""
    return refused_because("This form is damaged. Reload the page and try again.")
