"""Answering a request for a live step, and answering it again.

The reply holds the whole board, so an idempotency key keeps only the step's number and the reply's digest. A repeat
makes the reply again from the journal.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Any

from anyio import to_thread
from fastapi import Response
from pydantic import BaseModel

from cliffhanger.api.paging import AnyRow
from cliffhanger.campaigns.audit.runner import ReplayRunner
from cliffhanger.campaigns.read.journal import journal_of, step_in
from cliffhanger.campaigns.read.live import LiveGameState, LiveView, cache_live_reply, taken_step
from cliffhanger.campaigns.read.past import context_at
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.live.games import LiveGame, read_facts
from cliffhanger.campaigns.tables import JOURNAL
from cliffhanger.campaigns.write.executor import CommandExecutor, with_waived
from cliffhanger.campaigns.write.live import take_step
from cliffhanger.campaigns.write.writer import Writer
from cliffhanger.core.chain import digest
from cliffhanger.core.faults import Refusal
from cliffhanger.schemas.live import LiveEntry, Step


async def answer_step(writer: Writer, replays: ReplayRunner, step: Step, view: LiveView) -> Response:
    """Take a step in the live game of the episode in the request's path, and reply with `view` of the game."""
    live: LiveGameState

    async def take(executor: CommandExecutor) -> BaseModel:
        nonlocal live
        live = await take_step(executor, writer.path_number, step)
        return await live.show(partial(view, preview=executor.previewing))

    def abridge(body: str) -> str:
        return f"{live.game.head_seq} {digest(body)}"

    reply = await writer.commit(take, status=HTTPStatus.CREATED, abridge=abridge)
    if reply.is_abridged:
        first_seq, first_digest = reply.body.split()
        reply = replace(reply, body=await _first_reply(writer, replays, view, int(first_seq), first_digest))
    elif not (reply.replayed or writer.preview or live.warnings) and live.game.last_step == live.game.head_seq:
        # Every phone at the table is about to read the game. Only warnings or an undo would make that reply differ.
        cache_live_reply(writer.access, live.game, reply.body)
    return reply.response()


async def _first_reply(writer: Writer, replays: ReplayRunner, view: LiveView, seq: int, its_digest: str) -> str:
    """Return the reply that step `seq` was given. The campaign is replayed only if it has since changed that reply."""
    access, episode = writer.access, writer.path_number
    steps = journal_of(access.campaign.id, episode).where(JOURNAL.c.seq <= seq).order_by(JOURNAL.c.seq)
    async with access.database.reading() as connection:
        rows = (await connection.execute(steps)).all()
    game, entry = await to_thread.run_sync(_replayed, episode, rows)
    taken = taken_step(seq, entry.kind, entry.summary, read_facts(entry.outcome.facts))
    warnings = with_waived(entry.outcome.warnings, entry.outcome.waived)

    async def reply_under(ctx: RuleContext[Any]) -> str:
        return (await LiveGameState(access.campaign, ctx, game, taken, warnings).show(view)).model_dump_json()

    # A correction may have undone the episode, or new house rules removed something that is on the board.
    with suppress(Refusal, LookupError):
        if digest(reply := await reply_under(await access.rule_context(episode))) == its_digest:
            return reply
    return await reply_under(await context_at(access, replays, entry.campaign_seq))


def _replayed(episode: int, rows: Sequence[AnyRow]) -> tuple[LiveGame, LiveEntry]:
    """Return the game as these first steps left it, and the last of them."""
    *earlier, last = map(step_in, rows)
    facts = [fact for entry in (*earlier, last) for fact in read_facts(entry.outcome.facts)]
    game = LiveGame(episode, head_seq=len(earlier)).after(facts)
    return replace(game, head_seq=last.seq, head_hash=last.hash), last
