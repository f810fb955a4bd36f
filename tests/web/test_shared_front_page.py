"""Visitors share what a campaign's front page reads from the journal, and nothing else."""

import asyncio
import re

from cliffhanger.campaigns.cache import HeadCache
from cliffhanger.client import AsyncClient
from tests.support.driver import User, day
from tests.support.fantastic_worlds import part
from tests.web.forms import become, visit
from tests.web.reading import words


async def news_for(user, campaign, http):
    become(http, user)
    return await visit(http, f"/{campaign.path}/live")


async def test_each_visitor_has_their_own_table_line_and_buttons(club, campaign, http, monkeypatch):
    players = [await club.member(f"Player {number}") for number in range(7)]
    teams = [await campaign.team(name=f"Team {number}", player_id=each.id) for number, each in enumerate(players)]
    for number, team in enumerate(teams):
        await campaign.play(part(team, victory=number < 5))
    night = await club.organiser.post(f"{campaign.path}/rounds", {"name": "Tonight", "date": day()})
    tables = [{"team_ids": [team["id"] for team in pair]} for pair in (teams[:2], teams[5:])]
    await club.organiser.put(f"rounds/{night['id']}/tables", {"tables": tables})
    spectator = User(http, (await club.organiser.post(f"{campaign.path}/shares"))["token"])
    first, watched = await news_for(players[0], campaign, http), await news_for(spectator, campaign, http)
    monkeypatch.setattr(AsyncClient, "list_teams", None)  # So that reading them again would fail.
    last = await news_for(players[6], campaign, http)

    def own_rows(page):
        return re.findall(r'id="standing-([\w-]+)" class="own"', page.text)

    def charted(page):
        return re.findall(r"<span>Team (\d)</span> <b>", page.text)

    pages = first, last, watched
    assert list(map(own_rows, pages)) == [[teams[0]["id"]], [teams[6]["id"]], []]
    assert ["".join(charted(page)) for page in pages] == ["01234", "01236", "01234"]
    assert [re.findall(r"You are at table (\d)", page.text) for page in pages] == [["1"], ["2"], []]
    assert ["Report a game" in page.text for page in pages] == [True, True, False]
    assert ["Player 3" in page.text for page in pages] == [True, True, False]


async def test_what_changes_without_an_entry_shows_at_once(club, campaign, http):
    player = await club.member("Ada")
    await campaign.team(player_id=player.id)
    await news_for(player, campaign, http)

    await club.organiser.put(f"{campaign.path}/description", {"text": "Rockets over Mars"})
    await club.organiser.patch(f"members/{player.id}", {"name": "Countess"})

    assert re.search("Rockets over Mars.*Countess", words(await news_for(player, campaign, http)))


async def test_requests_that_come_together_make_a_value_once_and_survive_a_failure():
    cache, calls = HeadCache(capacity=10), []

    async def make():
        calls.append(len(calls))
        await asyncio.sleep(0)
        return 1 / calls[-1]

    asked = [cache.get_or_make("key", "head", make, lambda _: 1) for _ in range(5)]
    failed, *others = await asyncio.gather(*asked, return_exceptions=True)

    assert (type(failed), others, calls) == (ZeroDivisionError, [1] * 4, [0, 1])
