"""`/options`: all that a team could spend on now."""

from tests.support.fantastic_worlds import commander, ids, model


async def options(campaign, team):
    return (await campaign.organiser.get(f"teams/{team['id']}/options"))["items"]


async def test_each_option_has_its_cost_and_exact_chance(campaign):
    team = await campaign.seasoned_team(commander(), model("soldier"), model("mad-scientist", "genius"))
    leader, soldier, scientist = ids(team)
    offered = {(each["kind"], each["character_id"], each["target"]): each for each in await options(campaign, team)}
    for key, cost, chance in [
        (("upgrade", leader, "pilot"), 5, 0.4),
        (("upgrade", leader, "sharpshooter"), 5, 0.5),
        (("jump", soldier, "mercenary"), 20, 0.3),
        (("recruit", None, "soldier"), 10, 0.4),
        (("purchase", None, "medkit"), 4, 1),
    ]:
        assert (offered[key]["cost"], offered[key]["chance"], offered[key]["allowed"]) == (cost, chance, True)
    assert offered["upgrade", scientist, "genius"]["chance"] == 0.9


async def test_each_options_body_gets_the_answer_that_it_foretold(campaign):
    team = await campaign.seasoned_team(commander("pistol-energy", "pilot"), model("soldier"), heroic=39, reputation=10)
    offered = await options(campaign, team)
    for option in offered:
        reply = await campaign.organiser.send("POST", option["path"].removeprefix("/v1/"), option["body"], preview=True)
        assert (reply.is_success, reply.json().get("code")) == (option["allowed"], option["code"]), option
    assert {option["code"] for option in offered} == {None, "at-maximum", "illegal-build", "over-session-cap"}


async def test_a_team_that_has_not_played_is_told_why_it_can_do_nothing(campaign):
    offered = await options(campaign, await campaign.team(model("soldier")))
    assert not any(option["allowed"] for option in offered)
    sample = [option for option in offered if option["target"] in ("quick", "soldier", "rope")]
    assert {option["kind"]: option["code"] for option in sample} == {
        "upgrade": "no-upgrade-session",
        "recruit": "no-leader",
        "purchase": "insufficient-experience",
    }


async def test_retired_models_and_gamemasters_teams_have_no_options(campaign):
    team = await campaign.seasoned_team(commander(), model("soldier"))
    await campaign.organiser.patch(f"characters/{ids(team)[1]}", {"status": "retired"})
    assert {option["character_id"] for option in await options(campaign, team)} == {ids(team)[0], None}
    assert await options(campaign, await campaign.team(kind="gamemaster")) == []
