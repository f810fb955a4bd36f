"""What saves taps and work on the live page: the pad, the turn's memory, a horde's line, and redraws."""

import html
import json
import re

import pytest

from tests.support.fantastic_worlds import Campaign, model
from tests.web.forms import become, fields_of, submit
from tests.web.live_table import ON_SQLITE_ONLY, Table
from tests.web.reading import words

pytestmark = ON_SQLITE_ONLY

MISS = {"attack": [2], "defence": [10]}
REDRAW = {"X-Requested-With": "redraw"}


@pytest.fixture
async def table(http, campaign):
    return await Table.laid(http, campaign)


async def bring_horde(table, count):
    game = await table.live.step("bring-on", model={"pregen": "kinniggi"}, count=count, horde=True)
    return [each["id"] for each in game["models"][-count:]]


async def test_a_wrong_die_is_changed_before_anything_is_recorded(table):
    shot = f"model_id={table.vera}&weapon=pistol-energy"
    page = await table.send("shoot", shot, {"target_id": table.soldier, "_face": "9"})
    page = await table.tap(page, "Attack <b>9", to="steps/shoot")
    assert "Throw a d10 for attack" in words(page)

    await table.tap(await table.tap(page, ">2</button", to="steps/shoot"), ">10</button", to="steps/shoot")

    game = await table.live.read()
    assert (game["seq"], [each["die"] for each in game["step"]["happenings"] if each["die"]]) == (2, [2, 10])


@pytest.mark.parametrize(("dice", "roll", "pad"), [("server", True, False), ("table", False, True)])
async def test_an_attack_offers_only_the_dice_that_the_campaign_allows(http, club, dice, roll, pad):
    table = await Table.laid(http, await Campaign.begin(club, dice=dice))
    page = await table.page(f"/steps/fight?model_id={table.vera}&weapon=fist")
    assert (">Roll</button>" in page.text, 'name="_face"' in page.text) == (roll, pad)


async def test_a_targets_move_and_cover_are_remembered_until_an_undo_or_the_next_turn(table):
    live = table.live
    ally = (await live.step("bring-on", model=model("soldier", "pistol-energy")))["models"][-1]["id"]
    shot = {"model_id": table.vera, "target_id": table.overlord, "weapon": "pistol-energy", "dice": MISS}

    async def remembered(shooter, target):
        page = await table.page(f"/steps/shoot?model_id={shooter}&weapon=pistol-energy")
        values = json.loads(re.search(f"value=\"{target}\"[^>]*data-follow-on='(.*?)'", page.text)[1])
        return values["target_moved"], values["cover"], values["band"]

    await live.step("next-turn")
    await live.step("shoot", **shot, target_moved=5, cover="touching", band="medium")
    await live.step("shoot", **shot, target_moved=9)
    await live.step("undo")

    assert await remembered(table.vera, table.overlord) == (6, "touching", "medium")
    assert await remembered(ally, table.overlord) == (6, "touching", "short")
    assert await remembered(ally, table.soldier) == (0, "none", "short")
    await live.step("next-turn")
    assert await remembered(ally, table.overlord) == (0, "none", "short")


async def test_a_horde_is_one_line_and_one_target_but_for_its_wounded(table):
    horde = await bring_horde(table, 40)
    await table.live.step("wound", model_id=horde[6], location="arms")
    await table.live.step("set-model", model_id=horde[0], conditions={"killed": True})

    page, form = await table.page(), await table.page(f"/steps/fight?model_id={table.vera}&weapon=fist")

    assert page.text.count("<article") == 4
    assert re.search("Kinniggi \u00d739 .* 1 killed 1 wounded", words(page))
    assert "Target Overlord Soldier Kinniggi 2 Kinniggi 7 Others Kinniggi 3" in words(form)


async def test_a_box_of_a_hordes_model_is_given_back_from_its_menu(table):
    first, second = await bring_horde(table, 2)
    await table.live.step("wound", model_id=second, location="head")
    assert "Kinniggi 2 killed" in words(await table.page(f"?menu=horde-{first}"))

    await table.tap(await table.page(f"?menu={second}"), f"box-{second}-head-1")

    assert (await table.sheet(second))["conditions"] == []


async def test_the_page_stays_on_a_model_that_has_another_attack(table):
    game = await table.live.step("bring-on", model=model("soldier", "multiple-attacks"))
    brute = game["models"][-1]["id"]
    await table.live.step("next-turn", order=[table.heroes["id"], table.villains["id"]])

    for acting in (brute, table.vera):
        await table.live.step("fight", model_id=brute, target_id=table.overlord, weapon="fist", dice=MISS)
        assert f'data-acting="model-{acting}"' in (await table.page()).text


async def test_a_redraw_holds_only_what_will_be_seen(table):
    await table.live.step("test", model_id=table.vera, stat="brains")

    async def parts(rest, headers=REDRAW):
        page = await table.http.get(table.path + rest, headers=headers)
        return [part for part in ("masthead", "sides", "telling", "menu") if f'class="{part}"' in page.text]

    assert await parts("", headers={}) == ["masthead", "sides", "telling"]
    assert await parts("") == ["sides"]
    assert await parts("?told=1") == ["sides", "telling"]
    assert await parts("?menu=game") == ["menu"]


async def test_the_script_is_answered_a_step_with_the_game_as_it_then_stands(table):
    step = json.dumps({"kind": "test", "model_id": table.vera, "stat": "brains"})
    page = await submit(table.http, await table.page(), f"{table.path}/steps", {"step": step}, headers=REDRAW)

    assert (page.history, 'data-seq="2"' in page.text, 'class="telling"' in page.text) == ([], True, True)

    undone = await table.http.post(
        f"{table.path}/steps",
        data=fields_of(page, f"{table.path}/steps") | {"step": '{"kind": "undo"}'},
        headers=REDRAW,
    )
    assert f"Undo: {(await table.live.read())['step']['summary']}" in html.unescape(undone.text)


async def test_a_sheet_that_was_drawn_for_a_player_has_no_controls_for_an_onlooker(table, campaign):
    assert "/steps/shoot" in (await table.page()).text
    become(table.http, await campaign.club.member())

    assert "/steps/shoot" not in (await table.page()).text
