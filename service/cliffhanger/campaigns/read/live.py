"""Reading a live game."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any, Protocol, Self

from fastapi import Response
from pydantic import BaseModel
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import in_thread_if
from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.cache import HeadCache
from cliffhanger.campaigns.read.journal import ENTRIES, step_in
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.live.games import LiveFact, LiveGame, read_facts
from cliffhanger.campaigns.rules.records import Episode
from cliffhanger.campaigns.rulesets import is_large
from cliffhanger.campaigns.tables import JOURNAL, LIVE_GAME
from cliffhanger.core import ids
from cliffhanger.core.faults import Advice
from cliffhanger.schemas.live import Happening, LiveEntry, ModelT, TakenStep, relabelled

_LOCAL_ID = re.compile("x?[1-9][0-9]{0,8}")
THE_GAME = LIVE_GAME.c.campaign_id == bindparam("campaign"), LIVE_GAME.c.episode == bindparam("stream")
_READ = select(*(LIVE_GAME.c[column.name] for column in fields(LiveGame))).where(*THE_GAME)
_HEAD_HASH = select(LIVE_GAME.c.head_hash).where(*THE_GAME)
_ENTRY = ENTRIES.where(
    JOURNAL.c.campaign_id == bindparam("campaign"),
    JOURNAL.c.stream == bindparam("stream"),
    JOURNAL.c.seq == bindparam("seq"),
)
_REPLY_CACHE = HeadCache[str](capacity=2_000_000)


def with_local_ids(campaign: CampaignRef, model: ModelT) -> ModelT:
    """Return a copy with each public id replaced by the id that a board uses.

    A board uses the campaign's numbers, and numbers the things that exist only on it x1, x2 and so on.
    """

    def local(public: str) -> str:
        parent, _, own = public.partition("-")
        return own if parent == campaign.id and _LOCAL_ID.fullmatch(own) else str(ids.NOTHING)

    return relabelled(model, local)


def with_public_ids(campaign: CampaignRef, model: ModelT) -> ModelT:
    return relabelled(model, campaign.public_id)


@dataclass(frozen=True)
class LiveGameState:
    """A live game with its campaign's state. `step` is the one just taken or, in a read, the last one not undone."""

    campaign: CampaignRef
    ctx: RuleContext[Any]
    game: LiveGame
    step: TakenStep | None
    warnings: Sequence[Advice] = ()

    async def show(self, view: Callable[[Self], ModelT]) -> ModelT:
        """Return a view of the game, made in a thread if its teams are large."""
        return await in_thread_if(is_large(self.ctx.state), view, self)


class LiveView(Protocol):
    """Makes a game's reply for a live game."""

    def __call__(self, live: LiveGameState, *, preview: bool = False) -> BaseModel: ...


async def live_reply(access: CampaignAccess, view: LiveView) -> Response:
    """Reply with a view of the path's live game. Its JSON is made again only once the game or campaign has changed."""
    async with access.database.reading() as connection:
        game_hash = await connection.scalar(_HEAD_HASH, {"campaign": access.campaign.id, "stream": access.path_number})
    if (body := _REPLY_CACHE.get(access.path_id, f"{access.head_hash} {game_hash or ''}")) is None:
        live = await read_live_state(access)
        body = (await live.show(view)).model_dump_json()
        cache_live_reply(access, live.game, body)
    return Response(body, media_type="application/json")


def cache_live_reply(access: CampaignAccess, game: LiveGame, body: str) -> None:
    """Keep `body` as what `live_reply` answers for as long as the game and its campaign are unchanged."""
    _REPLY_CACHE.put(access.path_id, f"{access.head_hash} {game.head_hash}", body, len(body))


async def read_game(connection: AsyncConnection, campaign: CampaignRef, episode: int) -> LiveGame:
    """Return an episode's live game, which is empty if it has not begun."""
    row = (await connection.execute(_READ, {"campaign": campaign.id, "stream": episode})).first()
    return LiveGame(*row) if row else LiveGame(episode)


async def read_live_state(access: CampaignAccess) -> LiveGameState:
    """Read the live game of the episode in the request's path."""
    async with access.database.snapshot() as connection:
        ctx = await access.load_rule_context(connection, [access.path_number])
        ctx.state.need(Episode, access.path_number)
        game = await read_game(connection, access.campaign, access.path_number)
        last = await read_last_step(connection, access.campaign, game)
    taken = taken_step(last.seq, last.kind, last.summary, read_facts(last.outcome.facts)) if last else None
    return LiveGameState(access.campaign, ctx, game, taken)


async def read_last_step(connection: AsyncConnection, campaign: CampaignRef, game: LiveGame) -> LiveEntry | None:
    """Return the journal entry of the step that an undo would take back."""
    if game.last_step is None:
        return None
    found = await connection.execute(_ENTRY, {"campaign": campaign.id, "stream": game.episode, "seq": game.last_step})
    return step_in(found.one())


def taken_step(seq: int | None, kind: str, summary: str, facts: Sequence[LiveFact]) -> TakenStep:
    """Return a step as the API shows it."""
    happenings = [fact for fact in facts if isinstance(fact, Happening)]
    return TakenStep(seq=seq, kind=kind, summary=summary, happenings=happenings)
