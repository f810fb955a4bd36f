"""The warnings on prizes: `holder-absent` and `stake-dropped`."""

from sqlalchemy import select

from cliffhanger.campaigns.read.prizes import prize_in
from cliffhanger.campaigns.rules.prizes import StakePrize
from cliffhanger.campaigns.rules.records import Episode, teams_in
from cliffhanger.campaigns.rules.revisions import Correction
from cliffhanger.campaigns.tables import PRIZE, STAKE
from cliffhanger.campaigns.write.warnings.change import Change
from cliffhanger.core.faults import Advice
from cliffhanger.core.words import listed


async def holder_absent(change: Change) -> list[Advice]:
    """Return a warning if the write stakes a prize on an unplayed game that none of its holders is in."""
    if not (isinstance(command := change.command, StakePrize) and command.staked):
        return []
    episode = change.before.need(Episode, command.episode)
    prize = await prize_in(change.connection, change.campaign, change.before, command.prize)
    playing = {change.campaign.public_id(team) for team in teams_in(change.before, episode.number)}
    if episode.status == "played" or not prize.holders or any(each.team_id in playing for each in prize.holders):
        return []
    holders = listed(each.name for each in prize.holders)
    return [Advice("holder-absent", f"{prize.name} is held by {holders}, who cannot defend it in {episode.title}.")]


async def stakes_dropped(change: Change) -> list[Advice]:
    """Return a warning for each prize at stake at a table that the write drops. A correction's effects say so."""
    titles = {old.number: old.title for old, new in change.of(Episode) if old and not new}
    if not titles or isinstance(change.command, Correction):
        return []
    stakes = await change.connection.execute(
        select(PRIZE.c.name, STAKE.c.episode)
        .join_from(STAKE, PRIZE)
        .where(STAKE.c.campaign_id == change.campaign.id, STAKE.c.episode.in_(titles), PRIZE.c.status == "active")
        .order_by(STAKE.c.episode, STAKE.c.prize)
    )
    return [
        Advice("stake-dropped", f"{prize} is at stake in {titles[episode]}, and must be staked again on another game.")
        for prize, episode in stakes
    ]
