"""What the writes beside the journal share: those of photographs, notes and drafts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.rulesets import context_without_rules
from cliffhanger.campaigns.write.recording import read_head
from cliffhanger.campaigns.write.writer import actor_in


@asynccontextmanager
async def locked(access: CampaignAccess) -> AsyncIterator[AsyncConnection]:
    """Open a transaction that holds the campaign's lock, and is committed when the block ends."""
    async with access.database.writing(access.campaign.id) as connection:
        await read_head(connection, access.campaign.id, lock=True)
        yield connection


def rights_of(access: CampaignAccess, state: State) -> RuleContext[Any]:
    """Return a context in which to check what the caller may change, or refuse one who may not write at all."""
    return context_without_rules(access.campaign.game, state, actor_in(access.campaign, access.caller))
