"""The flags that reviews and the audit share, and which of them still stand after corrections."""

from collections.abc import Iterable, Iterator, Sequence

from cliffhanger.campaigns.rules.flags.acts import Act, Flag
from cliffhanger.campaigns.rules.flags.organisers import acted_for_player, organiser_bonus
from cliffhanger.campaigns.rules.flags.own_games import own_game
from cliffhanger.campaigns.rules.flags.rule_changes import rules_changed
from cliffhanger.campaigns.rules.history import ParsedEntry
from cliffhanger.campaigns.rules.revisions import Amend
from cliffhanger.campaigns.rules.timeline import CorrectedEntries


def discretionary(act: Act) -> Iterator[Flag]:
    """Yield the flags on an ordinary command that an organiser has put to more than its ordinary use."""
    for flags_on in (organiser_bonus, acted_for_player, rules_changed, own_game):
        yield from flags_on(act)


def still_standing(flags: Iterable[Flag], entries: Sequence[ParsedEntry], standing: CorrectedEntries) -> list[Flag]:
    """Return the flags less those on undone entries, and on bonuses in a version of a result that was replaced."""
    versions = {*standing.amended_by, *(parsed.seq for parsed in entries if isinstance(parsed.command, Amend))}
    replaced = versions - set(standing.amended_by.values())
    return [
        flag
        for flag in flags
        if flag.seq not in standing.undone_by and not (flag.code == "organiser-bonus" and flag.seq in replaced)
    ]
