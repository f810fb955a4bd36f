"""An episode played at the table."""

from typing import Unpack

from cliffhanger.client.binding import operation, stream
from cliffhanger.client.calls import Call, Paging, Writing, listing, read, write
from cliffhanger.client.feed import Feed
from cliffhanger.client.requests import Json, Request, at
from cliffhanger.schemas.fantastic_worlds.episodes import Result, WrittenEpisode
from cliffhanger.schemas.fantastic_worlds.live.games import FinishIn, LiveEpisode
from cliffhanger.schemas.fantastic_worlds.live.steps import AnyStep
from cliffhanger.schemas.live import LiveEntry, LiveJournal


class LiveEpisodes:
    @operation
    def get_live_episode(self, episode_id: str) -> Call[LiveEpisode]:
        return read(LiveEpisode, at("episodes/{}/live", episode_id))

    @operation
    def take_live_step(self, episode_id: str, body: AnyStep | Json, **options: Unpack[Writing]) -> Call[LiveEpisode]:
        return write(LiveEpisode, "POST", at("episodes/{}/live/steps", episode_id), body, **options)

    @operation
    def get_live_result(self, episode_id: str) -> Call[Result]:
        return read(Result, at("episodes/{}/live/result", episode_id))

    @operation
    def finish_live_episode(
        self, episode_id: str, body: FinishIn | Json | None = None, **options: Unpack[Writing]
    ) -> Call[WrittenEpisode]:
        return write(WrittenEpisode, "POST", at("episodes/{}/live/finish", episode_id), body, **options)

    @operation
    def get_live_journal(self, episode_id: str, **paging: Unpack[Paging]) -> Call[list[LiveEntry]]:
        return listing(LiveJournal, at("episodes/{}/live/journal", episode_id), {}, **paging)

    @stream
    def stream_live_events(self, episode_id: str, *, after: int | None = None, follow: bool = True) -> Feed[LiveEntry]:
        request = Request("GET", at("episodes/{}/live/events", episode_id), {"after": after, "follow": follow})
        return Feed(LiveEntry, request, endless=follow)
