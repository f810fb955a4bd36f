"""Prizes: who holds one, and how results and corrections move it."""

from dataclasses import dataclass

import pytest

from tests.campaigns.test_finales import won_by_the_first
from tests.support.driver import day
from tests.support.fantastic_worlds import codes, part
from tests.support.rounds import GAMES, Night


@dataclass(frozen=True)
class Crown:
    """A prize that team A holds at first."""

    night: Night
    path: str

    @classmethod
    async def named(cls, club, game=GAMES[0]):
        night = await Night.set(club, game, teams=3)
        body = {"name": "The Crown", "first_holder_id": night.teams[0]["id"]}
        return cls(night, f"prizes/{(await night.organiser.post(f'{night.campaign.path}/prizes', body))['id']}")

    async def stake(self, episode_id, staked=True, **options):
        body = {"episode_id": episode_id, "staked": staked}
        return await self.night.organiser.put(f"{self.path}/stakes", body, **options)

    async def game(self, *teams, **plan):
        """Plans a game with the prize at stake, and returns its path."""
        episode = await self.night.plan(*teams, **plan)
        await self.stake(episode["id"])
        return f"{self.night.games}/{episode['id']}"

    async def holders(self):
        prize = await self.night.player.get(self.path)
        assert await self.night.player.items(f"{self.night.campaign.path}/prizes") == [prize]
        return [holder["name"] for holder in prize["holders"]]


@pytest.mark.database
@pytest.mark.parametrize("game", GAMES)
async def test_a_prize_goes_to_the_winner_and_an_amendment_moves_it_back(club, game):
    crown = await Crown.named(club, game)
    night, (a, b, _) = crown.night, crown.night.teams
    duel = await crown.game(a, b, title="The Duel")
    assert await crown.holders() == ["A"]

    await night.organiser.put(f"{duel}/result", won_by_the_first(night, b, a))
    assert await crown.holders() == ["B"]

    body = {"reason": "Misheard", "result": won_by_the_first(night, a, b)}
    amended = await night.organiser.post(f"episodes/{duel.split('/')[1]}/amendments", body)
    assert await crown.holders() == ["A"]
    assert "The Crown is at stake in The Duel, so it may change hands." in amended["effects"]
    await night.undo(amended)
    assert await crown.holders() == ["B"]


@pytest.mark.parametrize(
    ("victors", "allies", "holders"),
    [("", "", "A"), ("ABC", "", "A"), ("B", "BC", "BC"), ("BC", "", "BC"), ("C", "AB", "C")],
)
async def test_a_draw_leaves_it_and_allies_share_it(club, victors, allies, holders):
    crown = await Crown.named(club)
    parts = [
        part(team, victory=team["name"] in victors, side="Pact" if team["name"] in allies else None)
        for team in crown.night.teams
    ]
    await club.organiser.put(f"{await crown.game(*crown.night.teams)}/result", {"teams": parts})

    assert await crown.holders() == list(holders)


async def test_a_forfeit_loses_it(club):
    crown = await Crown.named(club)
    a, b, _ = crown.night.teams
    await club.organiser.post(f"{await crown.game(a, b)}/forfeit", {"team_id": a["id"], "reason": "Ill"})

    assert await crown.holders() == ["B"]


async def test_the_game_played_last_decides_though_it_was_reported_first(club):
    crown = await Crown.named(club)
    night, (a, b, c) = crown.night, crown.night.teams
    later = await crown.game(b, c, title="Later", played_on=day())
    earlier = await crown.game(a, b, title="Earlier", played_on=day(-7))
    await club.organiser.put(f"{later}/result", won_by_the_first(night, c, b))
    await club.organiser.put(f"{earlier}/result", won_by_the_first(night, b, a))

    assert await crown.holders() == ["C"]
    assert [stake["title"] for stake in (await club.organiser.get(crown.path))["stakes"]] == ["Earlier", "Later"]


async def test_a_stake_can_be_made_late_previewed_repeated_and_withdrawn(club):
    crown = await Crown.named(club)
    night, (a, b, c) = crown.night, crown.night.teams
    played = (await night.plan(a, b))["id"]
    result = await club.organiser.put(f"episodes/{played}/result", won_by_the_first(night, b, a))

    preview = await crown.stake(played, preview=True)
    assert (preview["holders"][0]["name"], codes(preview), await crown.holders()) == ("B", ["stake-decided"], ["A"])
    assert (await crown.stake(played))["seq"] == (await crown.stake(played))["seq"]
    assert codes(await crown.stake((await night.plan(a, c))["id"])) == ["holder-absent"]
    withdrawn = await crown.stake(played, staked=False)
    assert await crown.holders() == ["A"]
    await night.undo(withdrawn)
    assert await crown.holders() == ["B"]
    await night.undo(result)
    assert await crown.holders() == ["A"]


@pytest.mark.database
async def test_a_table_that_is_dropped_takes_its_stake_with_it_and_says_so(club):
    crown = await Crown.named(club)
    night, (a, b, _) = crown.night, crown.night.teams
    seated = await night.seat([a, b])
    await crown.stake(seated["tables"][0]["episode_id"])
    assert codes(await night.seat([a, b], byes=crown.night.teams[2:])) == []

    dropped = await night.seat(byes=[a, b])
    assert (codes(dropped), (await club.organiser.get(crown.path))["stakes"]) == (["stake-dropped"], [])
    assert "The Crown is at stake in Week 1, table 1" in dropped["warnings"][0]["detail"]

    undone = await night.undo(dropped)
    assert "The Crown is again at stake in Week 1, table 1." in undone["effects"]
    assert codes(await club.organiser.patch(night.path, {"status": "cancelled"}, preview=True)) == ["stake-dropped"]
    assert "The Crown is no longer at stake in Week 1, table 1." in (await night.undo(undone))["effects"]


async def test_a_prize_and_its_stakes_outlast_the_undoing_of_its_first_holder(club):
    crown = await Crown.named(club)
    night, (a, b, c) = crown.night, crown.night.teams
    await crown.game(b, c)

    undone = await night.undo(a)
    prize = await club.organiser.get(crown.path)
    assert (prize["first_holder_id"], prize["holders"], len(prize["stakes"])) == (None, [], 1)

    await night.undo(undone)
    assert await crown.holders() == ["A"]


async def test_what_cannot_be_staked_is_refused(club):
    crown = await Crown.named(club)
    night, (a, b, _) = crown.night, crown.night.teams
    planned = (await night.plan(a, b))["id"]

    async def refusal(episode_id, **more):
        return (await club.organiser.refused(f"{crown.path}/stakes", {"episode_id": episode_id, **more}, "PUT"))[
            "codes"
        ]

    assert await refusal(a["id"]) == ["unknown-episode"]
    assert await refusal(planned, staked=False) == ["not-staked"]
    assert (await club.organiser.refused(crown.path, {"first_holder_id": planned}, "PATCH"))["codes"] == [
        "unknown-team"
    ]
    await club.organiser.patch(crown.path, {"status": "retired", "first_holder_id": None})
    await club.organiser.patch(f"episodes/{planned}", {"status": "retired"})
    await club.organiser.post(f"{night.campaign.path}/finish", {})
    assert await refusal(planned) == ["story-finished", "prize-retired", "episode-retired"]
    assert await crown.holders() == []
