from tests.support.driver import User
from tests.support.fantastic_worlds import commander, ids, model
from tests.web.browsing import inspect
from tests.web.forms import Forms, become, confirm, submit, visit
from tests.web.printing import needs_pdftotext, printouts

WINGED_RIDER = ("wings", "pistol-energy", "stun-ray", "long-blade", {"id": "mounted", "choices": ["large-mount"]})


async def send(http, page, form_id, **changes):
    action, fields = next(form for form in Forms(page.text).found if form[1].get("_form") == [form_id])
    return await http.post(action, data=fields | changes, follow_redirects=True)


async def test_the_team_and_its_sheets_fit_a_phone(site, live_campaign):
    team = await live_campaign.seasoned_team(
        commander("pistol-energy", "stun-ray", "wings", name="W" * 80), {"pregen": "queen-fortuna"}, model("rogue")
    )
    await live_campaign.organiser.post(f"teams/{team['id']}/purchases", {"item": "medkit"})
    page = await site.phone(live_campaign.organiser, f"/teams/{team['id']}")

    await inspect(page, "team")
    await page.get_by_role("link", name="Print sheets").click()
    await inspect(page, "print")
    await page.goto(f"/characters/{ids(team)[2]}")
    heights = await page.locator(".boxes em").evaluate_all("notes => notes.map((each) => each.offsetHeight)")
    assert max(heights) < 55, "A few words beside the wound boxes are broken up into a column."


@needs_pdftotext
async def test_no_sheet_splits_across_pages(site, live_campaign, tmp_path):
    builds = [model("star-commander", *WINGED_RIDER[: number % 6], "taxi", name=f"M{number}") for number in range(14)]
    team = await live_campaign.team(*builds, kind="gamemaster")
    page = await site.phone(live_campaign.organiser, f"/teams/{team['id']}/print")

    async for _, pages in printouts(page, "sheets", tmp_path):
        tops, feet = ([text.count(words) for text in pages] for words in ("Grade 3 Star", "Taxi."))
        assert (tops, sum(tops)) == (feet, len(builds))


async def test_a_player_renames_retires_and_hands_over(club, campaign, http):
    owner, heir = await club.member("Ada"), await club.member("Bo")
    team = await campaign.seasoned_team(commander(), model("rogue"), player_id=owner.id)
    item = await owner.post(f"teams/{team['id']}/purchases", {"item": "medkit"})
    become(http, owner)
    at = f"/teams/{team['id']}"
    page, (first, second) = await visit(http, at), (f"{at}/models/{each}" for each in ids(team))

    await send(http, page, at, name="{Comets}")
    await send(http, page, second, name="Rex")
    await send(http, page, f"{second}/leader")
    await confirm(http, await send(http, page, f"{first}/status"))
    await confirm(http, await send(http, page, f"{at}/items/{item['id']}"))
    await confirm(http, await send(http, page, f"{at}/player", player_id=heir.id))

    team = await campaign.reread(team)
    assert (team["name"], team["player_id"], team["equipment"]) == ("{Comets}", heir.id, [])
    assert [(each["name"], each["status"], each["leader"]) for each in team["characters"]] == [
        ("Star Commander", "retired", False),
        ("Rex", "active", True),
    ]


async def test_a_team_whose_player_has_left_is_not_shown_as_anothers_or_said_to_be_handed_over(club, campaign, http):
    leaver = await club.member("Ada")
    team = await campaign.team(player_id=leaver.id)
    await club.organiser.patch(f"members/{leaver.id}", {"status": "retired"})
    become(http, club.organiser)
    at = f"/teams/{team['id']}"

    page = await send(http, await visit(http, at), f"{at}/player")

    assert "nothing has changed" in page.text
    assert (await campaign.reread(team))["player_id"] == leaver.id


async def test_a_refused_name_is_kept(club, campaign, http):
    at = f"/teams/{(await campaign.team())['id']}"
    become(http, club.organiser)

    refused = await submit(http, await visit(http, at), at, {"name": "x" * 81})

    assert (refused.status_code, "x" * 81 in refused.text) == (422, True)


async def test_a_spectator_sees_and_prints_sheets_but_changes_nothing(club, campaign, http):
    team = await campaign.team(commander(), model("soldier", "quick"))
    become(http, User(http, (await club.organiser.post(f"{campaign.path}/shares"))["token"]))

    page, printed = [await visit(http, f"/teams/{team['id']}{end}") for end in ("", "/print")]

    assert (page.status_code, "Retire" in page.text) == (200, False)
    assert (printed.text.count("Unconscious"), printed.text.count("Killed")) == (2, 2)
