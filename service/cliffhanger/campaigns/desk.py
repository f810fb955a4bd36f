"""Deciding and recording one command, inside a transaction that holds its campaign's lock."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any, Generic, TypeVar

from anyio import to_thread
from pydantic import BaseModel
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.access import Header
from cliffhanger.campaigns.limits import require_journal_room, require_state_room
from cliffhanger.campaigns.rolling import OutcomeT, Rolled, roll_for
from cliffhanger.campaigns.rules.command import AnyCommand, Fact, RulesT, Situation, apply_all
from cliffhanger.campaigns.rules.corrections import Correction
from cliffhanger.campaigns.rules.deciding import Verdict, judge
from cliffhanger.campaigns.rules.draws import DieNeeded, LiveDraw, PreviewDraw
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM, JOURNAL_FORMAT, ledger_rows
from cliffhanger.campaigns.rules.library import Library
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.rulesets import library_for
from cliffhanger.campaigns.tables import CAMPAIGN, JOURNAL, LEDGER
from cliffhanger.core.chain import canonical, link
from cliffhanger.core.faults import Advice, Fault, Refusal
from cliffhanger.schemas.common import Receipt, Waiver
from cliffhanger.schemas.journal import Actor, Outcome, UnhashedEntry

ReceiptT = TypeVar("ReceiptT", bound=Receipt)

_HEAD = select(CAMPAIGN.c.head_seq, CAMPAIGN.c.head_hash, CAMPAIGN.c.last_number).where(
    CAMPAIGN.c.id == bindparam("campaign")
)
# FOR NO KEY UPDATE, so that rows which refer to the campaign can still be added meanwhile.
_LOCKED_HEAD = _HEAD.add_columns(CAMPAIGN.c.seed).with_for_update(key_share=True)
_UPDATE_CAMPAIGN = CAMPAIGN.update().where(CAMPAIGN.c.id == bindparam("campaign"))
_APPEND, _POST = JOURNAL.insert(), LEDGER.insert()


@dataclass(frozen=True, slots=True)
class Head:
    """Where a campaign's journal stands. A preview is never handed the `seed`."""

    seq: int
    hash: str
    last_number: int
    seed: str | None = None


async def read_head(connection: AsyncConnection, campaign_id: str, *, lock: bool) -> Head:
    return Head(*(await connection.execute(_LOCKED_HEAD if lock else _HEAD, {"campaign": campaign_id})).one())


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
        if waiver:
            at.require_organiser("Only an organiser may waive a rule.")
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

    async def replace_seed(self, seed: str) -> None:
        await self.connection.execute(_UPDATE_CAMPAIGN, {"campaign": self.campaign.id, "seed": seed})

    async def roll(self, resolve: Callable[[PreviewDraw], OutcomeT], thrown: Sequence[int] = ()) -> Rolled[OutcomeT]:
        if self.head.seed is None:
            draw = PreviewDraw(self.head.last_number)
            return Rolled(resolve(draw), draw)
        new_draw = partial(LiveDraw, self.head.last_number, self.head.seed, thrown)
        return await roll_for(self.connection, self.campaign.id, new_draw, resolve)

    def heading(self, stream: int, seq: int, kind: str, summary: str) -> dict[str, Any]:
        """The fields that an entry of any stream begins with."""
        return {
            "format": JOURNAL_FORMAT,
            "rules_revision": self.campaign.game.engine.revision,
            "stream": stream,
            "seq": seq,
            "kind": kind,
            "at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            "actor": self.actor,
            "summary": summary,
        }

    async def append(self, entry: UnhashedEntry, previous_hash: str) -> str:
        """Returns the entry's hash."""
        body = canonical(entry.model_dump(mode="json"))
        entry_hash = link(body, previous_hash)
        row = {"campaign_id": self.campaign.id, "stream": entry.stream, "seq": entry.seq, "kind": entry.kind}
        await self.connection.execute(_APPEND, row | {"body": body, "hash": entry_hash})
        return entry_hash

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
                **self.heading(CAMPAIGN_STREAM, seq, command.kind, command.summary(at, facts)),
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
            entry_hash = await self._record(entry, at.state, after, rolled)
        warnings = with_waived(verdict.warnings, verdict.waived)
        return Written(self.campaign, at, at.of(after), facts, None if self.previewing else seq, warnings, entry_hash)

    async def _record(self, entry: UnhashedEntry, before: State, after: State, rolled: Rolled[Sequence[Fact]]) -> str:
        connection, campaign_id = self.connection, self.campaign.id
        entry_hash = await self.append(entry, self.head.hash)
        if lines := [line | {"campaign_id": campaign_id} for line in ledger_rows(before, rolled.outcome, entry.seq)]:
            await connection.execute(_POST, lines)
        await rolled.keep_dice(connection, campaign_id, entry.seq)
        await self.campaign.game.storage.save(connection, campaign_id, before, after)
        last_number = max([self.head.last_number, *entry.outcome.numbers])
        head = {"head_seq": entry.seq, "head_hash": entry_hash, "last_number": last_number}
        await connection.execute(_UPDATE_CAMPAIGN, head | {"campaign": campaign_id})
        return entry_hash


def with_waived(warnings: Iterable[Advice], waived: Iterable[Fault | Advice]) -> list[Advice]:
    return [*warnings, *(Advice("waived", fault.detail, fault.rule) for fault in waived)]


def _resolve(command: AnyCommand, at: Situation[Any], draw: PreviewDraw) -> Sequence[Fact]:
    try:
        return list(command.resolve(at, draw))
    except DieNeeded:
        return []
