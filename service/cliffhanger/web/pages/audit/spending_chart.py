"""A campaign's spending arranged as bars, which `audit/spending_chart.html` draws."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from cliffhanger.schemas.spending import Spending


@dataclass(frozen=True)
class Bar:
    """What a team spent on one model, or on itself, with a part for each ledger and purpose."""

    parts: list[Spending]

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)


@dataclass(frozen=True)
class TeamBars:
    """One team's bars, the longest first."""

    team_id: str
    bars: list[Bar]

    @property
    def points(self) -> int:
        return sum(bar.points for bar in self.bars)

    @property
    def parts(self) -> list[Spending]:
        return [part for bar in self.bars for part in bar.parts]


@dataclass(frozen=True)
class SpendingChart:
    """A bar for each model that points were spent on, by team, with the team that spent most first."""

    teams: list[TeamBars]

    @classmethod
    def of(cls, spending: Sequence[Spending]) -> "SpendingChart":
        teams = []
        for own in _grouped(spending, lambda item: item.team_id):
            bars = map(Bar, _grouped(own, lambda item: item.character_id))
            teams.append(TeamBars(own[0].team_id, sorted(bars, key=lambda bar: -bar.points)))
        return cls(sorted(teams, key=lambda team: -team.points))

    @property
    def longest(self) -> int:
        """The points that fill the chart's width. Every bar is drawn to this one scale."""
        return max(team.bars[0].points for team in self.teams)


def _grouped(items: Iterable[Spending], key: Callable[[Spending], Hashable]) -> Iterable[list[Spending]]:
    groups: defaultdict[Hashable, list[Spending]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups.values()
