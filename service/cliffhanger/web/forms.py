"""`Form`: reading a posted form, and giving a template what was typed when the form is refused."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from pydantic_core import from_json, to_json, to_jsonable_python
from starlette.datastructures import FormData, UploadFile

from cliffhanger.client import Refused
from cliffhanger.core.chain import canonical, digest
from cliffhanger.core.faults import Advice
from cliffhanger.schemas.common import Problem, ProblemFault
from cliffhanger.web.errors import EditConflict, Unanswered, damaged_form, refused_because
from cliffhanger.web.fault_words import cause_of, steps_of

Body = dict[str, Any]
"""A request's body, made from a form. It is sent unchecked, so that the API names each faulty field."""

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_KEY = re.compile(r"[A-Za-z0-9_-]{1,64}")


def digest_of(shown: object) -> str:
    """Return a short hash of what a page shows. Its form sends that back, so that a change since can be noticed."""
    return digest(canonical(to_jsonable_python(shown)))[:16]


def fingerprint(warning: Advice) -> str:
    """Return what a form posts as `_answered` to go ahead despite this warning, and no other."""
    return digest_of([warning.code, warning.detail])


@dataclass(frozen=True)
class Form:
    """The fields of a posted form, with the `refusal` if it was refused.

    An empty one stands for a form that has not been sent, so templates need not tell the two apart.
    """

    data: FormData = field(default_factory=FormData)
    refusal: Refused | None = None
    earlier_answers: Sequence[str] = ()
    """The fingerprints of warnings that the visitor has gone past on an earlier page. See `cookies.keep_answers`."""

    @property
    def problem(self) -> Problem | None:
        return self.refusal.problem if self.refusal else None

    @property
    def sent(self) -> bool:
        return bool(self.data)

    @property
    def id(self) -> str:
        """The id that says which of a page's forms was sent."""
        return self.text("_form")

    @property
    def key(self) -> str | None:
        """The idempotency key that this copy of the form was given, so that sending it twice acts once."""
        return key if _KEY.fullmatch(key := self.text("_key")) else None

    @property
    def draft_id(self) -> str | None:
        """The id of the form's draft. Unlike `key`, it stays the same each time the form is shown again."""
        return id_ if _KEY.fullmatch(id_ := self.text("_draft")) else None

    @property
    def prose(self) -> list[str]:
        """What was typed into the form's text areas, to give back if the form cannot be shown again."""
        return [text for name in dict.fromkeys(self.all("_prose")) if (text := self.text(name))]

    @property
    def waiver(self) -> Body | None:
        """The waiver that an organiser posted with a refused form, or None if no reason was given."""
        codes, reason = self.all("waive"), self.text("waive-reason")
        return {"codes": codes, "reason": reason} if codes and reason else None

    @property
    def waivable_codes(self) -> list[str]:
        """The codes to offer a waiver for: those of the refusal's waivable faults, and any that were offered before."""
        faults = self.problem.errors if self.problem else []
        return list(dict.fromkeys([*self.all("waive"), *(fault.code for fault in faults if fault.waivable)]))

    @property
    def questions(self) -> Sequence[Advice]:
        """The warnings that stopped this form, until the visitor chooses to go ahead."""
        return self.refusal.warnings if isinstance(self.refusal, Unanswered) else ()

    @property
    def answers(self) -> list[str]:
        """The fingerprints of the warnings that this form has shown, with those that it is about to show."""
        return list(dict.fromkeys([*self.earlier_answers, *self.all("_answered"), *map(fingerprint, self.questions)]))

    @property
    def confirmed(self) -> bool:
        """Whether this is the yes of `Visitor.confirmation_page`."""
        return self.flag("confirmed")

    @property
    def shown(self) -> Body | None:
        """The stored values that the form showed when it was opened, or None if it did not send them."""
        return self.json("_shown") if self.flag("_shown") else None

    def shown_text(self, stored: Mapping[str, object]) -> str:
        """Return the JSON for the `_shown` field. A form that is shown again keeps its own, in place of `stored`."""
        if isinstance(self.refusal, EditConflict):
            return to_json(self.refusal.shown).decode()
        return self.text("_shown") or to_json(stored).decode()

    def conflicts(self, pointer: str) -> dict[str, object]:
        """Return the values that someone else has saved at or below this JSON Pointer, by the rest of their path."""
        theirs = self.refusal.theirs if isinstance(self.refusal, EditConflict) else {}
        return {at.removeprefix(pointer): value for at, value in theirs.items() if f"{at}/".startswith(f"{pointer}/")}

    def with_waiver(self, body: Body) -> Body:
        """Return the body of any write in a campaign, with the waiver that was posted, if one was."""
        return body | {"waive": self.waiver} if self.waiver else body

    def fields_except(self, *names: str) -> list[tuple[str, str]]:
        """Return the posted fields, for another form to send again. That form has its own token and key."""
        left_out = ("_csrf", "_key", *names)
        return [
            (name, each) for name, each in self.data.multi_items() if name not in left_out and isinstance(each, str)
        ]

    def without(self, name: str) -> Self:
        """Return a copy in which this field was not sent."""
        return replace(self, data=FormData([(key, value) for key, value in self.data.multi_items() if key != name]))

    def text(self, name: str) -> str:
        """Return a field's text without surrounding spaces, or an empty string if it was not sent."""
        value = self.data.get(name)
        # A browser sends two characters for each line break, but counts one against the field's limit.
        return value.replace("\r\n", "\n").strip() if isinstance(value, str) else ""

    def all(self, name: str) -> list[str]:
        """Return every value sent under one name, as by a group of checkboxes."""
        return [*self._texts.get(name, ())]

    @cached_property
    def _texts(self) -> dict[str, list[str]]:
        """The values under each name. `FormData.getlist` goes through every field, and a form can have thousands."""
        texts: dict[str, list[str]] = {}
        for name, value in self.data.multi_items():
            if isinstance(value, str):
                texts.setdefault(name, []).append(value)
        return texts

    def flag(self, name: str) -> bool:
        """Return whether the field was sent at all, as a ticked checkbox or a pressed button is."""
        return name in self.data

    def number(self, name: str, default: int | None = None) -> int | str | None:
        """Return a whole number, or `default` for an empty field. Other text is kept, for the API to refuse."""
        text = self.text(name)
        return int(text) if _WHOLE_NUMBER.fullmatch(text) else text or default

    def json(self, name: str) -> Body:
        """Return the JSON object that the page put in a hidden field, or refuse the form if it is not one."""
        try:
            value = from_json(self.text(name))
            json.dumps(value, allow_nan=False)  # NaN and 1e999 can be read, but could not be sent on.
        except ValueError:
            value = None
        if not isinstance(value, dict):
            raise damaged_form()
        return value

    async def file(self, name: str) -> bytes:
        """Return the content of an uploaded file, or refuse the form if none was chosen."""
        upload = self.data.get(name)
        if not isinstance(upload, UploadFile) or not upload.filename:
            raise refused_because("Choose a file first.", pointer=f"/{name}")
        return await upload.read()

    def value(self, name: str, default: object = "") -> object:
        """Return the value that a template shows in a field: what was typed, or else `default`."""
        return self.text(name) if name in self.data else "" if default is None else default

    def chosen(self, name: str, value: object, default: bool = False) -> bool:
        """Return whether this box, button or option was picked, or `default` if the form has not been sent."""
        return str(value) in self.all(name) if self.sent else default

    def faults(self, pointer: str) -> list[ProblemFault]:
        """Return the faults that the API found at this JSON Pointer into the request's body."""
        return [fault for fault in self.problem.errors if fault.pointer == pointer] if self.problem else []

    def pointer_of(self, name: str) -> str:
        """Return the JSON Pointer of the field `name`: that of a refused value with this key, or else `/name`.

        A value inside a list is passed over, since one field cannot stand for each of many.
        """
        for fault in self.problem.errors if self.problem and not self.faults(f"/{name}") else ():
            steps = steps_of(fault.pointer)
            if fault.pointer and steps[-1] == name and cause_of(fault) and not any(map(str.isdigit, steps)):
                return fault.pointer
        return f"/{name}"
