"""That the corrections' recorded effects add up to the history that they leave standing."""

from collections.abc import Iterator, Sequence

from cliffhanger.campaigns.corrections.timeline import revisions_in, timeline
from cliffhanger.campaigns.rules.command import apply_all
from cliffhanger.campaigns.rules.history import History, Step, same_facts
from cliffhanger.campaigns.rules.state import State
from cliffhanger.core.findings import Finding, error


def check_corrections(history: History, steps: Sequence[Step], recorded: State) -> Iterator[Finding]:
    """One more pass in all, however many corrections there are, so the audit stays linear."""
    if not (revisions := revisions_in(steps)):
        return
    engine, state = history.library.engine, State()
    amended = {each.revised.restated.seq for each in revisions if each.revised.restated}
    for move in timeline(engine, steps, revisions):
        step = move.step
        if move.place in amended and not move.kept and step.entry.rules_revision == engine.revision:
            decision = step.decide_again(history.library.situation(state, step.entry.actor))
            if decision.verdict.faults or not same_facts(decision.facts, step.facts):
                yield error("wrong-outcome", f"Entry {step.seq}, as amended, is not what the rules give.", step.seq)
        state = apply_all(state, move.facts, move.place)
    if tables := sorted({record.TABLE for change in state.changes_since(recorded) for record in change if record}):
        detail = f"The corrections' effects differ from a replay of what they left, in {', '.join(tables)}."
        yield error("wrong-outcome", detail, revisions[-1].seq)
