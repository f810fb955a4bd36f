"""What a worker keeps of the played games follows every change, and a restore."""

import pytest

from cliffhanger.campaigns.read import played
from cliffhanger.campaigns.read.incremental import IncrementalCache
from tests.support.application import client_of, running_app
from tests.support.driver import Club
from tests.support.fantastic_worlds import Campaign, part
from tests.support.restoring import backup_of
from tests.trust.correcting import amend, reverse

pytestmark = pytest.mark.database


async def told(campaign, team):
    """The story's games, oldest first. The team's earnings in it must be those of its ledger."""
    chapters = (await campaign.organiser.get(f"{campaign.path}/story", earnings_of=team["id"]))["chapters"]
    earned = sum(line["points"] for line in await campaign.ledger(team) if line["category"] == "earned")
    assert chapters[0]["earned"] == {team["id"]: earned}
    return [chapter["episode_id"] for chapter in reversed(chapters)]


async def victories(campaign, **filters):
    rows = await campaign.organiser.items(f"{campaign.path}/standings", **filters)
    return {row["name"]: row["victories"] for row in rows}


async def test_the_story_follows_edits_and_corrections(campaign):
    a, b = [await campaign.team(name=name) for name in "AB"]
    first = await campaign.play(part(a, victory=True), part(b), played_on="2026-01-01")
    assert await told(campaign, a) == [first["id"]]
    second = await campaign.play(part(a, victory=True), part(b), played_on="2026-03-01")
    assert (await told(campaign, a), await victories(campaign)) == ([first["id"], second["id"]], {"A": 2, "B": 0})

    await amend(campaign, second, part(a), part(b, victory=True))
    assert (await told(campaign, b), await victories(campaign)) == ([first["id"], second["id"]], {"A": 1, "B": 1})
    reversal = await reverse(campaign, second["seq"])
    assert (await told(campaign, b), await victories(campaign)) == ([first["id"]], {"A": 1, "B": 0})
    await reverse(campaign, reversal["seq"])
    assert (await told(campaign, b), await victories(campaign)) == ([first["id"], second["id"]], {"A": 1, "B": 1})
    moons = await campaign.organiser.post(f"{campaign.path}/storylines", {"name": "Moons"})
    await campaign.organiser.patch(f"episodes/{second['id']}", {"storyline_id": moons["id"]})
    assert await victories(campaign, storyline_id=moons["id"]) == {"A": 0, "B": 1}


async def test_only_the_new_game_is_read(campaign, monkeypatch):
    team, read, game_from = await campaign.team(), [], played._game_from
    monkeypatch.setattr(played, "_game_from", lambda *given: read.append(given[1].title) or game_from(*given))

    for title in "ABC":
        await campaign.play(part(team), title=title)
        await told(campaign, team)

    assert read == ["A", "B", "C"]


async def test_games_that_a_restore_has_lost_are_forgotten(fresh_database_url):
    backup = backup_of(fresh_database_url)
    async with running_app(fresh_database_url) as app, client_of(app) as http:
        campaign = await Campaign.begin(await Club.found(http))
        team = await campaign.team()
        await backup.save()
        await campaign.play(part(team, victory=True))
        await told(campaign, team)
        await backup.restore()
        await campaign.organiser.post(f"{campaign.path}/storylines", {"name": "Elsewhere"})
        game = await campaign.play(part(team))

        assert await told(campaign, team) == [game["id"]]


async def test_a_request_that_began_before_the_latest_entry_does_not_start_the_work_again(app, campaign):
    cache, spans, database = IncrementalCache(0, capacity=9, size_of=lambda _: 1), [], app.state.database

    async def update(_, after, until):
        spans.append((after, until))
        return until

    async with database.snapshot() as earlier:
        await cache.read(earlier, campaign.id, update)
        await campaign.team()
        async with database.snapshot() as later:
            assert await cache.read(later, campaign.id, update) == 2
        assert await cache.read(earlier, campaign.id, update) == 1
    assert spans == [(0, 1), (1, 2)]
