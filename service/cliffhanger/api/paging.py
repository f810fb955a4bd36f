"""Keyset paging: a cursor is the sort key of the last item, so a page costs the same however deep it lies."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, Query
from sqlalchemy import ColumnElement, Row, Select, literal, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel.ext.asyncio.session import AsyncSession
from sqlmodel.sql.expression import SelectOfScalar

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.schemas.common import Page

MAX_PAGE = 500
MAX_PAGE_NUMBER = 1_000_000
_CURSOR = re.compile(r"[0-9]{1,9}(\.[0-9]{1,9})*")

ItemT = TypeVar("ItemT")
ObjectT = TypeVar("ObjectT")
QueryT = TypeVar("QueryT", bound=Select[*tuple[Any, ...]])
AnyRow = Row[*tuple[Any, ...]]


@dataclass(frozen=True)
class Paginator:
    """The page of a list that a request asks for, and the means of fetching it."""

    limit: int
    after: tuple[int, ...] | None = None
    descending: bool = False

    def continued(self, cursor: str) -> "Paginator":
        """Return the paginator of the page that this cursor leads to."""
        return replace(self, after=tuple(map(int, cursor.split("."))))

    async def fetch(
        self, connection: AsyncConnection, query: Select[*tuple[Any, ...]], *key: ColumnElement[int]
    ) -> tuple[Sequence[AnyRow], str | None]:
        """Return one page of `query`, which must select the columns of `key`, and the cursor of the next page."""
        rows = (await connection.execute(self._restrict(query, key))).all()
        if len(rows) <= self.limit:
            return rows, None
        last = rows[self.limit - 1]._mapping
        return rows[: self.limit], ".".join(str(last[column]) for column in key)

    async def page(
        self,
        connection: AsyncConnection,
        query: Select[*tuple[Any, ...]],
        key: Sequence[ColumnElement[int]],
        view: Callable[[AnyRow], ItemT],
    ) -> Page[ItemT]:
        """Like `fetch`, but return a `Page` of each row's `view`."""
        rows, following = await self.fetch(connection, query, *key)
        return Page(items=[view(row) for row in rows], next=following)

    async def page_of_objects(
        self,
        session: AsyncSession,
        query: SelectOfScalar[ObjectT],
        view: Callable[[ObjectT], ItemT],
        *,
        order_by: str = "number",
    ) -> Page[ItemT]:
        """Like `page`, but for SQLModel objects that are ordered by one integer column."""
        found = (await session.exec(self._restrict(query, [query.selected_columns[order_by]]))).all()
        following = str(getattr(found[self.limit - 1], order_by)) if len(found) > self.limit else None
        return Page(items=[view(each) for each in found[: self.limit]], next=following)

    def slice(self, items: Sequence[ItemT]) -> Page[ItemT]:
        """Return one page of a list that is already in memory."""
        ordered = items[::-1] if self.descending else items
        start = self._cursor(1)[0] if self.after else 0
        end = start + self.limit
        return Page(items=list(ordered[start:end]), next=str(end) if end < len(ordered) else None)

    def _restrict(self, query: QueryT, key: Sequence[ColumnElement[int]]) -> QueryT:
        """Return the query for this page, plus one row that shows whether there is another."""
        if self.after is not None:
            position, cursor = tuple_(*key), tuple_(*map(literal, self._cursor(len(key))))
            query = query.where(position < cursor if self.descending else position > cursor)
        order = [column.desc() if self.descending else column for column in key]
        return query.order_by(*order).limit(self.limit + 1)

    def _cursor(self, length: int) -> tuple[int, ...]:
        if self.after is None or len(self.after) != length:
            raise _bad_cursor()
        return self.after


def _bad_cursor() -> Refusal:
    return Refusal(invalid("invalid-request", "after: Must be the `next` of an earlier page of this list.", None))


async def _paginator(
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE, description="The most items to return.")] = MAX_PAGE,
    after: Annotated[str | None, Query(description="The `next` of the previous page.")] = None,
    order: Annotated[Literal["asc", "desc"], Query(description="`desc` reverses the list.")] = "asc",
) -> Paginator:
    if after is not None and not _CURSOR.fullmatch(after):
        raise _bad_cursor()
    first = Paginator(limit, descending=order == "desc")
    return first.continued(after) if after else first


PageNumber = Annotated[int, Query(ge=1, le=MAX_PAGE_NUMBER, description="The page, counted back from the newest.")]
PageSize = Annotated[int, Query(ge=1, le=MAX_PAGE, description="How many a page holds.")]
Paging = Annotated[Paginator, Depends(_paginator)]
