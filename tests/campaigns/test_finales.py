"""Finishing a storyline or a campaign: its winners, its fixed table and its honours."""

from dataclasses import dataclass

import pytest

from cliffhanger.campaigns.rules import finales
from cliffhanger.campaigns.rules.news import is_news
from tests.support.driver import day
from tests.support.fantastic_worlds import codes, ids, part
from tests.support.rounds import GAMES, Night


@dataclass(frozen=True)
class Serial:
    """A storyline in which B beat A, the player's team. C has not played."""

    night: Night
    id: str
    lost: str

    @classmethod
    async def play(cls, club, game=GAMES[0]):
        night = await Night.set(club, game, teams=3)
        storyline = await night.organiser.post(f"{night.campaign.path}/storylines", {"name": "Moons"})
        a, b, _ = night.teams
        lost = f"{night.games}/{(await night.plan(a, b, storyline_id=storyline['id']))['id']}"
        await night.organiser.put(f"{lost}/result", won_by_the_first(night, b, a))
        return cls(night, storyline["id"], lost)

    @property
    def path(self):
        return f"storylines/{self.id}"

    async def finish(self, **options):
        return await self.night.organiser.post(f"{self.path}/finish", {}, **options)

    async def finale(self):
        return (await self.night.organiser.get(self.path))["finale"]

    async def table(self):
        return await self.night.organiser.items(f"{self.night.campaign.path}/standings", storyline_id=self.id)


def won_by_the_first(night, *teams):
    result = night.result(*teams)
    next(iter(result.values()))[0]["victory"] = True
    return result


@pytest.mark.database
@pytest.mark.parametrize("game", GAMES)
async def test_finishing_names_the_winner_and_warns_of_unplayed_games(club, game):
    serial = await Serial.play(club, game)
    night, (a, b, c) = serial.night, serial.night.teams
    unplayed = await night.plan(a, c, title="The Pit", storyline_id=serial.id)
    await night.plan(b, c, title="Elsewhere")

    preview = await serial.finish(preview=True)
    assert await serial.finale() is None
    finished = await serial.finish()

    assert preview["finale"] == finished["finale"] == await serial.finale()
    assert (finished["status"], finished["finale"]["winner_ids"]) == ("active", [b["id"]])
    assert [each["detail"] for each in finished["warnings"]] == ["Left out: 1 game not yet played (The Pit)."]
    entry = (await night.campaign.journal())[-1]
    assert (entry["summary"], is_news(entry)) == ("Moons ends in victory for B!", True)
    assert (await serial.finish())["seq"] == finished["seq"]
    refused = await night.organiser.refused(f"{night.games}/{unplayed['id']}/result", night.result(a, c), "PUT")
    assert refused["codes"] == ["story-finished"]
    assert unplayed["id"] not in [each["id"] for each in (await night.player.get("me"))["waiting"]]


@pytest.mark.parametrize("game", GAMES)
async def test_no_game_goes_in_and_no_played_game_comes_out(club, game):
    serial = await Serial.play(club, game)
    night, (a, _, c) = serial.night, serial.night.teams
    outside, left = [await night.plan(a, c, storyline_id=each) for each in (None, serial.id)]
    await serial.finish()
    inside = {"storyline_id": serial.id}

    for user, path, body, method in [
        (night.player, serial.lost, {"storyline_id": None}, "PATCH"),
        (night.organiser, serial.lost, {"storyline_id": None}, "PATCH"),
        (night.player, f"{night.games}/{left['id']}", {"storyline_id": None}, "PATCH"),
        (night.organiser, f"{night.games}/{outside['id']}", inside, "PATCH"),
        (night.organiser, night.path, inside, "PATCH"),
        (night.organiser, f"{night.campaign.path}/rounds", {"name": "More", "date": day(7), **inside}, "POST"),
    ]:
        assert (await user.refused(path, body, method))["codes"] == ["story-finished"]

    await night.player.patch(serial.lost, {"write_up": "We were robbed."})
    await night.organiser.patch(f"{night.games}/{left['id']}", {"storyline_id": None})
    later = await night.organiser.post(f"{night.campaign.path}/rounds", {"name": "More", "date": day(7)})
    assert later["storyline_id"] is None


async def test_retiring_joining_and_a_new_ranking_leave_the_table_alone(club):
    serial = await Serial.play(club)
    night, table = serial.night, await serial.table()
    finale = (await serial.finish())["finale"]

    await night.organiser.patch(f"teams/{night.teams[1]['id']}", {"status": "retired"})
    await night.team("D")
    await night.organiser.patch(night.campaign.path, {"ranking": {"win": 0, "loss": 5}})

    assert (await serial.finale(), await serial.table()) == (finale, table)


async def test_a_correction_changes_the_winner_and_the_finish_stands(club):
    serial = await Serial.play(club)
    night, (a, b, _) = serial.night, serial.night.teams
    finished = await serial.finish()

    await night.organiser.post(
        f"{serial.lost}/amendments", {"reason": "Misheard", "result": won_by_the_first(night, a, b)}
    )
    assert (await serial.finale())["winner_ids"] == [a["id"]]

    await night.undo(finished)
    assert await serial.finale() is None
    await night.player.patch(serial.lost, {"storyline_id": None})


async def test_undoing_a_retirement_from_before_the_finish_restores_the_teams_place(club):
    serial = await Serial.play(club)
    night, (a, b, _) = serial.night, serial.night.teams
    retired = await night.organiser.patch(f"teams/{b['id']}", {"status": "retired"})
    assert (await serial.finish())["finale"]["winner_ids"] == [a["id"]]

    await night.undo(retired)

    assert (await serial.finale())["winner_ids"] == [b["id"]]


async def test_a_finished_campaign_takes_no_games_or_byes_and_fixes_its_storylines(club):
    serial = await Serial.play(club)
    night, (a, b, c) = serial.night, serial.night.teams
    organiser, path = night.organiser, night.campaign.path
    (table,) = (await night.seat([a, b], byes=[c]))["tables"]

    finished = await organiser.post(f"{path}/finish", {})
    await organiser.patch(f"teams/{b['id']}", {"status": "retired"})

    assert codes(finished) == ["unplayed-games"]
    assert (await organiser.refused(night.path, {"status": "cancelled"}, "PATCH"))["codes"] == ["story-finished"]
    assert (await organiser.refused(f"{night.at(table)}/live/steps", {"kind": "begin"}))["codes"] == ["story-finished"]
    assert (await serial.finish())["finale"]["winner_ids"] == [b["id"]]
    tag = {"If-Match": (await organiser.send("GET", path)).headers["etag"]}
    retired = await organiser.patch(path, {"status": "retired"}, headers=tag)
    (listed,) = await organiser.items(f"clubs/{club.id}/campaigns")
    assert retired["finale"] == listed["finale"] == finished["finale"]


async def test_nobody_is_asked_to_come_to_a_round_of_a_finished_storyline(club):
    serial = await Serial.play(club)
    night = serial.night
    await night.organiser.patch(night.path, {"storyline_id": serial.id})
    await night.organiser.post(
        f"{night.campaign.path}/rounds", {"name": "Week 2", "date": day(7), "storyline_id": None}
    )
    await serial.finish()

    todo = await night.organiser.items(f"{night.campaign.path}/todo")

    asked = {item["detail"] for item in todo if item["kind"] == "attendance"}
    assert asked == {f"Say whether you are coming to Week 2, on {day(7)}."}


async def test_importing_a_finished_campaign_replies_with_its_finale(club):
    night = (await Serial.play(club)).night
    await night.organiser.post(f"{night.campaign.path}/finish", {})
    export = await night.organiser.get(f"{night.campaign.path}/export")

    for preview in (True, False):
        copy = await night.organiser.post(f"clubs/{club.id}/imports", export, preview=preview)
        assert copy["finale"]["headline"] == "Moons of Peril ends in victory for B!"


async def test_nobody_wins_where_nothing_was_played(club):
    night = await Night.set(club, teams=2)
    assert (await night.organiser.post(f"{night.campaign.path}/finish", {}))["finale"]["winner_ids"] == []


async def test_honours_come_from_the_storylines_own_games(club):
    night = await Night.set(club, teams=2)
    campaign, (a, b) = night.campaign, night.teams
    storyline = await night.organiser.post(f"{campaign.path}/storylines", {"name": "Moons"})
    await campaign.play(part(a), part(b, victory=True))
    await campaign.play(part(a), part(b, victory=True), storyline_id=storyline["id"])
    await campaign.play(part(a, victory=True), part(b), storyline_id=storyline["id"])
    felled = part(a, victory=True, takedowns=[{"id": ids(b)[0], "by": ids(a)[0]}])
    await campaign.play(felled, part(b, {"id": ids(b)[0], "state": "unconscious"}), storyline_id=storyline["id"])

    honours = (await night.organiser.post(f"storylines/{storyline['id']}/finish", {}))["finale"]["honours"]

    assert [(each["kind"], each["recipient"], each["detail"]) for each in honours] == [
        ("most-takedowns", "Star Commander (A)", "1 takedown in 3 games."),
        ("great-survivor", "Star Commander (B)", "Came through 3 games despite 1 fall."),
        ("most-improved", "A", "Won 0 of 1 game, then 2 of the next 2."),
        ("fiercest-rivalry", "A v B", "Met 3 times: 2 wins to 1."),
    ]
    assert "Most improved: A." in (await campaign.journal())[-1]["summary"]


async def test_an_organiser_adds_honours_and_takes_them_back(club, monkeypatch):
    serial = await Serial.play(club)
    night, path = serial.night, f"{serial.night.campaign.path}/honours"
    body = {"title": "Best painted", "recipient_id": ids(night.teams[0])[0], "storyline_id": serial.id}
    assert (await night.organiser.refused(path, body))["codes"] == ["not-finished"]
    finished = await serial.finish()
    assert (await night.organiser.refused(path, body | {"recipient_id": serial.id}))["codes"] == ["unknown-recipient"]

    first = await night.organiser.post(path, body)
    await night.organiser.post(path, body | {"title": "Best sport", "recipient_id": night.teams[2]["id"]})
    with monkeypatch.context() as patched:
        patched.setattr(finales, "MAX_HONOURS", 2)
        assert (await night.organiser.refused(path, body))["codes"] == ["limit-reached"]
    await night.undo(first)

    assert first["recipient"] == "Star Commander (A)"
    assert [(each["title"], each["recipient"]) for each in (await serial.finale())["honours"]] == [("Best sport", "C")]
    await night.undo(finished)
    assert await serial.finale() is None


async def test_undoing_a_team_says_that_its_honours_and_its_models_go_with_it(club):
    serial = await Serial.play(club)
    night = serial.night
    late = await night.campaign.team(name="Latecomers")
    await serial.finish()
    for title, recipient in [("Best sport", late["id"]), ("Best painted", ids(late)[0])]:
        body = {"title": title, "recipient_id": recipient, "storyline_id": serial.id}
        await night.organiser.post(f"{night.campaign.path}/honours", body)

    undone = await night.undo(late)
    assert (await serial.finale())["honours"] == []
    assert [each for each in undone["effects"] if "honour" in each] == [
        "The honour Best sport is taken back.",
        "The honour Best painted is taken back.",
    ]
    assert "The honour Best sport is given again." in (await night.undo(undone))["effects"]
