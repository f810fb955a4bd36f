"""Jumping to a new archetype (p. 89)."""

from tests.support.fantastic_worlds import ids, model, part

JUMPS = [
    ("star-command-cadet", "first-officer", 2),
    ("star-command-specialist", "science-officer", 2),
    ("tribal-warrior", "tribal-clan-lord", 2),
    ("amazon", "amazon-warrior", 2),
    ("soldier", "mercenary", 2),
    ("palace-guard", "captain-of-the-guard", 2),
    ("zealot", "priest", 2),
    ("first-officer", "star-commander", 3),
    ("first-officer", "hotshot-pilot", 3),
    ("science-officer", "star-commander", 3),
    ("science-officer", "mad-scientist", 3),
    ("tribal-clan-lord", "tribal-warlord", 3),
    ("amazon-warrior", "amazon-queen", 3),
    ("mercenary", "rogue", 3),
    ("captain-of-the-guard", "overlord", 3),
    ("captain-of-the-guard", "rogue", 3),
    ("priest", "high-priest", 3),
    ("scientist", "mad-scientist", 3),
]
BARE = {"codes": ["must-choose"], "reason": "Skills are beside the point here"}


async def jump(campaign, character, archetype, die=10):
    return await campaign.organiser.post(f"characters/{character}/jumps", {"archetype": archetype, "die": die})


async def refusal(campaign, character, archetype):
    return (await campaign.organiser.refused(f"characters/{character}/jumps", {"archetype": archetype}))["codes"]


async def test_every_jump_in_the_table_costs_twenty(campaign):
    team = await campaign.seasoned_team(*(model(start) for start, _, _ in JUMPS), heroic=20 * len(JUMPS), waive=BARE)
    for character, (_, target, grade) in zip(ids(team), JUMPS, strict=True):
        jumped = await jump(campaign, character, target)
        assert (jumped["cost"], jumped["character"]["archetype"], jumped["character"]["grade"]) == (20, target, grade)
    assert (await campaign.reread(team))["balances"]["heroic"] == 0


async def test_a_jump_needs_a_pool_of_forty(campaign):
    team = await campaign.seasoned_team(model("soldier"), heroic=39)
    assert await refusal(campaign, ids(team)[0], "mercenary") == ["over-session-cap"]
    await campaign.set_balances(team, heroic=40)
    assert (await jump(campaign, ids(team)[0], "mercenary"))["passed"]


async def test_a_model_tests_brains_to_jump_one_grade_once_in_a_session(campaign):
    team = await campaign.seasoned_team(model("soldier"), heroic=100)
    (soldier,) = ids(team)
    for target in ("rogue", "priest", "soldier", "nobody"):
        assert await refusal(campaign, soldier, target) == ["no-such-jump"]
    failed = await jump(campaign, soldier, "mercenary", 7)
    assert (failed["passed"], failed["cost"]) == (False, 0)
    assert await refusal(campaign, soldier, "mercenary") == ["already-attempted"]
    await campaign.play(part(team))
    assert (await jump(campaign, soldier, "mercenary", 8))["passed"]
    assert await refusal(campaign, soldier, "rogue") == ["already-attempted"]
    await campaign.play(part(team))
    assert (await jump(campaign, soldier, "rogue", 7))["passed"]


async def test_only_an_upgrade_that_was_passed_forfeits_the_jump(campaign):
    trained, untrained = ids(await campaign.seasoned_team(model("soldier"), model("soldier"), heroic=100))
    for character, die in [(trained, 10), (untrained, 1)]:
        await campaign.organiser.post(f"characters/{character}/upgrades", {"ability": "quick", "die": die})
    assert await refusal(campaign, trained, "mercenary") == ["jump-forfeited"]
    assert (await jump(campaign, untrained, "mercenary"))["passed"]


async def test_a_jump_keeps_abilities_and_injuries_and_changes_the_list(campaign):
    team = await campaign.seasoned_team(model("first-officer", "mechanic"), heroic=100)
    (officer,) = ids(team)
    injury = {"character_id": officer, "injury": {"location": "torso", "roll": 2}, "reason": "An old wound"}
    await campaign.organiser.post(f"teams/{team['id']}/grants", injury)
    jumped = (await jump(campaign, officer, "star-commander"))["character"]
    assert ([each["id"] for each in jumped["abilities"]], jumped["tracks"]["brawn"]) == (["mechanic"], [2, 2, 1, 1])
    path = f"characters/{officer}/upgrades"
    assert "not-on-list" in (await campaign.organiser.refused(path, {"ability": "mechanic"}))["codes"]
    for ability in ("tactics", "hunter"):
        await campaign.organiser.post(path, {"ability": ability, "die": 10})
    assert (await campaign.organiser.refused(path, {"ability": "pilot"}))["codes"] == ["at-maximum"]
