"""Lists are in the order that people expect, and no two of their lines look alike."""

from tests.bot.table import refusal
from tests.support.fantastic_worlds import commander, ids, model


async def suggested(user, command, **options):
    return {choice.name: choice.value for choice in await user.autocomplete(command, **options)}


async def test_teams_and_models_that_share_a_name_are_told_apart(table):
    ann, first = await table.player("Ann", commander(name="Vera"), *[model("soldier")] * 2, name="Rangers")
    _, second = await table.player("Bob", name="rangers")
    _, third = await table.player("Bob", name="Rangers")

    teams = {"Rangers (Ann)": first["id"], "rangers (Bob) #1": second["id"], "Rangers (Bob) #2": third["id"]}
    assert await suggested(ann, "team", team="") == teams
    assert await suggested(ann, "plan", opponent="") == teams
    assert "Which team?" in refusal(await ann.command("team", team="Rangers"))
    assert "**Rangers (Ann)**" in (await ann.command("standings")).text
    assert await suggested(ann, "sheet", model="#2 ann") == {"Soldier #2 (Rangers (Ann))": ids(first)[2]}

    await table.campaign.episode(first, second)
    step = (await ann.command("report")).message
    assert step.text.startswith("Rangers (Ann): models fielded")
    assert step.menus["Models fielded"] == ["Vera", "Soldier #1", "Soldier #2"]


async def test_coming_games_are_offered_by_date_and_namesakes_with_their_teams(table):
    (ann, own), (_, bobs), (_, cats) = [await table.player(name) for name in ("Ann", "Bob", "Cat")]
    await table.campaign.episode(own, bobs, title="Some day")
    await table.campaign.episode(own, cats, title="Some day")
    for title, day in (("March", "2061-03-01"), ("January", "2061-01-01"), ("May", "2061-05-01")):
        await table.campaign.episode(own, title=title, played_on=day)

    assert list(await suggested(ann, "report", episode="")) == [
        "January (2061-01-01)",
        "March (2061-03-01)",
        "May (2061-05-01)",
        "Some day (Team Ann and Team Bob)",
        "Some day (Team Ann and Team Cat)",
    ]


async def test_a_name_typed_in_full_is_enough_though_other_labels_contain_its_words(table):
    await table.night(name="Week 20")
    await table.night(name="Week 2", days_ahead=7)

    assert (await table.olga.command("fixtures", round="week 2")).text.startswith("Week 2,")
