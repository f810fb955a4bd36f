"""What a chronicle tells, as plain values. Both formats are written from a `Season`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cliffhanger.core.words import listed
from cliffhanger.schemas.careers import Fallen
from cliffhanger.schemas.finales import Finale
from cliffhanger.schemas.prizes import Prize
from cliffhanger.schemas.standings import Standing
from cliffhanger.web.chart import Chart


@dataclass(frozen=True, kw_only=True)
class Chapter:
    """One played game. Its teams are given by name, and `teams` leaves out one that is `absent`."""

    number: int
    title: str
    played_on: str | None
    storyline: str | None
    teams: Sequence[str]
    victors: Sequence[str]
    absent: str | None
    write_up: str
    accounts: Sequence[tuple[str, str]]
    """The teams' own write-ups, each after its team's name."""
    stakes: Sequence[tuple[str, Sequence[str]]]
    """The name of each prize that was at stake, with the teams that won it, if any did."""
    fallen: Sequence[Fallen]

    @property
    def outcome(self) -> str:
        """Who played and who won, in sentences."""
        field = f"{self.absent} forfeited." if self.absent else f"{listed(self.teams)} took the field."
        return f"{field} Victory went to {listed(self.victors)}." if self.victors else f"{field} There was no victor."


@dataclass(frozen=True, kw_only=True)
class StorylineEntry:
    """A storyline, with its finale if it has finished."""

    name: str
    synopsis: str
    finale: Finale | None


@dataclass(frozen=True, kw_only=True)
class Model:
    id: str
    name: str


@dataclass(frozen=True, kw_only=True)
class CastEntry:
    """A team and all who have belonged to it. `player` is None for a share token, and for the organiser's foes."""

    id: str
    name: str
    player: str | None
    models: Sequence[Model]


@dataclass(frozen=True, kw_only=True)
class Season:
    """A campaign, finished or so far. `notes` and JPEG `photographs` are by the id of their team or model."""

    name: str
    game: str
    description: str
    finale: Finale | None
    standings: Sequence[Standing]
    order: str
    """How the standings are ordered, in words."""
    chart: Chart | None
    prizes: Sequence[Prize]
    storylines: Sequence[StorylineEntry]
    chapters: Sequence[Chapter]
    cast: Sequence[CastEntry]
    fallen: Sequence[Fallen]
    notes: Mapping[str, str]
    photographs: Mapping[str, bytes]

    @property
    def days(self) -> list[str]:
        """The dates of the first game and the last: one if they are the same, and none if no game is dated."""
        days = sorted(chapter.played_on for chapter in self.chapters if chapter.played_on)
        return sorted({*days[:1], *days[-1:]})
