"""Who sits where in a round. The state must have been loaded with the round's number."""

from collections.abc import Collection, Iterator
from operator import attrgetter

from cliffhanger.campaigns.rules.records import Bye, Episode, Round, teams_in
from cliffhanger.campaigns.rules.state import State
from cliffhanger.core.faults import Fault
from cliffhanger.core.words import suffixed


def tables_of(state: State, round_number: int) -> list[Episode]:
    """Return a round's tables in the order of their numbers, less those that were called off."""
    standing = (table for table in state.of(Episode, round_number) if table.status != "retired")
    return sorted(standing, key=attrgetter("table_number"))


def byes_of(state: State, round_number: int) -> list[int]:
    return [bye.team for bye in state.of(Bye, round_number)]


def places_in(state: State, round_number: int) -> dict[int, Episode | None]:
    """Return the table of each team that has a place in a round, or None for a team with a bye."""
    seated = {team: table for table in tables_of(state, round_number) for team in teams_in(state, table.number)}
    return dict.fromkeys(byes_of(state, round_number)) | seated


def place_in_words(table: Episode | None) -> str:
    """Return a phrase for a place, to follow a team's name."""
    return "has a bye" if table is None else f"is at table {table.table_number}"


def has_begun(table: Episode, known: Collection[int] = ()) -> bool:
    """Return whether a table has had a result, or is among those `known` to have begun in a live game or a draft."""
    return table.result is not None or table.dispute is not None or table.number in known


def table_title(round_name: str, table_number: int | None) -> str:
    """Return the title that a table has until someone gives it another."""
    ending = f", table {table_number}"
    return suffixed(round_name, ending)


def check_running(night: Round) -> Iterator[Fault]:
    """Yield a fault if a round has been closed or cancelled."""
    if night.status in ("closed", "cancelled"):
        yield Fault(f"round-{night.status}", f"{night.name} has been {night.status}. An organiser can reopen it.")
