"""The fixtures that every test may use. Those for databases are in `tests.support.databases`."""

import os
from collections.abc import AsyncIterator, Iterator

import httpx
import pytest
from fastapi import FastAPI

from cliffhanger.settings import ENV_PREFIX
from tests.support.application import client_of, running_app

pytest_plugins = ["tests.support.databases"]


@pytest.fixture(scope="session", autouse=True)
def _no_settings_from_the_shell() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(ENV_PREFIX)]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session")
async def app(database_url: str) -> AsyncIterator[FastAPI]:
    async with running_app(database_url) as running:
        yield running


@pytest.fixture
async def http(app: FastAPI) -> AsyncIterator[httpx.AsyncClient]:
    """A client with no token."""
    async with client_of(app) as client:
        yield client
