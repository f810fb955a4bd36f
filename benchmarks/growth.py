"""Compares the time of some reads in a club's campaign with their time in one that has ten times the history."""

from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from statistics import median

from benchmarks.requests import Samples
from benchmarks.testbed import Testbed, running_testbed
from benchmarks.timing import print_table, seconds
from benchmarks.wire import connected, request
from tests.support.postgres import Postgres

Campaign = tuple[Testbed, str]
"""A testbed, and the id of its campaign."""
Reads = Callable[[Testbed, str], Awaitable[dict[str, str]]]
"""Gives the paths to time in the campaign with this id, each under its name in the table."""
Write = Callable[[Testbed, str], Awaitable[None]]
"""Makes a write, which adds nothing to what is read, in the campaign with this id."""

_CLOSED_ROUNDS = (10, 100)
_TURNS = 5
_REPEATS = 10


@asynccontextmanager
async def short_and_long(
    postgres: Postgres, export: Callable[[int], bytes], sizes: Sequence[int] = _CLOSED_ROUNDS
) -> AsyncIterator[list[Campaign]]:
    """Serve both campaigns, each from a database of its own. `export` gives one with so many closed rounds."""
    async with AsyncExitStack() as stack:
        campaigns = []
        for rounds in sizes:
            testbed = await stack.enter_async_context(running_testbed(postgres))
            campaigns.append((testbed, await testbed.import_campaign(export(rounds))))
            async with testbed.database() as connection:
                await connection.execute("VACUUM ANALYZE")
        yield campaigns


async def _begin_a_storyline(testbed: Testbed, campaign_id: str) -> None:
    await testbed.send("POST", f"campaigns/{campaign_id}/storylines", {"name": "Elsewhere"})


async def compare(
    campaigns: Sequence[Campaign],
    reads: Reads,
    heading: str,
    sizes: Sequence[int] = _CLOSED_ROUNDS,
    unit: str = "closed rounds",
    write: Write = _begin_a_storyline,
) -> None:
    """Time the reads in both campaigns, in turns, and print the results."""
    samples: list[Samples] = [defaultdict(list) for _ in campaigns]
    for _ in range(_TURNS):
        for campaign, its_samples in zip(campaigns, samples, strict=True):
            await _measure(reads, write, *campaign, its_samples)
    short, long = ({work: median(times) for work, times in each.items()} for each in samples)
    print_table(
        [heading, *(f"{size} {unit}" for size in sizes), "Ratio"],
        [
            [work, f"{1000 * short[work]:.2f}", f"{1000 * long[work]:.2f}", f"{long[work] / short[work]:.2f}"]
            for work in short
        ],
    )


async def _measure(reads: Reads, write: Write, testbed: Testbed, campaign_id: str, samples: Samples) -> None:
    """Add to `samples` the time of each read just after a write, and when it is repeated."""
    async with connected(testbed.server.url) as connection:
        for work, path in (await reads(testbed, campaign_id)).items():
            read = request("GET", path, testbed.token)
            for _ in range(_REPEATS):
                await write(testbed, campaign_id)
                samples[f"{work}, just changed"].append(await seconds(connection.send(read)))
                samples[f"{work}, again"].append(await seconds(connection.send(read)))
