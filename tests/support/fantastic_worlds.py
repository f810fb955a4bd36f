"""Shorthand for playing Fantastic Worlds through the API."""

from dataclasses import dataclass

from tests.support.driver import Club, User


def model(archetype, *abilities, name=None, **more):
    """An ability is its id, or the whole object."""
    wanted = [{"id": ability} if isinstance(ability, str) else ability for ability in abilities]
    return {"name": name or archetype.replace("-", " ").title(), "archetype": archetype, "abilities": wanted, **more}


def commander(*abilities, **more):
    """Grade 3, and the leader: BRAINS 3, BRAWN 3, RAY GUN 4, BLADE 4, DODGE 3, SPEED 5 (p. 30)."""
    return model("star-commander", *abilities, **{"leader": True, **more})


def ids(team):
    return [character["id"] for character in team["characters"]]


def part(team, *fielded, **claims):
    """A team's part of a result. A model is its id, or the whole object; by default all that are active, standing."""
    fielded = fielded or [character["id"] for character in team["characters"] if character["status"] == "active"]
    return {
        "team_id": team["id"],
        "characters": [{"id": each} if isinstance(each, str) else each for each in fielded],
        **claims,
    }


def down(character_id, *lost):
    return {"id": character_id, "state": "unconscious", "lost": list(lost)}


def codes(reply):
    return [warning["code"] for warning in reply["warnings"]]


@dataclass(frozen=True)
class Campaign:
    """Everything here is done by the club's organiser, who may act for any player."""

    id: str
    club: Club

    @classmethod
    async def begin(cls, club, **settings) -> "Campaign":
        body = {"name": "Moons of Peril", "game": "fantastic-worlds", **settings}
        return cls((await club.organiser.post(f"clubs/{club.id}/campaigns", body))["id"], club)

    @property
    def organiser(self) -> User:
        return self.club.organiser

    @property
    def path(self):
        return f"campaigns/{self.id}"

    async def team(self, *characters, **more):
        body = {"name": "Rangers", "alignment": "heroic", "characters": list(characters or [commander()]), **more}
        return await self.organiser.post(f"{self.path}/teams", body)

    async def reread(self, team):
        return await self.organiser.get(f"teams/{team['id']}")

    async def episode(self, *teams, **more):
        body = {"title": "The Crystal Trap", "team_ids": [team["id"] for team in teams], **more}
        return await self.organiser.post(f"{self.path}/episodes", body)

    async def play(self, *parts, waive=None, **plan):
        """Plans an episode and records its result."""
        episode = await self.episode(*({"id": each["team_id"]} for each in parts), **plan)
        return await self.organiser.put(f"episodes/{episode['id']}/result", {"teams": list(parts), "waive": waive})

    async def set_balances(self, team, **wanted):
        held = (await self.reread(team))["balances"]
        for ledger, points in wanted.items():
            if points != held[ledger]:
                body = {"ledger": ledger, "points": points - held[ledger], "reason": "For the test"}
                await self.organiser.post(f"teams/{team['id']}/adjustments", body)

    async def seasoned_team(self, *characters, heroic=40, reputation=40, **more):
        """A team with one game behind it, its upgrade session open, and these balances."""
        team = await self.team(*characters, **more)
        await self.play(part(team))
        await self.set_balances(team, heroic=heroic, reputation=reputation)
        return await self.reread(team)

    async def ledger(self, team, **filters):
        return await self.organiser.items(f"teams/{team['id']}/ledger", **filters)

    async def journal(self):
        return await self.organiser.items(f"{self.path}/journal")

    async def audit(self):
        return await self.organiser.get(f"{self.path}/audit")
