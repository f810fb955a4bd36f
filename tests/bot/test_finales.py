"""Finishing a campaign from Discord, and reading its finale."""

from tests.bot.table import private, public, refusal
from tests.support.fantastic_worlds import part


async def test_an_organiser_is_asked_first_and_the_channel_hears_the_winner(table):
    (ann, ours), (_, theirs) = await table.players("Ann", "Bob")
    for _ in range(2):
        await table.campaign.play(part(ours, victory=True), part(theirs))
    await table.campaign.episode(ours, theirs, title="The Pit")
    assert "Nothing has finished yet" in refusal(await ann.command("finale"))
    assert "organiser" in refusal(await ann.command("finish", story="whole campaign"))

    question = private(await table.olga.command("finish", story="whole campaign"))
    assert "Victory would go to **Team Ann**." in question.text
    assert "The Pit" in question.text
    assert (await table.get(table.campaign.path))["finale"] is None
    announced = public(await table.olga.press(question, "Finish it")).text

    assert "ends in victory for Team Ann" in announced
    assert "**Team Bob**: won 0, drew 0, lost 2" in announced
    assert "Team Ann v Team Bob. Met 2 times: 2 wins to 0." in announced
    assert private(await ann.command("finale")).text == announced
    assert "already finished" in refusal(await table.olga.command("finish", story="whole campaign"))


async def test_a_game_that_a_finale_left_out_is_not_offered(table):
    (ann, ours), (_, theirs) = await table.players("Ann", "Bob")
    campaign, organiser = table.campaign, table.campaign.organiser
    storyline = await organiser.post(f"{campaign.path}/storylines", {"name": "The Pit"})
    await campaign.episode(ours, theirs, title="Left Out", storyline_id=storyline["id"])
    await organiser.post(f"storylines/{storyline['id']}/finish", {})
    await table.night(ours, theirs, tables=[[ours, theirs]])

    assert [choice.name[:6] for choice in await ann.autocomplete("report", episode="")] == ["Week 1"]
    assert "you are at table 1" in (await ann.command("todo")).text

    await organiser.post(f"{campaign.path}/finish", {})
    assert "has finished" in (await ann.command("report")).text
    assert "table 1" not in (await ann.command("todo")).text
