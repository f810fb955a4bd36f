"""Calling this application's own API from a page, without leaving the process."""

from collections.abc import Awaitable, Callable

import httpx
from fastapi import Request

from cliffhanger.client import AsyncClient, Retries

_NO_RETRIES = Retries(attempts=1)

_Hook = Callable[[], Awaitable[None]]


class _PageTransport(httpx.ASGITransport):
    """Sends each call to the application under the host that the page was asked for, so links in replies are right.

    The host is not made part of the base URL, since httpx rejects some that a browser or a proxy may send.
    Nothing is compressed, since nothing crosses a wire.
    """

    def __init__(self, page: Request, before_call: _Hook | None) -> None:
        super().__init__(page.app)
        self._host = page.url.netloc
        self._before_call = before_call

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        if self._before_call:
            await self._before_call()
        request.headers["Host"] = self._host
        request.headers["Accept-Encoding"] = "identity"
        return await super().handle_async_request(request)


def local_client(page: Request, token: str | None = None, *, before_call: _Hook | None = None) -> AsyncClient:
    """Return a client whose calls run as part of the request for `page`, so are not counted, limited or logged.

    It opens no connection and need not be closed. Given a transport, httpx loads no certificates or proxy settings.
    """
    transport = _PageTransport(page, before_call)
    return AsyncClient(f"{page.url.scheme}://localhost", token, transport=transport, retries=_NO_RETRIES)
