"""Every command means the same game by "your latest"."""

from tests.bot.table import private
from tests.support.driver import day
from tests.support.fantastic_worlds import part


async def titles(user, *commands):
    return [private(await user.command(command)).text.splitlines()[0] for command in commands]


async def test_it_is_the_last_result_of_any_of_your_teams_whatever_the_dates(table):
    campaign = table.campaign
    (ann, first), (_, bobs) = await table.players("Ann", "Bob")
    second = await campaign.team(name="Reserves", player_id=first["player_id"])
    await campaign.play(part(first), title="Long Ago")
    await campaign.play(part(first), title="Last Week", played_on=day(-7))
    await campaign.play(part(second), title="Tonight")
    await campaign.play(part(bobs), title="Another Table")
    await campaign.organiser.patch(f"teams/{second['id']}", {"status": "retired"})

    assert await titles(ann, "write-up", "review", "audit") == ["Tonight", "Review of Tonight", "Audit of Tonight"]


async def test_an_organiser_who_plays_gets_their_own_game_and_one_who_does_not_the_campaigns(table):
    campaign, (_, bobs) = table.campaign, await table.player("Bob")
    oscar = table.stranger("Oscar")
    member = await campaign.club.member("Oscar", "organiser", discord_id=oscar.id)
    await campaign.play(part(await campaign.team(name="His", player_id=member.id)), title="His Table")
    await campaign.play(part(bobs), title="Another Table")

    assert await titles(oscar, "write-up", "audit") == ["His Table", "Audit of His Table"]
    assert await titles(table.olga, "write-up", "audit") == ["Another Table", "Audit of Another Table"]
