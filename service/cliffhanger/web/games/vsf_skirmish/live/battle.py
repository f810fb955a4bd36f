"""A battle as its pages need it."""

from functools import cached_property

from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.live.table import Table
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.visitor import Visitor


class Battle(Table):
    page_at = "/battles/{episode_id}"
    episode_at = play_at = "battles/{episode_id}"
    live_at = "battles/{episode_id}/live"
    teams_field = "party_ids"

    @cached_property
    def figures(self) -> dict[str, Json]:
        return by_id(self.live["figures"])

    @cached_property
    def parties(self) -> dict[str, Json]:
        return by_id(self.live["parties"])

    @property
    def standing(self) -> list[Json]:
        return [figure for figure in self.figures.values() if figure["state"] == "standing"]

    async def rosters(self, visitor: Visitor) -> list[Json]:
        """The parties as the campaign has them, whatever is on the table."""
        return [await visitor.api.get(f"parties/{party_id}") for party_id in self.episode["party_ids"]]
