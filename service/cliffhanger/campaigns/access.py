"""Checking that a caller may read a campaign, and loading its state for them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from fastapi import Response
from pydantic import BaseModel
from sqlalchemy import ColumnElement, Table, and_, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import in_thread_if
from cliffhanger.api.paging import Paginator
from cliffhanger.campaigns.cache import HeadCache
from cliffhanger.campaigns.game import Game
from cliffhanger.campaigns.ref import SELECT_REF, CampaignRef, game_named
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.state import Record, RecordT, State
from cliffhanger.campaigns.rulesets import cached_resolver, context_for, is_large, resolver_for
from cliffhanger.campaigns.tables import CAMPAIGN
from cliffhanger.clubs.authentication import SELECT_CALLER, identify
from cliffhanger.clubs.caller import Caller
from cliffhanger.clubs.tables import CLUB
from cliffhanger.core import ids
from cliffhanger.core.faults import Refusal, invalid, not_found
from cliffhanger.schemas.journal import Actor
from cliffhanger.settings import Settings
from cliffhanger.store.database import Database

ModelT = TypeVar("ModelT", bound=BaseModel)
ResourceView = Callable[[CampaignRef, RuleContext[Any], int], BaseModel]
"""Makes the API's model of the team, episode or other thing that has this number."""

_CAMPAIGN_COLUMNS = (*SELECT_REF.selected_columns, CAMPAIGN.c.head_hash)
_CAMPAIGN_BY_ID = select(CLUB.c.status, *_CAMPAIGN_COLUMNS).join(CLUB).where(CAMPAIGN.c.id == bindparam("id"))
_CALLER_AND_CAMPAIGN = SELECT_CALLER.add_columns(*_CAMPAIGN_COLUMNS).outerjoin(
    CAMPAIGN, and_(CAMPAIGN.c.id == bindparam("id"), CAMPAIGN.c.club_id == CLUB.c.id)
)
_HEAD_HASH = select(CAMPAIGN.c.head_hash).where(CAMPAIGN.c.id == bindparam("id"))
_REPLY_CACHE = HeadCache[bytes](capacity=1_500_000)

# A read is the same for every caller, so its rule context has an actor who owns nothing.
NOBODY = Actor(seat=0, role="player")


@dataclass(frozen=True, slots=True)
class CampaignAccess:
    """A caller's access to a campaign that they may read, for the length of one request."""

    database: Database
    caller: Caller
    campaign: CampaignRef
    path_id: str
    """The id in the request's path: that of the campaign, or of a team, episode or other thing in it."""
    head_hash: str
    """The hash of the journal's last entry when the request began. Cached values are valid only under it."""

    @property
    def path_number(self) -> int:
        """The number, within the campaign, of the thing in the request's path."""
        return self.campaign.number(self.path_id)

    def require_game(self, game_id: str) -> None:
        if self.campaign.game.engine.id != game_id:
            detail = f"This route is for {game_id}, and the campaign plays {self.campaign.game.engine.id}."
            raise Refusal(invalid("wrong-game", detail, None))

    def require_episodes(self) -> None:
        """Refuse a route that is about episodes or rounds, in a game that has none."""
        self.campaign.game.require_episodes()

    async def state(self, *numbers: int) -> State:
        """Return the records with these numbers and their whole teams, from the cache if possible."""
        if (state := self.campaign.game.storage.cached(self.campaign.id, numbers, self.head_hash)) is not None:
            return state
        async with self.database.reading() as connection:
            return await self.campaign.game.storage.load(connection, self.campaign.id, numbers)

    async def load(self, connection: AsyncConnection, numbers: Sequence[int]) -> State:
        """Like `state`, but as of the moment that a connection sees, which the caller already holds."""
        campaign_id, storage = self.campaign.id, self.campaign.game.storage
        state = storage.cached(campaign_id, numbers, self.head_hash)
        if state is not None and await connection.scalar(_HEAD_HASH, {"id": campaign_id}) == self.head_hash:
            return state
        return await storage.load(connection, campaign_id, numbers)

    async def load_games(self, connection: AsyncConnection, numbers: Iterable[int]) -> State:
        """Load these episodes and rounds without their teams, which is much quicker."""
        return await self.campaign.game.storage.load_games(connection, self.campaign.id, numbers)

    async def rule_context(self, *numbers: int) -> RuleContext[Any]:
        """Return the `state` of these numbers, with the rules in force."""
        state = await self.state(*numbers)
        if (resolver := cached_resolver(self.campaign.game, state)) is None:
            async with self.database.reading() as connection:
                resolver = await resolver_for(connection, self.campaign.game, state)
        return await context_for(resolver, state, NOBODY)

    async def load_rule_context(self, connection: AsyncConnection, numbers: Sequence[int]) -> RuleContext[Any]:
        """Like `rule_context`, but as of the moment that a connection sees, which the caller already holds."""
        state = await self.load(connection, numbers)
        return await context_for(await resolver_for(connection, self.campaign.game, state), state, NOBODY)

    async def show(
        self, view: Callable[[CampaignRef, RuleContext[Any], int], ModelT], *others: int, is_long: bool = False
    ) -> ModelT:
        """Return a view of the thing in the path, loaded with any `others` that the view needs.

        A view that `is_long` even for a small state is made in a thread.
        """
        numbers = [] if self.path_id == self.campaign.id else [self.path_number]
        ctx = await self.rule_context(*numbers, *others)
        return await in_thread_if(is_long or is_large(ctx.state), view, self.campaign, ctx, self.path_number)

    async def cached_reply(self, view: ResourceView, *others: int, is_long: bool = False) -> Response:
        """Reply with a view of the thing in the path. Its JSON is made again only once the campaign has changed."""
        key = self.campaign.id, self.path_number, view
        if (body := _REPLY_CACHE.get(key, self.head_hash)) is None:
            body = (await self.show(view, *others, is_long=is_long)).model_dump_json().encode()
            _REPLY_CACHE.put(key, self.head_hash, body, len(body))
        return Response(body, media_type="application/json")

    async def records(
        self, connection: AsyncConnection, kind: type[RecordT], paginator: Paginator, *conditions: ColumnElement[bool]
    ) -> tuple[list[RecordT], str | None]:
        """Return one page of the campaign's records of a kind, and the cursor of the next page."""
        mapping = self.campaign.game.storage.mapping_of(kind)
        key = [mapping.table.c[name] for name in kind.ORDER or kind.KEY]
        query = mapping.rows_of(self.campaign.id).where(*conditions)
        rows, following = await paginator.fetch(connection, query, *key)
        return [cast(RecordT, mapping.record_from(row)) for row in rows], following

    async def require_exists(self, connection: AsyncConnection, kind: type[Record]) -> None:
        """Refuse with a 404 unless the thing in the path exists, and is of this kind."""
        table = self.campaign.game.storage.mapping_of(kind).table
        if not (await self.records(connection, kind, Paginator(1), table.c[kind.KEY[0]] == self.path_number))[0]:
            raise not_found(kind.NOUN)


def where_given(table: Table, **filters: object) -> list[ColumnElement[bool]]:
    """Return a condition `column == value` for each filter that is not None."""
    return [table.c[column] == value for column, value in filters.items() if value is not None]


@dataclass(frozen=True, slots=True)
class CampaignLookup:
    """A search for the campaign that an id belongs to. A campaign that the caller may not see is a plain 404."""

    database: Database
    games: Mapping[str, Game]
    path_id: str
    noun: str
    """What `path_id` is the id of, such as "campaign" or "team"."""

    async def for_token(self, settings: Settings, token: str, on_behalf_of: str | None) -> CampaignAccess:
        """Identify the caller and find the campaign. For a member of the club this is one query."""
        async with self.database.reading() as connection:
            caller, row = await identify(
                connection, settings, token, on_behalf_of, _CALLER_AND_CAMPAIGN, id=self._campaign_id
            )
        return await self.for_caller(caller) if row is None else self._access(caller, row)

    async def for_caller(self, caller: Caller) -> CampaignAccess:
        """Find the campaign for a caller who has already been identified."""
        async with self.database.reading() as connection:
            row = (await connection.execute(_CAMPAIGN_BY_ID, {"id": self._campaign_id})).first()
        if row is None:
            raise not_found(self.noun)
        # The site admin's token belongs to no club, so only now is it known whether the club is retired.
        return self._access(replace(caller, club_retired=row.status == "retired"), row)

    @property
    def _campaign_id(self) -> str:
        """The campaign's id, or an empty string if no campaign could have it, so that such text reaches no query."""
        campaign_id = self.path_id if self.noun == "campaign" else ids.parent_of(self.path_id)
        return campaign_id if ids.is_id(campaign_id) else ""

    def _access(self, caller: Caller, row: Sequence[Any]) -> CampaignAccess:
        campaign_id, club_id, game_id, first_seat, created_at, head_hash = row[-len(_CAMPAIGN_COLUMNS) :]
        if campaign_id is None or caller.shared_campaign_id not in (None, campaign_id):
            raise not_found(self.noun)
        caller.require_visible_club(club_id, self.noun)
        campaign = CampaignRef(campaign_id, club_id, first_seat, game_named(game_id, self.games), created_at)
        return CampaignAccess(self.database, caller, campaign, self.path_id, head_hash)
