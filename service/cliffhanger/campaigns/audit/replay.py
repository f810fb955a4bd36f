"""Going through the journal in order: the chain, each decision, and what is worth a note."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from cliffhanger.campaigns.audit.corrections import check_corrections, misstatement
from cliffhanger.campaigns.audit.dice import DiceCheck
from cliffhanger.campaigns.rules.command import Situation, apply_all
from cliffhanger.campaigns.rules.corrections import Correction
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM, JOURNAL_FORMAT, Columns, ledger_rows
from cliffhanger.campaigns.rules.history import History, Line, Step, same_facts
from cliffhanger.campaigns.rules.records import Team
from cliffhanger.campaigns.rules.state import State
from cliffhanger.core.chain import digest, link
from cliffhanger.core.faults import Advice, Refusal
from cliffhanger.core.findings import Finding, error


@dataclass
class Replay:
    """What the journal says that the tables should hold, and all that is wrong with the journal itself."""

    findings: list[Finding] = field(default_factory=list)
    state: State = field(default_factory=State)
    ledger: list[Columns] = field(default_factory=list)
    dice: DiceCheck = field(default_factory=DiceCheck)
    steps: list[Step] = field(default_factory=list)
    head_seq: int = 0
    head_hash: str = ""
    last_number: int = 0


def replay(history: History, known_hash: str | None = None) -> Replay:
    """Never raises on bad data. `known_hash` is one seen earlier: a chain cannot show that its own end was cut off."""
    done = Replay()
    done.findings += _check_rulesets(history)
    for line in history.lines:
        done.findings += _check_link(done, line)
        done.head_seq, done.head_hash = line.seq, line.hash
        with _reporting(done, f"Entry {line.seq}", line.seq):
            _replay_entry(done, history, line)
    with _reporting(done, "The corrections", None):
        done.findings += check_corrections(history, done.steps, done.state)
    if not history.lines:
        done.findings.append(error("entry-missing", "The journal is empty."))
    if known_hash and all(line.hash != known_hash for line in history.lines):
        done.findings.append(
            error("hash-unknown", "No entry has the hash given: the journal was cut short or rewritten.")
        )
    done.findings += [*done.dice.check_against_seeds(history.seed), *_debts(done)]
    return done


@contextmanager
def _reporting(done: Replay, subject: str, seq: int | None) -> Iterator[None]:
    try:
        yield
    except Exception as failure:
        done.findings.append(error("entry-unreadable", f"{subject} cannot be replayed: {_explain(failure)}", seq))


def _explain(failure: Exception) -> str:
    if isinstance(failure, ValidationError):
        first = failure.errors()[0]
        return f"{ascii('.'.join(map(str, first['loc'])))[:200]}: {first['type'].replace('_', ' ')}."
    return failure.faults[0].detail if isinstance(failure, Refusal) else "it does not fit the entries before it."


def _check_rulesets(history: History) -> Iterator[Finding]:
    for pinned, text in history.library.rulesets.items():
        if digest(str(text)) != pinned:
            yield error("row-changed", f"ruleset {pinned}: its text no longer has that hash.")


def _check_link(done: Replay, line: Line) -> Iterator[Finding]:
    if line.seq != done.head_seq + 1:
        yield error(
            "entry-missing", f"journal_entry: the entry after {done.head_seq} is {line.seq}.", done.head_seq + 1
        )
    if link(str(line.body), str(done.head_hash)) != line.hash:
        yield error(
            "chain-broken",
            f"journal_entry {line.seq}: its hash does not follow from its text and the hash before.",
            line.seq,
        )


def _replay_entry(done: Replay, history: History, line: Line) -> None:
    step = Step.read(history.library.engine, line.body)
    entry, at = step.entry, history.library.situation(done.state, step.entry.actor)
    if (entry.seq, entry.stream, entry.kind, entry.kind) != (line.seq, CAMPAIGN_STREAM, line.kind, step.command.kind):
        done.findings.append(
            error("row-changed", f"journal_entry {line.seq}: its seq or kind disagrees with its text.", line.seq)
        )
    if entry.outcome.numbers != list(range(done.last_number + 1, done.last_number + 1 + len(entry.outcome.numbers))):
        done.findings.append(error("wrong-outcome", f"Entry {line.seq} numbers new things out of turn.", line.seq))
    done.last_number = max([done.last_number, *entry.outcome.numbers])
    done.findings += [*_check_decision(step, at), *done.dice.follow(step, done.state), *_notes(step, at)]
    before, done.state = done.state, apply_all(done.state, step.facts, line.seq)
    done.ledger += ledger_rows(before, step.facts, line.seq)
    done.steps.append(step)


def _check_decision(step: Step, at: Situation[Any]) -> Iterator[Finding]:
    entry = step.entry
    if not (1 <= entry.format <= JOURNAL_FORMAT and 1 <= entry.rules_revision <= at.engine.revision):
        yield error(
            "unknown-format", f"Entry {step.seq} was written by a release that this one does not know.", step.seq
        )
    elif difference := _difference(step, at):
        if entry.rules_revision < at.engine.revision:
            yield Finding(
                "warning",
                "older-rules",
                f"Entry {step.seq} was decided by an older release. Today {difference}",
                step.seq,
            )
        else:
            yield error("wrong-outcome", f"Entry {step.seq} is not what the rules give: {difference}", step.seq)


def _difference(step: Step, at: Situation[Any]) -> str | None:
    try:
        step.command.authorise(at)
        if step.entry.waiver:
            at.require_organiser("Only an organiser may waive a rule.")
    except Refusal as refusal:
        return f"its actor has no right to it. {refusal.faults[0].detail}"
    if isinstance(step.command, Correction):
        return misstatement(step, step.command)
    decision = step.decide_again(at)
    if decision.verdict.faults:
        return f"it is refused. {decision.verdict.faults[0].detail}"
    if not same_facts(decision.facts, step.facts):
        return "its command has another outcome."
    if decision.dice != step.entry.dice:
        return "its command rolls other dice."
    if [fault.code for fault in decision.verdict.waived] != [waived.code for waived in step.entry.outcome.waived]:
        return "its waiver sets aside other refusals than it lists."
    if _audited(decision.verdict.warnings, at) != _audited(step.entry.outcome.warnings, at):
        return "its command gives other warnings than it lists."
    return None


def _audited(warnings: Iterable[Advice], at: Situation[Any]) -> list[str]:
    return sorted(warning.code for warning in warnings if warning.code in at.engine.audited_warnings)


def _notes(step: Step, at: Situation[Any]) -> Iterator[Finding]:
    entry = step.entry
    if entry.waiver:
        for waived in entry.outcome.waived:
            detail = f"Waived {waived.code}: {waived.detail} Reason: {entry.waiver.reason}"
            yield Finding("warning", "waiver", detail, step.seq)
    for warning in entry.outcome.warnings:
        if severity := at.engine.audited_warnings.get(warning.code):
            yield Finding(severity, warning.code, warning.detail, step.seq)
    if step.command.noted_as:
        yield Finding("note", step.command.noted_as, entry.summary, step.seq)


def _debts(done: Replay) -> Iterator[Finding]:
    """Each belongs to the entry that last moved its balance."""
    latest = {(row["team"], row["ledger"]): row for row in done.ledger}
    for (number, ledger), row in sorted(latest.items()):
        if row["balance"] < 0 and (team := done.state.get(Team, number)):
            yield Finding(
                "warning", "debt", f"{team.name} stands at {row['balance']} in its {ledger} ledger.", row["seq"]
            )
