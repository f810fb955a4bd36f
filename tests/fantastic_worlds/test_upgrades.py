"""Upgrade sessions and upgrade tests (pp. 87-89)."""

from tests.support.fantastic_worlds import Campaign, codes, commander, ids, model, part


async def upgrade(campaign, character, ability, die=10, **more):
    return await campaign.organiser.post(f"characters/{character}/upgrades", {"ability": ability, "die": die, **more})


async def refusal(campaign, character, ability, **more):
    problem = await campaign.organiser.refused(f"characters/{character}/upgrades", {"ability": ability, **more})
    return problem["codes"]


async def session(campaign, team):
    return (await campaign.reread(team))["upgrade_session"]


async def test_a_pool_of_24_caps_one_model_at_12_and_a_pool_of_50_at_25(campaign):
    team = await campaign.seasoned_team(commander(), model("star-commander"), heroic=24)
    leader, mate = ids(team)
    for ability in ("pilot", "savvy"):
        await upgrade(campaign, leader, ability)
    assert await session(campaign, team) == {"pool": 24, "cap": 12, "spent": {leader: 10}}
    assert await refusal(campaign, leader, "hunter") == ["over-session-cap"]

    await campaign.play(part(team))
    await campaign.set_balances(team, heroic=50)
    for ability in ("pilot", "savvy", "fearless", "nimble", "quick"):
        await upgrade(campaign, mate, ability)
    assert await session(campaign, team) == {"pool": 50, "cap": 25, "spent": {mate: 25}}
    assert await refusal(campaign, mate, "hunter") == ["over-session-cap"]


async def test_the_cap_rounds_down_and_a_house_rule_moves_it(club):
    for percent, heroic, faults in [
        (50, 9, ["over-session-cap"]),
        (50, 10, []),
        (100, 4, ["insufficient-experience", "over-session-cap"]),
        (100, 5, []),
    ]:
        campaign = await Campaign.begin(club, house_rules={"session_cap_percent": percent})
        (leader,) = ids(await campaign.seasoned_team(heroic=heroic))
        reply = await campaign.organiser.send("POST", f"characters/{leader}/upgrades", {"ability": "pilot"})
        assert [fault["code"] for fault in reply.json().get("errors", [])] == faults


async def test_the_star_commander_of_page_89_raises_martial_arts_but_cannot_learn_pilot(campaign):
    team = await campaign.seasoned_team(commander("martial-arts", "hunter", "savvy", "tactics"))
    (leader,) = ids(team)
    raised = await upgrade(campaign, leader, "martial-arts")
    levels = {ability["id"]: ability["level"] for ability in raised["character"]["abilities"]}
    assert (raised["cost"], levels["martial-arts"]) == (5, 2)
    assert await refusal(campaign, leader, "pilot") == ["at-maximum"]
    await campaign.play(part(team))
    assert await refusal(campaign, leader, "martial-arts") == ["at-maximum"]


async def test_a_total_of_ten_passes_and_a_failure_costs_only_by_house_rule(club):
    for house_rules, lost in [({}, 0), ({"failed_test_costs": True}, 5)]:
        campaign = await Campaign.begin(club, house_rules=house_rules)
        team = await campaign.seasoned_team()
        (leader,) = ids(team)
        failed, passed = await upgrade(campaign, leader, "pilot", 6), await upgrade(campaign, leader, "savvy", 7)
        assert [(each["passed"], each["cost"]) for each in (failed, passed)] == [(False, lost), (True, 5)]
        assert passed["roll"] == {"die": 7, "stat": "brains", "value": 3, "total": 10, "source": "table"}
        assert [ability["id"] for ability in passed["character"]["abilities"]] == ["savvy"]
        assert await session(campaign, team) == {"pool": 40, "cap": 20, "spent": {leader: 5 + lost}}


async def test_each_kind_of_ability_is_tested_on_its_own_stat(campaign):
    leader, mate = ids(await campaign.seasoned_team(commander("fencing"), model("star-commander", "sharpshooter")))
    for character, ability, more, stat in [
        (leader, "dead-shot", {}, "ray-gun"),
        (leader, "pugilist", {}, "blade"),
        (leader, "long-blade", {}, "brains"),
        (leader, "quick", {"test_stat": "blade"}, "blade"),
        (mate, "quick", {}, "ray-gun"),
    ]:
        assert (await upgrade(campaign, character, ability, 1, **more))["roll"]["stat"] == stat
    assert await refusal(campaign, leader, "pilot", test_stat="blade") == ["wrong-test-stat"]


async def test_an_ability_is_tried_once_in_a_session_even_if_that_is_reopened(campaign):
    team = await campaign.seasoned_team()
    (leader,) = ids(team)
    await upgrade(campaign, leader, "quick", 10)
    await upgrade(campaign, leader, "pilot", 1)
    await campaign.organiser.post(f"teams/{team['id']}/upgrade-session/close")
    assert await refusal(campaign, leader, "savvy") == ["no-upgrade-session"]
    reopened = await campaign.organiser.post(f"teams/{team['id']}/upgrade-session/open")
    assert reopened["upgrade_session"]["spent"] == {leader: 5}
    for ability in ("quick", "pilot"):
        assert await refusal(campaign, leader, ability) == ["already-attempted"]
    await campaign.play(part(team))
    assert (await upgrade(campaign, leader, "pilot"))["passed"]


async def test_a_step_costs_five_and_its_price_in_points_counts_toward_the_area(campaign):
    (leader,) = ids(await campaign.seasoned_team())
    assert (await upgrade(campaign, leader, "ray-gun"))["cost"] == 5
    assert await refusal(campaign, leader, "pistol-energy") == ["at-maximum"]
    assert (await upgrade(campaign, leader, "long-blade"))["passed"]
    assert (await upgrade(campaign, leader, "armor-head"))["character"]["dr"]["head"] == 6


async def test_what_is_off_the_list_is_refused_unless_vouched_for_on_an_incomplete_one(campaign):
    leader, officer = ids(await campaign.seasoned_team(commander(), model("first-officer")))
    for ability in ("sprint", "wings", "no-such-thing"):
        assert "not-on-list" in await refusal(campaign, leader, ability, vouched=True)
    assert await refusal(campaign, leader, "stun-ray") == ["illegal-build"]
    assert await refusal(campaign, officer, "tactics") == ["not-on-list"]
    assert codes(await upgrade(campaign, officer, "tactics", vouched=True)) == ["vouched", "forfeits-jump"]


async def test_the_campaign_says_who_rolls(club):
    for dice, body, code in [("server", {"die": 5}, "die-not-allowed"), ("table", {}, "die-required")]:
        campaign = await Campaign.begin(club, dice=dice)
        (leader,) = ids(await campaign.seasoned_team())
        assert await refusal(campaign, leader, "pilot", **body) == [code]
        preview = await campaign.organiser.post(f"characters/{leader}/upgrades", {"ability": "pilot"}, preview=True)
        assert (preview["chance"], preview["passed"], preview["roll"]["die"]) == (0.4, None, None)
