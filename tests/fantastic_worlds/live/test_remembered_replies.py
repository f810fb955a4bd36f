"""A worker remembers a live game's reply, which must always be the one that it would work out afresh."""

from cliffhanger.campaigns.cache import HeadCache
from tests.support.fantastic_worlds import commander, ids, model
from tests.support.live import Live


async def test_a_read_is_the_same_whether_or_not_it_was_remembered(campaign, monkeypatch):
    heroes, villains = await campaign.team(commander()), await campaign.team(model("overlord"), alignment="villainous")
    live = await Live.begin(campaign, heroes, villains)
    test = {"model_id": ids(heroes)[0], "stat": "brains"}

    async def read_both_ways():
        remembered = await live.read()
        with monkeypatch.context() as patch:
            patch.setattr("cliffhanger.campaigns.read.live._REPLY_CACHE", HeadCache(capacity=0))
            assert remembered == await live.read()
        return remembered

    await live.step("test", **test)
    assert (await read_both_ways())["step"]["kind"] == "test"
    await live.user.post(f"{live.path}/steps", {"kind": "next-turn"}, preview=True)
    assert (await read_both_ways())["turn"] == 0
    await live.step("test", **test, replace_last=True)
    assert (await read_both_ways())["seq"] == 3
    await live.step("undo")
    assert (await read_both_ways())["step"]["kind"] == "begin"

    turn = await live.step("next-turn")
    assert (await live.step("activate", model_id=turn["to_act"][-1]))["warnings"]
    assert (await read_both_ways())["warnings"] == []

    await live.user.patch(f"episodes/{live.episode_id}", {"status": "retired"})
    assert (await read_both_ways())["status"] == "retired"
