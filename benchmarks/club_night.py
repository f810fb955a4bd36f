"""Times a tap in a live game on an idle server, and on a busy club night.

Each phone is a different player's. A table has two, which take turns to tap. The other phones follow the campaign, in
which results are being posted.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import median
from typing import Any

from benchmarks.campaigns import exported_nights
from benchmarks.phones import Phone
from benchmarks.testbed import Testbed, running_testbed
from benchmarks.timing import percentile, print_table, seconds
from tests.support.postgres import Postgres

_PHONES, _TABLES = 40, 10
_CLOSED_ROUNDS = 25
_TAPS_AT_A_TABLE = 40
_SECONDS_A_TAP, _SECONDS_A_RESULT = 1, 10


@dataclass(frozen=True)
class _Table:
    """A live game, and the step that its players keep taking."""

    page: str
    step: dict[str, str]


@dataclass(frozen=True)
class _Night:
    """A campaign's tables, and the phones in the room. The first are those at the tables, two by two."""

    testbed: Testbed
    campaign_id: str
    tables: Sequence[_Table]
    phones: Sequence[Phone]
    reporters: Sequence[Any]
    """The teams whose results are posted."""

    async def idle(self) -> list[float]:
        """Return the times of taps while nothing else is going on."""
        return [await seconds(self.phones[0].tap(self.tables[0].step)) for _ in range(_TAPS_AT_A_TABLE)]

    async def busy(self) -> list[float]:
        """Return the times of all the tables' taps."""
        campaign_head = await self._head(f"/campaigns/{self.campaign_id}")
        heads = [await self._head(phone.page) for phone in self.phones]
        async with asyncio.TaskGroup() as group:
            others = [
                group.create_task(phone.follow(head, campaign_head))
                for phone, head in zip(self.phones, heads, strict=True)
            ]
            others.append(group.create_task(self._post_results()))
            times = await asyncio.gather(*map(self._play, range(_TABLES)))
            for task in others:
                task.cancel()
        return [time for at_table in times for time in at_table]

    async def _head(self, page: str) -> int:
        (newest,) = (await self.testbed.send("GET", f"{page[1:]}/journal?order=desc&limit=1"))["items"]
        return int(newest["seq"])

    async def _play(self, number: int) -> list[float]:
        await asyncio.sleep(_SECONDS_A_TAP * (1 + number / _TABLES))
        times = []
        for phone in islice(cycle(self.phones[2 * number : 2 * number + 2]), _TAPS_AT_A_TABLE):
            times.append(await seconds(phone.tap(self.tables[number].step)))
            await asyncio.sleep(_SECONDS_A_TAP - times[-1])
        return times

    async def _post_results(self) -> None:
        for team in cycle(self.reporters):
            await asyncio.sleep(_SECONDS_A_RESULT / 2)
            episode_id = await _plan(self.testbed, self.campaign_id, [team])
            await asyncio.sleep(_SECONDS_A_RESULT / 2)
            part = {"team_id": team["id"], "characters": [{"id": team["characters"][0]["id"]}]}
            await self.testbed.send("PUT", f"episodes/{episode_id}/result", {"teams": [part]})


async def run(postgres: Postgres) -> None:
    """Play a night with phones that use the API, and one with phones that draw the pages, and print the results."""
    rows = []
    async with running_testbed(postgres) as testbed:
        campaign_id = await testbed.import_campaign(exported_nights(_CLOSED_ROUNDS))
        players = [await _join(testbed, number) for number in range(_PHONES)]
        teams = [await _found(testbed, campaign_id, player) for player in players[: 2 * _TABLES + 2]]
        tables = [await _begin(testbed, campaign_id, teams[2 * n : 2 * n + 2]) for n in range(_TABLES)]
        pages = [table.page for table in tables for _ in range(2)]
        pages += [f"/campaigns/{campaign_id}"] * (_PHONES - len(pages))
        for name, draws in (("Use the API", False), ("Draw the pages", True)):
            phones = [
                Phone(testbed.server.url, player["token"], page, draws)
                for player, page in zip(players, pages, strict=True)
            ]
            for phone in phones:
                await phone.open()
            night = _Night(testbed, campaign_id, tables, phones, teams[-2:])
            before, busy, after = await night.idle(), await night.busy(), await night.idle()
            rows.append([name, *_figures(median(before + after), busy, phones)])
    print_table(
        [
            "The phones",
            "A tap when idle, ms",
            "On the night: median, p99",
            "p99 in idle taps",
            "A redraw: median, p99",
            "503s",
        ],
        rows,
    )


def _figures(idle: float, taps: Sequence[float], phones: Sequence[Phone]) -> list[str]:
    def spread(times: Sequence[float]) -> str:
        return f"{1000 * median(times):.0f}, {1000 * percentile(times, 99):.0f}" if times else ""

    redraws, refusals = [time for phone in phones for time in phone.redraws], sum(phone.refusals for phone in phones)
    return [f"{1000 * idle:.0f}", spread(taps), f"{percentile(taps, 99) / idle:.1f}", spread(redraws), str(refusals)]


async def _join(testbed: Testbed, number: int) -> Any:
    return await testbed.send("POST", f"clubs/{testbed.club_id}/members", {"name": f"Guest {number}", "role": "player"})


async def _found(testbed: Testbed, campaign_id: str, player: Any) -> Any:
    archetypes = ["star-commander", "first-officer", *["soldier"] * 6]
    models = [{"name": f"Hand {n}", "archetype": each, "leader": n == 0} for n, each in enumerate(archetypes)]
    team = {"name": f"{player['name']}'s crew", "alignment": "heroic", "player_id": player["id"], "characters": models}
    return await testbed.send("POST", f"campaigns/{campaign_id}/teams", team)


async def _plan(testbed: Testbed, campaign_id: str, teams: Sequence[Any]) -> str:
    plan = {"title": "Tonight", "team_ids": [team["id"] for team in teams]}
    return str((await testbed.send("POST", f"campaigns/{campaign_id}/episodes", plan))["id"])


async def _begin(testbed: Testbed, campaign_id: str, teams: Sequence[Any]) -> _Table:
    page = f"/episodes/{await _plan(testbed, campaign_id, teams)}/live"
    await testbed.send("POST", f"{page[1:]}/steps", {"kind": "begin"})
    return _Table(page, {"kind": "test", "model_id": teams[0]["characters"][0]["id"], "stat": "brains"})
