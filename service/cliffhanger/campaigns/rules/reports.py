"""Who reported a result, and who confirmed it."""

from collections.abc import Iterable, Sequence

from cliffhanger.campaigns.rules.episodes import ResultReported
from cliffhanger.campaigns.rules.facts import first
from cliffhanger.campaigns.rules.history import ParsedEntry
from cliffhanger.campaigns.rules.timeline import revisions_in, what_stands


def report_behind(parsed: ParsedEntry, entries: Iterable[ParsedEntry]) -> ParsedEntry:
    """Return the entry whose actor is credited with this one's points: the report that it confirms, or else itself.

    `entries` are in order, and include all that are about a confirmation's episode.
    """
    if (episode := parsed.command.confirms()) is None:
        return parsed
    reports = (
        each
        for each in reversed(_standing_before(parsed.seq, entries))
        if (reported := first(ResultReported, each.facts)) and reported.episode == episode
    )
    return next(reports, parsed)


def confirmations_of(result: ParsedEntry, entries: Sequence[ParsedEntry]) -> list[ParsedEntry]:
    """Return the confirmations that ended with this result. Those of a report that was then disputed do not count."""
    if (episode := result.command.confirms()) is None:
        return []
    report = report_behind(result, entries)
    standing = [*_standing_before(result.seq, entries), result]
    return [each for each in standing if each.seq >= report.seq and each.command.confirms() == episode]


def _standing_before(seq: int, entries: Iterable[ParsedEntry]) -> list[ParsedEntry]:
    """Return the entries that stood when entry `seq` was made."""
    earlier = [each for each in entries if each.seq < seq]
    removed = what_stands(revisions_in(earlier)).undone_by
    return [each for each in earlier if each.seq not in removed]
