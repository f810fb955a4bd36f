from cliffhanger.clubs import limits
from tests.clubs.people import refusal

FULL = (409, "limit-reached")


async def test_a_full_club_takes_nobody_until_a_member_retires(club, rival, invite, stranger, monkeypatch):
    monkeypatch.setattr(limits.MEMBERS, "most", 3)
    assert refusal(await club.organiser.post(f"{club.path}/members", name="Bo")) == FULL
    assert refusal(await stranger.post("/v1/join", code=invite["code"], name="Bo")) == FULL
    await club.organiser.change(club.player.path, status="retired")
    await club.organiser.add(club.path, "Bo")
    assert refusal(await club.organiser.patch(club.player.path, status="active")) == FULL


async def test_revoking_an_invite_makes_room_for_another(club, invite, monkeypatch):
    monkeypatch.setattr(limits.INVITES, "most", 1)
    assert refusal(await club.organiser.post(f"{club.path}/invites")) == FULL
    await club.organiser.change(f"/v1/invites/{invite['id']}", status="revoked")
    await club.organiser.create(f"{club.path}/invites")


async def test_a_member_at_the_limit_can_still_replace_a_token_and_hinders_nobody(club, monkeypatch):
    monkeypatch.setattr(limits.TOKENS, "most", 2)
    second = await club.player.create(f"{club.player.path}/tokens")
    assert refusal(await club.player.post(f"{club.player.path}/tokens")) == FULL
    await club.player.create(f"/v1/tokens/{second['id']}/replace")
    await club.organiser.create(f"{club.organiser.path}/tokens")
