"""What every benchmark runs against: `cliffhanger serve` on a Postgres of its own, with one club."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import httpx

from tests.support.application import ADMIN_TOKEN
from tests.support.postgres import find_binaries, running_postgres
from tests.support.server import running_server

_PATIENCE_SECONDS = 600


@dataclass(frozen=True)
class Stage:
    http: httpx.AsyncClient
    club_id: str

    async def send(self, method: str, path: str, **options: Any) -> Any:
        """The reply's JSON. A failure ends the benchmark, so that a quick refusal is never timed as a success."""
        reply = await self.http.request(method, path, **options)
        if not reply.is_success:
            raise RuntimeError(f"{method} {path}: {reply.status_code} {reply.text[:500]}")
        return reply.json()

    async def import_campaign(self, export: bytes) -> str:
        headers = {"Content-Type": "application/json"}
        return str((await self.send("POST", f"clubs/{self.club_id}/imports", content=export, headers=headers))["id"])


@asynccontextmanager
async def set_stage(workers: int = 1) -> AsyncIterator[Stage]:
    if (binaries := find_binaries()) is None:
        raise SystemExit("The benchmarks need Postgres. On Debian or Ubuntu: apt install postgresql")
    with (
        running_postgres(binaries) as postgres,
        running_server(await postgres.create_database(), "--workers", str(workers), rate_limit="0") as server,
    ):
        headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
        async with httpx.AsyncClient(
            base_url=f"{server.url}/v1/", headers=headers, timeout=_PATIENCE_SECONDS, trust_env=False
        ) as http:
            club = (await http.post("clubs", json={"name": "Benchmarks"})).raise_for_status().json()
            yield Stage(http, club["id"])
