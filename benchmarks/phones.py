"""A player's phone, which asks of the server what the pages' scripts ask, or else uses only the API."""

import asyncio
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode
from uuid import uuid4

from benchmarks.wire import Overloaded, connected, request

# As in follow.js.
_BURST_SECONDS = 0.25
_REDRAW = {"X-Requested-With": "redraw"}
_BACKGROUND = _REDRAW | {"X-Background": "true"}


@dataclass
class Phone:
    """A phone that has one page open. With `draws`, it draws the server's pages; without, it only uses the API."""

    url: str
    token: str
    page: str
    draws: bool
    refusals: int = 0
    """How many of its requests the server was too busy for. Each was sent again."""
    _csrf: str = ""
    _drawn: int = 0
    _tapping: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def _is_at_a_table(self) -> bool:
        return self.page.endswith("/live")

    async def open(self) -> None:
        """Load the page."""
        self._csrf = _attribute(await self._send(request("GET", self.page, self.token)), "csrf")

    async def tap(self, step: Mapping[str, str]) -> None:
        """Take a step in the live game, and wait until the phone could show what happened."""
        key = uuid4().hex
        if not self.draws:
            await self._send(request("POST", f"/v1{self.page}/steps", self.token, step, key=key))
            return
        form = urlencode({"_csrf": self._csrf, "_key": key, "step": json.dumps(step)}).encode()
        headers = _REDRAW | {"Content-Type": "application/x-www-form-urlencoded"}
        async with self._tapping:
            self._draw(await self._send(request("POST", f"{self.page}/steps", self.token, form, headers=headers)))

    async def follow(self, after: int, campaign_after: int) -> None:
        """Follow the journal, and draw the page again when it is behind. Entries that come meanwhile count as one."""
        query = f"after={after}&campaign_after={campaign_after}" if self._is_at_a_table else f"after={campaign_after}"
        async with connected(self.url) as stream:
            await stream.send(request("GET", f"/v1{self.page}/events?{query}", self.token))
            while received := await stream.reader.read(2**20):
                if self.draws and b"data:" in received:
                    await asyncio.sleep(_BURST_SECONDS)
                    await self._catch_up(received)

    async def _catch_up(self, events: bytes) -> None:
        if not self._is_at_a_table:
            await self._send(request("GET", f"{self.page}/live", self.token, headers=_BACKGROUND))
            return
        async with self._tapping:
            steps = map(int, re.findall(rb"^id: ([0-9]+)", events, re.MULTILINE))
            is_behind = b"event: campaign" in events or max(steps, default=0) > self._drawn
        if is_behind:
            self._draw(await self._send(request("GET", self.page, self.token, headers=_BACKGROUND)))

    def _draw(self, html: bytes) -> None:
        self._drawn = max(self._drawn, int(_attribute(html, "seq")))

    async def _send(self, message: bytes) -> bytes:
        while True:
            try:
                async with connected(self.url) as connection:
                    return await connection.send(message)
            except Overloaded:
                self.refusals += 1


def _attribute(html: bytes, name: str) -> str:
    """Return the first value of a `data-` attribute in a page."""
    return html.partition(f' data-{name}="'.encode())[2].partition(b'"')[0].decode()
