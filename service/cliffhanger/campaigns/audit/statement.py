"""One episode's share of a replay: for each team and ledger, what came in and went out until its next game."""

from collections.abc import Mapping

from cliffhanger.campaigns.audit.comparison import StoredTables, differences, report
from cliffhanger.campaigns.audit.replay import Replay, replay
from cliffhanger.campaigns.rules.accounts import TeamAccount, accounts_of, place_of
from cliffhanger.campaigns.rules.history import History, ParsedEntry
from cliffhanger.campaigns.rules.records import Appearance, Episode, Team, teams_in
from cliffhanger.campaigns.rules.timeline import correction_chain, revisions_in, what_stands
from cliffhanger.schemas.journal import Audit


def audit_episode(history: History, tables: StoredTables, number: int) -> tuple[Audit, list[TeamAccount]]:
    """Audit the campaign, and return the findings and ledger lines that concern one episode.

    The figures are the replay's, so they are right even where the findings say that a table is not.
    """
    replayed = replay(history)
    audit, episode = report(replayed, differences(replayed, history, tables)), replayed.state.get(Episode, number)
    if episode is None or episode.result_seq is None or not _is_whole(replayed, history):
        return audit, []
    removed = what_stands(revisions_in(replayed.parsed_entries)).undone_by
    # A team that did not come is still in the period of its last game.
    came = (team for team in teams_in(replayed.state, number) if team != episode.forfeited_by)
    teams = [replayed.state.need(Team, team) for team in came]
    spans = {team.number: range(episode.result_seq, _next_result(replayed, team, episode.result_seq)) for team in teams}
    accounts = []
    for team in teams:
        span, openings = spans[team.number], dict.fromkeys(history.resolver.engine.ledgers, 0)
        for row in replayed.ledger:
            if row["team"] == team.number and row["ledger"] in openings and place_of(row) < span.start:
                openings[row["ledger"]] += row["points"]
        accounts += accounts_of(team, span, openings, replayed.parsed_entries, removed)
    findings = [
        finding
        for finding in audit.findings
        if finding.severity == "error"
        or finding.seq is None
        or _concerns(replayed, correction_chain(replayed.parsed_entries, finding.seq)[-1], spans)
    ]
    return audit.model_copy(update={"findings": findings}), accounts


def _is_whole(replayed: Replay, history: History) -> bool:
    """Return whether every entry was replayed. If not, any figure could be wrong, and it is better to give none."""
    in_order = [parsed.seq for parsed in replayed.parsed_entries] == [stored.seq for stored in history.entries]
    return in_order and not any(finding.code in ("entry-missing", "entry-unreadable") for finding in replayed.findings)


def _concerns(replayed: Replay, parsed: ParsedEntry, spans: Mapping[int, range]) -> bool:
    """Return whether an entry lies in the period of a team that it names. One that names no team concerns all."""
    named = [part["team"] for part in (parsed.entry.command, *parsed.entry.outcome.facts) if "team" in part]
    named = named or [number for number in replayed.subjects[parsed.seq] if replayed.state.get(Team, number)]
    return any(parsed.seq in span for team, span in spans.items() if team in named or not named)


def _next_result(replayed: Replay, team: Team, after: int) -> int:
    parts = (
        part for part in replayed.state if isinstance(part, Appearance) and part.team == team.number and part.ordinal
    )
    results = (replayed.state.need(Episode, part.episode).result_seq or 0 for part in parts)
    return min((seq for seq in results if seq > after), default=replayed.head_seq + 1)
