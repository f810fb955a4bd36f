"""Times another club's reads while a worker serves the worst requests that the limits allow."""

from statistics import median
from time import perf_counter

import httpx

from benchmarks.requests import game_nights, reads
from benchmarks.seasons import fill
from benchmarks.testbed import Testbed, running_testbed
from benchmarks.timing import latencies_during, print_table
from benchmarks.wire import connected
from benchmarks.worst_club import Club, Worst
from benchmarks.worst_requests import worst_requests
from tests.support.application import ADMIN_TOKEN
from tests.support.postgres import Postgres

_RESULTS = 10


async def run(postgres: Postgres) -> None:
    """Print each request's time, and the longest wait of a read beside the time of ten ordinary results."""
    async with (
        running_testbed(postgres) as testbed,
        httpx.AsyncClient(base_url=testbed.server.url, timeout=None) as http,
    ):
        seasons = await fill(testbed, 100)
        goal = _RESULTS * median((await game_nights(testbed, seasons))["A result for two teams"])
        read, rows = reads(testbed, seasons)[0], []
        async for worst in worst_requests(await _new_club(http)):
            took, wait = await _measure(testbed, http, worst, read)
            size = len(worst.request.content) / 1000
            rows.append([worst.name, f"{size:,.0f}", f"{took:.2f}", f"{1000 * wait:,.0f}", f"{wait / goal:.1f}"])
    share = f"Of ten results' {1000 * goal:.0f} ms"
    print_table(["Request", "kB", "Takes, s", "Another club's longest read, ms", share], rows)


async def _new_club(http: httpx.AsyncClient) -> Club:
    """Create a club, and make `http` its organiser's client."""
    http.headers["Authorization"] = f"Bearer {ADMIN_TOKEN}"
    club = Club(http, (await http.post("/v1/clubs", json={"name": "Worst"})).json()["id"])
    organiser = await club.send("POST", f"clubs/{club.id}/members", {"name": "Organiser", "role": "organiser"})
    http.headers["Authorization"] = f"Bearer {organiser['token']}"
    http.cookies.set("cliffhanger", organiser["token"])
    return club


async def _measure(testbed: Testbed, http: httpx.AsyncClient, worst: Worst, read: bytes) -> tuple[float, float]:
    """Return the seconds that a request takes, and those of the slowest `read` meanwhile."""

    async def send() -> None:
        reply = await http.send(worst.request)
        if reply.status_code != worst.status:
            raise RuntimeError(f"{worst.name}: {reply.status_code} {reply.text[:500]}")

    async with connected(testbed.server.url) as connection:
        start = perf_counter()
        waits = await latencies_during(send(), lambda: connection.send(read))
    return perf_counter() - start, max(waits)
