"""Telling journal entries as they stand today: which are undone, what an amended one now says, what a correction did.

The journal's own summaries are hashed, so they go on saying what was true when they were written.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.engine import Engine
from cliffhanger.campaigns.rules.episodes import EpisodePlayed
from cliffhanger.campaigns.rules.facts import Fact, first
from cliffhanger.campaigns.rules.flags.acts import gains_and_losses, net_points
from cliffhanger.campaigns.rules.history import ParsedEntry
from cliffhanger.campaigns.rules.records import Episode, Team
from cliffhanger.campaigns.rules.revisions import Amend, Correction
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.rules.timeline import CorrectedEntries, Revision, revisions_in, what_stands
from cliffhanger.core.faults import Refusal
from cliffhanger.core.words import counted, listed

_MOST_QUOTED = 3


@dataclass(frozen=True)
class Corrections:
    """A campaign's corrections from some point on, oldest first, and what follows from them for the other entries."""

    engine: Engine[Any]
    entries: Sequence[ParsedEntry]

    @cached_property
    def _revisions(self) -> list[Revision]:
        return revisions_in(self.entries)

    @cached_property
    def _targets(self) -> dict[int, int]:
        return {each.seq: each.command.seq for each in self.entries if isinstance(each.command, Correction)}

    @cached_property
    def _standing(self) -> CorrectedEntries:
        return what_stands(self._revisions)

    def undone_by(self, seq: int) -> int | None:
        """Return the correction that keeps an entry undone. One that has itself been reversed undoes nothing."""
        return self._standing.undone_by.get(seq)

    def amended_by(self, seq: int) -> int | None:
        """Return the newest standing correction that amended an entry, or decided it again with another outcome."""
        return max((revision.seq for revision, _ in self._standing.rewrites.get(seq, ())), default=None)

    def can_undo(self, parsed: ParsedEntry) -> bool:
        command = parsed.command
        superseded = isinstance(command, Amend) and self._standing.amended_by.get(command.seq) != parsed.seq
        return command.reversible and not self.undone_by(parsed.seq) and not superseded

    def quoted_in(self, seq: int) -> list[int]:
        """Return the entries that the summary of correction `seq` quotes. For any other entry, only itself."""
        quoted = (other for others in self._side_effects(seq).values() for other in others[:_MOST_QUOTED])
        return [self.subject_of(seq), *quoted]

    def summary(self, seq: int, by_seq: Mapping[int, ParsedEntry], ctx: RuleContext[Any] | None) -> str:
        """Return an entry's line. `by_seq` must also hold those `quoted_in` it, and `ctx` their `amended_episodes`."""
        if not isinstance(command := by_seq[seq].command, Correction):
            return self._said(by_seq[seq], self.undone_by(seq), ctx)
        subject = by_seq[self.subject_of(seq)]
        old, new = (_quoted(self._said(subject, before, ctx)) for before in (seq, seq + 1))
        was_undone, is_undone = (subject.seq in self._before(before).undone_by for before in (seq, seq + 1))
        if was_undone != is_undone:
            sentences = [f"Undid {old}." if is_undone else f"Restored {new}."]
        else:
            quoting = f"Changed the details of {old}." if old == new else f"Changed {old} to {new}."
            was, now = (self._before(before).current(self.engine, subject).facts for before in (seq, seq + 1))
            sentences = [(ctx and _result_change(ctx.state, was, now)) or quoting]
        for verb, others in self._side_effects(seq).items():
            if others:
                quotes = [self._named(by_seq[other], seq + 1, ctx) for other in others[:_MOST_QUOTED]]
                more = [counted(rest, "more entry", "more entries")] if (rest := len(others) - len(quotes)) else []
                sentences.append(f"This also {verb} {listed([*quotes, *more])}.")
        return " ".join([*sentences, f"Reason: {command.reason}"])

    def amended_episodes(self, entries: Iterable[ParsedEntry]) -> set[int]:
        """Return the episodes whose results, among these entries, have been amended or decided again."""
        amended = {new.seq for each in self._revisions for new in each.revised.rewrites}
        return {
            played.episode for each in entries if each.seq in amended and (played := first(EpisodePlayed, each.facts))
        }

    def subject_of(self, seq: int) -> int:
        """Return the entry that a correction is about in the end, through any corrections of corrections."""
        while self._targets.get(seq, seq) < seq:
            seq = self._targets[seq]
        return seq

    def _before(self, seq: int | None) -> CorrectedEntries:
        """Return what stood just before entry `seq`, or stands now."""
        return what_stands([each for each in self._revisions if each.seq < seq]) if seq else self._standing

    def _side_effects(self, seq: int) -> dict[str, list[int]]:
        """Return the other entries that a correction changed, under the verb for what it did to them."""
        if seq not in self._targets:
            return {}
        old, new = self._before(seq), self._before(seq + 1)
        rewritten = {each for each in old.rewrites | new.rewrites if old.rewrites.get(each) != new.rewrites.get(each)}
        changed = {
            "undid": new.undone_by.keys() - old.undone_by.keys(),
            "restored": old.undone_by.keys() - new.undone_by.keys(),
            "recalculated": rewritten - old.undone_by.keys() - new.undone_by.keys(),
        }
        return {verb: sorted(seqs - {self.subject_of(seq), *self._targets}) for verb, seqs in changed.items()}

    def _named(self, parsed: ParsedEntry, before: int, ctx: RuleContext[Any] | None) -> str:
        """Return an entry as a quotation or, if it is a result that has been decided again, by its game's title."""
        played = first(EpisodePlayed, parsed.facts)
        if ctx and played and parsed.seq in self._before(before).rewrites:
            with suppress(Refusal):
                return f"the result of {ctx.state.need(Episode, played.episode).title}"
        return _quoted(self._said(parsed, before, ctx))

    def _said(self, parsed: ParsedEntry, before: int | None, ctx: RuleContext[Any] | None) -> str:
        """Return what an entry said just before entry `before`, or says now."""
        standing = self._before(before)
        current, rewrites = standing.current(self.engine, parsed), standing.rewrites.get(parsed.seq)
        if ctx and rewrites and rewrites[-1][1].summary is None:
            # An old amendment stored no summary. One can be made, unless its episode or a model has been undone since.
            with suppress(Refusal):
                return current.command.summary(ctx, current.facts)
        return current.summary(self.engine)


def _result_change(state: State, was: Sequence[Fact], now: Sequence[Fact]) -> str | None:
    """Return how two versions of a result differ, or None if they are no result, or its game has since been undone."""
    old, new = first(EpisodePlayed, was), first(EpisodePlayed, now)
    if old is None or new is None:
        return None
    points = net_points(now)
    points.subtract(net_points(was))
    with suppress(Refusal):
        title = state.need(Episode, new.episode).title
        were, are = (
            listed([state.need(Team, team).name for team in each.victors] or ["nobody"]) for each in (old, new)
        )
        what = f"the winner of {title} from {were} to {are}" if were != are else f"the result of {title}"
        moves = gains_and_losses(points, {team: state.need(Team, team).name for team, _ in points})
        return f"Changed {what}: {listed(moves)}." if moves else f"Changed {what}."
    return None


def _quoted(summary: str) -> str:
    return f"“{summary.removesuffix('.')}”"
