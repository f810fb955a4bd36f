"""An episode in play."""

from functools import cached_property

from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.live.table import Table
from cliffhanger.web.pages.lookups import by_id


class Game(Table):
    page_at = "/episodes/{episode_id}/live"
    episode_at = "episodes/{episode_id}"
    live_at = play_at = "episodes/{episode_id}/live"
    teams_field = "team_ids"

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
