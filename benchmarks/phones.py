"""A player's phone, which asks of the server what the pages' scripts ask, or else uses only the API."""

import asyncio
import json
import random
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from time import perf_counter
from urllib.parse import urlencode
from uuid import uuid4

from benchmarks.wire import Overloaded, connected, request

# As in follow.js.
_BURST_SECONDS, _SPREAD_SECONDS = 0.25, 2
_REDRAW = {"X-Requested-With": "redraw"}
_BACKGROUND = _REDRAW | {"X-Background": "true"}

_RANDOM = random.Random(1)


@dataclass
class Phone:
    """A phone that has one page open. With `draws`, it draws the server's pages; without, it only uses the API."""

    url: str
    token: str
    page: str
    draws: bool
    refusals: int = 0
    """How many of its requests the server was too busy for. Each was sent again."""
    redraws: list[float] = field(default_factory=list)
    """The seconds that each of its background redraws took."""
    _csrf: str = ""
    _drawn: int = 0
    _step_heard: int = 0
    _has_news: bool = False
    """Whether the campaign has had an entry since the game was last drawn in the background."""
    _due: asyncio.Event = field(default_factory=asyncio.Event)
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
        """Follow the journal, and draw the page again whenever it is behind."""
        query = f"after={after}&campaign_after={campaign_after}" if self._is_at_a_table else f"after={campaign_after}"
        async with connected(self.url) as stream, asyncio.TaskGroup() as group:
            await stream.send(request("GET", f"/v1{self.page}/events?{query}", self.token))
            group.create_task(self._keep_up())
            while received := await stream.reader.read(2**20):
                if self.draws and b"data:" in received:
                    self._hear(received)

    def _hear(self, events: bytes) -> None:
        if self._is_at_a_table and (steps := re.findall(rb"^id: ([0-9]+)", events, re.MULTILINE)):
            self._step_heard = int(steps[-1])
            self._due.set()
        if not self._is_at_a_table or b"event: campaign" in events:
            self._has_news = True
            asyncio.get_running_loop().call_later(_RANDOM.uniform(0, _SPREAD_SECONDS), self._due.set)

    async def _keep_up(self) -> None:
        while await self._due.wait():
            await asyncio.sleep(_BURST_SECONDS)
            self._due.clear()
            if not self._is_at_a_table:
                await self._redraw(f"{self.page}/live")
                continue
            async with self._tapping:
                is_behind, self._has_news = self._has_news or self._step_heard > self._drawn, False
            if is_behind:
                self._draw(await self._redraw(self.page))

    async def _redraw(self, address: str) -> bytes:
        start = perf_counter()
        html = await self._send(request("GET", address, self.token, headers=_BACKGROUND))
        self.redraws.append(perf_counter() - start)
        return html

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
