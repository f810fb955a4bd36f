"""Loading a campaign's records from their tables, and saving the ones that changed.

A game only says which table holds each kind of record, and which of its rows a command needs.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from pydantic_core import from_json
from sqlalchemy import (
    BindParameter,
    Boolean,
    Column,
    ColumnElement,
    CompoundSelect,
    Delete,
    Insert,
    Integer,
    Select,
    Table,
    Update,
    bindparam,
    false,
    literal_column,
    select,
    true,
    tuple_,
    union_all,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import MANY_RECORDS, in_thread_if
from cliffhanger.campaigns.cache import HeadCache
from cliffhanger.campaigns.rules.command import EVERY_TEAM
from cliffhanger.campaigns.rules.entries import Columns
from cliffhanger.campaigns.rules.records import (
    Appearance,
    Attendance,
    Balance,
    Bye,
    Episode,
    Prize,
    Round,
    Settings,
    SignOff,
    Stake,
    Storyline,
    Team,
    house_rules_size,
)
from cliffhanger.campaigns.rules.state import Record, State, columns_of
from cliffhanger.campaigns.tables import (
    APPEARANCE,
    ATTENDANCE,
    BALANCE,
    BYE,
    CAMPAIGN,
    EPISODE,
    PRIZE,
    ROUND,
    SETTINGS,
    SIGN_OFF,
    STAKE,
    STORYLINE,
    TEAM,
)
from cliffhanger.store.sql import JsonArray, execute_in_batches

_CAMPAIGN: BindParameter[str] = bindparam("campaign")
_CAMPAIGNS: BindParameter[Any] = bindparam("campaigns", expanding=True)
_NAMED: BindParameter[Any] = bindparam("named", expanding=True, type_=Integer)
_NAMED_EPISODES = (
    select(EPISODE.c.number).where(EPISODE.c.campaign_id == _CAMPAIGN, EPISODE.c.number.in_(_NAMED)),
    select(EPISODE.c.number).where(EPISODE.c.campaign_id == _CAMPAIGN, EPISODE.c.round.in_(_NAMED)),
)
_HEAD_ROW_INDEX = -1
_LATEST = "latest"
_RECORD_BYTES = 700
_STATE_CACHE = HeadCache[State](capacity=6_000_000)
_Holds = Callable[[Column[Any]], ColumnElement[bool]]


@dataclass(frozen=True)
class LoadScope:
    """What one load covers. Each field gives the condition that a column holds one of some numbers.

    `named` are the numbers that a command names, `teams` the teams that those belong to, and `episodes` the named
    episodes, the tables of the named rounds, and the episodes that the teams have still to play.
    """

    named: _Holds
    teams: _Holds
    episodes: _Holds


@dataclass(frozen=True)
class TableMapping:
    """The link between a kind of record and its table.

    `in_scope` gives the condition for the rows that a load needs. `anchor` is for a table whose rows belong to a team:
    it names the column that holds a row's number and the column that holds its team, so that a command which names the
    number loads that whole team.
    """

    record: type[Record]
    table: Table
    in_scope: Callable[[LoadScope], ColumnElement[bool]]
    anchor: tuple[str, str] | None = None

    @cached_property
    def columns(self) -> list[ColumnElement[Any]]:
        return [self.table.c[field.name] for field in fields(self.record)]

    @cached_property
    def _boolean_positions(self) -> list[int]:
        """The positions of the boolean columns, which SQLite returns as integers."""
        return [index for index, column in enumerate(self.columns) if isinstance(column.type, Boolean)]

    def record_from(self, values: Iterable[Any]) -> Record:
        """Make a record from a row's values, given in the order of `columns`."""
        row = list(values)
        for index in self._boolean_positions:
            row[index] = bool(row[index])
        return self.record(*row)

    def rows_of(self, campaign_id: str) -> Select[*tuple[Any, ...]]:
        return select(*self.columns).where(self.table.c.campaign_id == campaign_id)

    @cached_property
    def insert(self) -> Insert:
        return self.table.insert()

    @cached_property
    def update(self) -> Update:
        return self.table.update().where(*self._by_key)

    @cached_property
    def delete(self) -> Delete:
        return self.table.delete().where(*self._by_key)

    @cached_property
    def _by_key(self) -> list[ColumnElement[bool]]:
        return [self.table.c[name] == bindparam(f"key_{name}") for name in ("campaign_id", *self.record.KEY)]


SHARED_TABLES = (
    TableMapping(Settings, SETTINGS, lambda scope: true()),
    TableMapping(Team, TEAM, lambda scope: scope.teams(TEAM.c.number), anchor=("number", "number")),
    TableMapping(Balance, BALANCE, lambda scope: scope.teams(BALANCE.c.team)),
    # Any write may touch a game of a finished storyline, so those are always loaded.
    TableMapping(Storyline, STORYLINE, lambda scope: scope.named(STORYLINE.c.number) | STORYLINE.c.ending.is_not(None)),
    TableMapping(Round, ROUND, lambda scope: scope.named(ROUND.c.number)),
    TableMapping(Attendance, ATTENDANCE, lambda scope: scope.named(ATTENDANCE.c.round)),
    TableMapping(Bye, BYE, lambda scope: scope.named(BYE.c.round)),
    TableMapping(Episode, EPISODE, lambda scope: scope.episodes(EPISODE.c.number)),
    TableMapping(
        Appearance, APPEARANCE, lambda scope: scope.episodes(APPEARANCE.c.episode), anchor=("episode", "team")
    ),
    TableMapping(SignOff, SIGN_OFF, lambda scope: scope.named(SIGN_OFF.c.episode)),
    TableMapping(Prize, PRIZE, lambda scope: scope.named(PRIZE.c.number)),
    TableMapping(Stake, STAKE, lambda scope: scope.named(STAKE.c.prize)),
)


class Storage:
    """Loads and saves one game's records. List each table after those that it refers to."""

    def __init__(self, *own: TableMapping) -> None:
        self.tables = (*SHARED_TABLES, *own)
        self._by_record = {mapping.record: mapping for mapping in self.tables}

    def mapping_of(self, record: type[Record]) -> TableMapping:
        return self._by_record[record]

    async def load(self, connection: AsyncConnection, campaign_id: str, numbers: Iterable[int] = ()) -> State:
        """Load the records with these numbers and their whole teams, in one query and so as of one moment."""
        named = _sorted_numbers(numbers)
        query = self._load_every_team_query if EVERY_TEAM in named else self._load_query
        rows = (await connection.execute(query, {"campaign": campaign_id, "named": named or [0]})).all()
        state = await self._state_from(rows)
        self.cache(campaign_id, named, next(head for index, head in rows if index == _HEAD_ROW_INDEX), state)
        return state

    async def load_games(self, connection: AsyncConnection, campaign_id: str, numbers: Iterable[int]) -> State:
        """Load these episodes and rounds, with the rounds' tables, but none of their teams. It is for showing them."""
        parameters = {"campaign": campaign_id, "named": _sorted_numbers(numbers) or [0]}
        return await self._state_from((await connection.execute(self._load_games_query, parameters)).all())

    async def load_teams(self, connection: AsyncConnection, teams: Mapping[str, Sequence[int]]) -> dict[str, State]:
        """Load some teams of each of several campaigns, by the campaign's id, in one query at most."""
        if not teams:
            return {}
        pairs = [(each, team) for each in teams for team in teams[each]]
        wanted = {"campaigns": list(teams), "numbers": list({team for _, team in pairs}), "pairs": pairs}
        rows = {each: list[tuple[int, str]]() for each in teams}
        for campaign_id, index, values in await connection.execute(self._load_teams_query, wanted):
            rows[campaign_id].append((index, values))
        return {each: await self._state_from(rows[each]) for each in teams}

    async def _state_from(self, rows: Sequence[Sequence[Any]]) -> State:
        records = (self.tables[index].record_from(from_json(row)) for index, row in rows if index != _HEAD_ROW_INDEX)
        return await in_thread_if(len(rows) > MANY_RECORDS, State.holding, records)

    def cached(self, campaign_id: str, numbers: Iterable[int], head: str) -> State | None:
        """Return a cached state that holds all that `load` would, if the journal's head is still `head`."""
        named = _sorted_numbers(numbers)
        if (state := _STATE_CACHE.get((campaign_id, named), head)) is not None:
            return state
        wider = (_STATE_CACHE.get((campaign_id, key), head) for key in (_LATEST, (EVERY_TEAM,)))
        return next((each for each in wider if each and all(self._holds_team_of(each, one) for one in named)), None)

    def _holds_team_of(self, state: State, number: int) -> bool:
        """Return whether `number` is a team in the state, or one of a team's own things.

        Such a record is only ever loaded with the whole of its team, so the rest must be there too.
        """
        own = (mapping for mapping in self.tables if mapping.anchor and mapping.anchor[:1] == mapping.record.KEY)
        return any(state.get(mapping.record, number) for mapping in own)

    def cache(self, campaign_id: str, numbers: Iterable[int], head: str, state: State) -> None:
        """Cache a state under the journal's head. It may hold more than a load of `numbers` would."""
        for key in (_sorted_numbers(numbers), _LATEST):
            _STATE_CACHE.put((campaign_id, key), head, state, state.size * _RECORD_BYTES + house_rules_size(state))

    async def save(self, connection: AsyncConnection, campaign_id: str, before: State, after: State) -> None:
        """Insert, update and delete the rows of the records that differ between two states."""
        is_long = max(before.size, after.size) > MANY_RECORDS
        added, changed, dropped = await in_thread_if(is_long, _rows_to_save, campaign_id, before, after)
        if unmapped := added.keys() - self._by_record.keys():
            raise TypeError(f"Add a TableMapping for {unmapped.pop().__name__} to the game's Storage.")
        for mapping in self.tables:
            if rows := added.get(mapping.record):
                await execute_in_batches(connection, mapping.insert, rows)
            if rows := changed.get(mapping.record):
                await execute_in_batches(connection, mapping.update, rows)
        for mapping in reversed(self.tables):
            if rows := dropped.get(mapping.record):
                await execute_in_batches(connection, mapping.delete, rows)

    @cached_property
    def _load_query(self) -> CompoundSelect[int, str]:
        return self._query(_load_scope(self.tables, every_team=False))

    @cached_property
    def _load_every_team_query(self) -> CompoundSelect[int, str]:
        return self._query(_load_scope(self.tables, every_team=True))

    @cached_property
    def _load_games_query(self) -> CompoundSelect[int, str]:
        return self._query(_scope_of_games())

    @cached_property
    def _load_teams_query(self) -> CompoundSelect[str, int, str]:
        scope = _scope_of_teams()
        return union_all(
            *(
                select(
                    mapping.table.c.campaign_id, literal_column(str(index), Integer), JsonArray(*mapping.columns)
                ).where(mapping.table.c.campaign_id.in_(_CAMPAIGNS), mapping.in_scope(scope))
                for index, mapping in enumerate(self.tables)
            )
        )

    def _query(self, scope: LoadScope) -> CompoundSelect[int, str]:
        """Build the load's query. It gives the journal's head, and each record as (table index, JSON array)."""
        return union_all(
            select(literal_column(str(_HEAD_ROW_INDEX), Integer), CAMPAIGN.c.head_hash).where(
                CAMPAIGN.c.id == _CAMPAIGN
            ),
            *(
                select(literal_column(str(index), Integer), JsonArray(*mapping.columns)).where(
                    mapping.table.c.campaign_id == _CAMPAIGN, mapping.in_scope(scope)
                )
                for index, mapping in enumerate(self.tables)
            ),
        )


def _rows_to_save(campaign_id: str, before: State, after: State) -> Sequence[dict[type[Record], list[Columns]]]:
    """Return the rows to insert, to update and to delete, each by their kind of record."""
    added, changed, dropped = (defaultdict[type[Record], list[Columns]](list) for _ in range(3))
    for old, new in after.changes_since(before):
        if old and new:
            changed[type(new)].append(columns_of(new) | _key(campaign_id, new))
        elif new:
            added[type(new)].append(columns_of(new) | {"campaign_id": campaign_id})
        elif old:
            dropped[type(old)].append(_key(campaign_id, old))
    return added, changed, dropped


def _sorted_numbers(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(set(numbers)))


def _load_scope(tables: Sequence[TableMapping], *, every_team: bool) -> LoadScope:
    anchors = [
        select(table.c[team].label("number")).where(
            table.c.campaign_id == _CAMPAIGN, true() if every_team and table is TEAM else table.c[number].in_(_NAMED)
        )
        for table, (number, team) in ((mapping.table, mapping.anchor) for mapping in tables if mapping.anchor)
    ]
    teams = select(union_all(*anchors).cte("reached_team").c.number)
    episodes = union_all(
        *_NAMED_EPISODES,
        select(APPEARANCE.c.episode).where(
            APPEARANCE.c.campaign_id == _CAMPAIGN, APPEARANCE.c.team.in_(teams), APPEARANCE.c.upcoming == true()
        ),
    )
    reached = select(episodes.cte("reached_episode").c.number)
    return LoadScope(
        lambda column: column.in_(_NAMED), lambda column: column.in_(teams), lambda column: column.in_(reached)
    )


def _scope_of_games() -> LoadScope:
    reached = select(union_all(*_NAMED_EPISODES).cte("reached_episode").c.number)
    return LoadScope(lambda column: column.in_(_NAMED), lambda _: false(), lambda column: column.in_(reached))


def _scope_of_teams() -> LoadScope:
    """Return the scope of `load_teams`, in which a number counts only with its own campaign."""
    numbers: BindParameter[Any] = bindparam("numbers", expanding=True, type_=Integer)
    pairs: BindParameter[Any] = bindparam("pairs", expanding=True)

    def with_campaign(column: Column[Any]) -> ColumnElement[Any]:
        return tuple_(column.table.c.campaign_id, column)

    def teams(column: Column[Any]) -> ColumnElement[bool]:
        # The numbers alone are there for SQLite, which uses no index for a list of pairs.
        return column.in_(numbers) & with_campaign(column).in_(pairs)

    upcoming = (
        select(APPEARANCE.c.campaign_id, APPEARANCE.c.episode)
        .where(APPEARANCE.c.campaign_id.in_(_CAMPAIGNS), teams(APPEARANCE.c.team), APPEARANCE.c.upcoming == true())
        .cte("reached_episode")
    )
    return LoadScope(lambda _: false(), teams, lambda column: with_campaign(column).in_(select(upcoming)))


def _key(campaign_id: str, record: Record) -> Columns:
    return {
        f"key_{name}": value
        for name, value in zip(("campaign_id", *record.KEY), (campaign_id, *record.key), strict=True)
    }
