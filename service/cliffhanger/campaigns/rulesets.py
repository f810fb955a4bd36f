"""The pinned editions of each game's data, kept by their hash."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.game import Game
from cliffhanger.campaigns.rules.library import Library
from cliffhanger.campaigns.rules.records import Settings
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.tables import RULESET
from cliffhanger.core.chain import digest
from cliffhanger.store.sql import insert_if_absent


async def keep(connection: AsyncConnection, ruleset: str) -> None:
    await connection.execute(insert_if_absent(connection, RULESET), {"hash": digest(ruleset), "body": ruleset})


async def library_for(connection: AsyncConnection, game: Game, state: State) -> Library[Any]:
    """This release's edition, and the campaign's own if that is another."""
    rulesets = {game.ruleset_hash: game.ruleset}
    settings = state.get(Settings)
    if settings and settings.ruleset not in rulesets:
        found = await connection.execute(select(RULESET.c.body).where(RULESET.c.hash == settings.ruleset))
        rulesets[settings.ruleset] = found.scalar_one()
    return Library(game.engine, rulesets)
