"""Replaying the live games, each step against the campaign as it then stood."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from cliffhanger.campaigns.audit.dice import DiceCheck
from cliffhanger.campaigns.audit.entries import (
    check_format,
    check_link,
    outcome_differs,
    report_failures,
    waiver_findings,
)
from cliffhanger.campaigns.audit.releases import RevisionCheck
from cliffhanger.campaigns.rules.command import Seal
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.draws import RecordedDraw
from cliffhanger.campaigns.rules.history import History, StoredEntry, require_rollable
from cliffhanger.campaigns.rules.live.deciding import decide
from cliffhanger.campaigns.rules.live.games import BoardChanged, LiveFact, LiveGame, StepUndone, read_facts
from cliffhanger.campaigns.rules.state import State
from cliffhanger.core.faults import Refusal
from cliffhanger.core.findings import Finding, error
from cliffhanger.core.words import counted
from cliffhanger.schemas.live import Happening, UnhashedLiveEntry


@dataclass
class LiveReplay:
    """Replays a campaign's live games alongside its own journal, adding to `findings` and `games`."""

    history: History
    dice: DiceCheck
    revisions: RevisionCheck
    findings: list[Finding]
    games: dict[int, LiveGame] = field(default_factory=dict)
    _due: defaultdict[int, list[tuple[StoredEntry, UnhashedLiveEntry]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    _changes: dict[tuple[int, int], BoardChanged] = field(default_factory=dict)
    _undone: Counter[int] = field(default_factory=Counter)
    _older: int = 0

    def read(self) -> None:
        """Check each game's hash chain, and file each step under the campaign's entry that it followed."""
        for episode, entries in self.history.live.items():
            head_seq, head_hash, earliest = 0, "", 1
            for stored in entries:
                found = check_link(stored, head_seq, head_hash, f"journal_entry of stream {episode}")
                self.findings += (replace(finding, seq=None) for finding in found)
                head_seq, head_hash = stored.seq, stored.hash
                with report_failures(self.findings, _named(episode, stored.seq), None):
                    entry = UnhashedLiveEntry.model_validate_json(stored.body, extra="forbid")
                    require_rollable(entry.dice)
                    placed = (entry.stream, entry.seq, entry.kind, entry.command["kind"])
                    in_time = earliest <= entry.campaign_seq <= len(self.history.entries)
                    if placed != (episode, stored.seq, stored.kind, stored.kind) or not in_time:
                        where = f"journal_entry {stored.seq} of stream {episode}"
                        detail = f"{where}: its place or kind disagrees with its text."
                        self.findings.append(error("row-changed", detail))
                    else:
                        earliest = entry.campaign_seq
                        self._due[earliest].append((stored, entry))

    def follow(self, campaign_seq: int, state: State) -> None:
        """Replay the steps that were taken just after the campaign's entry `campaign_seq`."""
        for stored, entry in self._due.pop(campaign_seq, ()):
            with report_failures(self.findings, _named(entry.stream, entry.seq), None):
                self._replay(stored, entry, self.history.resolver.rule_context(state, entry.actor))

    def check_seal(self, seal: Seal, seq: int) -> Iterator[Finding]:
        """Check that the result in entry `seq` records the real end of its live game."""
        if seal != self.games.get(seal.episode, LiveGame(seal.episode)).seal:
            yield error("chain-broken", f"Entry {seq} records another end of its live game than the one there.", seq)
        if undone := self._undone[seal.episode]:
            detail = f"{counted(undone, 'step')} of this live game's {seal.seq} took back the step before."
            yield Finding("note", "steps-undone", detail, seq)

    def older_steps(self) -> Iterator[Finding]:
        """Yield one note for all the steps that were applied without being decided again, if there were any."""
        if self._older:
            detail = (
                f"An older release decided {counted(self._older, 'live step')}. "
                "Hashes and dice were checked, and the outcomes taken as recorded."
            )
            yield Finding("note", "older-steps", detail, None)

    def _replay(self, stored: StoredEntry, entry: UnhashedLiveEntry, ctx: RuleContext[Any]) -> None:
        game, facts = self.games.get(entry.stream, LiveGame(entry.stream)), read_facts(entry.outcome.facts)
        subject = _named(entry.stream, entry.seq)
        older = self.revisions.step_is_older(entry, subject)
        if unknown := check_format(entry, ctx.engine, subject, None):
            self.findings += unknown
        elif older:
            self._older += 1
        elif difference := self._difference(entry, facts, ctx, game):
            self.findings.append(outcome_differs(subject, difference, None))
        self.findings += [
            *self.dice.follow(entry.dice, entry.campaign_seq, ctx.state, table_stands=True),
            *waiver_findings(entry, entry.campaign_seq),
        ]
        self.games[entry.stream] = replace(game.after(facts), head_seq=stored.seq, head_hash=stored.hash)
        for fact in facts:
            self._undone[entry.stream] += isinstance(fact, StepUndone)
            if isinstance(fact, BoardChanged):
                self._changes[entry.stream, entry.seq] = fact

    def _difference(
        self, entry: UnhashedLiveEntry, facts: list[LiveFact], ctx: RuleContext[Any], game: LiveGame
    ) -> str | None:
        draw, last = RecordedDraw(entry.dice, ()), self._changes.get((game.episode, game.last_step or 0))
        try:
            rules = self.history.resolver.engine.require_live()
            decided = decide(rules, rules.read(entry.command), ctx, game, last, draw)
        except Refusal as refusal:
            return f"it is refused. {refusal.faults[0].detail}"
        if list(map(_substance, decided.facts)) != list(map(_substance, facts)):
            return "its command has another outcome."
        if [each.code for each in decided.waived] != [each.code for each in entry.outcome.waived]:
            return "its waiver sets aside other refusals than it lists."
        return "its command rolls other dice." if draw.dice != entry.dice or draw.not_as_sent else None


def _named(episode: int, seq: int) -> str:
    return f"Step {seq} of episode {episode}'s live game"


def _substance(fact: LiveFact) -> object:
    """Return what must be equal for two facts to be the same. A later release may word a step differently."""
    return (fact.code, fact.subject, fact.die, fact.total, fact.passed) if isinstance(fact, Happening) else fact
