"""A live game as its pages need it."""

from dataclasses import dataclass
from functools import cached_property

from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.campaign.lookups import by_id
from cliffhanger.web.visitor import Visitor


@dataclass(frozen=True)
class Game:
    """`live` is the API's view of it. `may_play` only chooses what to show.

    `campaign_seq` was the campaign's newest entry just before `live` was read, so the game's end comes after it.
    """

    campaign: Json
    episode: Json
    campaign_seq: int
    live: Json
    may_play: bool

    @classmethod
    async def seen_by(cls, visitor: Visitor, episode_id: str) -> "Game":
        episode = await visitor.api.get(f"episodes/{episode_id}")
        campaign = await visitor.api.get(f"campaigns/{episode['campaign_id']}")
        (latest,) = (await visitor.api.get(f"campaigns/{campaign['id']}/journal", order="desc", limit=1))["items"]
        live = await visitor.api.get(f"episodes/{episode_id}/live")
        own = {team["id"] for team in visitor.me["teams"]} if visitor.me else set()
        takes_part = visitor.organises or (visitor.plays and not own.isdisjoint(episode["team_ids"]))
        return cls(campaign, episode, latest["seq"], live, takes_part and live["status"] == "planned")

    @property
    def path(self) -> str:
        return f"/episodes/{self.episode['id']}/live"

    @cached_property
    def models(self) -> dict[str, Json]:
        return by_id(self.live["models"])

    @cached_property
    def teams(self) -> dict[str, Json]:
        return by_id(self.live["teams"])

    @property
    def fielded(self) -> list[Json]:
        return [model for model in self.models.values() if model["fielded"]]

    @property
    def scenario(self) -> Json:
        return self.live["scenario"] or {}

    def public(self, local_id: str) -> str:
        """The journal holds ids without their campaign's part."""
        return f"{self.campaign['id']}-{local_id}"
