"""One test for both clients: the blocking one is given the async one's manners."""

from collections.abc import Generator
from dataclasses import dataclass

import httpx

from cliffhanger.client import AsyncClient, Client

# Loading certificates takes longer than most of these tests.
_TLS = httpx.create_ssl_context()


@dataclass(frozen=True)
class Awaited:
    client: Client

    async def __aenter__(self):
        self.client.__enter__()
        return self

    async def __aexit__(self, *details):
        self.client.__exit__(*details)

    def acting_for(self, discord_id):
        return Awaited(self.client.acting_for(discord_id))

    def __getattr__(self, name):
        def method(*arguments, **keywords):
            result = getattr(self.client, name)(*arguments, **keywords)
            return _iterated(result) if isinstance(result, Generator) else _returned(result)

        return method


async def _returned(result):
    return result


async def _iterated(entries):
    try:
        for entry in entries:
            yield entry
    finally:
        entries.close()


@dataclass(frozen=True)
class Either:
    blocking: bool

    def client(self, url, token=None, *, transport=None, **settings):
        if self.blocking:
            return Awaited(Client(url, token, transport=transport or httpx.HTTPTransport(verify=_TLS), **settings))
        return AsyncClient(url, token, transport=transport or httpx.AsyncHTTPTransport(verify=_TLS), **settings)

    def scripted(self, script, token="a-secret-token", **settings):
        return self.client("http://cliffhanger.test", token, transport=httpx.MockTransport(script), **settings)
