"""What the routes of clubs make of a share: a token that belongs to a campaign and to no member."""

import pytest

from tests.clubs.people import refusal


@pytest.fixture
async def share(club):
    campaign = await club.organiser.create(f"{club.path}/campaigns", name="Moons of Peril", game="fantastic-worlds")
    return await club.organiser.create(f"/v1/campaigns/{campaign['id']}/shares")


async def test_a_share_reads_nothing_of_the_club(club, share, stranger):
    spectator = stranger.holding(share["token"])
    for path in ("/v1/clubs", club.path, f"{club.path}/members", club.player.path, f"/v1/tokens/{share['id']}"):
        assert refusal(await spectator.get(path)) == (403, "forbidden")


async def test_an_organiser_lists_and_replaces_a_share_and_a_player_cannot(club, share, stranger):
    assert share["id"] in await club.organiser.listed(f"{club.path}/tokens")
    assert refusal(await club.player.post(f"/v1/tokens/{share['id']}/replace")) == (403, "forbidden")
    new = await club.organiser.create(f"/v1/tokens/{share['id']}/replace")
    assert (new["campaign_id"], new["member_id"]) == (share["campaign_id"], None)
    assert not await stranger.holding(share["token"]).is_let_in()
