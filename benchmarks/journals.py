"""Writes a campaign's journal in memory, by running the pure rules. That is far quicker than a request an entry."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cliffhanger.campaigns.audit.exports import export_json
from cliffhanger.campaigns.rules.checks import run_checks
from cliffhanger.campaigns.rules.codec import codec_for
from cliffhanger.campaigns.rules.command import AnyCommand, Seal
from cliffhanger.campaigns.rules.draws import SeededDraw
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM, JOURNAL_FORMAT
from cliffhanger.campaigns.rules.facts import Fact, Posted, apply_all, only
from cliffhanger.campaigns.rules.history import History, ParsedEntry, StoredEntry
from cliffhanger.campaigns.rules.live.deciding import decide
from cliffhanger.campaigns.rules.live.games import LiveGame
from cliffhanger.campaigns.rules.resolver import RulesetResolver
from cliffhanger.campaigns.rules.revisions import HistoryRevised, RecordsReplaced, Reverse
from cliffhanger.campaigns.rules.state import State
from cliffhanger.catalogue import GAMES
from cliffhanger.core.chain import canonical, link
from cliffhanger.core.dice import commitment
from cliffhanger.core.faults import Advice, Refusal
from cliffhanger.games.fantastic_worlds.rules.engine import ENGINE
from cliffhanger.schemas.exports import Attachments
from cliffhanger.schemas.journal import Actor, Outcome, UnhashedEntry
from cliffhanger.schemas.live import UnhashedLiveEntry

_SEED = "0" * 64
_ORGANISER = Actor(seat=1, role="organiser")
_GAME = next(game for game in GAMES if game.engine is ENGINE)


class Journal:
    """A new campaign of Fantastic Worlds, in which an organiser makes every entry."""

    def __init__(self) -> None:
        self.state = State()
        self.last_number = 0
        self.entries: list[StoredEntry] = []
        self._live: dict[int, list[StoredEntry]] = {}
        self._resolver = RulesetResolver(ENGINE, {_GAME.ruleset_hash: _GAME.ruleset})
        pinned = {"game": ENGINE.id, "ruleset": _GAME.ruleset_hash, "commitment": commitment(_SEED)}
        self.do("campaign.created", name="Endless", dice="either", setup={}, house_rules={}, **pinned)

    def export(self, entries: int | None = None) -> bytes:
        """Return the campaign's export, or that of its first so many entries."""
        history = History(self._resolver, self.entries[:entries], live=self._live)
        return export_json(history, [], Attachments())

    def do(self, kind: str, **fields: object) -> None:
        """Check, resolve and apply a command, or raise `Refusal`."""
        command = codec_for(ENGINE).read_command({"kind": kind, **fields})
        ctx, draw = self._resolver.rule_context(self.state, _ORGANISER), self._draw()
        if (checked := run_checks(command, ctx)).faults:
            raise Refusal(*checked.faults)
        facts = list(command.resolve(ctx, draw))
        self._record(command, command.summary(ctx, facts), facts, draw, checked.warnings)

    def take_back_adjustment(self) -> None:
        """Reverse the last entry, which must be an adjustment, so that no replay is needed to find the effects."""
        last = ParsedEntry.read(ENGINE, self.entries[-1].body)
        line = only(Posted, last.facts)
        facts = [
            HistoryRevised(removed=[last.seq], kept=[]),
            RecordsReplaced(old=[], new=[]),
            line.model_copy(update={"points": -line.points, "reason": f"Undone: {line.reason}", "corrects": last.seq}),
        ]
        reversal = Reverse(seq=last.seq, reason="A slip", dependants="refuse")
        self._record(reversal, "An adjustment was undone.", facts, self._draw(), [])

    def play_live(self, episode: int, steps: Sequence[dict[str, Any]]) -> Seal | None:
        """Take the steps of an episode's live game, and return the seal for its result."""
        rules, game, stream = ENGINE.require_live(), LiveGame(episode), self._live.setdefault(episode, [])
        ctx = self._resolver.rule_context(self.state, _ORGANISER)
        for step in map(rules.read, steps):
            decided = decide(rules, step, ctx, game, None, draw := self._draw())
            fields = _fields(
                episode, len(stream) + 1, step.kind, decided.summary, decided.facts, draw, decided.warnings
            )
            _append(stream, UnhashedLiveEntry(**fields, campaign_seq=len(self.entries), command=rules.dump(step)))
            game = replace(game.after(decided.facts), head_seq=len(stream), head_hash=stream[-1].hash)
        return game.seal

    def _draw(self) -> SeededDraw:
        return SeededDraw(self.last_number, _SEED, (), {})

    def _record(
        self, command: AnyCommand, summary: str, facts: Sequence[Fact], draw: SeededDraw, warnings: Sequence[Advice]
    ) -> None:
        seq = len(self.entries) + 1
        fields = _fields(CAMPAIGN_STREAM, seq, command.kind, summary, facts, draw, warnings)
        _append(self.entries, UnhashedEntry(**fields, command=command.model_dump(mode="json")))
        self.state = apply_all(self.state, facts, seq)
        self.last_number += len(draw.numbers)


def _fields(
    stream: int, seq: int, kind: str, summary: str, facts: Sequence[Any], draw: SeededDraw, warnings: Sequence[Advice]
) -> dict[str, Any]:
    """Return the fields that a campaign's entry and a live game's step both have."""
    written = [fact.model_dump(mode="json") for fact in facts]
    return {
        "format": JOURNAL_FORMAT,
        "rules_revision": ENGINE.revision,
        "stream": stream,
        "seq": seq,
        "kind": kind,
        "at": "2027-01-14T20:00:00Z",
        "actor": _ORGANISER,
        "summary": summary,
        "waiver": None,
        "dice": draw.dice,
        "outcome": Outcome(facts=written, numbers=draw.numbers, warnings=list(warnings), waived=[]),
    }


def _append(stream: list[StoredEntry], entry: UnhashedEntry) -> None:
    body = canonical(entry.model_dump(mode="json"))
    stream.append(StoredEntry(entry.seq, entry.kind, body, link(body, stream[-1].hash if stream else "")))
