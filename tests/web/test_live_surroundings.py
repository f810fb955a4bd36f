"""Terrain, traps and guards on the live page."""

import json

from tests.web.forms import submit
from tests.web.live_table import ON_SQLITE_ONLY, Table
from tests.web.reading import words

pytestmark = ON_SQLITE_ONLY


async def test_terrain_is_switched_on_from_the_page_and_saving_again_keeps_it(http, campaign):
    table = await Table.laid(http, campaign)
    await table.send("set-terrain", "", {"terrains": ["night", "sticky-grass"]})
    await table.send("set-terrain", "", {})
    assert "Terrain: Sticky Grass, Night" in words(await table.page())


async def test_a_sheet_shows_what_holds_its_model_with_one_tap_to_end_it(http, campaign):
    table = await Table.laid(http, campaign)
    await table.live.step("spring-trap", model_id=table.vera, trap="snare-trap", dice={"test": [1]})
    await table.live.step("enter-terrain", model_id=table.vera, terrain_id="sticky-grass", dice={"test": [1]})
    await table.live.step("set-guards", model_ids=[table.soldier])
    states = {"hanging in a snare": "Get out", "Sticky Grass: SPEED": "Leave it", "on guard": "Sound the alarm"}
    for state, button in states.items():
        page = await table.page()
        assert state in words(page)
        await table.tap(page, button)
        assert not (await table.page()).text.count(f'">{state}')


async def test_a_sneak_attack_offers_hero_points_on_its_location(http, campaign):
    table = await Table.laid(http, campaign)
    await table.live.step("set-guards", model_ids=[table.overlord])
    dice = {"attack": [10], "defence": [1], "location": [5]}
    await table.live.step("fight", model_id=table.vera, target_id=table.overlord, weapon="fist", dice=dice)
    assert "location, 5" in words(await table.page())


async def test_a_one_tap_roll_uses_the_dice_that_this_phone_last_chose(http, campaign):
    table = await Table.laid(http, campaign)
    await table.live.step("set-terrain", terrains=["high-gravity"])
    thrown = {"model_id": table.vera, "stat": "dodge", "dice": {"test": [5]}, "ask_for_dice": True}

    async def move():
        return await table.tap(await table.page(), "Test to move")

    async def last_die():
        (die,) = (await table.player.items(f"{table.live.path}/journal"))[-1]["dice"]
        return die

    await table.live.step("test", **thrown)  # The other phone's choice is its own.
    assert "Throw a d10" not in words(await move())

    await submit(http, await table.page(), f"{table.path}/steps", {"step": json.dumps({"kind": "test", **thrown})})
    await table.tap(await move(), '"test": [7]')
    assert [(await last_die())[key] for key in ("source", "value")] == ["table", 7]

    await table.tap(await move(), "Let the server roll")
    assert (await last_die())["source"] == "server"
    assert "Throw a d10" not in words(await move())
