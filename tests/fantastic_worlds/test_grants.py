"""What an organiser gives or takes outside the rules."""

from tests.support.fantastic_worlds import ids, model


async def grant(campaign, team, **gift):
    return await campaign.organiser.post(f"teams/{team['id']}/grants", {"reason": "The plot demands it", **gift})


async def test_a_model_an_item_and_an_ability_are_granted_free_and_forfeit_no_jump(campaign):
    team = await campaign.seasoned_team(model("soldier"))
    (soldier,) = ids(team)
    await grant(campaign, team, character=model("rogue"))
    await grant(campaign, team, item="scanner")
    after = await grant(campaign, team, character_id=soldier, ability="tactics")
    assert [character["archetype"] for character in after["characters"]] == ["soldier", "rogue"]
    assert (after["equipment"][0]["item"], after["characters"][0]["abilities"][0]["id"]) == ("scanner", "tactics")
    assert after["balances"] == team["balances"]
    await campaign.organiser.post(f"characters/{soldier}/jumps", {"archetype": "mercenary"})


async def test_a_granted_injury_without_a_result_is_rolled_for(campaign):
    team = await campaign.team()
    team = await grant(campaign, team, character_id=ids(team)[0], injury={"location": "arms"})
    (injury,) = team["pending_injuries"]
    settled = await campaign.organiser.post(f"injuries/{injury['id']}/roll", {"die": 2, "modifier": 0})
    assert (settled["episode_id"], settled["games_out"]) == (None, 1)


async def test_a_grant_is_one_thing_that_exists_for_one_of_the_teams_own_models(campaign):
    team, other = await campaign.team(), await campaign.team()
    for gift in [
        {},
        {"item": "rope", "character": model("soldier")},
        {"item": "yacht"},
        {"ability": "pilot"},
        {"ability": "pilot", "character_id": ids(other)[0]},
        {"ability": "juggling", "character_id": ids(team)[0]},
        {"injury": {"location": "wings"}, "character_id": ids(team)[0]},
        {"character": model("nobody")},
    ]:
        problem = await campaign.organiser.refused(f"teams/{team['id']}/grants", {"reason": "Why not", **gift})
        assert problem["status"] == 422


async def test_an_adjustment_may_empty_a_ledger_but_not_overdraw_it(campaign):
    team = await campaign.seasoned_team(heroic=4)
    path, body = f"teams/{team['id']}/adjustments", {"ledger": "heroic", "reason": "Miscounted"}
    assert (await campaign.organiser.refused(path, body | {"points": -5}))["code"] == "insufficient-experience"
    assert (await campaign.organiser.post(path, body | {"points": -4}))["balance"] == 0
