"""Two people plan, report, confirm, write up or amend the same game, without a browser."""

import re

import pytest

from tests.support.fantastic_worlds import Campaign, ids, part
from tests.vsf_skirmish import club as skirmish
from tests.web.forms import Forms, become, fields_of, send, submit, visit
from tests.web.reading import words


@pytest.fixture
async def table(club, http):
    """A campaign with confirmations, its players Ben and Hal, and their teams. Hal is at the browser."""
    campaign = await Campaign.begin(club, house_rules={"confirm_results": True})
    ben, hal = await club.member("Ben"), await club.member("Hal")
    teams = [await campaign.team(name=name, player_id=user.id) for name, user in (("Bees", ben), ("Hawks", hal))]
    become(http, hal)
    return campaign, ben, hal, teams


def won_by(winner, teams):
    return {"teams": [part(team, victory=team is winner) for team in teams]}


def victors(episode):
    return [each["victory"] for each in episode["result"]["teams"]]


async def answer(http, page, action, field, changes=None):
    """Sends the one of the page's forms for `action` that has `field`."""
    fields = next(fields for found, fields in Forms(page.text).found if found == action and field in fields)
    return await http.post(action, data=fields | (changes or {}), follow_redirects=True)


@pytest.mark.parametrize(
    ("state", "button", "onward"),
    [("planned", {}, "/report"), ("planned", {"live": "yes"}, "/live"), ("pending", {}, ""), ("played", {}, "")],
)
async def test_the_second_player_is_led_to_the_game_that_exists(http, table, state, button, onward):
    campaign, ben, hal, teams = table
    path = f"/{campaign.path}/report"
    opened_before = await visit(http, path)
    at = f"episodes/{(await campaign.episode(*teams, played_on='2062-01-01' if button else None))['id']}"
    if state != "planned":
        await ben.put(f"{at}/result", won_by(teams[0], teams))
    if state == "played":
        await hal.post(f"{at}/confirm")

    asked = await submit(http, opened_before, path, {"title": "Ours"} | button)

    assert "Is this your game? The Crystal Trap" in words(asked)
    assert (await answer(http, asked, path, "existing")).url.path == f"/{at}{onward}"
    assert len(await hal.items(f"{campaign.path}/episodes")) == 1
    await answer(http, asked, path, "title")
    assert [each["title"] for each in await hal.items(f"{campaign.path}/episodes")] == ["The Crystal Trap", "Ours"]


async def test_a_rematch_is_asked_about_once_and_a_game_entered_since_is_still_asked_about(http, table):
    campaign, ben, _, teams = table
    await ben.put(f"episodes/{(await campaign.episode(*teams))['id']}/result", won_by(teams[0], teams))
    path = f"/{campaign.path}/report"

    form = await answer(http, await send(http, path, {"title": "Rematch"}), path, "title")
    assert "Is this your game?" not in words(form)
    since = await campaign.episode(*teams, title="Entered since")
    assert "Go ahead anyway" in words(await submit(http, form, form.url.path))

    await ben.patch(f"episodes/{since['id']}", {"status": "retired"})
    assert "The result is reported" in words(await submit(http, form, form.url.path))


async def test_the_draft_of_a_late_report_is_drawn_again_and_not_saved(http, table):
    campaign, ben, hal, teams = table
    at = f"episodes/{(await campaign.episode(*teams))['id']}"
    path, victory = f"/{at}/report", f"victory-{teams[1]['id']}"
    draft = fields_of(await visit(http, path), path) | {victory: "yes"}
    await ben.put(f"{at}/result", won_by(teams[0], teams))

    assert f'data-redraw="{path}/draft" data-of="{path}"' in (await visit(http, path)).text
    drawn = await http.post(f"{path}/draft", data=draft)

    assert (fields_of(drawn, path)[victory], victors(await hal.get(at))) == (["yes"], [True, False])


async def test_a_report_that_comes_second_is_kept_and_can_replace_the_first(http, table):
    campaign, ben, hal, teams = table
    at = f"episodes/{(await campaign.episode(*teams))['id']}"
    path, victory = f"/{at}/report", f"victory-{teams[1]['id']}"
    page = await visit(http, path)
    await ben.put(f"{at}/result", won_by(teams[0], teams))

    late = await submit(http, page, path, {victory: "yes"})

    assert "What was reported Bees ★ Victory" in words(late)
    assert (fields_of(late, path)[victory], victors(await hal.get(at))) == (["yes"], [True, False])
    await submit(http, late, path, {"reason": "I won"})
    assert victors(await hal.get(at)) == [False, True]


async def test_a_report_is_not_disputed_for_one_that_the_finale_would_refuse(http, table):
    campaign, ben, hal, teams = table
    at = f"episodes/{(await campaign.episode(*teams))['id']}"
    path = f"/{at}/report"
    page = await visit(http, path)
    await ben.put(f"{at}/result", won_by(teams[0], teams))
    late = await submit(http, page, path, {f"victory-{teams[1]['id']}": "yes"})
    await campaign.organiser.post(f"{campaign.path}/finish", {})

    refused = await submit(http, late, path, {"reason": "I won"})

    assert "has finished, so this game can no longer count" in words(refused)
    assert "Nothing is paid until" not in words(await visit(http, f"/{at}"))
    assert victors(await hal.get(at)) == [True, False]


async def test_an_organisers_report_that_comes_second_can_become_an_amendment(http, campaign):
    become(http, campaign.organiser)
    team = await campaign.team()
    at = f"episodes/{(await campaign.episode(team))['id']}"
    page = await visit(http, f"/{at}/report")
    await campaign.organiser.put(f"{at}/result", {"teams": [part(team)]})

    late = await submit(http, page, f"/{at}/report", {f"victory-{team['id']}": "yes"})
    preview = await submit(http, late, f"/{at}/amend", {"reason": "They won"})
    await submit(http, preview, f"/{at}/amend", {"confirm": "keep"})

    assert victors(await campaign.organiser.get(at)) == [True]


@pytest.mark.parametrize(("action", "typed"), [("confirm", {}), ("dispute", {"reason": "No"})])
async def test_a_result_that_was_not_shown_is_neither_confirmed_nor_disputed(http, table, action, typed):
    campaign, ben, hal, teams = table
    at = f"episodes/{(await campaign.episode(*teams))['id']}"
    await ben.put(f"{at}/result", won_by(teams[1], teams))
    page = await visit(http, f"/{at}")
    await ben.post(f"{at}/dispute")
    await ben.put(f"{at}/result", won_by(teams[0], teams))

    refused = await submit(http, page, f"/{at}/{action}", typed)

    assert all(text in words(refused) for text in ("The result has changed", "Bees ★ Victory"))
    assert (await hal.get(at))["status"] == "pending"


async def test_a_disputed_report_comes_back_filled_in_for_either_player(http, table):
    campaign, ben, hal, teams = table
    at = f"episodes/{(await campaign.episode(*teams))['id']}"
    parts = [part(teams[0], victory=True, acts=7, clues=[{"points": 2, "label": "A map"}]), part(teams[1])]
    reported = await ben.put(f"{at}/result", {"teams": parts, "played_on": "2062-01-14"})

    for player in (hal, ben):
        await hal.post(f"{at}/dispute", {"reason": "Count again"})
        become(http, player)
        page = await visit(http, f"/{at}/report")
        await submit(http, await submit(http, page, f"/{at}/report"), f"/{at}/report")
        assert "disputed: Count again" in words(page)
        assert (await hal.get(at))["result"] == reported["result"]


async def test_confirming_for_a_retired_team_offers_an_organiser_the_waiver(http, table):
    campaign, ben, hal, teams = table
    at = f"episodes/{(await campaign.episode(*teams))['id']}"
    await ben.put(f"{at}/result", won_by(teams[0], teams))
    await hal.patch(f"teams/{teams[1]['id']}", {"status": "retired"})

    told = await submit(http, await visit(http, f"/{at}"), f"/{at}/confirm")
    become(http, campaign.organiser)
    offered = await submit(http, await visit(http, f"/{at}"), f"/{at}/confirm")
    await submit(http, offered, f"/{at}/confirm", {"waive-reason": "It was played"})

    assert "an organiser must confirm this too" in words(told)
    assert (await ben.get(at))["status"] == "played"


async def test_a_new_title_keeps_a_write_up_that_the_form_did_not_show(http, table):
    campaign, ben, hal, teams = table
    at = f"episodes/{(await campaign.episode(*teams))['id']}"
    page = await visit(http, f"/{at}")
    await ben.patch(at, {"write_up": "The bridge fell."})

    await submit(http, page, f"/{at}/write-up", {"title": "Renamed"})
    clash = await submit(http, page, f"/{at}/write-up", {"write_up": "It stood."})

    episode = await hal.get(at)
    assert (episode["title"], episode["write_up"], clash.status_code) == ("Renamed", "The bridge fell.", 409)


async def test_an_amendment_shows_another_before_it_replaces_it(http, campaign):
    become(http, campaign.organiser)
    team = await campaign.team()
    at = f"episodes/{(await campaign.play(part(team)))['id']}"
    path = f"/{at}/amend"
    stale = await send(http, path, {"reason": "Acts", f"acts-{team['id']}": "2"})
    other = await send(http, path, {"reason": "Won", f"victory-{team['id']}": "yes"})
    await submit(http, other, path, {"confirm": "keep"})

    refused = await submit(http, stale, path, {"confirm": "keep"})

    assert "as it has been amended since Rangers ★ Victory" in words(refused)
    assert victors(await campaign.organiser.get(at)) == [True]
    assert "What the amendment would change" in words(await submit(http, refused, path))


async def test_teams_of_one_name_are_told_apart_by_their_players(http, table):
    campaign, _, hal, _ = table
    await campaign.team(name="Bees", player_id=hal.id)

    assert "Bees (Ben) Hawks Bees (Hal)" in words(await visit(http, f"/{campaign.path}/report"))


async def test_games_are_listed_by_date(http, campaign):
    become(http, campaign.organiser)
    team = await campaign.team()
    for title, day in (("Sometime", None), ("March", "2062-03-01"), ("January", "2062-01-01")):
        await campaign.episode(team, title=f"In-{title}", played_on=day)
    for title, day in (("Second", "2020-03-01"), ("Third", None), ("First", "2020-01-01")):
        await campaign.play(part(team), title=f"In-{title}", played_on=day)

    async def titles(path):
        return list(dict.fromkeys(re.findall(r"In-(\w+)", words(await visit(http, path)))))

    assert await titles(f"/{campaign.path}") == ["January", "March", "Sometime", "Third", "Second", "First"]
    assert await titles(f"/{campaign.path}/report") == ["January", "March", "Sometime"]
    assert await titles(f"/characters/{ids(team)[0]}") == ["First", "Second", "Third"]
    leaving = f"/clubs/{campaign.club.id}/desk/members/{team['player_id']}/retire"
    become(http, campaign.club.admin)
    assert await titles(leaving) == ["January", "March", "Sometime"]


async def test_two_people_share_one_skirmish_battle(http, club):
    become(http, club.organiser)
    venus = await skirmish.begin(club)
    party = await skirmish.found(venus, "explorer", "spy")
    new, at = f"/{venus.path}/battles/new", f"battles/{(await skirmish.plan(venus, party['id']))['id']}"

    asked = await send(http, new, {"title": "Ours"})
    assert (await answer(http, asked, new, "existing")).url.path == f"/{at}"

    plan, result = await visit(http, f"/{at}/plan"), await visit(http, f"/{at}/finish")
    await venus.organiser.patch(at, {"write_up": "Wet feet.", "played_on": "2062-01-14"})
    await submit(http, plan, f"/{at}/plan", {"title": "Renamed"})
    assert "which has not yet come" in words(await submit(http, result, f"/{at}/finish"))

    await venus.organiser.put(f"{at}/result", {"parties": [skirmish.part(party, booty=2)]})
    late = await submit(http, result, f"/{at}/finish", {f"booty-{party['id']}": "5"})
    assert "The Society carried off 2 booty" in words(late)
    assert fields_of(late, f"/{at}/finish")[f"booty-{party['id']}"] == ["5"]
    [battle] = await venus.organiser.items(f"{venus.path}/battles")
    assert (battle["title"], battle["write_up"]) == ("Renamed", "Wet feet.")
