"""The warning that a team leaves a game of which it has its own write-up."""

from sqlalchemy import select, tuple_

from cliffhanger.campaigns.read.notes import KEY_COLUMNS
from cliffhanger.campaigns.rules.records import Appearance, Episode, Team
from cliffhanger.campaigns.rules.revisions import Correction
from cliffhanger.campaigns.tables import NOTE
from cliffhanger.campaigns.write.warnings.change import Change
from cliffhanger.core.faults import Advice


async def write_ups_dropped(change: Change) -> list[Advice]:
    """Return a warning for each write-up that is hidden because the write takes its team out of its game."""
    leaving = [(old.episode, old.team) for old, new in change.of(Appearance) if old and not new]
    if not leaving or isinstance(change.command, Correction):
        return []
    written = select(*KEY_COLUMNS).where(NOTE.c.campaign_id == change.campaign.id, tuple_(*KEY_COLUMNS).in_(leaving))
    warnings = []
    for episode, team in await change.connection.execute(written.order_by(*KEY_COLUMNS)):
        name, title = change.before.need(Team, team).name, change.before.need(Episode, episode).title
        warnings.append(Advice("write-up-dropped", f"{name} has its own write-up of {title}, which goes with it."))
    return warnings
