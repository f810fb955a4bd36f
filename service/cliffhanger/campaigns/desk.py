"""Deciding and recording one command, inside a transaction that holds its campaign's lock."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any, Generic, TypeVar

from anyio import to_thread
from pydantic import BaseModel
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.access import Header
from cliffhanger.campaigns.rules.command import AnyCommand, Fact, RulesT, Situation, apply_all
from cliffhanger.campaigns.rules.deciding import Verdict, judge
from cliffhanger.campaigns.rules.draws import DieNeeded, LiveDraw, PreviewDraw
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM, JOURNAL_FORMAT, ledger_rows
from cliffhanger.campaigns.rules.library import Library
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.rulesets import library_for
from cliffhanger.campaigns.tables import CAMPAIGN, DIE, JOURNAL, LEDGER
from cliffhanger.core.chain import canonical, link
from cliffhanger.core.faults import Advice, Refusal
from cliffhanger.schemas.common import Receipt, Waiver
from cliffhanger.schemas.journal import Actor, Outcome, UnhashedEntry

ReceiptT = TypeVar("ReceiptT", bound=Receipt)

_HEAD = select(CAMPAIGN.c.head_seq, CAMPAIGN.c.head_hash, CAMPAIGN.c.last_number).where(
    CAMPAIGN.c.id == bindparam("campaign")
)
# FOR NO KEY UPDATE, so that rows which refer to the campaign can still be added meanwhile.
_LOCKED_HEAD = _HEAD.add_columns(CAMPAIGN.c.seed).with_for_update(key_share=True)
_UPDATE_CAMPAIGN = CAMPAIGN.update().where(CAMPAIGN.c.id == bindparam("campaign"))
_ROLLED = select(DIE.c.purpose, DIE.c.value).where(
    DIE.c.campaign_id == bindparam("campaign"), DIE.c.purpose.in_(bindparam("purposes", expanding=True))
)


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

    async def execute(self, command: AnyCommand, waiver: Waiver | None = None) -> Written[Any]:
        game = self.campaign.game
        state = await game.storage.load(self.connection, self.campaign.id, command.reach())
        at = (await library_for(self.connection, game, state)).situation(state, self.actor)
        command.authorise(at)
        if waiver:
            at.require_organiser("Only an organiser may waive a rule.")
        if (earlier := command.repeats(at)) is not None:
            return Written(self.campaign, at, at, (), None if self.previewing else earlier, [])
        judging = partial(judge, command, at, waiver, rolling=not self.previewing)
        verdict = await to_thread.run_sync(judging) if command.lengthy else judging()
        if verdict.faults:
            raise Refusal(*verdict.faults)
        return await self._enter(command, at, waiver, verdict, *await self._resolve(command, at))

    async def enter(
        self, command: AnyCommand, before: State, facts: Sequence[Fact], verdict: Verdict, waiver: Waiver | None
    ) -> Written[Any]:
        """For an outcome that a replay has worked out. `before` need hold only the records that it changes."""
        at = Library(self.campaign.game.engine, {}).situation(before, self.actor)
        command.authorise(at)
        return await self._enter(command, at, waiver, verdict, facts, PreviewDraw(self.head.last_number), {})

    async def _enter(
        self,
        command: AnyCommand,
        at: Situation[Any],
        waiver: Waiver | None,
        verdict: Verdict,
        facts: Sequence[Fact],
        draw: PreviewDraw,
        rolled: dict[str, int],
    ) -> Written[Any]:
        after = apply_all(at.state, facts, self.head.seq + 1)
        if not self.previewing:
            await self._record(self._entry(command, at, waiver, verdict, facts, draw), at.state, after, facts, rolled)
        warnings = [*verdict.warnings, *(Advice("waived", fault.detail, fault.rule) for fault in verdict.waived)]
        return Written(self.campaign, at, at.of(after), facts, None if self.previewing else self.head.seq + 1, warnings)

    async def replace_seed(self, seed: str) -> None:
        await self.connection.execute(_UPDATE_CAMPAIGN, {"campaign": self.campaign.id, "seed": seed})

    async def _resolve(self, command: AnyCommand, at: Situation[Any]) -> tuple[list[Fact], PreviewDraw, dict[str, int]]:
        """The facts, what was drawn for them, and those of its dice that the server had rolled before."""
        rolled: dict[str, int] = {}
        if self.head.seed is None:
            draw = PreviewDraw(self.head.last_number)
            try:
                return list(command.resolve(at, draw)), draw, rolled
            except DieNeeded:
                return [], draw, rolled
        # Only resolving shows which dice are wanted. If any was rolled before, resolve again with it.
        while True:
            draw = LiveDraw(self.head.last_number, self.head.seed, command.thrown(), rolled)
            facts = list(command.resolve(at, draw))
            earlier = await self._rolled([die.purpose for die in draw.dice if die.purpose not in rolled])
            if not earlier:
                return facts, draw, rolled
            rolled |= earlier

    async def _rolled(self, purposes: list[str]) -> dict[str, int]:
        if not purposes:
            return {}
        rows = await self.connection.execute(_ROLLED, {"campaign": self.campaign.id, "purposes": purposes})
        return {row.purpose: row.value for row in rows}

    def _entry(
        self,
        command: AnyCommand,
        at: Situation[Any],
        waiver: Waiver | None,
        verdict: Verdict,
        facts: Sequence[Fact],
        draw: PreviewDraw,
    ) -> UnhashedEntry:
        return UnhashedEntry(
            format=JOURNAL_FORMAT,
            rules_revision=at.engine.revision,
            stream=CAMPAIGN_STREAM,
            seq=self.head.seq + 1,
            kind=command.kind,
            at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            actor=self.actor,
            summary=command.summary(at, facts),
            command=command.model_dump(mode="json"),
            waiver=waiver,
            dice=draw.dice,
            outcome=Outcome(
                facts=[fact.model_dump(mode="json") for fact in facts],
                numbers=draw.numbers,
                warnings=verdict.warnings,
                waived=[Advice(fault.code, fault.detail, fault.rule) for fault in verdict.waived],
            ),
        )

    async def _record(
        self, entry: UnhashedEntry, before: State, after: State, facts: Sequence[Fact], rolled: dict[str, int]
    ) -> None:
        execute, here = self.connection.execute, {"campaign_id": self.campaign.id, "seq": entry.seq}
        body = canonical(entry.model_dump(mode="json"))
        entry_hash = link(body, self.head.hash)
        await execute(
            JOURNAL.insert(), here | {"stream": entry.stream, "kind": entry.kind, "body": body, "hash": entry_hash}
        )
        if lines := [here | line for line in ledger_rows(before, facts, entry.seq)]:
            await execute(LEDGER.insert(), lines)
        if fresh := [die for die in entry.dice if die.source == "server" and die.purpose not in rolled]:
            await execute(DIE.insert(), [here | {"purpose": die.purpose, "value": die.value} for die in fresh])
        await self.campaign.game.storage.save(self.connection, self.campaign.id, before, after)
        last_number = max([self.head.last_number, *entry.outcome.numbers])
        head = {"head_seq": entry.seq, "head_hash": entry_hash, "last_number": last_number}
        await execute(_UPDATE_CAMPAIGN, head | {"campaign": self.campaign.id})
