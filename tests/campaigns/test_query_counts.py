"""Each main route takes a fixed number of queries, however long the campaign and large the team."""

import asyncio
import re
from contextlib import contextmanager

import pytest
from sqlalchemy import Engine, event

from cliffhanger.web.pages import agenda
from tests.support.driver import day
from tests.support.fantastic_worlds import Campaign, commander, ids, model, part
from tests.trust.correcting import gift, reverse
from tests.web.forms import become, visit

pytestmark = pytest.mark.database

LET_IN, LOAD, LOCK = 1, 1, 1
# The entry, its subjects, its ledger lines, the balances, and the journal's head.
POSTING = 5


@contextmanager
def statements():
    """Those that the block sends, apart from BEGIN. Background tasks send their own."""
    seen, task = [], asyncio.current_task()

    def note(connection, cursor, statement, *_):
        if asyncio.current_task() is task and not statement.startswith("BEGIN"):
            seen.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield seen
    finally:
        event.remove(Engine, "before_cursor_execute", note)


async def queries(request):
    with statements() as seen:
        await request
    assert not [query for query in seen if "FROM journal_entry" in query or "FROM ledger" in query]
    return len(seen)


@pytest.mark.parametrize("games", [1, 15])
async def test_the_main_routes_take_a_fixed_number_of_queries(http, campaign, games):
    team = await campaign.seasoned_team(commander(), *[model("soldier")] * games)
    organiser, own, other = campaign.organiser, f"teams/{team['id']}", await campaign.seasoned_team()
    for _ in range(games - 1):
        await campaign.play(part(team), part(await campaign.team()))
        await organiser.post(f"{own}/purchases", {"item": "rope"})
    await organiser.post(f"{campaign.path}/storylines", {"name": "Elsewhere"})
    await campaign.set_balances(other, heroic=41)

    assert await queries(organiser.get(own)) == LET_IN + LOAD
    assert await queries(organiser.get(own)) == await queries(organiser.get(f"{own}/options")) == LET_IN
    adjustment = {"ledger": "heroic", "points": 1, "reason": "Painted"}
    assert await queries(organiser.post(f"{own}/adjustments", adjustment)) == LET_IN + LOCK + POSTING
    # And the item.
    assert await queries(organiser.post(f"{own}/purchases", {"item": "medkit"})) == LET_IN + LOCK + POSTING + 1
    # And a look for the die, the attempt and the ability.
    upgrade = organiser.post(f"characters/{ids(team)[0]}/upgrades", {"ability": "pilot", "die": 10})
    assert await queries(upgrade) == LET_IN + LOCK + POSTING + 3
    # And a look for a live game and for duplicates, then the teams, the episode, their parts, and lapsed attempts.
    episode = await campaign.episode(team, other)
    result = organiser.put(f"episodes/{episode['id']}/result", {"teams": [part(team), part(other)]})
    assert await queries(result) == LET_IN + LOCK + LOAD + POSTING + 6
    # Nine calls to the API. Two more are for the caller, two for the club and its members, one for games missed,
    # four for rivalries, one for photographs and one for notes.
    become(http, organiser)
    with statements() as seen:
        await visit(http, f"/{own}")
    assert len(seen) == 9 * LET_IN + 2 + 2 + 1 + 4 + 1 + 1


async def test_activity_takes_no_more_queries_for_more_entries(campaign):
    team, counts = await campaign.team(), []
    for _ in range(3):
        await reverse(campaign, await gift(campaign, team))
        with statements() as seen:
            await campaign.organiser.get(f"{campaign.path}/activity", kind="entry.reversed")
        counts.append(len(seen))

    assert len(set(counts)) == 1


async def counts_after_a_write(http, campaign, paths):
    counts = {}
    for path in paths:
        await campaign.organiser.post(f"{campaign.path}/storylines", {"name": "Elsewhere"})
        with statements() as seen:
            await (campaign.organiser.get(path.removeprefix("/v1/")) if "/v1/" in path else visit(http, path))
        counts[path] = len(seen)
    return counts


async def test_the_pages_take_no_more_queries_for_more_episodes(http, campaign):
    teams, counts = [await campaign.team(name=name) for name in "AB"], []
    own = f"/teams/{teams[0]['id']}"
    pages = [f"/clubs/{campaign.club.id}", f"/{campaign.path}", own, f"{own}/ledger", f"/characters/{ids(teams[0])[0]}"]
    become(http, campaign.organiser)
    for games in (2, 18):
        for _ in range(games):
            await campaign.play(*map(part, teams))
        counts.append(await counts_after_a_write(http, campaign, [*pages, f"/v1/{campaign.path}/overview", "/v1/me"]))

    assert counts[0] == counts[1]


async def test_the_home_page_and_me_take_no_more_queries_for_more_campaigns(http, club):
    campaigns, counts, player = [], [], await club.member("Ada")
    become(http, club.organiser)
    for more in (1, 9):
        for _ in range(more):
            campaigns.append(campaign := await Campaign.begin(club, name=f"Season {len(campaigns)}"))
            await campaign.play(part(await campaign.team()), part(await campaign.team(name="B", player_id=player.id)))
        counts.append(await counts_after_a_write(http, campaigns[0], [f"/clubs/{club.id}", "/v1/me"]))

    assert counts[0] == counts[1]
    assert [item["campaign_id"] for item in (await player.get("me"))["waiting"]] == [each.id for each in campaigns]


async def test_the_home_page_reads_only_the_newest_campaigns_that_have_a_night_open(http, club, monkeypatch):
    monkeypatch.setattr(agenda, "MOST_CAMPAIGNS_READ", 2)
    campaigns, counts, home = [], [], f"/clubs/{club.id}"
    become(http, club.organiser)
    for _ in range(2):
        for _ in range(2):
            campaigns.append(campaign := await Campaign.begin(club, name=f"Season {len(campaigns)}"))
            await club.organiser.post(f"{campaign.path}/rounds", {"name": f"Night {len(campaigns)}", "date": day()})
        await visit(http, home)
        counts.append(await counts_after_a_write(http, campaigns[-1], [home]))

    page = (await visit(http, home)).text
    assert counts[0] == counts[1]
    assert re.findall(r"(Season \d) has nights or games to look at", page) == ["Season 1", "Season 0"]
    assert set(re.findall(r"Night \d", page)) == {"Night 3", "Night 4"}


async def test_me_finds_the_overdue_games_of_every_campaign_in_one_query(club):
    player, planned, counts = await club.member("Ada"), [], []
    for number in range(3):
        campaign = await Campaign.begin(club, name=f"Season {number}")
        # The teams have other numbers in each campaign.
        teams = [await campaign.team(name=f"Team {each}", player_id=player.id) for each in range(number + 1)]
        planned.append((await campaign.episode(teams[-1], played_on="2026-01-01"))["id"])
        with statements() as seen:
            waiting = (await club.organiser.get("me"))["waiting"]
        counts.append(len(seen))

    assert len(set(counts)) == 1
    assert [item["id"] for item in waiting] == planned


async def test_me_reads_only_the_campaign_that_has_changed_and_notices_who_has_left(club):
    player, campaigns = await club.member("Ada"), []
    for number in range(2):
        campaigns.append(campaign := await Campaign.begin(club, name=f"Season {number}"))
        await campaign.episode(await campaign.team(player_id=player.id))
    assert (await club.organiser.get("me"))["waiting"] == []

    # Besides the caller: the member with the club, their teams, and the campaigns' heads.
    assert await queries(club.organiser.get("me")) == LET_IN + 3
    await club.organiser.patch(f"members/{player.id}", {"status": "retired"})
    waiting = (await club.organiser.get("me"))["waiting"]
    assert [item["campaign_id"] for item in waiting if "has left the club" in item["detail"]] == [
        each.id for each in campaigns
    ]


async def test_the_home_page_takes_no_more_queries_for_more_corrections_and_counts_older_tasks(http, club, monkeypatch):
    monkeypatch.setattr(agenda, "MOST_CAMPAIGNS_READ", 1)
    player, counts, home = await club.member("Ada"), [], f"/clubs/{club.id}"
    become(http, player)
    for number in range(2):
        campaign = await Campaign.begin(club, name=f"Season {number}")
        own, other = await campaign.team(player_id=player.id), await campaign.team(name="Others")
        for title in "AB":
            await campaign.episode(own, title=f"Game {number}{title}")
        for _ in range(1 + 2 * number):
            await reverse(campaign, await gift(campaign, other))
        counts.append(await counts_after_a_write(http, campaign, [home]))

    page = (await visit(http, home)).text
    assert counts[0] == counts[1]
    assert re.findall(r"Play Game (\w+)", page) == ["1A", "1B"]
    assert "Season 0 has 2 things waiting for you." in page
    assert len(re.findall(r"Season \d has been corrected lately", page)) == 1


async def test_campaigns_with_nothing_pressing_do_not_crowd_a_night_off_the_home_page(http, club, monkeypatch):
    monkeypatch.setattr(agenda, "MOST_CAMPAIGNS_READ", 1)
    older, newer = await Campaign.begin(club, name="Older"), await Campaign.begin(club, name="Newer")
    await club.organiser.post(f"{older.path}/rounds", {"name": "Week 9", "date": day()})
    await newer.play(part(await newer.team()))
    (game,) = await club.organiser.items(f"{newer.path}/reviews")
    approval = {"episode_id": game["episode_id"], "seen": game["seen"]}
    await club.organiser.post(f"{newer.path}/approvals", {"games": [approval]})
    become(http, club.organiser)

    page = (await visit(http, f"/clubs/{club.id}")).text
    assert ("Week 9" in page, "to look at" in page) == (True, False)
