"""Sends requests and retries them, blocking or async. No other module of the client does I/O."""

import asyncio
import time
from collections.abc import AsyncGenerator, Generator
from contextlib import aclosing, closing
from typing import Self

import httpx

from cliffhanger.client.calls import Call, ResultT
from cliffhanger.client.connection import Connection
from cliffhanger.client.feed import EntryT, Feed
from cliffhanger.client.requests import Request
from cliffhanger.client.retries import Outcome

_LONG_REPLY = 256 * 1024
"""The length above which parsing a reply would hold up the event loop, and so is done in a thread."""


def _resume(call: Call[ResultT], reply: bytes | None) -> Request | ResultT:
    """Start a call, or give it the reply to its last request. Return its next request, or else its result."""
    try:
        return next(call) if reply is None else call.send(reply)
    except StopIteration as finished:
        result: ResultT = finished.value
        return result


class Driver(Connection[httpx.Client]):
    """Runs calls and follows event streams with blocking I/O."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_connections:
            self._http.close()

    def run(self, call: Call[ResultT]) -> ResultT:
        """Send each request that `call` yields, and return the call's result."""
        step = _resume(call, None)
        while isinstance(step, Request):
            step = _resume(call, self._fetch(step))
        return step

    def follow(self, feed: Feed[EntryT]) -> Generator[EntryT, None, None]:
        """Yield the entries of an event stream, reconnecting and resuming if the connection is lost."""
        while True:
            outcome: Outcome
            try:
                with closing(self._http.send(self._build_request(feed.request), stream=True)) as outcome:
                    if feed.opens_with(outcome):
                        for chunk in outcome.iter_bytes():
                            yield from feed.entries_in(chunk)
                    else:
                        outcome.read()
            except httpx.RequestError as error:
                outcome = error
            if feed.ends_with(outcome):
                return
            time.sleep(feed.wait_or_raise(self._retries, outcome))

    def _fetch(self, request: Request) -> bytes:
        failures = 0
        while True:
            outcome: Outcome
            try:
                outcome = self._http.send(self._build_request(request))
                if outcome.is_success:
                    return self._content_of(request, outcome)
            except httpx.RequestError as error:
                outcome = error
            failures += 1
            time.sleep(self._wait_or_raise(request, failures, outcome))


class AsyncDriver(Connection[httpx.AsyncClient]):
    """Runs calls and follows event streams as `Driver` does, with asyncio."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        if self._owns_connections:
            await self._http.aclose()

    async def run(self, call: Call[ResultT]) -> ResultT:
        step = _resume(call, None)
        while isinstance(step, Request):
            reply = await self._fetch(step)
            step = await asyncio.to_thread(_resume, call, reply) if len(reply) > _LONG_REPLY else _resume(call, reply)
        return step

    async def follow(self, feed: Feed[EntryT]) -> AsyncGenerator[EntryT, None]:
        while True:
            outcome: Outcome
            try:
                async with aclosing(await self._http.send(self._build_request(feed.request), stream=True)) as outcome:
                    if feed.opens_with(outcome):
                        async for chunk in outcome.aiter_bytes():
                            for entry in feed.entries_in(chunk):
                                yield entry
                    else:
                        await outcome.aread()
            except httpx.RequestError as error:
                outcome = error
            if feed.ends_with(outcome):
                return
            await asyncio.sleep(feed.wait_or_raise(self._retries, outcome))

    async def _fetch(self, request: Request) -> bytes:
        failures = 0
        while True:
            outcome: Outcome
            try:
                outcome = await self._http.send(self._build_request(request))
                if outcome.is_success:
                    return self._content_of(request, outcome)
            except httpx.RequestError as error:
                outcome = error
            failures += 1
            await asyncio.sleep(self._wait_or_raise(request, failures, outcome))
