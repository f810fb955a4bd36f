"""uvicorn's HTTP protocol, which by itself would keep in memory a header of any length."""

from http import HTTPStatus

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from cliffhanger.api.problems import MEDIA_TYPE, problem_of
from cliffhanger.core.faults import Fault, Refusal

MAX_HEAD_KIB = 64

_MAX_HEAD = MAX_HEAD_KIB * 1024
_STATUS = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE


class BoundedProtocol(HttpToolsProtocol):
    _room = _MAX_HEAD
    """How many more bytes the parser may take before it hands something on. This bounds a body's trailers too."""

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing():
            if not self._room:
                self.transport.write(_refusal())
                self.transport.close()
                return
            part, data = data[: self._room], data[self._room :]
            self._room -= len(part)
            super().data_received(part)

    def on_headers_complete(self) -> None:
        self._room = _MAX_HEAD
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._room = _MAX_HEAD
        super().on_body(body)


def _refusal() -> bytes:
    detail = f"A request's address and headers may be {MAX_HEAD_KIB} KiB together."
    body = problem_of(Refusal(Fault("headers-too-large", detail, status=_STATUS)), "").model_dump_json()
    head = f"HTTP/1.1 {_STATUS.value} {_STATUS.phrase}", f"Content-Type: {MEDIA_TYPE}", f"Content-Length: {len(body)}"
    return "\r\n".join([*head, "Connection: close", "", body]).encode()
