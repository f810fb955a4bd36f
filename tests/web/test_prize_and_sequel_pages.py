"""Prizes and the next season, with no script."""

import pytest

from tests.campaigns.test_finales import won_by_the_first
from tests.support.rounds import GAMES, Night
from tests.web.forms import become, send, submit, visit
from tests.web.live_table import ON_SQLITE_ONLY
from tests.web.reading import words

pytestmark = ON_SQLITE_ONLY


@pytest.mark.parametrize("game", GAMES)
async def test_a_prize_is_named_staked_won_and_shown(club, http, game):
    night = await Night.set(club, game, teams=3)
    (a, b, c), front = night.teams, f"/{night.campaign.path}"
    duel = await night.plan(b, c, title="The Duel")
    become(http, club.organiser)

    page = await send(http, f"{front}/desk/prizes", {"name": "The <b>Crown", "first_holder_id": a["id"]})
    (prize,) = await club.organiser.items(f"{night.campaign.path}/prizes")
    at = f"{front}/desk/prizes/{prize['id']}"
    asked = await submit(http, page, f"{at}/stakes")
    assert "is held by A, who cannot defend it in The Duel" in words(asked)
    await submit(http, asked, f"{at}/stakes")
    shown = await visit(http, front)
    assert "At stake in The Duel" in words(shown)
    assert "The &lt;b&gt;Crown" in shown.text
    game_page = f"/{night.games}/{duel['id']}"
    assert "Crown is at stake." in words(await visit(http, game_page))

    await club.organiser.put(f"{night.games}/{duel['id']}/result", won_by_the_first(night, c, b))
    assert "Held by <strong>C</strong>" in (await visit(http, front)).text
    assert "Crown was won by C." in words(await visit(http, game_page))

    asked = await submit(http, await visit(http, f"{front}/desk/prizes"), f"{at}/stakes")
    page = await submit(http, asked, f"{at}/stakes")
    assert "Held by <strong>A</strong>" in page.text
    await submit(http, page, at, {"status": "retired"})
    assert 'id="prizes"' not in (await visit(http, front)).text


@pytest.mark.parametrize("game", GAMES)
async def test_the_next_season_has_the_teams_that_were_ticked(club, http, game):
    night = await Night.set(club, game, teams=3)
    become(http, club.organiser)
    ticked = [team["id"] for team in night.teams[:2]]

    page = await send(http, f"/{night.campaign.path}/desk/sequel", {"name": "Part Two", "team_ids": ticked})

    assert "Part Two has begun." in words(page)
    standings = await club.organiser.items(f"{page.url.path.lstrip('/')}/standings")
    assert [row["name"] for row in standings] == ["A", "B"]


async def test_the_next_season_leaves_no_team_behind_unseen(club, http):
    night = await Night.set(club, teams=1)
    path = f"/{night.campaign.path}/desk/sequel"
    become(http, club.organiser)
    stale = await visit(http, path)
    await night.team("Latecomers")

    refused = await submit(http, stale, path, {"name": "Part Two"})

    assert (refused.status_code, "New since you opened this page: Latecomers." in words(refused)) == (409, True)
    assert "Part Two has begun." in words(await submit(http, refused, path))
