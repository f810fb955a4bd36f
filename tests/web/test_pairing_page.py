"""Arranging and publishing a night's tables, with no script."""

import pytest

from cliffhanger.client import AsyncClient
from tests.vsf_skirmish.club import GAME as SKIRMISH
from tests.web.club_night import LetteredNight
from tests.web.forms import become, fields_of, submit, visit
from tests.web.live_table import ON_SQLITE_ONLY
from tests.web.reading import words

pytestmark = ON_SQLITE_ONLY


class Desk:
    """The organiser's browser at the pairing page."""

    def __init__(self, http, night):
        self.http, self.night, self.at = http, night, f"/{night.path}/pairing"
        become(http, night.campaign.organiser)

    async def open(self):
        return await visit(self.http, self.at)

    async def press(self, page, button, fields=None, **moves):
        moved = {f"place/{self.night[initial]}": place for initial, place in moves.items()}
        return await submit(self.http, page, self.at, {"do": button} | moved | (fields or {}))

    def places(self, page):
        """Where the page's menus have each team that can be moved."""
        fields = fields_of(page, self.at)
        return {each: fields[name][0] for each in self.night.teams if (name := f"place/{self.night[each]}") in fields}


@pytest.fixture
async def night(club):
    """Four are coming and have their tables, and a fifth has not said."""
    night = await LetteredNight.of(club, 5, coming="ABCD")
    await night.publish("AB", "CD")
    return night


@pytest.fixture
def desk(http, night):
    return Desk(http, night)


@pytest.mark.parametrize("game", ["fantastic-worlds", SKIRMISH])
async def test_the_organiser_ticks_who_came_and_publishes_the_suggestion_once(club, http, game):
    night = await LetteredNight.of(club, 4, coming="AD", game=game)
    desk = Desk(http, night)

    ticked = {night["B"]: "yes", night["C"]: "yes", night["D"]: "no", "odd": "bye"}
    page = await desk.press(await desk.open(), "attendance", ticked)
    assert "not met" in words(page)
    assert await night.seating() == ([], "")
    board = await desk.press(page, "publish")
    entries = len(await night.campaign.journal())
    again = await desk.press(page, "publish")

    (table,), bye = await night.seating()
    assert (len(table), sorted(table + bye)) == (2, ["A", "B", "C"])
    assert board.url.path == again.url.path == f"/{night.path}"
    assert len(await night.campaign.journal()) == entries


async def test_moves_last_through_a_reload_and_change_nothing_until_published(night, desk, http):
    swapped = await desk.press(await desk.open(), "swap", {"swap": night["B"], "swap_with": night["C"]})
    page = await visit(http, str((await desk.press(swapped, "move", E="2")).url))

    assert desk.places(page) == {"A": "1", "C": "1", "B": "2", "D": "2", "E": "2"}
    assert await night.seating() == (["AB", "CD"], "")
    await desk.press(page, "publish")
    assert await night.seating() == (["AC", "BDE"], "")
    assert night.initials((await night.read())["attending"]) == "ABCDE"


async def test_pairing_the_rest_after_a_bye_by_hand_leaves_no_table_of_three(club, http):
    night = await LetteredNight.of(club, 5, coming="ABCDE")
    desk = Desk(http, night)

    await desk.press(await desk.press(await desk.open(), "pair", C="bye"), "publish")

    tables, byes = await night.seating()
    assert ([len(table) for table in tables], byes) == ([2, 2], "C")


async def test_several_teams_sit_with_a_gamemaster_in_one_step(night, desk):
    night.teams["M"] = await night.campaign.team(name="Martians", kind="gamemaster")

    await desk.press(await desk.open(), "publish", A="new", B="new", M="new")

    assert await night.seating() == (["ABM", "CD"], "")


async def test_a_team_left_out_or_alone_is_asked_about_and_the_moves_are_kept(night, desk):
    asked = await desk.press(await desk.open(), "publish", B="out")

    assert "Iron Legion: coming, but with no table or bye. Rocket Rangers: alone at table 1." in words(asked)
    assert await night.seating() == (["AB", "CD"], "")
    await desk.press(asked, "publish")
    assert await night.seating() == (["A", "CD"], "")


async def test_answers_given_since_the_page_was_opened_are_asked_about(club, http):
    night = await LetteredNight.of(club, 3, coming="AB")
    desk = Desk(http, night)
    page = await desk.open()
    await night.attend("B", attending=False)
    await night.attend("C")

    asked = await desk.press(page, "publish")

    assert "Hawkmen of Vultan: coming, but with no table or bye." in words(asked)
    assert "Iron Legion: given a place, but marked as not coming." in words(asked)
    assert fields_of(asked, desk.at)[night["B"]] == ["no"]
    assert night.initials((await night.read())["attending"]) == "AC"
    await desk.press(await desk.press(asked, "pair"), "publish")
    assert await night.seating() == (["AC"], "")


async def test_a_tick_does_not_replace_an_answer_that_the_page_did_not_show(night, desk):
    page = await desk.open()
    await night.attend("E", attending=False)

    conflict = await desk.press(page, "attendance", {night["E"]: "yes"}, A="bye")

    assert "Someone else has changed this to: Not coming" in words(conflict)
    assert (desk.places(conflict)["A"], (await night.read())["absent"]) == ("bye", [night["E"]])
    await desk.press(conflict, "attendance")
    assert (await night.read())["absent"] == []


async def test_an_old_tab_shows_the_newer_tables_before_replacing_them(night, desk):
    page = await desk.open()
    await night.publish("AC", "BD")

    asked = await desk.press(page, "publish")

    assert "Table 1: Rocket Rangers and Hawkmen of Vultan. Table 2: Iron Legion and Clay People." in words(asked)
    assert await night.seating() == (["AC", "BD"], "")
    await desk.press(asked, "publish")
    assert await night.seating() == (["AB", "CD"], "")


async def test_tables_published_between_the_read_and_the_write_are_not_undone(night, desk, monkeypatch):
    page, get_round = await desk.open(), AsyncClient.get_round

    async def read_and_be_overtaken(api, round_id):
        monkeypatch.undo()
        round_ = await get_round.__get__(api, AsyncClient)(round_id)
        await night.publish("AC", "BD")
        return round_

    monkeypatch.setattr(AsyncClient, "get_round", read_and_be_overtaken)
    asked = await desk.press(page, "publish", E="1")

    assert "The tables have changed since you began" in words(asked)
    assert await night.seating() == (["AC", "BD"], "")


async def test_a_table_that_has_begun_is_locked_even_against_an_old_tab(night, desk):
    page, first = await desk.open(), (await night.read())["tables"][0]
    await night.report(first["episode_id"], "AB")

    refused = await desk.press(page, "publish", A="2", E="2")

    assert (refused.status_code, desk.places(refused)) == (409, {"C": "2", "D": "2", "E": "2"})
    await desk.press(refused, "publish")
    await desk.press(await desk.press(await desk.open(), "afresh"), "publish")
    assert await night.seating() == (["AB", "CDE"], "")
    assert (await night.read())["tables"][0] == first


async def test_a_refusal_gives_its_reason_and_loses_no_move(night, desk):
    page = await desk.open()
    await night.campaign.organiser.patch(f"teams/{night['E']}", {"status": "retired"})

    refused = await desk.press(page, "publish", A="new", E="new", B="2")

    assert refused.is_client_error
    assert "retired" in words(refused).partition("Attendance")[0]
    assert desk.places(refused) == {"B": "1", "C": "1", "D": "1", "A": "2", "E": "2"}
    assert await night.seating() == (["AB", "CD"], "")


async def test_a_damaged_address_and_a_player_are_turned_away(night, desk, http):
    for draft in ("x", "é", "eJwDAAAAAAE="):
        assert "This arrangement is damaged" in words(await visit(http, f"{desk.at}?draft={draft}"))
    become(http, night.players["A"])
    assert (await desk.open()).status_code == 403


@pytest.mark.parametrize(("page", "fields", "left"), [("pairing", {"do": "publish"}, ["AC", "BD"]), ("cancel", {}, [])])
async def test_dropping_a_table_with_a_prize_at_stake_is_asked_about_first(night, desk, http, page, fields, left):
    organiser, at = night.campaign.organiser, f"/{night.path}/{page}"
    prize = await organiser.post(f"{night.campaign.path}/prizes", {"name": "The Crown"})
    stake = {"episode_id": (await night.read())["tables"][0]["episode_id"], "staked": True}
    await organiser.put(f"prizes/{prize['id']}/stakes", stake)
    swap = {f"place/{night['B']}": "2", f"place/{night['C']}": "1"} if left else {}

    asked = await submit(http, await visit(http, at), at, fields | swap)

    assert "The Crown is at stake in" in words(asked)
    assert await night.seating() == (["AB", "CD"], "")
    await submit(http, asked, at, fields)
    assert await night.seating() == (left, "")
