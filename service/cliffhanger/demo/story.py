"""The demo's script. It supplies every die itself, so the story is always the same. Its fourth week is today."""

from dataclasses import dataclass
from datetime import date, timedelta

import httpx

from cliffhanger.core.days import today
from cliffhanger.demo import teams
from cliffhanger.demo.club import Club, Team, down

_CAMPAIGN = {
    "name": "Moons of Peril",
    "game": "fantastic-worlds",
    "team_rule": {"method": "total-grades", "total": 7},
    "house_rules": {"confirm_results": True},
}
_STORYLINE = {"name": "The Crystal Moons", "synopsis": "A torn map leads to the crystal that holds the moons in orbit."}
_FOUNDERS = (teams.RANGERS, teams.CLAW, teams.SISTERS, teams.TEMPLE, teams.COMETS, teams.FORGE, teams.WARDENS)


async def play_campaign(http: httpx.AsyncClient, club_id: str, idempotency_key: str | None = None) -> str:
    """Play the demo's campaign in a club, and return its id. `http` must carry an organiser's token.

    The organiser plays the Rocket Rangers, and each other team gets an invented member. A second call with the same
    `idempotency_key` plays nothing, and returns the first call's campaign.
    """
    club, key = Club(http, club_id), {"Idempotency-Key": idempotency_key} if idempotency_key else {}
    created = await club.request("POST", f"clubs/{club_id}/campaigns", _CAMPAIGN, key)
    campaign_id: str = created.json()["id"]
    if "Idempotent-Replayed" in created.headers:
        return campaign_id
    at = f"campaigns/{campaign_id}"
    await club.send(at, {"ranking": {"win": 3, "draw": 1, "loss": 0, "bye": 1}}, "PATCH")
    await club.send(f"{at}/storylines", _STORYLINE)
    season = _Season(club, campaign_id, *[await club.found(campaign_id, entrant) for entrant in _FOUNDERS])
    began = date.fromisoformat(today()) - timedelta(weeks=3)
    rounds = await club.send(f"{at}/weekly-rounds", {"name": "Week", "date": began.isoformat(), "weeks": 6})
    first, second, third, tonight, next_week, last = (each["id"] for each in rounds["items"])

    for play, round_id in ((season.first_week, first), (season.second_week, second), (season.third_week, third)):
        await play(round_id)
        await club.send(f"rounds/{round_id}/close")
    await season.tonight(tonight)
    await club.attend(next_week, season.claw, season.sisters, season.comets, season.wardens)
    await club.attend(next_week, season.temple, attending=False)
    await club.attend(last, season.sisters)
    return campaign_id


@dataclass(frozen=True)
class _Season:
    """The teams that began the campaign, and what befalls them week by week."""

    club: Club
    campaign_id: str
    rangers: Team
    claw: Team
    sisters: Team
    temple: Team
    comets: Team
    forge: Team
    wardens: Team

    async def first_week(self, round_id: str) -> None:
        """A death, an injury that is bought down, a draw and a bye."""
        club, rangers, claw = self.club, self.rangers, self.claw
        vera, quill, finch, wren = rangers.models
        baron, sable, *_ = claw.models
        tables = (rangers, claw), (self.sisters, self.temple), (self.comets, self.forge)
        one, two, three = await club.seat(round_id, *tables, byes=[self.wardens])
        await club.record(
            one,
            rangers.report(vera, down(quill, "torso"), finch, {"id": wren, "state": "killed"},
                victory=True, acts=1, unused_hero_points=5, clues=[{"points": 2, "label": "The torn map"}]),
            claw.report(acts=2, unused_hero_points=4,
                takedowns=[{"id": quill, "by": baron}, {"id": wren, "by": sable}]),
            by=rangers,
        )  # fmt: skip
        await club.write_up(one, "The Crystal Trap", "The Rangers fled with half a map, and no Cadet Wren.")
        await club.roll_injury(rangers, die=2, modifier=1)
        await club.upgrade(rangers, vera, "sharpshooter", die=7)
        await club.send(f"teams/{rangers.id}/purchases", {"item": "rope"})
        await club.record(two, self.sisters.report(victory=True, acts=2), self.temple.report(acts=1), by=self.sisters)
        await club.upgrade(self.sisters, self.sisters.models[0], "expert-fighter", die=8)
        await club.record(three, self.comets.report(acts=1), self.forge.report(acts=2), by=self.forge)
        for game in (one, two, three):
            await club.review(game, "approved")

    async def second_week(self, round_id: str) -> None:
        """A forfeit, a failed upgrade and a recruit."""
        club, rangers, claw, temple = self.club, self.rangers, self.claw, self.temple
        vera, quill, finch, _ = rangers.models
        tables = (rangers, temple), (claw, self.wardens), (self.sisters, self.forge)
        one, two, three = await club.seat(round_id, *tables, byes=[self.comets])
        await club.record(
            one,
            rangers.report(down(vera, "head"), quill, finch, acts=2, unused_hero_points=2),
            temple.report(victory=True, clues=[{"points": 3, "label": "The other half"}], takedowns=[{"id": vera}]),
            by=temple,
        )
        await club.write_up(one, "Prisoners of the Ice Moon", "The Hierarch sprang his trap under the glacier.")
        await club.roll_injury(rangers, die=8)
        await club.upgrade(rangers, quill, "mechanic", die=1)
        recruit = teams.model("Cadet Lark", "star-command-cadet", "pistol-energy", "sharpshooter")
        lark = await club.send(f"teams/{rangers.id}/recruits", {"character": recruit, "die": 8})
        rangers.models[-1] = lark["character"]["id"]
        felled = [{"id": self.wardens.models[0]}]
        await club.record(two, claw.report(victory=True, takedowns=felled), self.wardens.report_leader_down(), by=claw)
        await club.roll_injury(self.wardens, die=6)
        await club.upgrade(claw, claw.models[0], "tactics", die=9)
        await club.send(f"episodes/{three}/forfeit", {"team_id": self.forge.id, "reason": "The train was cancelled."})
        for game in (one, two, three):
            await club.review(game, "approved")

    async def third_week(self, round_id: str) -> None:
        """An injury that costs the next game, and points for painting. The games have yet to be approved."""
        club, rangers, claw, forge = self.club, self.rangers, self.claw, self.forge
        tables = (rangers, forge), (claw, self.sisters), (self.comets, self.wardens)
        one, two, three = await club.seat(round_id, *tables, byes=[self.temple])
        victory = rangers.report(victory=True, acts=1, unused_hero_points=3)
        await club.record(one, victory, forge.report_leader_down(acts=1), by=rangers)
        await club.write_up(one, "Duel on the Dark Side", "Vera Vance met the Professor's ray with a blade, and won.")
        await club.roll_injury(forge, die=2)
        await club.upgrade(rangers, rangers.models[1], "mechanic", die=6)
        await club.record(two, claw.report(victory=True, acts=1), self.sisters.report(acts=2), by=self.sisters)
        await club.send(f"teams/{claw.id}/purchases", {"item": "medkit"}, by=claw)
        await club.record(three, self.comets.report(victory=True), self.wardens.report(acts=1), by=self.comets)
        await club.upgrade(self.comets, self.comets.models[0], "sharpshooter", die=9)
        bonus = {"ledger": "reputation", "points": 2, "reason": "Best-painted team of the month"}
        await club.send(f"teams/{self.comets.id}/adjustments", bonus)
        note = "Did Trooper Bolt go down too, in the last turn? If so, I will amend the result."
        await club.review(one, "queried", note=note, team_id=forge.id)

    async def tonight(self, round_id: str) -> None:
        """A late joiner, and four tables: one yet to begin, one in play, one to confirm and one with an injury."""
        club, forge = self.club, self.forge
        corsairs = await club.found(self.campaign_id, teams.CORSAIRS)
        tables = (self.rangers, self.sisters), (self.claw, self.comets), (self.temple, forge), (self.wardens, corsairs)
        _, two, three, four = await club.seat(round_id, *tables)
        await club.send(f"episodes/{two}/live/steps", {"kind": "begin"}, by=self.claw)
        await club.record(four, self.wardens.report(victory=True), corsairs.report_leader_down(acts=1), by=corsairs)
        await club.report(three, self.temple.report(victory=True), forge.report(*forge.models[1:]), by=self.temple)
