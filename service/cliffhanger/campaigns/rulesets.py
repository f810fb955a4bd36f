"""Storing and finding rulesets.

A ruleset is one edition of a game's data, as JSON. A campaign is pinned to one by its hash.
"""

from contextlib import suppress
from typing import Any

from cachetools import LRUCache
from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import LARGE_TEXT, MANY_RECORDS, in_thread
from cliffhanger.api.validation import field_at, values_in
from cliffhanger.campaigns.game import Game
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.records import Settings, house_rules_size
from cliffhanger.campaigns.rules.resolver import RulesetResolver
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.tables import RULESET
from cliffhanger.core.chain import digest
from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.schemas.journal import Actor
from cliffhanger.store.sql import insert_if_absent

_LARGEST_EXACT = 2**53 - 1
_OLDER_EDITIONS = LRUCache[str, str](8)


async def keep(connection: AsyncConnection, ruleset: str) -> None:
    """Store a ruleset under its hash, unless it is already there."""
    await connection.execute(insert_if_absent(connection, RULESET), {"hash": digest(ruleset), "body": ruleset})


def cached_resolver(game: Game, state: State) -> RulesetResolver[Any] | None:
    """Return a resolver for this release's ruleset and the campaign's, or None if the campaign's is not in memory."""
    rulesets = {game.ruleset_hash: game.ruleset}
    if (settings := state.get(Settings)) and settings.ruleset not in rulesets:
        if (older := _OLDER_EDITIONS.get(settings.ruleset)) is None:
            return None
        rulesets[settings.ruleset] = older
    return RulesetResolver(game.engine, rulesets)


async def resolver_for(connection: AsyncConnection, game: Game, state: State) -> RulesetResolver[Any]:
    """Return a resolver for this release's ruleset and the campaign's, reading the campaign's if need be."""
    while (resolver := cached_resolver(game, state)) is None:
        pinned = state.need(Settings).ruleset
        found = await connection.execute(select(RULESET.c.body).where(RULESET.c.hash == pinned))
        _OLDER_EDITIONS[pinned] = found.scalar_one()
    return resolver


def is_large(state: State) -> bool:
    """Return whether deciding or showing something in this state can take long."""
    return state.size > MANY_RECORDS or house_rules_size(state) > LARGE_TEXT


async def context_for(resolver: RulesetResolver[Any], state: State, actor: Actor) -> RuleContext[Any]:
    """Return a state's rule context. Long house rules are compiled now, in a thread, and not at their first use."""
    if house_rules_size(state) > LARGE_TEXT:
        # Rules that no longer compile must refuse only the requests that use them.
        with suppress(Refusal):
            await in_thread(resolver.rules_under, state.need(Settings))
    return resolver.rule_context(state, actor)


def context_without_rules(game: Game, state: State, actor: Actor) -> RuleContext[Any]:
    """Return a rule context that serves to authorise the actor. It has no ruleset, so its `rules` cannot be read."""
    return RulesetResolver(game.engine, {}).rule_context(state, actor)


def for_the_journal(house_rules: BaseModel) -> dict[str, Any]:
    """Return house rules as the journal stores them.

    They are the only free-form JSON that is hashed, so this refuses what `canonical` could not write as RFC 8785.
    """
    for pointer, value in values_in(house_rules.model_dump(), "/house_rules"):
        if not pointer.isascii():
            cause = "Its name must be ASCII"
        elif isinstance(value, float) or (isinstance(value, int) and abs(value) > _LARGEST_EXACT):
            cause = "A number must be whole, and of a sensible size"
        else:
            continue
        raise Refusal(invalid("invalid-house-rule", f"{field_at(pointer)}: {cause}.", pointer))
    return house_rules.model_dump(mode="json")
