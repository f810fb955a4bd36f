"""The operations on episodes and their results."""

from collections.abc import Sequence
from datetime import date
from typing import Unpack

from cliffhanger.client.binding import operation
from cliffhanger.client.calls import Call, Paging, Writing, change, listing, read, write
from cliffhanger.client.requests import Json, Query, at
from cliffhanger.schemas.campaigns import ConfirmIn, DisputeIn, EpisodeSort, EpisodeStatus
from cliffhanger.schemas.common import Page, WriteIn
from cliffhanger.schemas.fantastic_worlds.episodes import (
    Episode,
    EpisodeIn,
    EpisodePatch,
    Result,
    ResultIn,
    WrittenEpisode,
)
from cliffhanger.schemas.fantastic_worlds.teams import Team


class Episodes:
    @operation
    def create_episode(
        self, campaign_id: str, body: EpisodeIn | Json, **options: Unpack[Writing]
    ) -> Call[WrittenEpisode]:
        return write(WrittenEpisode, "POST", at("campaigns/{}/episodes", campaign_id), body, **options)

    @operation
    def list_episodes(
        self,
        campaign_id: str,
        *,
        status: EpisodeStatus | None = None,
        team_id: str | None = None,
        storyline_id: str | None = None,
        round_id: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
        sort: EpisodeSort | None = None,
        id: Sequence[str] | None = None,
        **paging: Unpack[Paging],
    ) -> Call[list[Episode]]:
        filters: Query = {
            "status": status,
            "team_id": team_id,
            "storyline_id": storyline_id,
            "round_id": round_id,
            "since": since,
            "until": until,
            "sort": sort,
            "id": id,
        }
        return listing(Page[Episode], at("campaigns/{}/episodes", campaign_id), filters, **paging)

    @operation
    def get_episode(self, episode_id: str) -> Call[Episode]:
        return read(Episode, at("episodes/{}", episode_id))

    @operation
    def list_episode_teams(self, episode_id: str, **paging: Unpack[Paging]) -> Call[list[Team]]:
        return listing(Page[Team], at("episodes/{}/teams", episode_id), **paging)

    @operation
    def update_episode(
        self, episode_id: str, body: EpisodePatch | Json, **options: Unpack[Writing]
    ) -> Call[WrittenEpisode]:
        return write(WrittenEpisode, "PATCH", at("episodes/{}", episode_id), body, **options)

    @operation
    def record_result(self, episode_id: str, body: ResultIn | Json, **options: Unpack[Writing]) -> Call[WrittenEpisode]:
        return write(WrittenEpisode, "PUT", at("episodes/{}/result", episode_id), body, **options)

    @operation
    def confirm_result(
        self, episode_id: str, body: ConfirmIn | WriteIn | Json | None = None, **options: Unpack[Writing]
    ) -> Call[WrittenEpisode]:
        return write(WrittenEpisode, "POST", at("episodes/{}/confirm", episode_id), body, **options)

    @operation
    def dispute_result(
        self, episode_id: str, body: DisputeIn | Json | None = None, **options: Unpack[Writing]
    ) -> Call[WrittenEpisode]:
        return write(WrittenEpisode, "POST", at("episodes/{}/dispute", episode_id), body, **options)

    @operation
    def save_draft(self, episode_id: str, body: Result | Json) -> Call[Result]:
        return change(Result, "PUT", at("episodes/{}/draft", episode_id), body)

    @operation
    def get_draft(self, episode_id: str) -> Call[Result]:
        return read(Result, at("episodes/{}/draft", episode_id))

    @operation
    def discard_draft(self, episode_id: str) -> Call[Result]:
        return change(Result, "DELETE", at("episodes/{}/draft", episode_id))
