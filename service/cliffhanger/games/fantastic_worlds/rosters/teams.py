"""Reads the rows of a roster's teams and models, collecting every fault and warning."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from pydantic import ValidationError

from cliffhanger.core.faults import MOST_FAULTS, Advice, Refusal
from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rosters.columns import BALANCES, LAYOUT, TEAM_WIDE
from cliffhanger.games.fantastic_worlds.rosters.grouping import team_key
from cliffhanger.games.fantastic_worlds.rosters.notation import Notation, entries, id_of, unread_marks
from cliffhanger.games.fantastic_worlds.rosters.values import (
    ALIGNMENTS,
    may_hold_a_count,
    read_flag,
    read_model_names,
    read_name,
    read_number,
    read_points,
)
from cliffhanger.games.fantastic_worlds.rules.equipment import MAX_ITEMS
from cliffhanger.games.fantastic_worlds.rules.importing import ListedModel, ListedTeam
from cliffhanger.schemas.fantastic_worlds.builds import AbilityIn, CharacterIn
from cliffhanger.spreadsheets.cells import CellFault, bad_cell, on_sheet
from cliffhanger.spreadsheets.names import Names, UnreadableText, folded, quoted
from cliffhanger.spreadsheets.reading import MAX_ROWS
from cliffhanger.spreadsheets.tables import Row

ValueT = TypeVar("ValueT")

MAX_ABILITIES = 20_000
"""The most abilities, upgrades and injuries in a file, which is enough for the largest team."""

_MOST_GAMES_OUT = 100
_TO_GIVE_MORE = {
    "equipment": "If each model has its own, give the total in one row, such as 'Rope x2'.",
    **dict.fromkeys(BALANCES, "If each model has its own, give the total in one row."),
}


@dataclass(frozen=True, slots=True)
class Player:
    """A member of the club, whom a roster's player column may name."""

    id: str
    name: str
    seat: int


@dataclass
class TeamReader:
    """A reader of a roster's rows that collects faults.

    A cell that it cannot read adds a fault and gives `None`, so that one pass finds every fault.
    """

    notation: Notation
    players: Sequence[Player]
    seat: int
    warnings: list[Advice] = field(default_factory=list)
    # Each fault comes after the number of its sheet.
    faults: list[tuple[int, CellFault]] = field(default_factory=list)
    _sheets: list[str | None] = field(default_factory=list)
    _models_read: int = 0
    _abilities_read: int = 0

    def begin_sheet(self, label: str | None, faults: Iterable[CellFault], warnings: Iterable[Advice]) -> None:
        """Move on to the next sheet, with the faults and warnings that it already has."""
        self._sheets.append(label)
        self.warnings += [on_sheet(warning, label) for warning in warnings]
        for fault in faults:
            self._add(fault)

    def warn(self, code: str, detail: str) -> None:
        self.warnings.append(on_sheet(Advice(code, detail), self._sheets[-1]))

    def refusal(self) -> Refusal:
        """Return the refusal that gives each fault once, in the order of the sheets and their rows."""
        ordered = sorted(dict.fromkeys(self.faults), key=lambda found: (found[0], found[1].row))
        return Refusal(*(on_sheet(fault, self._sheets[sheet]) for sheet, fault in ordered))

    def team(self, own_rows: Sequence[Row], labels: Sequence[Row]) -> ListedTeam | None:
        """Read one team from its rows and the labels above them. Return None if it has no name or alignment."""
        first, rows = own_rows[0], [*labels, *own_rows]
        name = self._cell(first, "team", read_name)
        self._shared([*labels, first], "team", team_key)
        seat = self._shared(rows, "player", self._seat_of)
        alignment = self._shared(rows, "alignment", ALIGNMENTS.need)
        heroic, reputation = (self._shared(rows, ledger, read_points) for ledger in BALANCES)
        equipment = self._shared(rows, "equipment", self._items, same=lambda one, other: sorted(one) == sorted(other))
        for row in rows:
            self._warn_of_marks(row)
        models = [self._models(row) for row in rows if row.cells.keys() - TEAM_WIDE]
        if not models:
            self._fault(first, "name", f"The team {quoted(first.cells['team'])} has no models.")
        elif not any("alignment" in row.cells for row in rows):
            detail = f"Say whether the team {quoted(first.cells['team'])} is heroic or villainous, under this heading."
            self._fault(first, "alignment", detail)
        if name is None or alignment is None:
            return None
        return ListedTeam(
            row=first.number,
            name=name,
            alignment=alignment,
            seat=self.seat if seat is None else seat,
            heroic=heroic or 0,
            reputation=reputation or 0,
            equipment=equipment or (),
            equipment_row=next((row for row in rows if "equipment" in row.cells), first).number,
            models=tuple(chain.from_iterable(models)),
            sheet=self._sheets[-1],
        )

    def _models(self, row: Row) -> list[ListedModel]:
        """Read the models of one row: one, or as many as its name counts. A row with a fault gives none."""
        notation, faults_before = self.notation, len(self.faults)
        names = self._names(row)
        leader, jumped = (bool(self._cell(row, column, read_flag)) for column in ("leader", "jumped"))
        archetype, pregen = self._origin(row, jumped=jumped)
        abilities = self._list(row, "abilities", self._built_with)
        since = (
            *self._list(row, "upgrades", notation.read_upgrade_or_injury),
            *self._list(row, "injuries", notation.read_injury),
        )
        self._count_abilities(row, len(names) * (len(abilities) + len(since)))
        games_out = self._cell(row, "games out", partial(read_number, least=0, most=_MOST_GAMES_OUT))
        if pregen and abilities:
            self._fault(row, "abilities", "A pregen keeps its printed sheet. List what it has gained under upgrades.")
        if archetype and not pregen and "name" not in row.cells:
            self._fault(row, "name", "The model needs a name.")
        if leader and len(names) > 1:
            self._fault(row, "leader", "A team has one leader, so give the leader a row of its own.")
        if len(self.faults) > faults_before:
            return []
        built_as, jumped_to = None if pregen else archetype, archetype if jumped else None
        builds = (
            CharacterIn(name=name, archetype=built_as, pregen=pregen, leader=leader, abilities=abilities)
            for name in names
        )
        return [
            ListedModel(row=row.number, build=build, jumped_to=jumped_to, since=since, games_out=games_out or 0)
            for build in builds
        ]

    def _names(self, row: Row) -> Sequence[str | None]:
        """Return the name of each model in a row, or one None if the row gives no name."""
        names, typed = self._cell(row, "name", read_model_names) or [], row.cells.get("name", "")
        self._models_read += len(names) or 1
        if self._models_read > MAX_ROWS:
            self._fault(row, "name", f"A file may list {MAX_ROWS} models.", "file-too-large")
            raise self.refusal()
        if len(names) > 1:
            detail = f"was read as {len(names)} models. If it is the name of one, write '1x' before it."
            self.warn("assumed-count", f"Row {row.number}: {quoted(typed)} {detail}")
        elif names and may_hold_a_count(typed):
            detail = "was read as the name of one model. For several, write such as '3x Guard'."
            self.warn("assumed-count", f"Row {row.number}: {quoted(typed)} {detail}")
        return [*names] or [None]

    def _count_abilities(self, row: Row, count: int) -> None:
        self._abilities_read += count
        if self._abilities_read > MAX_ABILITIES:
            detail = f"A file's models may have {MAX_ABILITIES:,} abilities and injuries. Import fewer teams at a time."
            self._fault(row, "abilities", detail, "file-too-large")
            raise self.refusal()

    def _warn_of_marks(self, row: Row) -> None:
        for column in LAYOUT.lists:
            if marks := unread_marks(row.cells.get(column, "")):
                detail = f"Row {row.number}, column {column}: Nothing was read from {quoted(' '.join(marks))}."
                self.warn("ignored-cells", detail)

    def _origin(self, row: Row, *, jumped: bool) -> tuple[str | None, str | None]:
        """Return the ids of a row's archetype and pregen. A pregen may be named in either column."""
        notation, typed = self.notation, row.cells.get("archetype", "")
        pregen = self._cell(row, "pregen", partial(id_of, notation.rules.pregens, notation.pregens))
        if not pregen and not notation.archetypes.get(typed) and (pregen := notation.pregens.get(typed)):
            archetype, typed = None, ""
        else:
            archetype = self._cell(row, "archetype", partial(id_of, notation.rules.archetypes, notation.archetypes))
        if not typed and (jumped or not (pregen or "pregen" in row.cells)):
            self._fault(row, "archetype", "Name the model's present archetype.")
        elif pregen and archetype and not jumped and archetype != notation.rules.pregens[pregen].archetype:
            self._fault(row, "archetype", "This is not the pregen's archetype. If it has jumped, say so under jumped.")
        return archetype, pregen

    def _built_with(self, text: str) -> AbilityIn:
        """Parse an ability that the model was built with."""
        if (learned := self.notation.read_ability(text)).granted:
            raise UnreadableText(f"{quoted(text)} came after the build, so list it under upgrades.")
        return learned.ability

    def _items(self, text: str) -> tuple[str, ...]:
        items = [self.notation.read_items(entry) for entry in entries(text)]
        # One over the limit is enough for the rules to refuse the team.
        return tuple(islice(chain.from_iterable(items), MAX_ITEMS + 1))

    def _seat_of(self, text: str) -> int:
        found = [player for player in self.players if text in (player.id, player.name)]
        found = found or [player for player in self.players if folded(text) == folded(player.name) != ""]
        if len(found) > 1:
            raise UnreadableText(
                f"The club has {len(found)} members called {quoted(text)}. Write the member's id instead."
            )
        if found:
            return found[0].seat
        return Names("active member of the club called", ((each.name, each.seat) for each in self.players)).need(text)

    def _shared(
        self,
        rows: Sequence[Row],
        column: str,
        read: Callable[[str], ValueT],
        same: Callable[[ValueT, ValueT], bool] = lambda one, other: one == other,
    ) -> ValueT | None:
        """Read a column that holds for the whole team. Its value may be given once or repeated, but not differ."""
        given = [(row, value) for row in rows if (value := self._cell(row, column, read)) is not None]
        if not given:
            return None
        (first, agreed), *others = given
        for row, value in others:
            if not same(value, agreed):
                here, there = quoted(row.cells[column]), quoted(first.cells[column])
                detail = f"{here} differs from {there} in row {first.number}, and this holds for the whole team."
                advice = _TO_GIVE_MORE.get(column, "Give it in one row.")
                self._fault(row, column, f"{detail} {advice}", "conflicting-cells")
        if others and agreed and column in _TO_GIVE_MORE:
            numbers = listed(str(row.number) for row, _ in given)
            detail = f"Rows {numbers}, column {column}: {quoted(first.cells[column])} was counted once, for the team."
            self.warn("counted-once", f"{detail} {_TO_GIVE_MORE[column]}")
        return agreed

    def _list(self, row: Row, column: str, read: Callable[[str], ValueT]) -> list[ValueT]:
        found = [self._read(row, column, read, entry) for entry in self._cell(row, column, entries) or ()]
        return [value for value in found if value is not None]

    def _cell(self, row: Row, column: str, read: Callable[[str], ValueT]) -> ValueT | None:
        return self._read(row, column, read, row.cells[column]) if column in row.cells else None

    def _read(self, row: Row, column: str, read: Callable[[str], ValueT], text: str) -> ValueT | None:
        try:
            return read(text)
        except ValidationError as error:
            self._fault(row, column, f"{quoted(text)}: {error.errors()[0]['msg']}.")
        except UnreadableText as error:
            self._fault(row, column, str(error))
        return None

    def _fault(self, row: Row, column: str, detail: str, code: str = "invalid-cell") -> None:
        self._add(bad_cell(detail, row.number, column, code))

    def _add(self, fault: CellFault) -> None:
        self.faults.append((len(self._sheets) - 1, fault))
        if len(self.faults) >= MOST_FAULTS:
            raise self.refusal()
