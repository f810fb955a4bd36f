import pytest

from tests.bot.table import every_page, private, public, refusal
from tests.support.fantastic_worlds import part


@pytest.fixture
async def game(table):
    """The two players of a game, and its path."""
    (ann, hers), (bob, his) = await table.players("Ann", "Bob")
    return ann, bob, f"episodes/{(await table.campaign.play(part(hers), part(his)))['id']}"


async def form(user, button):
    return (await user.press(private(await user.command("write-up")), button)).modal


async def test_two_players_who_write_at_once_are_both_kept(table, game):
    ann, bob, path = game
    hers, his = await form(ann, "Write it"), await form(bob, "Write it")

    assert r"We \*won\*." in public(await ann.submit(hers, text="We *won*.")).text
    for _ in range(2):
        await bob.submit(his, text="They cheated.\nTwice.")

    assert (await table.get(path))["write_up"] == "We *won*.\n\nThey cheated.\nTwice."
    assert sum("cheated" in message.text for message in table.channel()) == 1


async def test_a_stale_edit_wipes_nothing_and_loses_nothing(table, game):
    ann, bob, path = game
    await table.campaign.organiser.patch(path, {"write_up": "Dawn."})
    hers, emptied = await form(ann, "Edit"), await form(ann, "Edit")
    await bob.submit(await form(bob, "Edit"), text="Dusk.")

    assert "not removed" in refusal(await ann.submit(emptied, text=""))
    question = private(await ann.submit(hers, text="Noon."))
    assert ("Dusk." in question.text, (await table.get(path))["write_up"]) == (True, "Dusk.")
    await ann.double_tap(question, "Add mine below")

    assert (await table.get(path))["write_up"] == "Dusk.\n\nNoon."


async def test_a_write_up_too_long_for_a_form_is_never_cut(table, game):
    ann, _, path = game
    await table.campaign.organiser.patch(path, {"write_up": "Short."})
    old = private(await ann.command("write-up"))
    await table.campaign.organiser.patch(path, {"write_up": (saga := "*🚀" * 4000)})

    assert "too long to edit" in refusal(await ann.press(old, "Edit"))
    pages = await every_page(ann, private(await ann.command("write-up")))
    assert (sum(page.text.count("🚀") for page in pages), "Edit" in pages[0].buttons) == (4000, False)
    await ann.submit(await form(ann, "Add to it"), text="The end.")

    assert (await table.get(path))["write_up"] == f"{saga}\n\nThe end."


async def test_only_those_who_played_are_offered_a_game(table, game):
    cy, _ = await table.player("Cy")
    assert "no reported game of yours" in refusal(await cy.command("write-up"))
