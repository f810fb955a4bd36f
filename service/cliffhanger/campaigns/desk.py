"""Deciding one command and having it recorded, inside a transaction that holds its campaign's lock."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from anyio import to_thread
from pydantic import BaseModel
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.access import Header
from cliffhanger.campaigns.limits import require_journal_room, require_state_room
from cliffhanger.campaigns.recording import Head, heading, record
from cliffhanger.campaigns.rolling import OutcomeT, Rolled, roll_for
from cliffhanger.campaigns.rules.command import AnyCommand, Fact, RulesT, Situation, apply_all
from cliffhanger.campaigns.rules.corrections import Correction
from cliffhanger.campaigns.rules.deciding import Verdict, judge
from cliffhanger.campaigns.rules.draws import DieNeeded, LiveDraw, PreviewDraw
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM
from cliffhanger.campaigns.rules.library import Library
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.rulesets import library_for
from cliffhanger.core.faults import Advice, Fault, Refusal
from cliffhanger.schemas.common import Receipt, Waiver
from cliffhanger.schemas.journal import Actor, Outcome, UnhashedEntry

ReceiptT = TypeVar("ReceiptT", bound=Receipt)


@dataclass(frozen=True)
class Written(Generic[RulesT]):
    """What a reply is made from. A preview that would roll a die has no `facts`."""

    campaign: Header
    before: Situation[RulesT]
    after: Situation[RulesT]
    facts: Sequence[Fact]
    seq: int | None
    warnings: list[Advice]
    hash: str | None = None

    @property
    def receipt(self) -> dict[str, Any]:
        return {"seq": self.seq, "warnings": self.warnings}

    def reply(self, kind: type[ReceiptT], resource: BaseModel, **more: Any) -> ReceiptT:
        return kind(**(dict(resource) | self.receipt | more))


@dataclass(frozen=True)
class Desk:
    connection: AsyncConnection
    campaign: Header
    head: Head
    actor: Actor

    @property
    def previewing(self) -> bool:
        return self.head.seed is None

    async def situation(self, reach: Sequence[int]) -> Situation[Any]:
        game = self.campaign.game
        if (state := game.storage.recall(self.campaign.id, reach, self.head.hash)) is None:
            state = await game.storage.load(self.connection, self.campaign.id, reach)
        return (await library_for(self.connection, game, state)).situation(state, self.actor)

    async def execute(self, command: AnyCommand, waiver: Waiver | None = None) -> Written[Any]:
        reach = tuple(command.reach())
        at = await self.situation(reach)
        command.authorise(at)
        at.authorise_waiver(waiver)
        if (earlier := command.repeats(at)) is not None:
            return Written(self.campaign, at, at, (), None if self.previewing else earlier, [])
        if not command.works_when_retired:
            require_journal_room(self.head.seq)
        judging = partial(judge, command, at, waiver, rolling=not self.previewing)
        verdict = await to_thread.run_sync(judging) if command.lengthy else judging()
        if verdict.faults:
            raise Refusal(*verdict.faults)
        rolled = await self.roll(partial(_resolve, command, at), command.thrown())
        written = await self._enter(command, at, waiver, verdict, rolled)
        if written.hash:
            # If the transaction fails, no head will ever have this hash.
            self.campaign.game.storage.remember(self.campaign.id, reach, written.hash, written.after.state)
        return written

    async def enter(
        self, command: AnyCommand, before: State, facts: Sequence[Fact], verdict: Verdict, waiver: Waiver | None
    ) -> Written[Any]:
        """For an outcome that a replay has worked out. `before` need hold only the records that it changes."""
        at = Library(self.campaign.game.engine, {}).situation(before, self.actor)
        command.authorise(at)
        return await self._enter(command, at, waiver, verdict, Rolled(facts, PreviewDraw(self.head.last_number)))

    async def roll(self, resolve: Callable[[PreviewDraw], OutcomeT], thrown: Sequence[int] = ()) -> Rolled[OutcomeT]:
        if self.head.seed is None:
            draw = PreviewDraw(self.head.last_number)
            return Rolled(resolve(draw), draw)
        new_draw = partial(LiveDraw, self.head.last_number, self.head.seed, thrown)
        return await roll_for(self.connection, self.campaign.id, new_draw, resolve)

    async def _enter(
        self,
        command: AnyCommand,
        at: Situation[Any],
        waiver: Waiver | None,
        verdict: Verdict,
        rolled: Rolled[Sequence[Fact]],
    ) -> Written[Any]:
        facts, seq = rolled.outcome, self.head.seq + 1
        after, entry_hash = apply_all(at.state, facts, seq), None
        if not isinstance(command, Correction):
            require_state_room(at.state, after)
        if not self.previewing:
            entry = UnhashedEntry(
                **heading(self.campaign, self.actor, CAMPAIGN_STREAM, seq, command.kind, command.summary(at, facts)),
                command=command.model_dump(mode="json"),
                waiver=waiver,
                dice=rolled.draw.dice,
                outcome=Outcome(
                    facts=[fact.model_dump(mode="json") for fact in facts],
                    numbers=rolled.draw.numbers,
                    warnings=verdict.warnings,
                    waived=[Advice(fault.code, fault.detail, fault.rule) for fault in verdict.waived],
                ),
            )
            entry_hash = await record(self.connection, self.campaign, self.head, entry, at.state, after, rolled)
        warnings = with_waived(verdict.warnings, verdict.waived)
        return Written(self.campaign, at, at.of(after), facts, None if self.previewing else seq, warnings, entry_hash)


def with_waived(warnings: Iterable[Advice], waived: Iterable[Fault | Advice]) -> list[Advice]:
    return [*warnings, *(Advice("waived", fault.detail, fault.rule) for fault in waived)]


def _resolve(command: AnyCommand, at: Situation[Any], draw: PreviewDraw) -> Sequence[Fact]:
    try:
        return list(command.resolve(at, draw))
    except DieNeeded:
        return []
