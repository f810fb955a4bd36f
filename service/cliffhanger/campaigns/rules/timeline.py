"""The history that counts after corrections: the journal, less the entries removed, with some others rewritten."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from cliffhanger.campaigns.rules.codec import codec_for
from cliffhanger.campaigns.rules.engine import Engine
from cliffhanger.campaigns.rules.facts import Fact, apply_all, only
from cliffhanger.campaigns.rules.history import ParsedEntry
from cliffhanger.campaigns.rules.revisions import Correction, HistoryRevised, Redone, Restatement
from cliffhanger.campaigns.rules.state import State


@dataclass(frozen=True, slots=True)
class Revision:
    """What one correction did to history, with the number and the rules revision of its own entry."""

    seq: int
    revised: HistoryRevised
    rules_revision: int


@dataclass(frozen=True, slots=True)
class TimelineItem:
    """An entry's facts, at the place in history where they count.

    Most entries are one item, at their own number. Facts that a correction deferred are another, at the correction's.
    """

    place: int
    parsed: ParsedEntry
    facts: Sequence[Fact]
    kept: bool = False

    @property
    def deferred(self) -> bool:
        return self.place != self.parsed.seq

    @property
    def key(self) -> tuple[int, int]:
        """What items are ordered by. One correction can defer facts of several entries to the same place."""
        return self.place, self.parsed.seq


@dataclass(frozen=True)
class CorrectedEntries:
    """What the corrections that count have made of the other entries. Each field is keyed by an entry's number."""

    undone_by: dict[int, int] = field(default_factory=dict)
    """The correction that removed an entry, which may itself be a correction."""
    amended_by: dict[int, int] = field(default_factory=dict)
    """The amendment whose command an entry now has."""
    kept: set[int] = field(default_factory=set)
    """The entries that stand as they were, though the rules would no longer give them."""
    rewrites: dict[int, list[tuple[Revision, Restatement | Redone]]] = field(default_factory=dict)
    """Each new version of an entry, oldest first, with the correction that made it."""

    def current(self, engine: Engine[Any], parsed: ParsedEntry) -> ParsedEntry:
        """Return an entry with the command, facts and summary that it now has."""
        for revision, rewrite in self.rewrites.get(parsed.seq, ()):
            parsed = rewritten_entry(engine, parsed, rewrite, revision.rules_revision)
        return parsed


def revisions_in(parsed_entries: Sequence[ParsedEntry]) -> list[Revision]:
    return [
        Revision(parsed.seq, only(HistoryRevised, parsed.facts), parsed.entry.rules_revision)
        for parsed in parsed_entries
        if isinstance(parsed.command, Correction)
    ]


def correction_chain(parsed_entries: Sequence[ParsedEntry], seq: int) -> list[ParsedEntry]:
    """Return an entry of a whole journal, then the entry that it corrects, and so on down to an ordinary one."""
    chain = [parsed_entries[seq - 1]]
    while isinstance(command := chain[-1].command, Correction) and 1 <= command.seq < chain[-1].seq:
        chain.append(parsed_entries[command.seq - 1])
    return chain


def _counting(revisions: Sequence[Revision]) -> list[Revision]:
    """Return the corrections that count, oldest first. A correction can itself be removed."""
    counted: list[Revision] = []
    removed: set[int] = set()
    for revision in reversed(revisions):
        if revision.seq not in removed:
            counted.append(revision)
            removed.update(revision.revised.removed)
    return counted[::-1]


def what_stands(revisions: Sequence[Revision]) -> CorrectedEntries:
    """Return what these corrections, oldest first, have made of the entries that they touch."""
    standing = CorrectedEntries()
    for revision in _counting(revisions):
        for seq in revision.revised.removed:
            standing.undone_by.setdefault(seq, revision.seq)
        for rewrite in revision.revised.rewrites:
            if isinstance(rewrite, Restatement):
                standing.amended_by[rewrite.seq] = revision.seq
            elif rewrite.amendment != standing.amended_by.get(rewrite.seq):
                continue
            standing.rewrites.setdefault(rewrite.seq, []).append((revision, rewrite))
            standing.kept.discard(rewrite.seq)
        standing.kept.update(revision.revised.kept)
    return standing


def timeline(
    engine: Engine[Any], parsed_entries: Sequence[ParsedEntry], revisions: Sequence[Revision]
) -> list[TimelineItem]:
    """Return the corrected history, in order."""
    standing = what_stands(revisions)
    items = [
        item
        for parsed in parsed_entries
        if parsed.seq not in standing.undone_by and not isinstance(parsed.command, Correction)
        for item in _items_of(engine, parsed, standing)
    ]
    return sorted(items, key=lambda item: item.key)


def state_before(items: Sequence[TimelineItem], place: int) -> State:
    """Return the state that the corrected history had reached just before this place in it."""
    state = State()
    for item in takewhile(lambda item: item.place < place, items):
        state = apply_all(state, item.facts, item.place)
    return state


def _items_of(engine: Engine[Any], parsed: ParsedEntry, standing: CorrectedEntries) -> list[TimelineItem]:
    items = [TimelineItem(parsed.seq, parsed, parsed.facts)]
    for revision, rewrite in standing.rewrites.get(parsed.seq, ()):
        parsed = rewritten_entry(engine, parsed, rewrite, revision.rules_revision)
        items = rewritten_items(items, parsed, revision.seq)
    return [replace(item, kept=True) for item in items] if parsed.seq in standing.kept else items


def rewritten_items(items: Sequence[TimelineItem], parsed: ParsedEntry, corrected_at: int) -> list[TimelineItem]:
    """Return the items that replace an entry's `items`, once the correction at `corrected_at` has made it `parsed`."""

    def place_of(fact: Fact) -> int:
        # A deferrable fact stays where it was for as long as every new version repeats it.
        earlier = (item.place for item in items if fact in item.facts)
        return next(earlier, corrected_at) if fact.deferrable else parsed.seq

    facts_at: dict[int, list[Fact]] = {parsed.seq: []}
    for fact in parsed.facts:
        facts_at.setdefault(place_of(fact), []).append(fact)
    return [TimelineItem(place, parsed, facts_at[place]) for place in sorted(facts_at)]


def rewritten_entry(
    engine: Engine[Any], parsed: ParsedEntry, rewrite: Restatement | Redone, rules_revision: int
) -> ParsedEntry:
    """Return an entry with a new version's facts and summary, and with an amendment's command and waiver."""
    codec = codec_for(engine)
    facts = codec.read_facts(rewrite.facts)
    changes = {"summary": rewrite.summary or parsed.entry.summary, "rules_revision": rules_revision}
    if isinstance(rewrite, Redone):
        entry = parsed.entry.model_copy(update=changes)
        return replace(parsed.for_redoing(), entry=entry, facts=facts)
    entry = parsed.entry.model_copy(update=changes | {"waiver": rewrite.waiver, "dice": []})
    return ParsedEntry(entry, codec.read_command(rewrite.command), facts)
