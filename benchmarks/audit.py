"""Is the audit linear in a campaign's length, and do other requests go on meanwhile?"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks.campaigns import EARLY_ADJUSTMENT, exported_campaign
from benchmarks.stage import Stage
from benchmarks.timing import latencies_during, percentile, print_table, seconds

_REPEATS = 3
_IDLE_SECONDS = 3
_WARM_UP_ENTRIES = 1000


@dataclass(frozen=True)
class _Figures:
    entries: int
    megabytes: float
    importing: float
    reversal: float
    audit: float
    reads: dict[str, list[float]]


async def run(stage: Stage, sizes: Sequence[int]) -> None:
    # The first long replay also starts the process that runs it.
    await stage.import_campaign(exported_campaign(_WARM_UP_ENTRIES))
    _print([await _measure(stage, entries, exported_campaign(entries)) for entries in sizes])


async def _measure(stage: Stage, entries: int, export: bytes) -> _Figures:
    imported = asyncio.ensure_future(stage.import_campaign(export))
    importing = await seconds(imported)
    campaign = f"campaigns/{imported.result()}"
    (team,) = (await stage.send("GET", f"{campaign}/teams", params={"limit": 1}))["items"]

    async def read() -> None:
        await stage.send("GET", f"teams/{team['id']}")

    async def audit() -> None:
        if not (found := await stage.send("GET", f"{campaign}/audit"))["ok"]:
            raise RuntimeError(f"The audit failed: {found['findings'][0]}")

    # This comes first because a campaign with any correction costs the audit one more pass.
    body = {"reason": "A slip", "dependants": "keep"}
    reversal = await seconds(stage.send("POST", f"{campaign}/journal/{EARLY_ADJUSTMENT}/reversal", json=body))
    audit_alone = median([await seconds(audit()) for _ in range(_REPEATS)])
    reads = {
        "idle": await latencies_during(asyncio.sleep(_IDLE_SECONDS), read),
        "auditing": await latencies_during(audit(), read),
        "importing": await latencies_during(stage.import_campaign(export), read),
    }
    return _Figures(entries, len(export) / 1e6, importing, reversal, audit_alone, reads)


def _print(figures: Sequence[_Figures]) -> None:
    print_table(
        ["Entries", "Export, MB", "Import, s", "Reversal, s", "Audit, s", "Audit, ms an entry"],
        [
            [
                f"{each.entries:,}",
                f"{each.megabytes:.1f}",
                *(f"{time:.2f}" for time in (each.importing, each.reversal, each.audit)),
                f"{1000 * each.audit / each.entries:.2f}",
            ]
            for each in figures
        ],
    )
    print_table(
        ["Entries", "Server", "Team reads", "p50, ms", "p99, ms", "Slowest, ms"],
        [
            [
                f"{each.entries:,}",
                doing,
                str(len(reads)),
                *(f"{1000 * percentile(reads, percent):.0f}" for percent in (50, 99, 100)),
            ]
            for each in figures
            for doing, reads in each.reads.items()
        ],
    )
