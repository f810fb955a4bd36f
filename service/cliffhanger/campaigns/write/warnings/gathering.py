"""Gathering the warnings of one write."""

from cliffhanger.campaigns.write.warnings.catch_up import caught_up_before
from cliffhanger.campaigns.write.warnings.change import Change
from cliffhanger.campaigns.write.warnings.games import warn_of_game
from cliffhanger.campaigns.write.warnings.names import campaign_name_taken, team_names_taken
from cliffhanger.campaigns.write.warnings.prizes import holder_absent, stakes_dropped
from cliffhanger.campaigns.write.warnings.rounds import warn_of_round
from cliffhanger.campaigns.write.warnings.write_ups import write_ups_dropped
from cliffhanger.core.faults import Advice

_FINDERS = (
    warn_of_round,
    caught_up_before,
    holder_absent,
    stakes_dropped,
    write_ups_dropped,
    team_names_taken,
    campaign_name_taken,
)


async def warnings_for(change: Change) -> tuple[list[Advice], list[int]]:
    """Return a write's warnings, and the episodes that its `possible-duplicate` warnings name."""
    warnings, duplicates = await warn_of_game(change)
    for find in _FINDERS:
        warnings += await find(change)
    return warnings, duplicates
