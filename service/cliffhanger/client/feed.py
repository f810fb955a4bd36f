"""A journal followed as server-sent events: what has been read, and where to resume. It does no I/O itself."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Generic, TypeVar

import httpx

from cliffhanger.client.replies import failure, parsed
from cliffhanger.client.requests import Request
from cliffhanger.client.retries import Outcome, Retries, may_pass
from cliffhanger.schemas.journal import UnhashedEntry

EntryT = TypeVar("EntryT", bound=UnhashedEntry)


class Feed(Generic[EntryT]):
    def __init__(self, kind: type[EntryT], request: Request, *, endless: bool) -> None:
        self.request = request
        self._kind = kind
        self._endless = endless
        self._has_opened = False
        self._failures = 0
        self._unfinished_line = b""
        self._data: list[bytes] = []

    def opens_with(self, response: httpx.Response) -> bool:
        """Whether this is the stream. If so, half an event left by the last connection is dropped."""
        if not _is_stream(response):
            return False
        self._has_opened, self._unfinished_line, self._data = True, b"", []
        if self._endless:
            self._failures = 0
        return True

    def entries_in(self, chunk: bytes) -> Iterator[EntryT]:
        # Split as bytes: httpx's own lines also end at U+2028, which a write-up may hold.
        *lines, self._unfinished_line = (self._unfinished_line + chunk).split(b"\n")
        for line in lines:
            name, _, value = line.partition(b":")
            if name == b"data":
                self._data.append(value)
            elif self._data and not line.strip():
                entry = parsed(self._kind, b"\n".join(self._data), self.request)
                self.request, self._data = replace(self.request, last_event_id=entry.seq), []
                yield entry

    def ends_with(self, outcome: Outcome) -> bool:
        return not self._endless and _is_stream(outcome)

    def wait_or_raise(self, retries: Retries, outcome: Outcome) -> float:
        """An endless stream that has once opened outlasts any outage. Any other gives up as a read does."""
        self._failures += 1
        if self._endless and self._has_opened and (_is_stream(outcome) or may_pass(outcome)):
            return retries.backoff(self._failures, outcome)
        wait = retries.wait_after(self._failures, outcome)
        if wait is None:
            raise failure(self.request, outcome)
        return wait


def _is_stream(outcome: Outcome) -> bool:
    if isinstance(outcome, httpx.RequestError):
        return False
    media_type: str = outcome.headers.get("Content-Type", "")
    return outcome.is_success and media_type.startswith("text/event-stream")
