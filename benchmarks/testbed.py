"""Starts what every benchmark runs against: `cliffhanger serve` and the floor, on one durable Postgres.

Each of the two servers has one worker.
"""

import json
import os
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any

import asyncpg

from benchmarks import floor
from benchmarks.wire import connected, request
from tests.support.application import ADMIN_TOKEN
from tests.support.postgres import Postgres, find_binaries, running_postgres
from tests.support.server import Server, running_server


@dataclass(frozen=True)
class Testbed:
    """A running server and floor, with their database and one club.

    `token` is an organiser's. The site admin's would skip a lookup that everybody else's needs.
    """

    server: Server
    floor_url: str
    database_url: str
    club_id: str
    token: str

    async def send(self, method: str, path: str, body: object = None) -> Any:
        """Send a request to the API as the organiser, and return the reply's JSON."""
        return await _send(self.server, request(method, f"/v1/{path}", self.token, body))

    async def import_campaign(self, export: bytes) -> str:
        """Import a campaign into the club, and return its id."""
        return str((await self.send("POST", f"clubs/{self.club_id}/imports", export))["id"])

    @asynccontextmanager
    async def database(self) -> AsyncIterator["asyncpg.Connection[asyncpg.Record]"]:
        connection = await asyncpg.connect(self.database_url)
        try:
            yield connection
        finally:
            await connection.close()

    async def copy_to_floor(self, team: Any) -> None:
        """Store a team's JSON in the floor's table, so that the floor answers with the same body."""
        async with self.database() as connection:
            body = json.dumps(team, separators=(",", ":"))
            await connection.execute("INSERT INTO floor_team VALUES ($1, $2)", team["id"], body)


async def _send(server: Server, message: bytes) -> Any:
    async with connected(server.url) as connection:
        return json.loads(await connection.send(message))


@contextmanager
def durable_postgres() -> Iterator[Postgres]:
    """Run a temporary Postgres that flushes each commit to disk."""
    if (binaries := find_binaries()) is None:
        raise SystemExit("The benchmarks need Postgres. On Debian or Ubuntu: apt install postgresql")
    with running_postgres(binaries, durable=True) as postgres:
        yield postgres


@contextmanager
def _running_floor(database_url: str) -> Iterator[str]:
    """Run the floor in a process of its own, and yield its URL."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "uvicorn", "--factory", "benchmarks.floor:create_app", "--port", str(port)]
    environment = os.environ | {floor.URL_VARIABLE: database_url}
    with subprocess.Popen([*command, "--no-access-log", "--log-level", "warning"], env=environment) as process:
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


@asynccontextmanager
async def running_testbed(postgres: Postgres) -> AsyncIterator[Testbed]:
    """Start a server and a floor on a new database, and create one club with an organiser."""
    url = await postgres.create_database()
    # The limit refuses nothing, but it and the log of requests are on, so that their cost is counted.
    with _running_floor(url) as floor_url, running_server(url, rate_limit="100000000", log_level="info") as server:
        club = await _send(server, request("POST", "/v1/clubs", ADMIN_TOKEN, {"name": "Benchmarks"}))
        joining = {"name": "Organiser", "role": "organiser"}
        organiser = await _send(server, request("POST", f"/v1/clubs/{club['id']}/members", ADMIN_TOKEN, joining))
        testbed = Testbed(server, floor_url, url, club["id"], organiser["token"])
        async with testbed.database() as connection:
            await connection.execute(floor.TABLES)
        yield testbed
    # Otherwise Postgres would vacuum it, and write out its pages, while the next part is being timed.
    await postgres.drop_database(url)
