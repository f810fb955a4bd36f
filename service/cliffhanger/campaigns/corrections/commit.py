"""Writing a correction: plan it with no connection held, then lock the campaign and record it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from fastapi import Response

from cliffhanger.campaigns.audit.loading import read_history
from cliffhanger.campaigns.audit.runner import ReplayRunner
from cliffhanger.campaigns.corrections.planning import Plan, plan_correction
from cliffhanger.campaigns.read.ledgers import line_fields
from cliffhanger.campaigns.rules.command import refuse
from cliffhanger.campaigns.rules.entries import ledger_rows
from cliffhanger.campaigns.rules.history import History
from cliffhanger.campaigns.rules.records import balance
from cliffhanger.campaigns.rules.revisions import Correction
from cliffhanger.campaigns.rules.state import State, columns_of
from cliffhanger.campaigns.write.executor import CommandExecutor, WriteResult
from cliffhanger.campaigns.write.writer import Writer
from cliffhanger.core.chain import link
from cliffhanger.schemas.common import Waiver
from cliffhanger.schemas.corrections import BalanceChange, CorrectionIn, RowChange, WrittenCorrection
from cliffhanger.schemas.ledgers import LedgerLine
from cliffhanger.store.damage import Damaged
from cliffhanger.store.database import Unavailable

_TRIES = 8


class _JournalMoved(Exception):
    """Someone else wrote while the correction was being planned."""


async def correct(
    writer: Writer, replays: ReplayRunner, make: Callable[[State, History], Correction], body: CorrectionIn
) -> Response:
    """Plan and record a correction, and start again if someone else writes meanwhile.

    `make` gives the correction from the state of the thing in the request's path, and the history that is replayed.
    """
    for _ in range(_TRIES):
        async with replays.turn():
            async with writer.access.database.snapshot() as connection:
                history = await read_history(connection, writer.campaign)
                correction = make(await writer.access.load(connection, [writer.path_number]), history)
            plan = await _plan(replays, history, correction, body.waive)
        # The plan is recorded only if the journal has not moved, so this holds under the lock too.
        if body.seen not in (None, plan.mark):
            detail = "Nothing has been changed, because this would now do something else. Check it again."
            raise refuse("changed-since", detail)
        with suppress(_JournalMoved):
            return await writer.transact(
                partial(_commit, history.entries[-1].hash, correction, plan), status=HTTPStatus.CREATED
            )
    raise Unavailable("the campaign kept changing while a correction was planned")


async def _plan(replays: ReplayRunner, history: History, correction: Correction, waiver: Waiver | None) -> Plan:
    try:
        return await replays.run(history.size, plan_correction, history, correction, waiver)
    except Exception as failure:
        # Planning trusts the journal. If that is whole, the failure is a refusal or a bug, and must be seen as one.
        before = ("", *(line.hash for line in history.entries))
        if any(link(line.body, previous) != line.hash for line, previous in zip(history.entries, before, strict=False)):
            raise Damaged("the journal's chain is broken, and the campaign's audit says where") from failure
        raise


async def _commit(head_hash: str, correction: Correction, plan: Plan, executor: CommandExecutor) -> WrittenCorrection:
    if executor.head.hash != head_hash and not executor.previewing:
        raise _JournalMoved
    effects = plan.effects
    before = State.holding([*effects.replaced.old, *effects.balances])
    written = await executor.record_correction(
        correction,
        before,
        [plan.revised, effects.replaced, *effects.postings],
        plan.checked,
        restated.waiver if (restated := plan.revised.restated) else None,
        plan.summary,
    )
    return _reply(written, correction, plan)


def _reply(written: WriteResult[object], correction: Correction, plan: Plan) -> WrittenCorrection:
    campaign, before, after, replaced = (
        written.campaign,
        written.before.state,
        written.after.state,
        plan.effects.replaced,
    )
    old, new = (
        {(record.TABLE, record.key): columns_of(record) for record in records}
        for records in (replaced.old, replaced.new)
    )
    accounts = sorted({(posted.team, posted.ledger) for posted in plan.effects.postings})
    return WrittenCorrection(
        corrects_seq=correction.seq,
        summary=plan.summary,
        effects=plan.sentences,
        seen=plan.mark,
        dependants=plan.dependants,
        entries=plan.entries,
        ledger=[LedgerLine(**line_fields(campaign, line)) for line in ledger_rows(before, written.facts, 0)],
        balances=[
            BalanceChange(
                team_id=campaign.public_id(team),
                ledger=ledger,
                before=balance(before, team, ledger),
                after=balance(after, team, ledger),
            )
            for team, ledger in accounts
        ],
        changes=[RowChange(table=place[0], before=old.get(place), after=new.get(place)) for place in sorted(old | new)],
        **written.receipt,
    )
