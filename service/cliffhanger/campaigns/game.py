"""The description of a game that the shared campaign code works from."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from fastapi import APIRouter
from pydantic import BaseModel

from cliffhanger.campaigns.ids import CampaignIds
from cliffhanger.campaigns.rules.command import AnyCommand
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.deaths import Death
from cliffhanger.campaigns.rules.engine import Engine
from cliffhanger.campaigns.rules.forfeits import Forfeit
from cliffhanger.campaigns.rules.history import ParsedEntry
from cliffhanger.campaigns.rules.honours import Showing
from cliffhanger.campaigns.rules.luck import TakenTest
from cliffhanger.campaigns.rules.records import RECORDS, Team
from cliffhanger.campaigns.rules.state import Record, State
from cliffhanger.campaigns.rules.tasks import Task
from cliffhanger.campaigns.storage import Storage
from cliffhanger.core.chain import digest
from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.schemas.common import Input


@dataclass(frozen=True)
class Amending:
    """How a game's results are amended.

    `result` is the schema of a result. `restate` makes the command that gives an episode, by its number, a new one.
    It is also given the entry that is being amended, as that was first written.
    """

    result: type[Input]
    restate: Callable[[CampaignIds, int, Any, ParsedEntry], AnyCommand]


@dataclass(frozen=True)
class Forfeiting:
    """How a game's episodes are forfeited.

    `reply` makes the game's written episode from a `WriteResult` and the episode's number. `more_fields` reads any
    fields that the game's `command` adds, given the `CommandExecutor` and that number.
    """

    command: type[Forfeit[Any]]
    reply: Callable[[Any, int], BaseModel]
    more_fields: Callable[[Any, int], Awaitable[dict[str, Any]]] | None = None


class MakeCarryOver(Protocol):
    """Makes the command that brings a team, by its number in the `source` state, into another campaign."""

    def __call__(self, source: State, number: int, *, seat: int, keep_balances: bool) -> AnyCommand: ...


@dataclass(frozen=True)
class Carrying:
    """How a game's teams are carried over. `models` gives the records of those that go with a team, in order."""

    command: MakeCarryOver
    models: Callable[[State, int], Iterable[Any]]


@dataclass(frozen=True, kw_only=True)
class Episodes:
    """What the shared code needs from a game whose teams play episodes. Such a game also has rounds."""

    amending: Amending
    forfeiting: Forfeiting
    deaths: Callable[[State, Mapping[int, str]], Iterable[Death]]
    """Lists the dead, given every team and each episode's stored result in the order of the story."""
    carrying: Carrying
    sides: Callable[[str], dict[int, str]] | None = None
    """For a game in which teams can be allies: reads the side of each team that has one from a stored result."""
    allegiance: Callable[[State, int], str] | None = None
    """For a game whose teams take sides: who a team fights for, in the plural. Pairing rivals sets them at odds."""
    showings: Callable[[str], Iterable[Showing]] | None = None
    """For a game whose results say what each model did: reads that from a stored result."""
    draft_has_content: Callable[[str], bool] = bool
    """Says whether the JSON of an unfinished result claims anything, or has only been opened."""


@dataclass(frozen=True)
class Testing:
    """Where a game keeps the tests that count towards luck.

    `record` is stored for each test that stands, with its `seq` and `team`. `taken` reads one such record.
    """

    record: type[Record]
    taken: Callable[[Any], TakenTest]


@dataclass(frozen=True)
class Game:
    """One game: its rules, tables and routes. `catalogue.py` lists them all."""

    name: str
    engine: Engine[Any]
    storage: Storage
    routers: tuple[APIRouter, ...]
    house_rules: type[Input]
    ruleset: str
    """The game's data in this release, as JSON. A new campaign is pinned to it."""
    waiting: Callable[[State, Team], Iterable[Task]]
    """Gives what a team has still to do, besides reporting and confirming results."""
    setup: type[Input] = Input
    """The schema of what a campaign of this game is created with, besides its house rules."""
    scores: Callable[[State], Mapping[int, dict[str, int]]] | None = None
    """For a game that ranks by more than victories and earnings: each team's measures, the weightiest first."""
    strength: Callable[[RuleContext[Any], int], int] | None = None
    """Measures a team, by its number, as it could be fielded today."""
    episodes: Episodes | None = None
    """For a game whose teams play episodes."""
    testing: Testing | None = None
    """For a game in which teams roll dice to spend their points."""

    def __post_init__(self) -> None:
        listed, stored = {*RECORDS, *self.engine.records}, {mapping.record for mapping in self.storage.tables}
        if names := sorted(record.__name__ for record in listed ^ stored):
            raise TypeError(f"{self.name} must list {', '.join(names)} in both its engine and its storage.")

    def require_episodes(self, pointer: str | None = None) -> Episodes:
        """Return the game's `episodes`, or refuse if it has none."""
        if self.episodes is None:
            raise Refusal(invalid("wrong-game", f"{self.name} has no episodes or rounds.", pointer))
        return self.episodes

    @cached_property
    def ruleset_hash(self) -> str:
        return digest(self.ruleset)
