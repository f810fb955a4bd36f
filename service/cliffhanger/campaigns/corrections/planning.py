"""Working out a correction: replay history with and without it, and see what no longer holds."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cliffhanger.campaigns.corrections.effects import Effects, effects_between
from cliffhanger.campaigns.corrections.narration import Narrator
from cliffhanger.campaigns.corrections.rerun import Rerun, withdrawn_facts
from cliffhanger.campaigns.rules.checks import CheckResult
from cliffhanger.campaigns.rules.codec import codec_for
from cliffhanger.campaigns.rules.command import refuse
from cliffhanger.campaigns.rules.engine import Engine
from cliffhanger.campaigns.rules.entry_kinds import episode_of_result, episode_played
from cliffhanger.campaigns.rules.facts import Fact
from cliffhanger.campaigns.rules.history import History, ParsedEntry
from cliffhanger.campaigns.rules.revisions import Amend, Correction, HistoryRevised, Restatement
from cliffhanger.campaigns.rules.timeline import (
    CorrectedEntries,
    Revision,
    TimelineItem,
    correction_chain,
    revisions_in,
    rewritten_entry,
    state_before,
    timeline,
    what_stands,
)
from cliffhanger.campaigns.rules.wording import Comparison
from cliffhanger.core.chain import canonical, digest
from cliffhanger.core.faults import Fault, Refusal, not_found
from cliffhanger.core.words import counted, listed_briefly
from cliffhanger.schemas.common import Waiver
from cliffhanger.schemas.corrections import AffectedEntry

_MOST_NAMED = 10


@dataclass(frozen=True)
class Plan:
    """A correction, worked out and ready to record. `dependants` are the later entries that no longer hold."""

    revised: HistoryRevised
    effects: Effects
    checked: CheckResult
    dependants: list[int]
    entries: list[AffectedEntry]
    summary: str
    sentences: list[str]
    replaces: int | None
    """The amendment that gave the corrected entry its present command, if one has."""

    @property
    def mark(self) -> str:
        """A digest of what the correction does, by which a write knows that it is the one that was previewed."""
        return digest(canonical([self.sentences, self.replaces]))


def plan_correction(history: History, correction: Correction, waiver: Waiver | None) -> Plan:
    """Work out all that a correction changes, or refuse it. Nothing is read or written."""
    engine = history.resolver.engine
    parsed_entries = [ParsedEntry.read(engine, line.body) for line in history.entries]
    revisions = revisions_in(parsed_entries)
    standing = what_stands(revisions)
    _check_target(parsed_entries, standing, correction)
    old = timeline(engine, parsed_entries, revisions)

    checked, withdrawn = CheckResult([], [], []), list[Fact]()
    if isinstance(correction, Amend):
        restated, checked, withdrawn = _restate(history, old, correction, waiver)
        revised = HistoryRevised(removed=[], kept=[], restated=restated)
    else:
        revised = HistoryRevised(removed=[correction.seq], kept=[])
    proposed = [*revisions, Revision(len(parsed_entries) + 1, revised, engine.revision)]

    rerun = Rerun(history, correction.dependants, what_stands(proposed).amended_by, withdrawn)
    rerun.run(old, timeline(engine, parsed_entries, proposed))
    entries = list(_affected(engine, parsed_entries, old, rerun, correction))
    if rerun.dependants and correction.dependants == "refuse":
        raise _has_dependants(_in_the_way(rerun.dependants), [each for each in entries if each.seq in rerun.dependants])
    chain = correction_chain(parsed_entries, correction.seq)
    effects = effects_between(old, rerun.before, rerun.items, rerun.after)
    contexts = (history.resolver.rule_context(state, chain[0].entry.actor) for state in (rerun.before, rerun.after))
    narrator = Narrator(Comparison(*contexts), engine.wording, _versions(parsed_entries, old, rerun), effects.postings)
    if correction.dependants == "redo" and (lost := _games_lost(entries, narrator.versions, rerun, chain[-1])):
        raise _has_dependants(narrator.games_in_the_way(lost), lost)
    revised = revised.model_copy(
        update={"removed": [*revised.removed, *rerun.undone], "kept": rerun.kept, "redone": rerun.redone}
    )
    return Plan(
        revised=revised,
        effects=effects,
        checked=checked,
        dependants=list(rerun.dependants),
        entries=entries,
        summary=narrator.summary(correction, chain, revised),
        sentences=narrator.sentences(entries),
        replaces=standing.amended_by.get(correction.seq),
    )


def _check_target(parsed_entries: Sequence[ParsedEntry], standing: CorrectedEntries, correction: Correction) -> None:
    """Refuse a correction whose entry does not exist, cannot be reversed, or has already been undone or amended."""
    if not 1 <= correction.seq <= len(parsed_entries):
        raise not_found("journal entry")
    command = parsed_entries[correction.seq - 1].command
    if not command.reversible:
        raise refuse("not-reversible", "Creating a campaign, importing one and revealing a seed cannot be reversed.")
    if correction.seq in standing.undone_by:
        raise refuse("already-reversed", f"Entry {correction.seq} has already been undone.")
    if isinstance(command, Amend) and (newest := standing.amended_by[command.seq]) != correction.seq:
        raise refuse("superseded", f"Entry {newest} has amended the same entry since. Reverse that one first.")


def _restate(
    history: History, old: Sequence[TimelineItem], amend: Amend, waiver: Waiver | None
) -> tuple[Restatement, CheckResult, list[Fact]]:
    """Decide an amendment's new command as things stood at the amended entry.

    Returns the restatement, the result of its checks, and the deferrable facts that the entry no longer has.
    """
    if (item := next((item for item in old if item.place == amend.seq), None)) is None:
        raise not_found("journal entry")
    # What was waived when the entry was made need not be waived again.
    if (earlier := item.parsed.entry.waiver) and waiver:
        waiver = waiver.model_copy(update={"codes": list(dict.fromkeys([*waiver.codes, *earlier.codes]))[:30]})
    restatement = Restatement(seq=amend.seq, command=amend.command, waiver=waiver or earlier, facts=[])
    parsed = rewritten_entry(history.resolver.engine, item.parsed, restatement, history.resolver.engine.revision)
    ctx = history.resolver.rule_context(state_before(old, amend.seq), parsed.entry.actor)
    decision = parsed.decide_again(ctx)
    if decision.checked.faults or decision.facts is None:
        raise Refusal(
            *(replace(fault, pointer=fault.pointer and f"/result{fault.pointer}") for fault in decision.checked.faults)
        )
    facts = codec_for(history.resolver.engine).dump_facts(decision.facts)
    decided = restatement.model_copy(update={"facts": facts, "summary": parsed.command.summary(ctx, decision.facts)})
    return decided, decision.checked, withdrawn_facts(item.parsed.facts, decision.facts)


def _affected(
    engine: Engine[Any],
    parsed_entries: Sequence[ParsedEntry],
    old: Sequence[TimelineItem],
    rerun: Rerun,
    correction: Correction,
) -> Iterator[AffectedEntry]:
    was, now = ({item.parsed.seq: item.parsed.facts for item in items} for items in (old, rerun.items))
    kept = set(rerun.kept)
    for parsed in parsed_entries:
        seq = parsed.seq
        if seq in rerun.undone or (seq not in now and (seq in was or seq == correction.seq)):
            fate = "undone"
        elif seq in kept:
            fate = "kept"
        elif seq in now and (now[seq] != was.get(seq) or seq == correction.seq or seq in rerun.dependants):
            fate = "amended" if seq in was else "restored"
        else:
            continue
        yield AffectedEntry(seq=seq, summary=parsed.summary(engine), fate=fate, why=rerun.dependants.get(seq))


def _versions(
    parsed_entries: Sequence[ParsedEntry], old: Sequence[TimelineItem], rerun: Rerun
) -> dict[int, ParsedEntry]:
    """Return the latest version of every entry, by its number."""
    return {parsed.seq: parsed for parsed in (*parsed_entries, *(item.parsed for item in (*old, *rerun.items)))}


def _games_lost(
    entries: Sequence[AffectedEntry], versions: Mapping[int, ParsedEntry], rerun: Rerun, origin: ParsedEntry
) -> list[AffectedEntry]:
    """Return the played games that would be undone as a side effect. `origin` is the entry that is being corrected."""
    spared = None if origin.seq in rerun.undone else episode_of_result(origin.facts)
    undone = (entry for entry in entries if entry.fate == "undone")
    return [entry for entry in undone if episode_played(versions[entry.seq].facts) not in (None, spared)]


def _in_the_way(dependants: Collection[int]) -> str:
    named = listed_briefly(list(map(str, dependants)), _MOST_NAMED)
    return (
        f"{counted(len(dependants), 'other entry', 'other entries')} ({named}) would no longer hold. "
        'Send "dependants": "redo" to decide those again, "reverse" to undo them too, '
        'or "keep" to let stand all that can.'
    )


def _has_dependants(detail: str, entries: Sequence[AffectedEntry]) -> Refusal:
    described = [entry.model_dump(include={"seq", "summary", "why"}) for entry in entries]
    extra = {"dependants": [entry.seq for entry in entries], "dependant_entries": described}
    return Refusal(Fault("has-dependants", detail), extra=extra)
