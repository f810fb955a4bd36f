"""A correction in words: its summary for the journal, and a sentence for each thing that it changes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from textwrap import shorten
from typing import Any

from cliffhanger.campaigns.corrections.changes import balance_changes, campaign_changes, result_changes
from cliffhanger.campaigns.rules.entry_kinds import episode_played, episode_reported, is_spend
from cliffhanger.campaigns.rules.facts import Posted, first
from cliffhanger.campaigns.rules.history import ParsedEntry
from cliffhanger.campaigns.rules.records import Episode
from cliffhanger.campaigns.rules.revisions import Amend, Correction, HistoryRevised
from cliffhanger.campaigns.rules.settings import RulesChanged
from cliffhanger.campaigns.rules.wording import Comparison, Wording
from cliffhanger.core.words import counted, listed
from cliffhanger.schemas.corrections import AffectedEntry

_LONGEST_QUOTE = 160


@dataclass(frozen=True)
class Narrator:
    """Puts one correction into words. `versions` has every entry's latest version, and `postings` its ledger lines."""

    comparison: Comparison[Any]
    wording: Wording
    versions: Mapping[int, ParsedEntry]
    postings: Sequence[Posted]

    def sentences(self, entries: Sequence[AffectedEntry]) -> list[str]:
        """Return all that changes: results, then the fate of each entry, then how things stand afterwards."""
        comparison, describe = self.comparison, self.wording.describe_changes
        ordinary = (entry for entry in entries if not isinstance(self.versions[entry.seq].command, Correction))
        return [
            *result_changes(comparison),
            *(_capitalised(self._fate(entry)) for entry in ordinary),
            *campaign_changes(comparison, comparison.after.engine.rule_names),
            *(describe(comparison) if describe else ()),
            *balance_changes(comparison),
        ] or ["Nothing changes for any team."]

    def summary(self, correction: Correction, chain: Sequence[ParsedEntry], revised: HistoryRevised) -> str:
        """Return the journal's line. `chain` leads from the corrected entry to the ordinary one that is behind it."""
        name = self._name(chain[-1].seq)
        if len(chain) > 1:
            name = f"{'the amendment' if isinstance(chain[0].command, Amend) else 'a correction'} of {name}"
        counts = {
            "undone": len(set(revised.removed) - {correction.seq}),
            "redone": len(revised.redone),
            "kept": len(revised.kept),
        }
        others = [f"{counted(count, 'other entry', 'other entries')} {fate}" for fate, count in counts.items() if count]
        done = "amended" if isinstance(correction, Amend) else "undone"
        aftermath = f", with {listed(others)}" if others else ""
        return f"{_capitalised(name)} (entry {correction.seq}) was {done}{aftermath}: {correction.reason}"

    def games_in_the_way(self, games: Sequence[AffectedEntry]) -> str:
        """Return why a redo is refused, naming the played games that it would undo."""
        titles = listed(self._title(game.seq) or "" for game in games)
        return (
            f"This would undo {counted(len(games), 'played game')}: {titles}. "
            f"Amend or undo {'that' if len(games) == 1 else 'those'} first, or choose another way."
        )

    def _title(self, seq: int) -> str | None:
        """Return the title of the game that an entry records, if it records one."""
        episode = episode_played(self.versions[seq].facts)
        return self.comparison.name(Episode, episode) if episode else None

    def _name(self, seq: int) -> str:
        parsed, name_entry = self.versions[seq], self.wording.name_entry
        if title := self._title(seq):
            return f"the result of {title}"
        if episode := episode_reported(parsed.facts):
            return f"the report of {self.comparison.name(Episode, episode)}"
        if first(RulesChanged, parsed.facts):
            return "the change of rules"
        own = name_entry and name_entry(self.comparison, parsed.facts)
        summary = parsed.summary(self.comparison.after.engine)
        return own or f"“{shorten(summary, _LONGEST_QUOTE, placeholder='…').removesuffix('.')}”"

    def _fate(self, entry: AffectedEntry) -> str:
        name = self._name(entry.seq)
        if entry.fate == "kept":
            return f"{name} is kept as it was, though the rules would no longer give it."
        if entry.fate != "amended":
            return f"{listed([f'{name} is {entry.fate}', *self._payments(entry.seq)])}."
        if differences := list(self._differences(entry.seq)):
            spend = is_spend(self.versions[entry.seq].facts)
            return f"{self._title(entry.seq) or name} {'costs' if spend else 'pays'} {listed(differences)}."
        return f"{name} {'still stands' if entry.why else 'is amended'}, and no points move for it."

    @cached_property
    def _points(self) -> Mapping[int, Counter[tuple[int, str]]]:
        """The points that each entry's correction moves, by team and ledger."""
        points: defaultdict[int, Counter[tuple[int, str]]] = defaultdict(Counter)
        for line in self.postings:
            points[line.corrects or 0][line.team, line.ledger] += line.points
        return points

    def _moves(self, seq: int) -> Iterator[tuple[str, str, bool]]:
        """Yield each team whose points an entry's correction moves, the amounts in words, and whether it gains them."""
        amounts: defaultdict[tuple[int, bool], list[str]] = defaultdict(list)
        for (team, ledger), points in sorted(self._points[seq].items()):
            if points:
                amounts[team, points > 0].append(f"{abs(points)} {ledger.title()}")
        return ((self.comparison.team(team), listed(words), gains) for (team, gains), words in amounts.items())

    def _payments(self, seq: int) -> Iterator[str]:
        for team, amounts, gains in self._moves(seq):
            if is_spend(self.versions[seq].facts):
                yield f"{amounts} {'refunded' if gains else 'charged again'}"
            else:
                yield f"{amounts} {'given to' if gains else 'taken from'} {team}"

    def _differences(self, seq: int) -> Iterator[str]:
        for team, amounts, gains in self._moves(seq):
            if is_spend(self.versions[seq].facts):
                yield f"{amounts} {'less' if gains else 'more'}"
            else:
                yield f"{amounts} {'more' if gains else 'less'} to {team}"


def _capitalised(text: str) -> str:
    """Begin a sentence. Only an article is changed, since a name is written as its owner wrote it."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "a ")) else text
