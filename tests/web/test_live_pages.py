"""The live game's pages, with no script."""

import json
import re
from pathlib import Path

import pytest

from tests.support.driver import User
from tests.support.fantastic_worlds import Campaign, commander, ids, model
from tests.support.live import Live
from tests.trust.transferring import imported
from tests.web.forms import become, fields_of, submit, visit
from tests.web.live_table import COURTYARD, ON_SQLITE_ONLY, Table
from tests.web.reading import words

pytestmark = ON_SQLITE_ONLY

FIRST_EDITION = Path(__file__).parents[1] / "fixtures/format-1/export.json"


@pytest.fixture
async def table(http, campaign):
    return await Table.laid(http, campaign)


async def test_a_game_is_planned_and_begun_with_those_ticked(http, campaign):
    team = await campaign.team(commander(), model("soldier"))
    become(http, campaign.organiser)
    plan = f"/{campaign.path}/report"
    page = await submit(http, await visit(http, plan), plan, {"title": "Dusk", "scenario": COURTYARD, "live": "yes"})
    path = page.url.path
    assert fields_of(page, f"{path}/begin")["model_ids"] == ids(team)

    await submit(http, page, f"{path}/begin", {"model_ids": ids(team)[:1]})

    assert [each["fielded"] for each in (await campaign.organiser.get(path[1:]))["models"]] == [True, False]
    episode = await visit(http, path.removesuffix("/live"))
    assert f'href="{path}/log"' in episode.text
    assert "Malice in the Palace" in words(episode)


async def test_a_tap_crosses_a_box_off_and_another_gives_it_back(table):
    page = await table.tap(await table.page(), f"box-{table.vera}-arms-2")
    assert (await table.sheet(table.vera))["crossed"] == {"arms": 2}
    assert "Vera <b>" not in page.text
    await table.tap(page, f"box-{table.vera}-arms-2")
    assert (await table.sheet(table.vera))["crossed"] == {"arms": 1}


async def test_the_same_tap_acts_once_and_a_stale_undo_not_at_all(table):
    page, team = await table.page(), table.heroes["id"]
    for button in ("act", "act", "spend"):
        await table.tap(page, f"{button}-{team}")
    stale = await table.tap(page, "Undo")

    scores = await table.sheet(team)
    assert (scores["acts"], scores["hero_points"]) == (1, 4)
    assert (stale.status_code, "Someone has taken another step" in stale.text) == (409, True)
    await table.tap(stale, "Undo")
    assert (await table.sheet(team))["hero_points"] == 5
    assert words(await table.page("/log")).count("undone") == 2


async def test_table_dice_are_asked_for_in_turn_and_then_take_hero_points(http, club):
    table = await Table.laid(http, await Campaign.begin(club, dice="table"))
    page = await table.tap(await table.page(), "Roll initiative")
    assert "Throw a d10 for initiative" in page.text
    page = await table.tap(await table.tap(page, ">4</button"), ">5</button")
    assert (await table.live.read())["initiative"][0] == table.villains["id"]

    await table.tap(page, ">+2<")

    game = await table.live.read()
    assert (game["turn"], game["initiative"][0], game["teams"][0]["hero_points"]) == (1, table.heroes["id"], 3)


async def test_an_attack_refused_even_after_a_table_die_gives_its_page_and_keeps_what_was_chosen(table):
    chosen = {"target_id": table.soldier, "cover": "obscured", "inches": "4"}
    page = await table.send("shoot", f"model_id={table.vera}&weapon=pistol-energy", chosen | {"_throw": "yes"})
    page = await table.tap(page, ">4</button", to="steps/shoot")
    assert "Soldier Throw a d10 for defence" in words(page)
    await table.live.step("set-model", model_id=table.vera, conditions={"panicked": True})

    page = await table.tap(page, ">5</button", to="steps/shoot")

    kept = fields_of(page, f"{table.path}/steps/shoot")
    assert (page.is_client_error, {name: kept[name][0] for name in chosen}) == (True, chosen)
    assert re.search(r'class="refusal".*?p\.&nbsp;\d+</span></p>', page.text, re.S)


async def test_a_form_that_sets_by_hand_sends_only_what_was_changed(table):
    team, action = table.heroes["id"], f"{table.path}/steps/set-team"
    await table.live.step("clue", team_id=team, points=2, label="The map")
    page = await table.page(f"/steps/set-team?team_id={team}")
    await table.live.step("act", team_id=team)

    await submit(table.http, page, action, {"hero_points": "9", "clues.1.points": "3"})

    scores = await table.sheet(team)
    assert (scores["hero_points"], scores["acts"], [clue["points"] for clue in scores["clues"]]) == (9, 1, [2, 3])
    await table.send(
        "set-team", f"team_id={team}", {f"clues.{n}.{key}": "" for n in (0, 1) for key in ("points", "label")}
    )
    assert (await table.sheet(team))["clues"] == []


async def test_a_spectator_watches_and_can_do_nothing(table, campaign):
    become(table.http, User(table.http, (await campaign.organiser.post(f"{campaign.path}/shares"))["token"]))
    watched = await table.page()
    assert "Overlord" in watched.text
    assert all(" disabled" in button for button in re.findall("<button form=[^>]*>", watched.text))
    assert (await table.tap(watched, f"box-{table.vera}-arms-1")).status_code == 403
    assert "Undo" not in watched.text


async def test_a_damaged_button_is_refused(table):
    page = await table.page()
    for step in ("", "[]", '{"kind": "act", "team_id": NaN}', json.dumps({"kind": "\ud800"}), "{}"):
        assert (await submit(table.http, page, f"{table.path}/steps", {"step": step})).status_code == 422, step


async def test_finishing_records_what_was_shown_and_leads_to_the_injuries(table):
    await table.live.step("wound", model_id=table.vera, location="head", boxes=2)
    finish = f"{table.path}/finish"
    seen = await table.page("/finish")
    assert "unconscious, lost head" in words(seen)
    await submit(table.http, seen, f"{table.path}/victory", {"won": table.villains["id"]})
    assert (await table.sheet(table.villains["id"]))["victory"]

    again = await submit(table.http, seen, finish)

    assert again.status_code == 409
    assert (await submit(table.http, again, finish)).url.path == f"/teams/{table.heroes['id']}/injuries"
    assert "This game is over" in (await table.page()).text


async def test_the_report_form_starts_from_the_live_game(http, campaign):
    table = await Table.laid(http, campaign, scenario=COURTYARD)
    await table.live.step("wound", model_id=table.soldier, location="torso", by=table.vera)
    await table.send("claim-bonus", f"team_id={table.heroes['id']}", {"offer": "defeat-assassin"})
    await table.send("claim-clue", f"team_id={table.heroes['id']}", {"offer": "assassin"})
    await table.send("set-team", f"team_id={table.heroes['id']}", {"acts": "1"})
    draft, report = await table.live.user.get(f"{table.live.path}/result"), table.path.replace("/live", "/report")

    await submit(http, await visit(http, report), report)

    assert [bonus["offer"] for bonus in draft["teams"][0]["bonuses"]] == ["defeat-assassin"]
    assert (await table.live.user.get(f"episodes/{table.live.episode_id}"))["result"] == draft


async def test_a_player_founds_a_scenarios_force_in_one_tap(http, campaign):
    become(http, player := await campaign.club.member())
    path = f"/{campaign.path}/reference/scenarios"
    page = await visit(http, path)
    for _ in range(2):
        founded = await submit(http, page, path)
    (team,) = await campaign.organiser.items(f"{campaign.path}/teams")
    assert (founded.url.path, team["player_id"]) == (f"/teams/{team['id']}", player.id)


async def test_a_campaign_on_the_first_edition_of_the_data_is_played_live(http, club):
    campaign = await imported(club, FIRST_EDITION.read_bytes())
    rangers, claw, *_ = await campaign.organiser.items(f"{campaign.path}/teams")
    live = await Live.begin(campaign, rangers, claw)
    hero, foe, path = ids(rangers)[0], ids(claw)[0], f"/{live.path}"
    become(http, campaign.organiser)
    await live.step("next-turn")
    punch = f"{path}/steps/fight"
    await submit(http, await visit(http, f"{punch}?model_id={hero}&weapon=fist"), punch, {"target_id": foe})

    assert (await live.read())["step"]["kind"] == "fight"
    for page in (f"?menu={hero}", "/steps/bring-vehicle", "/finish"):
        assert (await visit(http, path + page)).status_code == 200
    assert (await campaign.organiser.post(f"{live.path}/finish"))["status"] == "played"
    assert (await campaign.audit())["ok"]


async def test_the_longest_stats_name_is_broken_so_that_a_phone_shows_its_value(http, campaign):
    live = await Live.begin(campaign, await campaign.team(commander("wings")))
    become(http, campaign.organiser)

    assert "FLIGHT/<br>DODGE <b>3</b>" in (await visit(http, f"/{live.path}")).text


async def test_the_log_strikes_out_a_step_that_was_undone_on_a_later_page(http, campaign):
    table = await Table.laid(http, campaign)
    await table.live.step("test", model_id=table.vera, stat="brains")
    await table.live.step("undo")

    assert "undone" in words(await table.page("/log?before=3"))
