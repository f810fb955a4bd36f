"""The club that the worst requests are sent to, and how each request is built."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import httpx


@dataclass(frozen=True)
class Worst:
    """A request, with the status that it must get, so that an early refusal is never timed in its place."""

    name: str
    status: int
    request: httpx.Request


@dataclass(frozen=True)
class Club:
    """A club to send the requests to. `http` carries an organiser's token, as a header and as a cookie."""

    http: httpx.AsyncClient
    id: str

    def worst(self, name: str, status: int, method: str, path: str, body: object = None) -> Worst:
        """Return a request to the API. `body` is bytes, or a value to send as JSON."""
        content = body if body is None or isinstance(body, bytes) else json.dumps(body, separators=(",", ":")).encode()
        headers = {"Content-Type": "application/json"}
        return Worst(name, status, self.http.build_request(method, f"/v1/{path}", content=content, headers=headers))

    def page(self, name: str, path: str) -> Worst:
        return Worst(name, 200, self.http.build_request("GET", path))

    async def form(self, name: str, status: int, page: str, path: str, fields: Sequence[tuple[str, str]]) -> Worst:
        """Return a form's post to `path`, with the CSRF token from `page`."""
        content = urlencode([("_csrf", await self._csrf(page)), *fields])
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return Worst(name, status, self.http.build_request("POST", path, content=content, headers=headers))

    async def upload(self, name: str, page: str, path: str, file: bytes) -> Worst:
        """Return a form's post of a file to `path`, with the CSRF token from `page`."""
        request = self.http.build_request("POST", path, data={"_csrf": await self._csrf(page)}, files={"file": file})
        request.read()
        return Worst(name, 303, request)

    async def send(self, method: str, path: str, body: object = None) -> Any:
        return (await self.http.request(method, f"/v1/{path}", json=body)).raise_for_status().json()

    async def campaign(self, game: str = "fantastic-worlds") -> str:
        """Begin a campaign, and return its path."""
        begun = await self.send("POST", f"clubs/{self.id}/campaigns", {"name": "Worst", "game": game})
        return f"campaigns/{begun['id']}"

    async def _csrf(self, page: str) -> str:
        return str(re.findall(r'name="_csrf" value="([^"]+)"', (await self.http.get(page)).text)[0])
