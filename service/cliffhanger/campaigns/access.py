"""The one way into a campaign: from an id in the path to a `Visit`, or a 404."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, Any, cast

from fastapi import Depends, Path
from sqlalchemy import ColumnElement, Table, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.context import Db
from cliffhanger.api.paging import Window
from cliffhanger.campaigns.game import Game, Games
from cliffhanger.campaigns.rules.command import Situation
from cliffhanger.campaigns.rules.state import Record, RecordT, State
from cliffhanger.campaigns.rulesets import library_for
from cliffhanger.campaigns.tables import CAMPAIGN
from cliffhanger.clubs.authentication import Authenticated
from cliffhanger.clubs.caller import Caller
from cliffhanger.clubs.tables import CLUB
from cliffhanger.core import ids
from cliffhanger.core.faults import Refusal, Rule, invalid, not_found
from cliffhanger.schemas.journal import Actor
from cliffhanger.store.database import Database

HEADER = select(CAMPAIGN.c.id, CAMPAIGN.c.club_id, CAMPAIGN.c.game, CAMPAIGN.c.first_seat, CAMPAIGN.c.created_at)
_HEADER_BY_ID = (
    HEADER.add_columns(CLUB.c.status.label("club_status")).join(CLUB).where(CAMPAIGN.c.id == bindparam("id"))
)

_ONLOOKER = Actor(seat=0, role="player")


def where_given(table: Table, **filters: object) -> list[ColumnElement[bool]]:
    return [table.c[column] == value for column, value in filters.items() if value is not None]


@dataclass(frozen=True, slots=True)
class Header:
    """What never changes about a campaign, and the translation between its numbers and public ids.

    A member's seat is their number in the club plus `first_seat`. The seats below it are those of an imported history.
    """

    id: str
    club_id: str
    game: Game
    first_seat: int
    created_at: datetime

    @classmethod
    def of(cls, row: Any, games: Mapping[str, Game]) -> "Header":
        return cls(row.id, row.club_id, games[row.game], row.first_seat, row.created_at)

    def public(self, *key: int | str) -> str:
        return ids.public_id(self.id, *key)

    def public_or_none(self, number: int | None) -> str | None:
        return None if number is None else self.public(number)

    def number(self, public_id: str) -> int:
        return ids.number_in(self.id, public_id)

    def number_or_none(self, public_id: str | None) -> int | None:
        return None if public_id is None else self.number(public_id)

    def seat(self, member: int) -> int:
        return self.first_seat + member

    def seat_of(self, member_id: str) -> int:
        number = ids.number_in(self.club_id, member_id)
        return ids.NOTHING if number == ids.NOTHING else self.seat(number)

    def member_id(self, seat: int) -> str | None:
        return ids.public_id(self.club_id, seat - self.first_seat) if seat > self.first_seat else None

    def rule(self, page: int | None) -> Rule | None:
        return None if page is None else Rule(self.game.engine.id, page)


@dataclass(frozen=True, slots=True)
class Visit:
    """A caller in a campaign that they may read. `subject` is the id in the request's path."""

    database: Database
    caller: Caller
    campaign: Header
    subject: str

    @property
    def number(self) -> int:
        return self.campaign.number(self.subject)

    def require_game(self, game_id: str) -> None:
        if self.campaign.game.engine.id != game_id:
            detail = f"This route is for {game_id}, and the campaign plays {self.campaign.game.engine.id}."
            raise Refusal(invalid("wrong-game", detail, None))

    async def state(self, *numbers: int) -> State:
        async with self.database.reading() as connection:
            return await self.load(connection, numbers)

    async def load(self, connection: AsyncConnection, numbers: Iterable[int]) -> State:
        return await self.campaign.game.storage.load(connection, self.campaign.id, numbers)

    async def situation(self, *numbers: int) -> Situation[Any]:
        async with self.database.reading() as connection:
            return await self.situation_in(connection, numbers)

    async def situation_in(self, connection: AsyncConnection, numbers: Iterable[int]) -> Situation[Any]:
        state = await self.load(connection, numbers)
        return (await library_for(connection, self.campaign.game, state)).situation(state, _ONLOOKER)

    async def records(
        self, connection: AsyncConnection, kind: type[RecordT], window: Window, *conditions: ColumnElement[bool]
    ) -> tuple[list[RecordT], str | None]:
        """One page of a table, with the cursor of the next."""
        stored = self.campaign.game.storage.of(kind)
        key = [stored.table.c[name] for name in kind.ORDER or kind.KEY]
        rows, following = await window.fetch(connection, stored.rows_of(self.campaign.id).where(*conditions), *key)
        return [cast(RecordT, stored.record_from(row)) for row in rows], following

    async def require(self, connection: AsyncConnection, kind: type[Record]) -> None:
        """That the subject is there, and is of this kind."""
        table = self.campaign.game.storage.of(kind).table
        if not (await self.records(connection, kind, Window(1), table.c[kind.KEY[0]] == self.number))[0]:
            raise not_found(kind.NOUN)


async def enter(database: Database, games: Mapping[str, Game], caller: Caller, subject: str, noun: str) -> Visit:
    campaign_id = subject if noun == "campaign" else ids.parent_of(subject)
    if not ids.is_id(campaign_id) or caller.shared_campaign_id not in (None, campaign_id):
        raise not_found(noun)
    async with database.reading() as connection:
        row = (await connection.execute(_HEADER_BY_ID, {"id": campaign_id})).first()
    if row is None:
        raise not_found(noun)
    caller.require_sight(row.club_id, noun)
    # The site admin's token belongs to no club, so it could not say this.
    caller = replace(caller, club_retired=row.club_status == "retired")
    return Visit(database, caller, Header.of(row, games), subject)


Entrance = Callable[..., Awaitable[Visit]]


def entrance(noun: str, game_id: str | None = None) -> Entrance:
    """The dependency for routes whose path has `{<noun>_id}`."""

    async def visit(
        subject: Annotated[str, Path(alias=f"{noun}_id")], caller: Authenticated, database: Db, games: Games
    ) -> Visit:
        entered = await enter(database, games, caller, subject, noun)
        if game_id:
            entered.require_game(game_id)
        return entered

    return visit


CampaignVisit = Annotated[Visit, Depends(entrance("campaign"))]
TeamVisit = Annotated[Visit, Depends(entrance("team"))]
EpisodeVisit = Annotated[Visit, Depends(entrance("episode"))]
