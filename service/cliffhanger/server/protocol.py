"""The HTTP protocol that the workers speak: uvicorn's, with limits on connections and on a request's head."""

from http import HTTPStatus

from cliffhanger.api.internals import ConnectionLimitProtocol, HeadLimitProtocol
from cliffhanger.api.problems import MEDIA_TYPE, problem_of
from cliffhanger.core.faults import Fault, Refusal
from cliffhanger.server.systems import connection_limit

MAX_HEAD_KIB = 64


def _too_large_reply() -> bytes:
    """Return the whole HTTP reply to a head that is too long. Such a request never reaches the application."""
    status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
    detail = f"A request's address and headers may be {MAX_HEAD_KIB} KiB together."
    body = problem_of(Refusal(Fault("headers-too-large", detail, status=status)), "").model_dump_json()
    head = f"HTTP/1.1 {status.value} {status.phrase}", f"Content-Type: {MEDIA_TYPE}", f"Content-Length: {len(body)}"
    return "\r\n".join([*head, "Connection: close", "", body]).encode()


class BoundedProtocol(ConnectionLimitProtocol, HeadLimitProtocol):
    """The protocol with this server's limits. uvicorn imports it by name."""

    max_connections = connection_limit()
    max_head_bytes = MAX_HEAD_KIB * 1024
    too_large_reply = _too_large_reply()
