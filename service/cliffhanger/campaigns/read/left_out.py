"""Which games a finale has left out: those of a finished campaign or storyline that had no confirmed result."""

from sqlalchemy import and_, exists, or_

from cliffhanger.campaigns.tables import EPISODE, SETTINGS, STORYLINE

_CAMPAIGN_FINISHED = exists().where(SETTINGS.c.campaign_id == EPISODE.c.campaign_id, SETTINGS.c.ending.is_not(None))
_STORYLINE_FINISHED = exists().where(
    STORYLINE.c.campaign_id == EPISODE.c.campaign_id,
    STORYLINE.c.number == EPISODE.c.storyline,
    STORYLINE.c.ending.is_not(None),
)

LEFT_OUT = and_(
    EPISODE.c.status != "played", or_(_CAMPAIGN_FINISHED.correlate(EPISODE), _STORYLINE_FINISHED.correlate(EPISODE))
)
"""A condition for a query of episodes."""
