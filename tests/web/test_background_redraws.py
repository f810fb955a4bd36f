"""The redraws that follow a journal entry are made one at a time in each club, and hold up nothing else."""

import asyncio

from cliffhanger.web.templating import TemplateResponse
from tests.support.driver import Club
from tests.support.fantastic_worlds import Campaign
from tests.web.live_table import ON_SQLITE_ONLY

pytestmark = ON_SQLITE_ONLY


async def test_a_background_redraw_waits_only_for_its_own_clubs(http, campaign, monkeypatch):
    other = await Campaign.begin(await Club.found(http))
    drawn, begun, may_end, send = [], asyncio.Event(), asyncio.Event(), TemplateResponse.__call__

    async def draw_slowly(response, scope, *channels):
        drawn.append(name := dict(scope["headers"])[b"user-agent"].decode())
        if name == "slow":
            begun.set()
            await may_end.wait()
        await send(response, scope, *channels)

    async def ask(name, where, *, background=True):
        headers = {"User-Agent": name, "Cookie": f"cliffhanger={where.organiser.token}"}
        reply = await http.get(
            f"/{where.path}/live", headers=headers | ({"X-Background": "true"} if background else {})
        )
        assert reply.status_code == 200

    monkeypatch.setattr(TemplateResponse, "__call__", draw_slowly)
    async with asyncio.TaskGroup() as group:
        group.create_task(ask("slow", campaign))
        await begun.wait()
        group.create_task(ask("queued", campaign))
        await ask("tapped", campaign, background=False)
        await ask("another club's", other)
        assert drawn == ["slow", "tapped", "another club's"]
        may_end.set()
    assert drawn[3:] == ["queued"]
