"""`Arrangement`: a night's tables and byes as an organiser has them on the page, before they are published."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Annotated, Self

from pydantic import Field, TypeAdapter

from cliffhanger.schemas.rounds import MAX_TABLES, OddTeam, PairingMethod, Round, RoundTable, Suggestion
from cliffhanger.web.errors import refused_because
from cliffhanger.web.forms import Body, digest_of

NEW_TABLE, BYE, OUT = "new", "bye", "out"
"""Where a team can be moved, besides to a table's number."""

_MOST_BYTES = 200_000


@dataclass(frozen=True)
class Place:
    """A table with its teams, or a bye for one team."""

    number: int | None
    """None for a bye."""
    team_ids: Annotated[tuple[str, ...], Field(min_length=1)]
    why: str = ""
    kept: bool = False
    """Whether pairing the rest again leaves it alone."""

    @property
    def title(self) -> str:
        return f"Table {self.number}" if self.number else "Bye"


@dataclass(frozen=True)
class Arrangement:
    """Who sits where. It travels in the page's address, so reloading keeps it and Back takes back one change."""

    places: Annotated[tuple[Place, ...], Field(max_length=2 * MAX_TABLES)] = ()
    based_on: str = ""
    """The `fingerprint` of the published tables that the organiser began from."""
    method: PairingMethod = "standings"
    odd: OddTeam = "three-way"

    @classmethod
    def published_in(cls, night: Round) -> Self:
        tables = [Place(table.number, tuple(table.team_ids), kept=True) for table in night.tables]
        published = cls((*tables, *(Place(None, (team_id,), kept=True) for team_id in night.byes)))
        return replace(published, based_on=published.fingerprint)

    @property
    def tables(self) -> list[Place]:
        return sorted((place for place in self.places if place.number), key=lambda place: place.number or 0)

    @property
    def byes(self) -> list[Place]:
        return [place for place in self.places if not place.number]

    @property
    def team_ids(self) -> list[str]:
        """The teams that have a table or a bye."""
        return [team_id for place in self.places for team_id in place.team_ids]

    @property
    def fingerprint(self) -> str:
        """A hash of who plays whom and who has a bye, in whatever order."""
        return digest_of(sorted((place.number is None, sorted(place.team_ids)) for place in self.places))

    @property
    def body(self) -> Body:
        """The body that publishes it."""
        tables = [{"team_ids": list(table.team_ids)} for table in self.tables]
        return {"tables": tables, "byes": [bye.team_ids[0] for bye in self.byes]}

    def without(self, team_ids: Container[str]) -> Self:
        """Return it with these teams taken out. A table that loses one also loses its reason."""
        return self._with_places(_without(place, team_ids) for place in self.places)

    def moved(self, moves: Mapping[str, str]) -> Self:
        """Return it with each team in its new place. All that go to `NEW_TABLE` sit together."""
        arrivals: dict[int, list[str]] = {table.number: [] for table in self.tables if table.number}
        numbers = {str(number): number for number in arrivals}
        numbers[NEW_TABLE] = next(self._free_numbers())
        for team_id, target in moves.items():
            if target in numbers:
                arrivals.setdefault(numbers[target], []).append(team_id)
        left = self.without(moves)
        stayed = {table.number: table.team_ids for table in left.tables}
        joined = [Place(at, (*stayed.get(at, ()), *teams), kept=True) for at, teams in arrivals.items() if teams]
        byes = [Place(None, (team_id,), kept=True) for team_id, target in moves.items() if target == BYE]
        untouched = [place for place in left.places if not arrivals.get(place.number or 0)]
        return self._with_places([*untouched, *joined, *byes])

    def place_of(self, team_id: str) -> str:
        """Return where a team is, in the terms of `moved`."""
        return next((str(place.number or BYE) for place in self.places if team_id in place.team_ids), OUT)

    def swapped(self, one: str, other: str) -> Self:
        return self.moved({one: self.place_of(other), other: self.place_of(one)})

    def keeping(self, team_ids: Container[str]) -> Self:
        """Return it with just those places marked as kept whose first team is one of these."""
        return self._with_places(replace(place, kept=place.team_ids[0] in team_ids) for place in self.places)

    def only_kept(self) -> Self:
        return self._with_places(place for place in self.places if place.kept)

    def with_suggested(self, suggestion: Suggestion) -> Self:
        """Return it with a suggestion's byes, and those of its tables whose teams have no place yet."""
        free, placed = self._free_numbers(), set(self.team_ids)
        new = [table for table in suggestion.tables if placed.isdisjoint(table.team_ids)]
        tables = [Place(next(free), tuple(table.team_ids), table.why) for table in new]
        return self._with_places([*self.places, *tables, *(Place(None, (team_id,)) for team_id in suggestion.byes)])

    def around(self, begun: Collection[RoundTable]) -> Self:
        """Return it with the tables that have begun exactly as they are."""
        rest = self.without({team_id for table in begun for team_id in table.team_ids})
        fixed = [Place(table.number, tuple(table.team_ids), kept=True) for table in begun]
        return self._with_places([*fixed, *rest.places])

    def numbered_after(self, published: Iterable[RoundTable]) -> Self:
        """Return it numbered as publishing would: an unchanged table keeps its number, and the rest fill the gaps."""
        numbers = {frozenset(table.team_ids): table.number for table in published}
        taken = {numbers.get(frozenset(table.team_ids)) for table in self.tables}
        free = (number for number in count(1) if number not in taken)
        tables = [replace(table, number=numbers.get(frozenset(table.team_ids)) or next(free)) for table in self.tables]
        return self._with_places([*tables, *self.byes])

    def _free_numbers(self) -> Iterator[int]:
        taken = {place.number for place in self.places}
        return (number for number in count(1) if number not in taken)

    def _with_places(self, places: Iterable[Place]) -> Self:
        return replace(self, places=tuple(place for place in places if place.team_ids))


def _without(place: Place, team_ids: Container[str]) -> Place:
    left = tuple(team_id for team_id in place.team_ids if team_id not in team_ids)
    return place if left == place.team_ids else Place(place.number, left, kept=place.kept and len(left) > 1)


_ADAPTER = TypeAdapter(Arrangement)


def encoded(arrangement: Arrangement) -> str:
    """Return an arrangement as text for an address. It is compressed, so that a large club's fits."""
    return urlsafe_b64encode(zlib.compress(_ADAPTER.dump_json(arrangement, exclude_defaults=True))).decode()


def decoded(text: str) -> Arrangement:
    """Return the arrangement that `encoded` wrote, or refuse text that is not one."""
    try:
        return _ADAPTER.validate_json(zlib.decompressobj().decompress(urlsafe_b64decode(text), _MOST_BYTES))
    except (ValueError, zlib.error):
        raise refused_because("This arrangement is damaged. Open the night's tables again from its board.") from None
