"""Executing one command: load, authorise, check, resolve, apply and record it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, TypeVar

from pydantic import BaseModel
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import in_thread_if
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.checks import CheckResult, run_checks
from cliffhanger.campaigns.rules.codec import codec_for
from cliffhanger.campaigns.rules.command import AnyCommand
from cliffhanger.campaigns.rules.context import RuleContext, RulesT
from cliffhanger.campaigns.rules.draws import DieNeeded, PreviewDraw, SeededDraw, WriteDraw
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM
from cliffhanger.campaigns.rules.facts import Fact, apply_all
from cliffhanger.campaigns.rules.fixed_tables import require_tables_fixed
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.rulesets import context_for, context_without_rules, is_large, resolver_for
from cliffhanger.campaigns.write.limits import require_journal_room, require_state_room
from cliffhanger.campaigns.write.recording import JournalHead, common_entry_fields, record_entry
from cliffhanger.campaigns.write.rolling import OutcomeT, Resolved, resolve_with_dice
from cliffhanger.campaigns.write.warnings.change import Change
from cliffhanger.campaigns.write.warnings.gathering import warnings_for
from cliffhanger.core import days
from cliffhanger.core.faults import Advice, Fault, Refusal
from cliffhanger.schemas.common import Receipt, Waiver
from cliffhanger.schemas.journal import Actor, Outcome, UnhashedEntry

ReceiptT = TypeVar("ReceiptT", bound=Receipt)


@dataclass(frozen=True)
class WriteResult(Generic[RulesT]):
    """What a command did, from which its route makes the reply."""

    campaign: CampaignRef
    before: RuleContext[RulesT]
    after: RuleContext[RulesT]
    facts: Sequence[Fact]
    """Empty for a preview that would have had to roll a die."""
    seq: int | None
    """The number of the journal entry, or None for a preview."""
    warnings: list[Advice]
    hash: str | None = None
    """The hash of the journal entry, if one was written."""
    possible_duplicates: Sequence[int] = ()
    """The episodes that the `possible-duplicate` warnings name, in the same order."""
    numbers: Sequence[int] = ()
    """The numbers that it gave to new records."""

    @property
    def possible_duplicate_ids(self) -> list[str]:
        return [self.campaign.public_id(number) for number in self.possible_duplicates]

    @property
    def receipt(self) -> dict[str, Any]:
        """The fields that the reply to every write has."""
        return {"seq": self.seq, "warnings": self.warnings}

    def reply(self, kind: type[ReceiptT], resource: BaseModel, **more: Any) -> ReceiptT:
        """Return the reply model `kind`, made of the resource's fields, the receipt and any `more`."""
        return kind(**(dict(resource) | self.receipt | more))


@dataclass(frozen=True)
class CommandExecutor:
    """Executes one command for one actor, inside a transaction that holds the campaign's lock.

    For a preview the transaction is a snapshot with no lock, and nothing is written. `Writer` opens and commits it.
    """

    connection: AsyncConnection
    campaign: CampaignRef
    head: JournalHead
    actor: Actor
    today: str = field(default_factory=days.today)

    @property
    def previewing(self) -> bool:
        """Whether this is a preview. A preview is never given the dice seed, so it cannot roll even by mistake."""
        return self.head.seed is None

    async def rule_context(self, numbers: Sequence[int]) -> RuleContext[Any]:
        """Return the records with these numbers and their whole teams, with the actor and the rules in force."""
        game = self.campaign.game
        if (state := game.storage.cached(self.campaign.id, numbers, self.head.hash)) is None:
            state = await game.storage.load(self.connection, self.campaign.id, numbers)
        return await context_for(await resolver_for(self.connection, game, state), state, self.actor)

    async def execute(self, command: AnyCommand, waiver: Waiver | None = None) -> WriteResult[Any]:
        """Decide the command by the rules and record it, or raise `Refusal` having written nothing."""
        numbers = tuple(command.numbers_to_load())
        ctx = await self.rule_context(numbers)
        if more := tuple(command.more_to_load(ctx.state)):
            numbers += more
            ctx = await self.rule_context(numbers)
        command.authorise(ctx)
        ctx.authorise_waiver(waiver)
        if (earlier := command.already_done_in(ctx)) is not None:
            return WriteResult(self.campaign, ctx, ctx, (), None if self.previewing else earlier, [])
        if not command.works_when_retired:
            require_journal_room(self.head.seq)

        is_long = command.may_be_slow or is_large(ctx.state)
        checked = await in_thread_if(is_long, partial(run_checks, command, ctx, waiver, rolling=not self.previewing))
        if checked.faults:
            raise Refusal(*checked.faults)

        resolved = await self.resolve(partial(_facts_of, command, ctx), command.thrown(), is_long=is_long)
        after = await in_thread_if(is_long, _state_after, ctx, resolved.outcome, self.head.seq + 1)

        written = await self._record(command, ctx, after, waiver, checked, resolved)
        if written.hash:
            # Caching before the commit is safe: if the commit fails, no journal will ever end in this hash.
            self.campaign.game.storage.cache(self.campaign.id, numbers, written.hash, after)
        return written

    async def execute_all(self, commands: Iterable[AnyCommand], waiver: Waiver | None = None) -> list[WriteResult[Any]]:
        """Execute commands in turn, each as an entry of its own. In a preview, none sees what the others did."""
        executor, results = self, []
        for command in commands:
            results.append(written := await executor.execute(command, waiver))
            executor = executor.following(written)
        return results

    def following(self, written: WriteResult[Any]) -> "CommandExecutor":
        """Return the executor for the next command of the same transaction."""
        head = replace(self.head, last_number=max([self.head.last_number, *written.numbers]))
        if written.seq and written.hash:
            head = replace(head, seq=written.seq, hash=written.hash)
        return replace(self, head=head)

    async def record_correction(
        self,
        command: AnyCommand,
        before: State,
        facts: Sequence[Fact],
        checked: CheckResult,
        waiver: Waiver | None,
        summary: str,
    ) -> WriteResult[Any]:
        """Record a correction, as a replay has worked it out. `before` need hold only what its facts change."""
        ctx = context_without_rules(self.campaign.game, before, self.actor)
        command.authorise(ctx)
        after = apply_all(before, facts, self.head.seq + 1)
        resolved = Resolved(facts, PreviewDraw(self.head.last_number))
        return await self._record(command, ctx, after, waiver, checked, resolved, summary)

    async def resolve(
        self,
        resolve: Callable[[WriteDraw], OutcomeT],
        thrown: Sequence[int] = (),
        *,
        is_long: bool = False,
        table_stands: bool = False,
    ) -> Resolved[OutcomeT]:
        """Call `resolve` with this write's source of dice. `thrown` are the dice that were thrown at the table.

        With `table_stands`, a table die replaces one that the server rolled before for the same purpose.
        """

        async def resolving(draw: WriteDraw) -> OutcomeT:
            return await in_thread_if(is_long, resolve, draw)

        if self.head.seed is None:
            draw = PreviewDraw(self.head.last_number)
            return Resolved(await resolving(draw), draw)
        new_draw = partial(SeededDraw, self.head.last_number, self.head.seed, thrown, table_stands=table_stands)
        return await resolve_with_dice(self.connection, self.campaign.id, new_draw, resolving)

    async def _record(
        self,
        command: AnyCommand,
        ctx: RuleContext[Any],
        after: State,
        waiver: Waiver | None,
        checked: CheckResult,
        resolved: Resolved[Sequence[Fact]],
        summary: str | None = None,
    ) -> WriteResult[Any]:
        """Write the journal entry and the changed rows, unless this is a preview."""
        differences = await in_thread_if(is_large(after), lambda: list(after.changes_since(ctx.state)))
        change = Change(
            self.connection, self.campaign, command, ctx.state, after, differences, self.head.seq, self.today
        )
        more_warnings, duplicates = await warnings_for(change)
        warnings = [*checked.warnings, *more_warnings]
        facts, in_reply = resolved.outcome, with_waived(warnings, checked.waived)
        result = WriteResult(
            self.campaign, ctx, ctx.with_state(after), facts, None, in_reply, None, duplicates, resolved.draw.numbers
        )
        if self.previewing:
            return result
        codec, seq = codec_for(self.campaign.game.engine), self.head.seq + 1
        summary = summary or command.summary(ctx, facts)
        dumped_command, dumped_facts = await in_thread_if(
            is_large(after), lambda: (codec.dump_command(command), codec.dump_facts(facts))
        )
        entry = UnhashedEntry(
            **common_entry_fields(self.campaign, self.actor, CAMPAIGN_STREAM, seq, command.kind, summary),
            command=dumped_command,
            waiver=waiver,
            dice=resolved.draw.dice,
            outcome=Outcome(
                facts=dumped_facts,
                numbers=resolved.draw.numbers,
                warnings=warnings,
                waived=[Advice(fault.code, fault.detail, fault.rule) for fault in checked.waived],
            ),
        )
        entry_hash = await record_entry(self.connection, self.campaign, self.head, entry, ctx.state, after, resolved)
        return replace(result, seq=seq, hash=entry_hash)


def with_waived(warnings: Iterable[Advice], waived: Iterable[Fault | Advice]) -> list[Advice]:
    """Return a reply's warnings: those given, and one for each fault that was waived."""
    return [*warnings, *(Advice("waived", fault.detail, fault.rule) for fault in waived)]


def _state_after(ctx: RuleContext[Any], facts: Sequence[Fact], seq: int) -> State:
    """Apply the facts, or refuse them if they would grow something past its limit or change a final table."""
    after = apply_all(ctx.state, facts, seq)
    require_state_room(ctx.state, after)
    require_tables_fixed(ctx.state, after, by_organiser=ctx.actor.organises)
    return after


def _facts_of(command: AnyCommand, ctx: RuleContext[Any], draw: WriteDraw) -> Sequence[Fact]:
    """Resolve the command. A preview that reaches a die has no facts."""
    try:
        return list(command.resolve(ctx, draw))
    except DieNeeded:
        return []
