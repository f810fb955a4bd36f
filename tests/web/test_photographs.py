"""Photographs on the pages."""

import re

from PIL import Image
from playwright.async_api import expect

from tests.support.driver import User
from tests.support.fantastic_worlds import commander, ids, model
from tests.support.pictures import opened, photograph, saved, upload
from tests.vsf_skirmish import club as skirmish
from tests.web.browsing import inspect
from tests.web.forms import become, confirm, submit, visit
from tests.web.tapping import click, press


async def photographs_on(http, path):
    return re.findall(r'src="(/pictures/[^"]+)"', (await visit(http, path)).text)


async def test_a_player_adds_replaces_and_removes_a_photograph(club, campaign, http):
    owner = await club.member()
    team = await campaign.team(player_id=owner.id)
    path, hero = f"/teams/{team['id']}/photographs", ids(team)[0]
    action, pages = f"{path}/{hero}", (f"/teams/{team['id']}", f"/teams/{team['id']}/print", f"/characters/{hero}")
    become(http, owner)

    async def choose(content):
        return await submit(http, await visit(http, path), action, files={"file": ("IMG_1.jpg", content)})

    await choose(photograph(size=(40, 30)) + bytes(2**21))
    [first] = await photographs_on(http, path)
    assert "not a JPEG, PNG or WebP" in (await choose(b"words")).text
    page = await choose(photograph(size=(30, 40)))
    [second] = await photographs_on(http, path)

    assert [await photographs_on(http, each) for each in pages] == [[second]] * 3
    assert opened((await http.get(second)).content).size == (30, 40)
    kept = [(await http.get(each)).headers["cache-control"] for each in (first, second)]
    assert kept == ["no-store", "private, max-age=86400"]

    asked = await submit(http, page, f"{action}/removal")
    assert (await http.get(second)).is_success
    assert ["has been removed" in (await confirm(http, asked)).text for _ in range(2)] == [True, True]
    assert [await photographs_on(http, each) for each in pages] == [[]] * 3


async def test_a_stale_page_erases_no_photograph_that_it_did_not_show(club, campaign, http):
    team = await campaign.team()
    path = f"/teams/{team['id']}/photographs"
    action, mine = f"{path}/{team['id']}", {"file": ("IMG_1.jpg", photograph("green"))}
    become(http, club.organiser)
    empty = await visit(http, path)
    await upload(club.organiser, team["id"], photograph("red"))
    asked = await submit(http, await visit(http, path), f"{action}/removal")
    await upload(club.organiser, team["id"], photograph("blue"))
    theirs = await photographs_on(http, path)

    refused = [await confirm(http, asked), await submit(http, empty, action, files=mine)]

    assert [(page.status_code, theirs[0] in page.text) for page in refused] == [(409, True)] * 2
    assert await photographs_on(http, path) == theirs
    await submit(http, refused[1], action, files=mine)
    assert await photographs_on(http, path) not in ([], theirs)


async def test_a_file_past_the_limit_is_refused_in_a_players_words(club, campaign, http):
    team = await campaign.team()
    become(http, club.organiser)
    headers = {"Accept": "text/html", "Content-Length": str(30 * 2**20)}

    page = await http.post(f"/teams/{team['id']}/photographs/{team['id']}", files={"file": b"x"}, headers=headers)

    assert (page.status_code, "What you sent is too large" in page.text) == (413, True)


async def test_others_see_a_partys_photographs_and_cannot_change_them(club, http):
    venus = await skirmish.begin(club)
    party = await skirmish.found(venus, "flunky")
    for id_ in (party["id"], skirmish.ids(party)[0]):
        await upload(club.organiser, id_, photograph())
    share = User(http, (await club.organiser.post(f"{venus.path}/shares"))["token"])

    for user, status in ((club.organiser, 200), (await club.member(), 403), (share, 403)):
        become(http, user)
        shown = await photographs_on(http, f"/parties/{party['id']}")
        assert [(await http.get(each)).status_code for each in shown] == [200, 200]
        assert (await visit(http, f"/teams/{party['id']}/photographs")).status_code == status
    become(http, None)
    assert (await http.get(shown[0])).status_code == 303


async def test_a_photograph_is_sent_from_a_phone_and_fits_it(site, live_campaign, tmp_path):
    team = await live_campaign.team(commander(name="W" * 80), model("rogue"))
    wide = saved(Image.radial_gradient("L").resize((1600, 900)))
    await upload(live_campaign.organiser, ids(team)[0], saved(Image.radial_gradient("L").resize((900, 1200))))
    page = await site.phone(live_campaign.organiser, f"/teams/{team['id']}/photographs")

    field, huge = page.get_by_label("A photograph").first, tmp_path / "huge.jpg"
    huge.write_bytes(bytes(25 * 2**20 + 1))
    await field.set_input_files(huge)
    assert "over 25 MB" in await field.evaluate("field => field.validationMessage")
    await field.set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": wide})
    await click(page.get_by_role("button", name="Save").first)
    await inspect(page, "photographs")
    await page.goto(f"/teams/{team['id']}/print")

    widths = await page.locator(".photograph").evaluate_all("all => all.map((each) => each.naturalWidth)")
    assert widths == [1000, 750]
    await inspect(page, "print-with-photographs")


async def test_chosen_photographs_outlast_anothers_upload_a_refusal_and_a_lost_network(site, live_campaign):
    team = await live_campaign.team(commander(), model("rogue"))
    page = await site.phone(live_campaign.organiser, f"/teams/{team['id']}/photographs")
    banner, hero, rogue = cards = [page.locator(f"[id='of-{each}']") for each in (team["id"], *ids(team))]
    for card, content in zip(cards, (photograph(size=(40, 30)), b"words", photograph(size=(20, 30))), strict=True):
        await card.get_by_label("A photograph").set_input_files({"name": "a.jpg", "mimeType": "", "buffer": content})

    await press(banner, "Save")
    await expect(banner.get_by_role("status")).to_have_text("The photograph has been saved.")
    await press(hero, "Save")
    await expect(hero).to_contain_text("not a JPEG, PNG or WebP")
    await page.context.set_offline(True)
    await press(rogue, "Save")
    await expect(rogue.get_by_role("alert")).to_contain_text("cut off")
    await inspect(page, "photographs-in-trouble")
    await page.context.set_offline(False)
    await press(rogue, "Save")
    await page.reload()

    assert await page.locator(".photograph").evaluate_all("all => all.map((each) => each.naturalWidth)") == [40, 20]


async def test_a_photograph_sent_after_signing_out_leads_to_the_sign_in_page(site, live_campaign):
    team = await live_campaign.team()
    page = await site.phone(live_campaign.organiser, f"/teams/{team['id']}/photographs")
    chosen = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photograph()}
    await page.get_by_label("A photograph").first.set_input_files(chosen)
    await page.context.clear_cookies()

    await press(page, "Save")

    await expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
    await expect(page.locator("[type=file]")).to_have_count(0)


async def test_of_two_phones_the_second_sees_the_firsts_photograph_before_it_can_replace_it(site, live_campaign):
    team = await live_campaign.team()
    path = f"/teams/{team['id']}/photographs"
    first, second = [await site.phone(live_campaign.organiser, path) for _ in range(2)]

    def card(page):
        return page.locator(f"[id='of-{team['id']}']")

    async def choose(page, width):
        chosen = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photograph(size=(width, 30))}
        await card(page).locator("[type=file]").set_input_files(chosen)

    await choose(first, 40)
    await choose(second, 20)
    await card(first).get_by_role("button", name="Save").evaluate("button => { button.click(); button.click(); }")
    await expect(card(first).locator(".notice")).to_have_text("The photograph has been saved.")
    await press(card(second), "Save")
    await expect(card(second)).to_contain_text("saved since you opened the page")
    await expect(card(second).locator("img")).to_have_js_property("naturalWidth", 40)
    await choose(second, 20)
    await press(card(second), "Replace")
    await press(card(second), "Remove")
    await second.go_back()
    await first.reload()

    for page in (first, second):
        await expect(card(page).locator("img")).to_have_js_property("naturalWidth", 20)
