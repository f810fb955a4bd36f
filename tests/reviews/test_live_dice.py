"""In a live game the table's die stands, even where the server's was rolled and undone. The review says so."""

import pytest

from cliffhanger.games.fantastic_worlds.rules.engine import ENGINE
from tests.support.fantastic_worlds import Campaign, commander, ids, model
from tests.support.live import Live
from tests.vsf_skirmish import club as skirmish


def another(die):
    return die["value"] % die["sides"] + 1


async def flags_of(user, game_path, episode_id):
    await user.post(f"{game_path}/finish", {})
    return (await user.get(f"episodes/{episode_id}/review"))["flags"]


@pytest.mark.parametrize("then", ["stands", "undone too"])
async def test_the_tables_die_replaces_an_undone_one_of_the_servers(campaign, then, monkeypatch):
    team = await campaign.team(commander(name="Vera"))
    live = await Live.begin(campaign, team, await campaign.team(model("overlord"), name="Claw"))
    test = {"model_id": ids(team)[0], "stat": "dodge"}
    await live.step("test", **test)
    (rolled,) = (await live.user.items(f"{live.path}/journal"))[-1]["dice"]
    await live.step("undo")

    game = await live.step("test", **test, dice={"test": [another(rolled)]})

    assert game["step"]["happenings"][0]["die"] == another(rolled)
    if then == "undone too":
        game = await live.step("test", **test, replace_last=True)
        assert game["step"]["happenings"][0]["die"] == rolled["value"]
    flags = await flags_of(live.user, live.path, live.episode_id)
    assert [flag["code"] for flag in flags] == (["die-replaced"] if then == "stands" else [])
    assert all(f"test {another(rolled)} for its {rolled['value']}" in flag["detail"] for flag in flags)
    assert (await campaign.audit())["ok"]
    monkeypatch.setitem(vars(ENGINE), "revision", ENGINE.revision + 1)  # And in a later release.
    assert (await campaign.audit())["ok"]


async def test_it_does_in_a_skirmish_too(club):
    campaign = await skirmish.begin(club)
    parties = [await skirmish.found(campaign, "officer", name=name) for name in ("Ours", "Theirs")]
    battle, user = await skirmish.plan(campaign, *(each["id"] for each in parties)), club.organiser
    path, move = f"battles/{battle['id']}", {"kind": "move", "figure_id": skirmish.ids(parties[0])[0]}
    for step in ({"kind": "begin"}, move | {"jungle_patches": 1}, {"kind": "undo"}):
        await user.post(f"{path}/steps", step)
    rolled = (await user.items(f"episodes/{battle['id']}/live/journal"))[1]["dice"][-1]

    await user.post(f"{path}/steps", move | {"jungle_patches": 1, "dice": {"jungle": [another(rolled)]}})

    assert [flag["code"] for flag in await flags_of(user, path, battle["id"])] == ["die-replaced"]
    assert (await campaign.audit())["ok"]


async def test_a_campaign_of_server_dice_names_the_die_that_it_refuses(club):
    campaign = await Campaign.begin(club, dice="server")
    live = await Live.begin(campaign, await campaign.team(commander()))

    assert "Leave out initiative." in (await live.refused("next-turn", dice={"initiative": [10]}))["detail"]
