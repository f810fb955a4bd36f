"""The write path as a route uses it: lock the campaign, execute a command, commit, and only then reply."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any, Self

from fastapi import Response
from pydantic import BaseModel
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.etags import Precondition
from cliffhanger.api.long_work import in_thread_if
from cliffhanger.campaigns.access import CampaignAccess, ResourceView
from cliffhanger.campaigns.read.awards import EpisodeView, with_awards
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.command import AnyCommand
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rulesets import is_large
from cliffhanger.campaigns.write.executor import CommandExecutor, WriteResult
from cliffhanger.campaigns.write.recording import read_head
from cliffhanger.clubs.caller import Caller
from cliffhanger.clubs.clubs import CLUB_RETIRED
from cliffhanger.clubs.idempotency import IdempotencyKey, Reply, run_once, run_preview
from cliffhanger.core.faults import Refusal, forbidden
from cliffhanger.schemas.common import WriteIn
from cliffhanger.schemas.journal import Actor

ReplyView = Callable[[WriteResult[Any]], BaseModel]
ReadReply = Callable[[AsyncConnection, WriteResult[Any]], Awaitable[BaseModel]]
Prepare = Callable[[CommandExecutor], Awaitable[AnyCommand]]
_ReadCurrent = Callable[[AsyncConnection, RuleContext[Any]], Awaitable[BaseModel]]


def actor_in(campaign: CampaignRef, caller: Caller) -> Actor:
    """Return the caller as the journal will name them, or refuse one who may not write at all."""
    if caller.role in ("bot", "spectator") or caller.member is None:
        hint = " To act for a member, send X-On-Behalf-Of." if caller.role == "bot" else ""
        raise forbidden(f"This token only reads.{hint}")
    if caller.club_retired:
        raise Refusal(CLUB_RETIRED)
    bot_seat = None if caller.bot is None else campaign.seat(caller.bot)
    return Actor(seat=campaign.seat(caller.member), role=caller.role, bot_seat=bot_seat)


@dataclass(frozen=True)
class Writer:
    """Runs a request's command against a campaign. A route gets one from the `campaign_writer` dependency.

    Its methods return a finished `Response`, because a repeated request is answered with the stored JSON of the first.
    """

    access: CampaignAccess
    actor: Actor
    preview: bool
    key: IdempotencyKey | None
    condition: tuple[Precondition, _ReadCurrent] | None = None
    """The request's `If-Match`, if it has one, and how to read what that is compared with."""

    @property
    def campaign(self) -> CampaignRef:
        return self.access.campaign

    @property
    def path_number(self) -> int:
        """The number, within the campaign, of the thing in the request's path."""
        return self.access.path_number

    def if_unchanged(self, if_match: Precondition, view: ResourceView) -> Self:
        """Return a writer whose `run` obeys `If-Match`. `view` is what a GET of the request's path replies with."""

        async def read(_: AsyncConnection, ctx: RuleContext[Any]) -> BaseModel:
            return view(self.campaign, ctx, self.path_number)

        return self.if_read_unchanged(if_match, read)

    def if_episode_unchanged(self, if_match: Precondition, view: EpisodeView[Any]) -> Self:
        """Like `if_unchanged`, for an episode, whose awards are read from the ledger."""

        async def read(connection: AsyncConnection, ctx: RuleContext[Any]) -> BaseModel:
            episodes: list[BaseModel] = await with_awards(
                view, connection, self.campaign, ctx.state, [self.path_number]
            )
            return episodes[0]

        return self.if_read_unchanged(if_match, read)

    def if_read_unchanged(self, if_match: Precondition, read: _ReadCurrent) -> Self:
        """Like `if_unchanged`, for anything whose reply takes queries of its own."""
        return self if if_match.tags is None else replace(self, condition=(if_match, read))

    async def run(
        self, source: AnyCommand | Prepare, view: ReplyView, body: WriteIn | None = None, *, status: int = HTTPStatus.OK
    ) -> Response:
        """Execute a command, and reply with `view` of its result. Of `body`, only the waiver is read.

        `source` is the command or, if that cannot be made until the lock is held, a function that makes it.
        """

        async def reply(_: AsyncConnection, written: WriteResult[Any]) -> BaseModel:
            return await in_thread_if(is_large(written.after.state), view, written)

        return await self.run_and_read(source, reply, body, status=status)

    async def run_and_read(
        self, source: AnyCommand | Prepare, reply: ReadReply, body: WriteIn | None, *, status: int = HTTPStatus.OK
    ) -> Response:
        """Like `run`, for a reply that takes queries of its own."""

        async def work(executor: CommandExecutor) -> BaseModel:
            command = await source(executor) if callable(source) else source
            await self._require_unchanged(executor, command)
            return await reply(executor.connection, await executor.execute(command, body.waive if body else None))

        return await self.transact(work, status=status)

    async def create(self, command: AnyCommand, view: ReplyView, body: WriteIn) -> Response:
        """Execute a command as `run` does, and reply with status 201."""
        return await self.run(command, view, body, status=HTTPStatus.CREATED)

    async def transact(self, work: Callable[[CommandExecutor], Awaitable[BaseModel]], *, status: int) -> Response:
        """Run `work` in one transaction that holds the campaign's lock, and reply with its result after the commit.

        Call it directly for work that is more than one command. A preview takes no lock, and its status is always 200.
        """
        return (await self.commit(work, status=status)).response()

    async def commit(
        self,
        work: Callable[[CommandExecutor], Awaitable[BaseModel]],
        *,
        status: int,
        abridge: Callable[[str], str] | None = None,
    ) -> Reply:
        """Like `transact`, but return the reply unsent. A repeated request's is what `abridge` made of the first."""
        database, campaign_id = self.access.database, self.campaign.id
        async with database.snapshot() if self.preview else database.writing(campaign_id) as connection:
            head = await read_head(connection, campaign_id, lock=not self.preview)
            executor = CommandExecutor(connection, self.campaign, head, self.actor)
            if self.preview:
                return await run_preview(connection, self.key, campaign_id, lambda: work(executor))
            return await run_once(connection, self.key, campaign_id, status, lambda: work(executor), abridge)

    async def _require_unchanged(self, executor: CommandExecutor, command: AnyCommand) -> None:
        if self.condition:
            if_match, read = self.condition
            ctx = await executor.rule_context([self.path_number, *command.numbers_to_load()])
            # Someone who may not make the change is told that, and not to try again.
            command.authorise(ctx)
            if_match.require(await read(executor.connection, ctx))
