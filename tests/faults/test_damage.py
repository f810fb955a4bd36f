"""Rows that no release could have written get a finding or a refusal, never a 500."""

import pytest

from cliffhanger.campaigns.cache import HeadCache
from cliffhanger.campaigns.tables import CAMPAIGN, EPISODE, JOURNAL, LIVE_GAME, SETTINGS
from tests.faults.traffic import new_campaign
from tests.support.application import client_of, running_app
from tests.support.fantastic_worlds import part
from tests.support.live import Live
from tests.trust.correcting import reversal
from tests.trust.tampering import drop_guards, unchecked


@pytest.fixture(scope="module")
async def unguarded(new_migrated_database):
    async with running_app(await new_migrated_database()) as app:
        await drop_guards(app.state.database)
        yield app


@pytest.fixture
async def scene(unguarded, monkeypatch):
    """A campaign with a played episode and a live game, and the paths that read it."""
    # Otherwise the reply to the last step would be served, and the rows never read.
    monkeypatch.setattr("cliffhanger.campaigns.read.live._REPLY_CACHE", HeadCache(capacity=0))
    async with client_of(unguarded) as http:
        campaign = await new_campaign(http)
        team = await campaign.team()
        played = await campaign.play(part(team))
        live = await Live.begin(campaign, team)
        await live.step("next-turn")
        parts = ("audit", "export", "journal", "journal/2", "standings", "teams", "episodes")
        paths = [f"{campaign.path}/{each}" for each in parts] + [campaign.path, live.path, f"{live.path}/journal"]
        paths += [f"teams/{team['id']}", f"teams/{team['id']}/ledger", f"episodes/{played['id']}/audit"]
        yield campaign, [*paths, "me", f"clubs/{campaign.club.id}/campaigns"]


async def refused_paths(campaign, paths):
    replies = {path: await campaign.organiser.send("GET", path) for path in paths}
    refused = {path: reply for path, reply in replies.items() if not reply.is_success}
    assert {(reply.status_code, reply.json()["code"]) for reply in refused.values()} <= {(409, "damaged")}
    return {path.rpartition("/")[2] for path in refused}


async def errors_in(campaign):
    return [finding for finding in (await campaign.audit())["findings"] if finding["severity"] == "error"]


async def test_a_game_that_the_server_does_not_have_is_named(unguarded, scene, caplog):
    campaign, paths = scene
    async with unchecked(unguarded.state.database) as connection:
        await connection.execute(CAMPAIGN.update().where(CAMPAIGN.c.id == campaign.id).values(game="ludo"))

    assert len(await refused_paths(campaign, paths)) > 1
    assert "'ludo'" in (await campaign.organiser.refused(f"{campaign.path}/audit", method="GET"))["detail"]
    assert "damaged" in caplog.text
    assert campaign.id not in [
        each["id"] for each in await campaign.organiser.items(f"clubs/{campaign.club.id}/campaigns")
    ]
    assert (await campaign.organiser.get("me"))["role"] == "organiser"


@pytest.mark.parametrize("body", ["{", "{}"])
async def test_an_unreadable_entry_is_refused_to_readers_and_found_by_the_audit(unguarded, scene, body):
    campaign, paths = scene
    async with unchecked(unguarded.state.database) as connection:
        second_of_each_stream = JOURNAL.update().where(JOURNAL.c.campaign_id == campaign.id, JOURNAL.c.seq == 2)
        await connection.execute(second_of_each_stream.values(body=body))

    assert await refused_paths(campaign, paths) == {"journal", "2", "live"}
    assert ("entry-unreadable", 2) in {(finding["code"], finding["seq"]) for finding in await errors_in(campaign)}
    assert (await campaign.organiser.refused(reversal(campaign, 4), {"reason": "No"}))["code"] == "damaged"
    assert (await campaign.organiser.send("GET", f"{campaign.path}/events")).text == ": keep-alive\n\n"


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("journal_entry", "body"),
        ("journal_entry", "hash"),
        ("ledger_entry", "reason"),
        ("balance", "points"),
        ("team", "name"),
        ("live_game", "board"),
    ],
)
async def test_a_blob_is_refused_to_readers_and_found_by_the_audit(backend, unguarded, scene, table, column):
    if backend != "sqlite":
        pytest.skip("Postgres refuses it.")
    campaign, paths = scene
    async with unchecked(unguarded.state.database) as connection:
        await connection.exec_driver_sql(f"UPDATE {table} SET {column} = x'ff00' WHERE campaign_id = '{campaign.id}'")

    assert await refused_paths(campaign, paths)
    assert any(table in finding["detail"] for finding in await errors_in(campaign))


@pytest.mark.parametrize(
    ("table", "column"), [(LIVE_GAME, "board"), (SETTINGS, "house_rules"), (SETTINGS, "setup"), (EPISODE, "result")]
)
async def test_text_that_is_not_json_is_refused_to_readers_and_found_by_the_audit(unguarded, scene, table, column):
    campaign, paths = scene
    async with unchecked(unguarded.state.database) as connection:
        await connection.execute(table.update().where(table.c.campaign_id == campaign.id).values({column: "{"}))

    assert await refused_paths(campaign, paths)
    assert any(table.name in finding["detail"] for finding in await errors_in(campaign))
