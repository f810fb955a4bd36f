"""Settling injuries and spending experience, without a browser."""

import asyncio

from markupsafe import Markup

from tests.support.fantastic_worlds import Campaign, commander, down, ids, model, part
from tests.web.forms import become, fields_of, submit, visit


async def injured(http, campaign):
    """The team, its page of injuries, and the path that its one injury's forms start with."""
    become(http, campaign.organiser)
    team = await campaign.team()
    await campaign.play(part(team, down(ids(team)[0], "torso")))
    [injury] = (await campaign.reread(team))["pending_injuries"]
    path = f"/teams/{team['id']}/injuries"
    return team, await visit(http, path), f"{path}/{injury['id']}"


async def balances(campaign, team):
    return (await campaign.reread(team))["balances"]


async def test_a_one_leads_to_the_permanent_table_where_an_old_form_spends_nothing(http, campaign):
    team, page, at = await injured(http, campaign)
    await submit(http, page, f"{at}/roll", {"die": "1"})
    first, other_tab = [await visit(http, page.url.path) for _ in range(2)]
    page = await submit(http, first, f"{at}/accept", {"modifier": "0"})
    assert "Permanent damage table" in page.text
    page = await submit(http, page, f"{at}/roll", {"die": "5"})
    await submit(http, other_tab, f"{at}/accept", {"modifier": "2"})
    for _ in range(2):
        settled = await submit(http, page, f"{at}/accept", {"modifier": "1"})
    assert "1 game out" in settled.text
    assert (await balances(campaign, team))["heroic"] == 3


async def test_points_meant_for_a_die_that_was_undone_do_not_move_the_next(http, campaign):
    team, page, at = await injured(http, campaign)
    stale = await submit(http, page, f"{at}/roll", {"die": "3"})
    rolled = (await campaign.journal())[-1]["seq"]
    await campaign.organiser.post(f"{campaign.path}/journal/{rolled}/reversal", {"reason": "It was an 8"})
    await submit(http, await visit(http, page.url.path), f"{at}/roll", {"die": "8"})
    before = await balances(campaign, team)

    refused = await submit(http, stale, f"{at}/accept", {"modifier": "2"})

    assert "the die is now 8" in refused.text
    assert await balances(campaign, team) == before


async def test_a_blind_stake_goes_with_the_roll(http, club):
    campaign = await Campaign.begin(club, dice="table", house_rules={"modify_after_roll": False})
    team, page, at = await injured(http, campaign)
    assert "Roll the die" not in page.text
    assert "No harm done" in (await submit(http, page, f"{at}/roll", {"die": "9", "stake": "3"})).text
    assert (await balances(campaign, team))["heroic"] == 1


async def test_the_servers_dice_offer_no_faces_to_tap(http, club):
    _, page, at = await injured(http, await Campaign.begin(club, dice="server"))
    assert 'name="die"' not in page.text
    assert "Accept the" in (await submit(http, page, f"{at}/roll")).text


async def test_a_double_tap_back_and_refresh_buy_one_upgrade(http, campaign):
    become(http, campaign.organiser)
    team = await campaign.seasoned_team()
    path, choice = f"/teams/{team['id']}/spend", {"option": "upgrade:sharpshooter:", "die": "10"}
    page, action = await visit(http, path), f"{path}/models/{ids(team)[0]}"
    first, second = await asyncio.gather(*(submit(http, page, action, choice) for _ in range(2)))
    refreshed = await visit(http, str(first.url))
    after_back = await submit(http, await visit(http, path), action, choice)
    assert all("Passed!" in each.text for each in (first, second, refreshed))
    assert after_back.status_code == 409
    assert (await balances(campaign, team))["heroic"] == 35


async def test_a_failed_jump_is_shown_plainly(http, campaign):
    become(http, campaign.organiser)
    team = await campaign.seasoned_team(commander(), model("soldier"))
    path, choice = f"/teams/{team['id']}/spend", {"option": "jump:mercenary:", "die": "1"}
    reply = await submit(http, await visit(http, path), f"{path}/models/{ids(team)[1]}", choice)
    assert "Failed.</strong> It cost nothing." in reply.text


async def test_a_double_tap_buys_one_item_and_closes_the_session_once_after_a_question(http, campaign):
    become(http, campaign.organiser)
    team = await campaign.seasoned_team()
    path = f"/teams/{team['id']}/spend"
    page = await visit(http, path)
    question = await submit(http, page, f"{path}/close")
    assert "Star Commander could still try for something." in question.text
    assert (await campaign.reread(team))["upgrade_session"]
    for _ in range(2):
        await submit(http, page, f"{path}/equipment", {"item": "medkit"})
        closed = await http.post(f"{path}/close", data=fields_of(question, f"{path}/close"))
        assert closed.headers["location"].endswith("/review")
    team = await campaign.reread(team)
    assert (team["balances"]["reputation"], team["upgrade_session"]) == (36, None)


async def test_the_spending_page_says_what_would_change_and_what_is_out_of_reach(http, campaign):
    become(http, campaign.organiser)
    team = await campaign.seasoned_team(commander("pistol-energy"), model("soldier"), heroic=12, reputation=1)
    foes = await campaign.team(model("soldier", name="Grunt"), name="Legion")
    path = f"/teams/{team['id']}/spend"
    assert "against a double of your own" in (await visit(http, path)).text

    page = await visit(http, f"{path}?against={foes['id']}")
    words = Markup(page.text).striptags()
    # RAY GUN 4 and a pistol's +1 lead DODGE 3 by 2, and lose or tie on 36 pairs of dice. Leading by 3, on 28.
    assert "RAY GUN 4/3/2/2/1 →becomes 5/4/3/3/2 A shot at Grunt" in words
    assert "Hits 64% →becomes 72%" in words
    assert "DODGE 3/3/2/2/1 →becomes 4/4/3/3/2 As the two are armed" in words
    assert "Saving for a jump needs a pool of 40: 28 more." in words
    assert "Reveals an encounter marker from 3 inches away. Yours to keep.Costs 54 short" in words

    page = await submit(http, page, f"{path}/models/{ids(team)[0]}", {"option": "upgrade:quick:", "die": "10"})
    assert "8 more in the pool opens another upgrade." in page.text
    assert "against <strong>Grunt</strong>" in page.text


async def test_a_player_is_led_through_their_own_team_alone(http, club, campaign):
    ada = await club.member("Ada")
    own, other = await campaign.team(player_id=(await ada.get("me"))["id"]), await campaign.team(name="Legion")
    await campaign.play(part(own), part(other))
    become(http, ada)
    assert f"/teams/{other['id']}/" not in (await visit(http, f"/teams/{own['id']}/spend")).text
    assert (await visit(http, f"/teams/{other['id']}/spend")).status_code == 403
