"""Two processes on one database, each with its own queues and its own memory of what it has read."""

import asyncio
import os
import re
import signal
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from tests.faults.traffic import add_point, assert_clean, client_at, new_campaign, points_of, through, until
from tests.support.driver import User
from tests.support.fantastic_worlds import part
from tests.support.forks import forked_server
from tests.support.live import Live
from tests.support.server import running_server
from tests.trust.correcting import reversal, reverse

pytestmark = pytest.mark.database

AT_ONCE = 8


@pytest.fixture(scope="module", params=["two servers", "two workers"])
async def pair(request, backend, served_url, server):
    """For each process: the server that it is or belongs to, and the other's id if they share a port."""
    if request.param == "two servers":
        if backend == "sqlite":
            pytest.skip("To SQLite they are no different from two workers.")
        with forked_server(served_url) as second:
            yield [(server, None), (second, None)]
        return
    with running_server(served_url, "--workers", "2", log_level="info") as both:

        async def both_are_up():
            return both.output().count("Application startup complete") == 2

        await until(both_are_up)
        yield [(both, int(pid)) for pid in re.findall(r"Started server process \[([0-9]+)]", both.output())]


async def connect_to_one_worker(http, rival):
    """Its rival is paused while the connections are made, and they are then kept."""
    os.kill(rival, signal.SIGSTOP)
    try:

        async def paused():
            return ") T " in await asyncio.to_thread(Path(f"/proc/{rival}/stat").read_text)

        await until(paused)
        await asyncio.gather(*(http.get("/healthz") for _ in range(AT_ONCE)))
    finally:
        os.kill(rival, signal.SIGCONT)


@pytest.fixture
async def sides(pair):
    """One new campaign, by way of each process. It is audited by both afterwards."""
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(client_at(each.url)) for each, _ in pair]
        for http, (_, rival) in zip(clients, pair, strict=True):
            if rival:
                await connect_to_one_worker(http, rival)
        campaign = await new_campaign(clients[0])
        both = [through(http, campaign) for http in clients]
        yield both
        for side in both:
            await assert_clean(side)
    for each, _ in pair:
        assert not re.search("deadlock|Traceback", each.output()), each.output()


async def from_both(sides, send):
    return await asyncio.gather(*(send(sides[turn % 2], turn) for turn in range(AT_ONCE)))


def outcomes(replies):
    return Counter("done" if reply.is_success else reply.json()["code"] for reply in replies)


async def test_nothing_is_spent_twice(sides):
    # Rope costs 1 Reputation (p. 92).
    team = await sides[0].seasoned_team(reputation=3)
    purchases = f"teams/{team['id']}/purchases"

    replies = await from_both(sides, lambda side, _: side.organiser.send("POST", purchases, {"item": "rope"}))

    assert outcomes(replies) == {"done": 3, "insufficient-experience": AT_ONCE - 3}
    for side in sides:
        after = await side.reread(team)
        assert (after["balances"]["reputation"], len(after["equipment"])) == (0, 3)


async def test_one_key_one_result_and_one_reversal_each_count_once(sides):
    team = await sides[0].team()
    result = f"episodes/{(await sides[0].episode(team))['id']}/result"

    repeats = await from_both(sides, lambda side, _: add_point(side, team, headers={"Idempotency-Key": "once"}))
    (seq,) = {reply.json()["seq"] for reply in repeats}
    reversals = await from_both(
        sides, lambda side, _: side.organiser.send("POST", reversal(side, seq), {"reason": "No"})
    )
    assert outcomes(reversals) == {"done": 1, "already-reversed": AT_ONCE - 1}
    assert await points_of(sides[1], team) == 0

    results = await from_both(
        sides,
        lambda side, turn: side.organiser.send("PUT", result, {"teams": [part(team)], "played_on": f"2020-01-1{turn}"}),
    )
    assert outcomes(results) == {"done": 1, "result-recorded": AT_ONCE - 1}


async def test_each_sees_at_once_what_the_other_has_acknowledged(sides):
    team = await sides[0].team()
    live = await Live.begin(sides[0], team)
    for turn in range(4):
        writer, reader = sides[turn % 2], sides[1 - turn % 2]
        # This read leaves the reader remembering the team, as it is about not to be.
        assert await points_of(reader, team) == turn
        await add_point(writer, team)
        assert await points_of(reader, team) == turn + 1
        await reverse(reader, (await add_point(writer, team)).json()["seq"])
        assert await points_of(writer, team) == turn + 1
        step = await Live(writer.organiser, live.episode_id).step("next-turn")
        assert (await Live(reader.organiser, live.episode_id).read())["step"] == step["step"]

    member = await sides[0].club.member()
    visitor = User(sides[1].organiser.http, member.token)
    await visitor.get(f"teams/{team['id']}")
    await member.post("sign-out")
    assert (await visitor.refused(f"teams/{team['id']}", method="GET"))["status"] == 401


async def test_everything_at_once_loses_nothing_and_no_audit_finds_fault(sides):
    rounds = 3
    saver, rival, player, other = [await sides[0].team() for _ in range(4)]
    episode = (await Live.begin(sides[0], rival)).episode_id
    mistakes = [(await add_point(sides[0], rival)).json()["seq"] for _ in sides]

    async def save(side):
        for _ in range(rounds):
            assert (await add_point(side, saver)).status_code == 201

    async def play(side, *teams):
        for _ in range(rounds):
            await side.play(*map(part, teams))

    async def step(side):
        return [(await Live(side.organiser, episode).step("next-turn"))["step"]["seq"] for _ in range(rounds)]

    async def correct(side, seq):
        # A correction that is overtaken too often asks to be sent again.
        while (reply := await side.organiser.send("POST", reversal(side, seq), {"reason": "No"})).status_code == 503:
            pass
        assert reply.status_code == 201, reply.text

    async def audit(side):
        for _ in range(rounds):
            await assert_clean(side)

    near, far = sides
    # The teams are named in opposite orders, as would deadlock writers that locked each in turn.
    work = [play(near, player, other), play(far, other, player), *map(save, sides), *map(audit, sides)]
    near_steps, far_steps, *_ = await asyncio.gather(*map(step, sides), *map(correct, sides, mistakes), *work)

    assert sorted(near_steps + far_steps) == list(range(2, 2 + 2 * rounds))
    for side in sides:
        assert (await points_of(side, saver), await points_of(side, rival)) == (2 * rounds, 0)
        standings = await side.organiser.items(f"{side.path}/standings")
        assert {row["team_id"] for row in standings if row["played"] == 2 * rounds} == {player["id"], other["id"]}
