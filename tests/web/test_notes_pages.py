"""Descriptions, notes and teams' own write-ups on the pages."""

from tests.support.fantastic_worlds import ids, part
from tests.vsf_skirmish import club as skirmish
from tests.web.browsing import inspect
from tests.web.forms import become, submit, visit
from tests.web.tapping import click

TYPED, SHOWN = "<script>Zap</script>", "&lt;script&gt;Zap&lt;/script&gt;"


async def write(http, path, action, text):
    return await submit(http, await visit(http, path), action, {"text": text})


async def test_each_text_is_shown_as_text_at_once_and_can_be_erased(club, campaign, http):
    team, venus = await campaign.team(), await skirmish.begin(club)
    game, party = await campaign.play(part(team)), await skirmish.found(venus, "flunky")
    battle = await skirmish.fight(venus, skirmish.part(party))
    hero, figure, at = ids(team)[0], skirmish.ids(party)[0], f"/teams/{team['id']}"
    become(http, club.organiser)

    for editor, subject, pages in [
        (f"/{campaign.path}/description", "", [f"/{campaign.path}", f"/{campaign.path}/live"]),
        (f"/{venus.path}/description", "", [f"/{venus.path}"]),
        (f"{at}/notes", f"/{team['id']}", [at, f"{at}/print"]),
        (f"{at}/notes", f"/{hero}", [at, f"{at}/print", f"/characters/{hero}"]),
        (f"/teams/{party['id']}/notes", f"/{party['id']}", [f"/parties/{party['id']}"]),
        (f"/teams/{party['id']}/notes", f"/{figure}", [f"/parties/{party['id']}"]),
        (f"/episodes/{game['id']}/write-ups", f"/{team['id']}", [f"/episodes/{game['id']}"]),
        (f"/episodes/{battle['id']}/write-ups", f"/{party['id']}", [f"/battles/{battle['id']}"]),
    ]:
        for text, notice in ((TYPED, "has been saved"), ("", "has been erased")):
            assert notice in (await write(http, editor, editor + subject, text)).text
            for page in [(await visit(http, each)).text for each in pages]:
                assert (SHOWN in page, TYPED in page) == (bool(text), False)


async def test_a_stale_form_undoes_nothing_that_it_did_not_show(club, campaign, http):
    team = await campaign.team()
    path, stored = f"/teams/{team['id']}/notes", f"notes/{team['id']}"
    action, theirs = f"{path}/{team['id']}", "Theirs, " + "and long " * 200 + "to the end"
    become(http, club.organiser)
    stale = await visit(http, path)
    await club.organiser.put(stored, {"text": theirs})

    assert "has been erased" not in (await submit(http, stale, action)).text
    refused = await submit(http, stale, action, {"text": "Mine"})

    assert (refused.status_code, theirs in refused.text, "Mine</textarea>" in refused.text) == (409, True, True)
    assert (await club.organiser.get(stored))["text"] == theirs
    assert [(await submit(http, refused, action, {"text": "Mine"})).status_code for _ in range(2)] == [200, 200]
    assert (await club.organiser.get(stored))["text"] == "Mine"


async def test_a_player_whose_team_has_left_the_game_gets_their_words_back(club, campaign, http):
    player = await club.member()
    own, other = await campaign.team(player_id=player.id), await campaign.team()
    game = await campaign.episode(own, other)
    path = f"/episodes/{game['id']}/write-ups"
    become(http, player)
    page = await visit(http, path)
    assert f"{path}/{other['id']}" not in page.text
    await club.organiser.patch(f"episodes/{game['id']}", {"team_ids": [other["id"]]})

    assert "A long tale" in (await submit(http, page, f"{path}/{own['id']}", {"text": "A long tale"})).text
    for refused in (path, f"/teams/{other['id']}/notes", f"/{campaign.path}/description"):
        assert (await visit(http, refused)).status_code == 403


async def test_words_come_back_when_their_page_has_gone(club, campaign, http):
    player = await club.member()
    team = await campaign.team(player_id=player.id)
    game = await campaign.episode(team)
    become(http, player)
    paths = (f"/episodes/{game['id']}/write-ups", f"/teams/{team['id']}/notes")
    stale = [await visit(http, path) for path in paths]
    await club.organiser.post(f"{campaign.path}/journal/{game['seq']}/reversal", {"reason": "A slip"})
    await club.organiser.patch(f"teams/{team['id']}", {"player_id": club.organiser.id})

    for path, page, status in zip(paths, stale, (404, 403), strict=True):
        refused = await submit(http, page, f"{path}/{team['id']}", {"text": TYPED})
        assert (refused.status_code, f"{SHOWN}</textarea>" in refused.text) == (status, True)


async def test_words_are_written_on_a_phone_and_fit_it(site, live_campaign):
    organiser, team = live_campaign.organiser, await live_campaign.team()
    game, words = await live_campaign.play(part(team)), "Sworn to the Queen of Mars.\n\n" + "W" * 90
    await organiser.put(f"{live_campaign.path}/description", {"text": words})
    await organiser.put(f"notes/{ids(team)[0]}", {"text": words})
    page = await site.phone(organiser, f"/episodes/{game['id']}")

    await click(page.get_by_role("link", name="Tell your side of the story"))
    await page.get_by_role("textbox").fill(words)
    await click(page.get_by_role("button", name="Save"))

    assert await page.locator("section .prose").inner_text() == words
    await inspect(page, "team-write-up")
    for name, path in (("notes", f"teams/{team['id']}/notes"), ("noted", f"teams/{team['id']}")):
        await page.goto(f"/{path}")
        await inspect(page, name)
    await page.goto(f"/{live_campaign.path}")
    await inspect(page, "described")
