"""Finishing a storyline or a campaign from the pages, and showing its finale."""

import re

import pytest
from playwright.async_api import expect

from tests.campaigns.test_finales import Serial
from tests.support.fantastic_worlds import down, ids, part
from tests.support.rounds import GAMES, Night
from tests.web.browsing import inspect
from tests.web.forms import become, fields_of, submit, visit
from tests.web.reading import words
from tests.web.tapping import press


@pytest.mark.parametrize("game", GAMES)
async def test_finishing_asks_about_a_game_planned_since_and_then_everyone_sees_the_winner(club, http, game):
    serial = await Serial.play(club, game)
    night, (a, _, c) = serial.night, serial.night.teams
    at, which = f"/{night.campaign.path}", f"?storyline={serial.id}"
    become(http, night.organiser)
    stale = await visit(http, f"{at}/finish{which}")
    await night.plan(a, c, title="The Pit", storyline_id=serial.id)

    asked = await submit(http, stale, f"{at}/finish{which}")
    assert "1 game not yet played (The Pit)" in words(asked)
    assert await serial.finale() is None
    await submit(http, asked, f"{at}/finish{which}")
    finale = await visit(http, f"{at}/finale{which}")
    await submit(http, finale, f"{at}/honours{which}", {"title": "<b>Best</b> sport", "recipient_id": c["id"]})

    become(http, night.player)
    shown = await visit(http, f"{at}/finale{which}")
    assert "Victory goes to ★ B ★" in words(shown)
    assert "&lt;b&gt;Best&lt;/b&gt; sport" in shown.text
    assert "Undo the finish" not in words(shown)
    assert "Victory goes to ★ B ★" in words(await visit(http, f"{at}{which}"))
    assert "Victory goes to" not in words(await visit(http, at))


@pytest.mark.parametrize("game", GAMES)
async def test_a_finished_campaign_offers_no_more_games(club, http, game):
    night = await Night.set(club, game, teams=2)
    unplayed = await night.plan(*night.teams)
    front, game_page = f"/{night.campaign.path}", f"/{night.games}/{unplayed['id']}"
    pages = ["/", front, f"{front}/rounds", f"/{night.path}", game_page]
    offer = re.compile(r'(?:href|action)="[^"]*/(report|battles/new|forfeit|attendance)["?]')

    async def offered_to(user):
        become(http, user)
        return {found for path in pages for found in offer.findall((await visit(http, path)).text)}

    assert await offered_to(night.player)
    await night.organiser.post(f"{night.campaign.path}/finish", {})

    assert await offered_to(night.player) == await offered_to(night.organiser) == set()
    assert "has finished, so this" in words(await visit(http, game_page))


@pytest.mark.parametrize(("game", "planning"), list(zip(GAMES, ["report", "battles/new"], strict=True)))
async def test_a_finished_storyline_offers_no_more_games_and_a_finished_campaign_no_form(club, http, game, planning):
    serial = await Serial.play(club, game)
    night, (a, _, c) = serial.night, serial.night.teams
    unplayed = await night.plan(a, c, storyline_id=serial.id)
    game_page, form = f"/{night.games}/{unplayed['id']}", f"/{night.campaign.path}/{planning}"
    pages = [game_page, f"/episodes/{unplayed['id']}/live" if planning == "report" else f"{game_page}/plan"]
    offer = re.compile(rf'{unplayed["id"]}/(?:report|finish|forfeit)"|Begin the (?:game|battle)<')
    become(http, night.organiser)

    async def offers():
        new_game = (await visit(http, form)).text
        return [bool(offer.search((await visit(http, path)).text)) for path in pages] + [serial.id in new_game]

    assert await offers() == [True, True, True]
    await serial.finish()
    assert await offers() == [False, False, False]
    assert unplayed["id"] not in (await visit(http, form)).text
    assert "Moons has finished, so this" in words(await visit(http, game_page))

    await night.organiser.post(f"{night.campaign.path}/finish", {})
    turned_away = await http.get(form, follow_redirects=True)
    assert turned_away.url.path == f"/{night.campaign.path}"
    assert "has finished, so it takes no more games" in words(turned_away)


@pytest.mark.parametrize("game", GAMES)
async def test_the_nights_of_a_finished_storyline_offer_no_more_games(club, http, game):
    serial = await Serial.play(club, game)
    night, (a, _, c) = serial.night, serial.night.teams
    front, board = f"/{night.campaign.path}", f"/{night.path}"
    await night.organiser.patch(night.path, {"storyline_id": serial.id})
    (table,) = (await night.seat([a, c]))["tables"]
    offer = re.compile(rf"{table['episode_id']}/(?:report|finish|live|forfeit)")

    async def offers():
        found = []
        for user, path in ((night.player, "/"), (night.player, board), (night.organiser, board)):
            become(http, user)
            found.append(bool(offer.search((await visit(http, path)).text)))
        forfeit = await visit(http, f"/episodes/{table['episode_id']}/forfeit")
        new_night = fields_of(await visit(http, f"{front}/rounds"), f"{front}/rounds")
        pairing = await visit(http, f"{board}/pairing")
        loose_ends = await night.organiser.get(f"members/{night.player.id}/loose-ends")
        return [
            *found,
            "Record the forfeit" in forfeit.text,
            new_night.get("storyline_id") == [serial.id],
            pairing.url.path == f"{board}/pairing",
            bool(loose_ends["episodes"]),
        ]

    assert await offers() == [True] * 7
    finished = await serial.finish()
    assert await offers() == [False] * 7
    assert "Left out by the finale" in words(await visit(http, board))
    assert "Still owed" not in words(await visit(http, f"{board}/close"))
    await night.undo(finished)
    assert await offers() == [True] * 7


@pytest.mark.database
@pytest.mark.parametrize("whole_campaign", [False, True])
async def test_a_finale_fixes_its_stakes_and_keeps_its_games(club, http, whole_campaign):
    serial = await Serial.play(club)
    night, (a, _, c) = serial.night, serial.night.teams
    front, unplayed = f"/{night.campaign.path}", await night.plan(a, c, title="The Pit", storyline_id=serial.id)
    crown = await night.organiser.post(f"{night.campaign.path}/prizes", {"name": "The Crown"})
    await night.organiser.put(f"prizes/{crown['id']}/stakes", {"episode_id": unplayed["id"]})
    become(http, night.organiser)

    async def offers():
        pages = (front, f"{front}/desk/prizes", f"/{serial.lost}")
        marks = ("At stake in", '/stakes"', 'name="storyline_id"')
        return [mark in (await visit(http, path)).text for path, mark in zip(pages, marks, strict=True)]

    assert await offers() == [True] * 3
    await night.organiser.post(f"{night.campaign.path if whole_campaign else serial.path}/finish", {})
    assert await offers() == [False] * 3


async def test_a_page_number_past_the_limit_is_refused_in_words(campaign, http):
    become(http, campaign.organiser)
    page = await visit(http, f"/{campaign.path}/fallen?page={10**30}")
    assert (page.status_code, "Page: Must be 1000000 or less." in words(page)) == (422, True)


async def test_a_stale_page_crowns_no_winner_that_it_did_not_show(club, http):
    serial = await Serial.play(club)
    night, (a, b, _) = serial.night, serial.night.teams
    finish = f"/{night.campaign.path}/finish"
    become(http, night.organiser)
    stale = await visit(http, finish)
    for _ in range(2):
        await night.campaign.play(part(a, victory=True), part(b))

    refused = await submit(http, stale, finish)

    assert (refused.status_code, "Victory would go to ★ A ★" in words(refused)) == (409, True)
    assert (await night.organiser.get(night.campaign.path))["finale"] is None
    assert ["Victory goes to ★ A ★" in words(await submit(http, refused, finish)) for _ in range(2)] == [True, True]


async def test_an_honour_is_not_given_twice_unasked_nor_lost_in_silence(club, http):
    night = (await Serial.play(club)).night
    finished = await night.organiser.post(f"{night.campaign.path}/finish", {})
    at, honour = f"/{night.campaign.path}", {"title": "Best sport", "recipient_id": night.teams[0]["id"]}
    become(http, night.organiser)
    first, second = [await visit(http, f"{at}/finale") for _ in range(2)]

    replies = [await submit(http, page, f"{at}/honours", honour) for page in (first, first, second)]

    assert ["already have an honour called Best sport" in words(each) for each in replies] == [False, False, True]
    honours = (await night.organiser.get(night.campaign.path))["finale"]["honours"]
    assert [each["title"] for each in honours if each["kind"] == "awarded"] == ["Best sport"]
    await night.undo(finished)
    assert "The honour was not awarded" in words(await submit(http, second, f"{at}/honours", honour))


@pytest.mark.parametrize(("game", "ending"), list(zip(GAMES, ["report", "finish"], strict=True)))
async def test_a_result_is_not_asked_for_after_the_finale_and_a_late_one_is_kept(club, http, game, ending):
    night = await Night.set(club, game, teams=2)
    game_path, winner = f"{night.games}/{(await night.plan(*night.teams))['id']}", night.teams[1]["id"]
    at, victory = f"/{game_path}/{ending}", {f"victory-{winner}": "yes", "victor_ids": winner}
    become(http, night.player)
    stale = await visit(http, at)
    finish = await night.organiser.post(f"{night.campaign.path}/finish", {})

    fresh, late = await visit(http, at), await submit(http, stale, at, victory)

    assert ("has finished, so" in words(fresh), "shown-team" in fresh.text) == (True, False)
    assert "has finished, so" in words(late)
    assert "Left unfinished" in words(await visit(http, f"/{night.campaign.path}"))
    await night.undo(finish)
    await submit(http, late, at)
    [parts] = (each for each in (await night.organiser.get(game_path))["result"].values() if isinstance(each, list))
    assert [each["victory"] for each in parts] == [False, True]


async def test_a_team_still_spends_after_the_finale(campaign, http):
    team = await campaign.seasoned_team()
    await campaign.organiser.post(f"{campaign.path}/finish", {})
    become(http, campaign.organiser)
    spend = f"/teams/{team['id']}/spend"

    assert spend in (await visit(http, f"/teams/{team['id']}")).text
    bought = await submit(http, await visit(http, spend), f"{spend}/equipment", {"item": "medkit"})
    assert bought.status_code == 200


async def test_retiring_an_unfinished_campaign_asks_about_its_unplayed_games(campaign, http):
    await campaign.episode(await campaign.team(), title="The Pit")
    become(http, campaign.organiser)
    desk = f"/{campaign.path}/desk"

    asked = await submit(http, await visit(http, desk), f"{desk}/status")

    assert "1 game not yet played (The Pit)" in words(asked)
    await submit(http, asked, f"{desk}/status")
    assert (await campaign.organiser.get(campaign.path))["status"] == "retired"


async def test_a_campaign_is_finished_on_a_phone(site, live_campaign):
    campaign = live_campaign
    ours, theirs = await campaign.team(), await campaign.team(name="The Iron Legion of Mercury")
    await campaign.play(part(ours, victory=True), part(theirs))
    await campaign.play(part(ours), part(theirs, victory=True))
    takedown = {"id": ids(ours)[0], "by": ids(theirs)[0]}
    await campaign.play(part(ours, down(ids(ours)[0])), part(theirs, victory=True, takedowns=[takedown]))
    await campaign.episode(ours, theirs)
    page = await site.phone(campaign.organiser, f"/{campaign.path}/desk")

    await press(page, "Finish the campaign", "link")
    await inspect(page, "finish")
    await press(page, "Finish it")
    await page.get_by_label("The honour").fill("Best painted")
    await page.get_by_label("It goes to").select_option(label="Rangers: Star Commander")
    await press(page, "Award it")
    await inspect(page, "finale")

    assert "The Iron Legion of Mercury" in await page.locator("#victors").inner_text()
    assert "Best painted" in await page.locator("#honours").inner_text()


async def test_a_prizes_words_survive_a_reload_and_its_question_fits_a_phone(site, live_campaign):
    game = await live_campaign.play(part(await live_campaign.team(), victory=True))
    page = await site.phone(live_campaign.organiser, f"/{live_campaign.path}/desk/prizes")
    await page.get_by_label("Name").fill("The Crown")
    await page.get_by_label("What it is").fill("Forged on Mars")

    await page.reload()
    await expect(page.get_by_label("What it is")).to_have_value("Forged on Mars")
    for button in ("Add it", "Stake it", "Go ahead", "Withdraw"):
        await press(page, button)

    await expect(page.get_by_label("What it is").last).to_have_value("")
    await expect(page.get_by_text("Not saved yet")).to_be_visible()
    title = await page.get_by_role("link", name=game["title"]).bounding_box()
    assert title["width"] > title["height"]
