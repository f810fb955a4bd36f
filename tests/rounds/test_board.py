"""A round's board, and the part of the to-do list that rounds add."""

import pytest

from tests.campaigns.test_query_counts import statements
from tests.support.driver import User, day
from tests.support.fantastic_worlds import down, ids, part
from tests.support.rounds import Night, seating
from tests.vsf_skirmish import club as skirmish


async def board(night, user=None):
    return await (user or night.organiser).get(f"{night.path}/board")


async def stages(night):
    tables = (await board(night))["tables"]
    return [(table["stage"], [item["kind"] for item in table["todo"]]) for table in tables]


async def unanswered(night):
    items = await night.organiser.items(f"{night.campaign.path}/todo")
    return [(item["id"], item["team_name"]) for item in items if item["kind"] == "attendance"]


async def test_a_table_goes_through_its_stages_and_is_not_held_up_by_a_later_game(club):
    night = await Night.set(club, teams=2)
    await night.organiser.put(f"{night.campaign.path}/rules", {"house_rules": {"confirm_results": True}})
    a, b = night.teams
    (table,) = (await night.seat([a, b]))["tables"]
    path, result = night.at(table), {"teams": [part(a, down(ids(a)[0], "torso")), part(b, victory=True)]}
    await night.campaign.set_balances(b, heroic=40)
    assert await stages(night) == [("seated", ["result", "result"])]

    await night.player.put(f"{path}/draft", result)
    assert await stages(night) == [("playing", ["result", "result"])]
    await night.player.put(f"{path}/result", result)
    assert await stages(night) == [("to-confirm", ["confirmation"])]
    await night.organiser.post(f"{path}/confirm")
    assert await stages(night) == [("injuries", ["injury", "upgrade-session"])]
    (shown,) = (await board(night))["tables"]
    assert [(team["player_name"], team["victory"]) for team in shown["teams"]] == [
        ("Player", False), ("Organiser", True),
    ]  # fmt: skip
    await night.player.post(f"injuries/{shown['todo'][0]['id']}/roll", {"die": 10, "modifier": 0})
    assert await stages(night) == [("spending", ["upgrade-session"])]

    later = await night.campaign.play(part(b, down(ids(b)[0], "torso")))
    await night.organiser.post(f"episodes/{later['id']}/confirm")
    assert await stages(night) == [("done", [])]
    assert (await night.organiser.post(f"{night.path}/close"))["warnings"] == []


async def test_a_skirmish_board_shows_recoveries_forfeits_byes_and_who_has_no_place(http, club):
    night = await Night.set(club, skirmish.GAME, teams=6)
    a, b, c, d, e, f = night.teams
    first, second = (await night.seat([a, b], [c, d], byes=[e]))["tables"]
    await night.answer(f)
    result = {"parties": [skirmish.part(a, out_of_action=skirmish.ids(a)), skirmish.part(b)]}
    await night.organiser.put(f"{night.at(first)}/result", result)
    await night.organiser.post(f"episodes/{second['episode_id']}/forfeit", {"team_id": d["id"]})
    await night.organiser.patch(f"parties/{d['id']}", {"status": "retired"})
    share = User(http, (await night.organiser.post(f"{night.campaign.path}/shares"))["token"])

    shown = await board(night, share)

    assert await stages(night) == [("injuries", ["recovery"]), ("done", [])]
    assert [table["forfeited_by"] for table in shown["tables"]] == [None, d["id"]]
    assert [[team["name"] for team in shown[group]] for group in ("byes", "unseated")] == [["E"], ["F"]]
    assert "Player" not in str(shown)
    assert "Organiser" not in str(shown)


@pytest.mark.database
async def test_only_the_next_round_asks_each_player_once_whether_they_are_coming(club):
    night = await Night.set(club, teams=2)
    second = await night.team("Second", player_id=night.player.id)
    await night.team("Gone", player_id=(leaver := await club.member("Leaver")).id)
    await night.organiser.patch(f"members/{leaver.id}", {"status": "retired"})
    weeks = {"name": "Later", "date": day(7), "weeks": 10}
    following = (await night.organiser.post(f"{night.campaign.path}/weekly-rounds", weeks))["items"][0]
    assert await unanswered(night) == [(night.id, "A"), (night.id, "B")]

    await night.answer(second, attending=False)
    assert await unanswered(night) == [(night.id, "B")]
    await night.seat([second])
    assert await unanswered(night) == []
    await night.organiser.patch(night.path, {"date": day(-2)})
    assert await unanswered(night) == [(following["id"], "A"), (following["id"], "B")]


@pytest.mark.database
@pytest.mark.parametrize(("teams", "weeks"), [(2, 1), (6, 4)])
async def test_the_list_and_the_board_take_a_fixed_number_of_queries(club, teams, weeks):
    night = await Night.set(club, teams=teams)
    organiser, pairs = night.organiser, list(zip(night.teams[::2], night.teams[1::2], strict=True))
    past = {"name": "Past", "date": day(-7 * weeks), "weeks": weeks}
    for week in (await organiser.post(f"{night.campaign.path}/weekly-rounds", past))["items"]:
        for table in (await organiser.put(f"rounds/{week['id']}/tables", seating(*pairs)))["tables"]:
            await night.report(table)
        await organiser.post(f"rounds/{week['id']}/close")
    await night.seat(*pairs)

    async def queries(path):
        with statements() as seen:
            await organiser.get(path)
        return len(seen)

    # The caller and the teams; then, once for each head, the state, the last games, the attendance, the queries,
    # two for the approved games, those to review, and the times.
    todo = f"{night.campaign.path}/todo"
    assert [await queries(todo), await queries(todo)] == [10, 2]
    # And the round, and which of its tables have begun.
    await night.campaign.set_balances(night.teams[0], heroic=99)
    assert [await queries(f"{night.path}/board"), await queries(f"{night.path}/board")] == [12, 4]
