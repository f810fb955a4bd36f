"""Where injuries' dice came from. Only the journal says, so this reads the entries that rolled them."""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.read.activity import parsed_rows
from cliffhanger.campaigns.read.journal import journal_of
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.facts import first
from cliffhanger.campaigns.rules.timeline import revisions_in, what_stands
from cliffhanger.campaigns.tables import JOURNAL, SUBJECT
from cliffhanger.core.dice import DieSource
from cliffhanger.games.fantastic_worlds.rules.injuries import InjuryRolled
from cliffhanger.games.fantastic_worlds.rules.models import GameContext
from cliffhanger.games.fantastic_worlds.rules.records import Injury
from cliffhanger.games.fantastic_worlds.views.injuries import injury_view
from cliffhanger.schemas.activity import CORRECTION_KINDS
from cliffhanger.schemas.fantastic_worlds.injuries import InjuryTable, RecordedInjury


async def recorded_injuries(
    connection: AsyncConnection, campaign: CampaignRef, ctx: GameContext, injuries: Sequence[Injury]
) -> list[RecordedInjury]:
    """Return the injuries as the API shows them, with their dice's sources."""
    sources = await _die_sources(connection, campaign, injuries)
    return [
        RecordedInjury(**dict(injury_view(campaign, ctx, injury)), die_sources=its_sources)
        for injury, its_sources in zip(injuries, sources, strict=True)
    ]


async def _die_sources(
    connection: AsyncConnection, campaign: CampaignRef, injuries: Sequence[Injury]
) -> list[dict[InjuryTable, DieSource]]:
    """Return, for each injury in turn, the source of the die that stands on each table."""
    about_the_models = select(SUBJECT.c.seq).where(
        SUBJECT.c.campaign_id == campaign.id, SUBJECT.c.number.in_({injury.character for injury in injuries})
    )
    if all(injury.ordinal for injury in injuries):
        # Nothing from before these injuries' episodes were planned can bear on them.
        planned = select(func.min(SUBJECT.c.seq + 0)).where(
            SUBJECT.c.campaign_id == campaign.id, SUBJECT.c.number.in_({injury.origin for injury in injuries})
        )
        about_the_models = about_the_models.where(SUBJECT.c.seq > planned.correlate(None).scalar_subquery())
    query = journal_of(campaign.id).where(
        JOURNAL.c.seq.in_(about_the_models), JOURNAL.c.kind.in_(("injury.rolled", *CORRECTION_KINDS))
    )
    entries = await parsed_rows(campaign, await connection.execute(query.order_by(JOURNAL.c.seq)))
    removed = what_stands(revisions_in(entries)).undone_by
    sources: dict[tuple[object, ...], dict[InjuryTable, DieSource]] = {injury.key: {} for injury in injuries}
    for parsed in entries:
        if (rolled := first(InjuryRolled, parsed.facts)) and rolled.injury in sources and parsed.seq not in removed:
            sources[rolled.injury][rolled.table] = parsed.entry.dice[0].source
    return list(sources.values())
