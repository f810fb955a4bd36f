"""The only I/O in the client: running a call, blocking or async."""

import asyncio
import time
from typing import Self

import httpx

from cliffhanger.client.calls import Call, ResultT
from cliffhanger.client.connection import Connection
from cliffhanger.client.requests import Request


class Driver(Connection[httpx.Client]):
    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_connections:
            self._http.close()

    def run(self, call: Call[ResultT]) -> ResultT:
        try:
            request = next(call)
            while True:
                request = call.send(self._fetch(request))
        except StopIteration as finished:
            result: ResultT = finished.value
            return result

    def _fetch(self, request: Request) -> bytes:
        failures = 0
        while True:
            outcome: httpx.Response | httpx.RequestError
            try:
                outcome = self._http.send(self._addressed(request))
                if outcome.is_success:
                    return outcome.content
            except httpx.RequestError as error:
                outcome = error
            failures += 1
            time.sleep(self._wait_or_raise(request, failures, outcome))


class AsyncDriver(Connection[httpx.AsyncClient]):
    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        if self._owns_connections:
            await self._http.aclose()

    async def run(self, call: Call[ResultT]) -> ResultT:
        try:
            request = next(call)
            while True:
                request = call.send(await self._fetch(request))
        except StopIteration as finished:
            result: ResultT = finished.value
            return result

    async def _fetch(self, request: Request) -> bytes:
        failures = 0
        while True:
            outcome: httpx.Response | httpx.RequestError
            try:
                outcome = await self._http.send(self._addressed(request))
                if outcome.is_success:
                    return outcome.content
            except httpx.RequestError as error:
                outcome = error
            failures += 1
            await asyncio.sleep(self._wait_or_raise(request, failures, outcome))
