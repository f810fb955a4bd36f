"""The redraws that follow a journal entry are made one at a time in each club, and hold up nothing else."""

import asyncio
from dataclasses import dataclass, field

import httpx
import pytest

from cliffhanger.web import background
from cliffhanger.web.templating import TemplateResponse
from tests.support.driver import Club
from tests.support.fantastic_worlds import Campaign
from tests.web.forms import submit
from tests.web.live_table import ON_SQLITE_ONLY, Table

pytestmark = ON_SQLITE_ONLY


@dataclass
class Room:
    """Notes whose pages are drawn, by their User-Agent. The one called "slow" does not end until it may."""

    http: httpx.AsyncClient
    drawn: list[str] = field(default_factory=list)
    slow_began: asyncio.Event = field(default_factory=asyncio.Event)
    slow_may_end: asyncio.Event = field(default_factory=asyncio.Event)

    async def ask(self, name, campaign, *, unprompted=True):
        headers = {"User-Agent": name, "Cookie": f"cliffhanger={campaign.organiser.token}"}
        headers |= {"X-Background": "true"} if unprompted else {}
        assert (await self.http.get(f"/{campaign.path}/live", headers=headers)).status_code == 200


@pytest.fixture
def room(http, monkeypatch):
    room, send = Room(http), TemplateResponse.__call__

    async def draw(response, scope, *channels):
        room.drawn.append(name := dict(scope["headers"])[b"user-agent"].decode())
        if name == "slow":
            room.slow_began.set()
            await room.slow_may_end.wait()
        await send(response, scope, *channels)

    monkeypatch.setattr(TemplateResponse, "__call__", draw)
    return room


async def post_slowly(room, campaign):
    table = await Table.laid(room.http, campaign)
    page, headers = await table.page(), {"User-Agent": "slow", "X-Requested-With": "redraw"}
    room.drawn.clear()
    await submit(room.http, page, f"{table.path}/steps", {"step": '{"kind": "next-turn"}'}, headers=headers)


@pytest.mark.parametrize(
    "slow", [lambda room, campaign: room.ask("slow", campaign), post_slowly], ids=["redraw", "post"]
)
async def test_a_redraw_waits_for_its_own_clubs_redraws_and_posts(room, campaign, monkeypatch, slow):
    monkeypatch.setattr(background, "_SECONDS_OF_PRIORITY", 3600)
    other = await Campaign.begin(await Club.found(room.http))
    async with asyncio.TaskGroup() as group:
        group.create_task(slow(room, campaign))
        await room.slow_began.wait()
        group.create_task(room.ask("queued", campaign))
        await room.ask("tapped", campaign, unprompted=False)
        await room.ask("another club's", other)
        room.drawn.append("slow ends")
        room.slow_may_end.set()
    assert room.drawn == ["slow", "tapped", "another club's", "slow ends", "queued"]


async def test_a_long_post_does_not_stop_the_redraws(room, campaign):
    async with asyncio.TaskGroup() as group:
        group.create_task(post_slowly(room, campaign))
        await room.slow_began.wait()
        await room.ask("redraw", campaign)
        room.slow_may_end.set()
    assert room.drawn == ["slow", "redraw"]
