"""The way from a result to its statement, through each team that the visitor may change."""

from dataclasses import dataclass

from fastapi import Response

from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Visitor


async def teams_in(visitor: Visitor, episode: Json) -> list[Json]:
    return [await visitor.api.get(f"teams/{team_id}") for team_id in episode["team_ids"]]


async def own_team(visitor: Visitor, team_id: str) -> Json:
    team = await visitor.api.get(f"teams/{team_id}")
    if not visitor.may_change(team):
        detail = f"Only its player or an organiser can act for {team['name']}."
        raise Refused.because(detail, status=403, code="forbidden")
    return team


@dataclass(frozen=True)
class Stop:
    path: str
    name: str


@dataclass(frozen=True)
class Trail:
    """`teams` are those still to be seen to. A team that has not played has no `episode`."""

    episode: Json | None
    teams: list[Json]

    @classmethod
    def after(cls, visitor: Visitor, episode: Json, teams: list[Json]) -> "Trail":
        """The visitor's own teams come first, since an organiser may leave the others to their players."""
        own_id = visitor.me and visitor.me["id"]
        theirs = [team for team in teams if team["kind"] == "player" and visitor.may_change(team)]
        return cls(episode, sorted(theirs, key=lambda team: team["player_id"] != own_id))

    @classmethod
    async def beyond(cls, visitor: Visitor, team: Json) -> "Trail":
        """What follows this team in its latest episode, so that a plain link can pick the pass up days later."""
        played = await visitor.api.items(
            f"campaigns/{team['campaign_id']}/episodes", team_id=team["id"], status="played"
        )
        if not played:
            return cls(None, [])
        episode = max(played, key=lambda each: each["result_seq"] or 0)
        teams = cls.after(visitor, episode, await teams_in(visitor, episode)).teams
        place = next((place for place, each in enumerate(teams, 1) if each["id"] == team["id"]), 0)
        return cls(episode, teams[place:])

    @property
    def next(self) -> Stop | None:
        if self.teams:
            team = self.teams[0]
            return Stop(f"/teams/{team['id']}/{'injuries' if team['pending_injuries'] else 'spend'}", team["name"])
        return Stop(f"/episodes/{self.episode['id']}/statement", "the statement") if self.episode else None


async def on_from_result(visitor: Visitor, episode: Json) -> Response:
    """Where to go once `episode` has been given its result."""
    stop = Trail.after(visitor, episode, await teams_in(visitor, episode)).next
    if episode["status"] == "pending" or stop is None:
        notice = "The result is reported. It pays once it has been confirmed."
        return visitor.redirect(f"/episodes/{episode['id']}", notice, warnings=episode["warnings"])
    return visitor.redirect(stop.path, "The result is recorded.", warnings=episode["warnings"])
