"""A posted form: reading it, and giving back what was typed when it is refused."""

import json
import re
from dataclasses import dataclass, field

from starlette.datastructures import FormData, UploadFile

from cliffhanger.web.gateway import Json, Refused

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_KEY = re.compile(r"[A-Za-z0-9_-]{1,64}")


@dataclass(frozen=True)
class Form:
    """An empty one stands for a form that has not been sent, so templates need not tell the two apart."""

    data: FormData = field(default_factory=FormData)
    problem: Json | None = None

    @property
    def sent(self) -> bool:
        return bool(self.data)

    @property
    def id(self) -> str:
        return self.text("_form")

    @property
    def key(self) -> str | None:
        """The idempotency key that this copy of the form was given, so that sending it twice acts once."""
        return key if _KEY.fullmatch(key := self.text("_key")) else None

    @property
    def waiver(self) -> Json | None:
        """What the `waiver` macro sent, if a reason was given."""
        codes, reason = self.all("waive"), self.text("waive-reason")
        return {"codes": codes, "reason": reason} if codes and reason else None

    def text(self, name: str) -> str:
        value = self.data.get(name)
        return value.strip() if isinstance(value, str) else ""

    def all(self, name: str) -> list[str]:
        return [value for value in self.data.getlist(name) if isinstance(value, str)]

    def flag(self, name: str) -> bool:
        return name in self.data

    def number(self, name: str, default: int | None = None) -> int | str | None:
        """What is not a whole number is passed on as typed, for the API to refuse by the name of its field."""
        text = self.text(name)
        return int(text) if _WHOLE_NUMBER.fullmatch(text) else text or default

    def json(self, name: str) -> Json:
        """An object that the page itself put in the form."""
        try:
            value = json.loads(self.text(name))
            # Python reads some things, such as NaN, that cannot be sent on.
            json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict):
            raise Refused.because("This form is damaged. Reload the page and try again.")
        return value

    async def file(self, name: str) -> bytes:
        upload = self.data.get(name)
        if not isinstance(upload, UploadFile) or not upload.filename:
            raise Refused.because("Choose a file first.", pointer=f"/{name}")
        return await upload.read()

    def value(self, name: str, default: object = "") -> object:
        """For a template: what was typed, or else `default`."""
        return self.text(name) if name in self.data else "" if default is None else default

    def chosen(self, name: str, value: object, default: bool = False) -> bool:
        """For a template: whether this box, button or option was picked, or else `default`."""
        return str(value) in self.all(name) if self.sent else default

    def faults(self, pointer: str) -> list[Json]:
        return [fault for fault in self.problem["errors"] if fault["pointer"] == pointer] if self.problem else []
