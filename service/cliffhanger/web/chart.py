"""The geometry of a line chart of running totals, which `parts/chart.html` draws."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from math import ceil
from typing import Self

from cliffhanger.schemas.story import Chapter

MOST_LINES = 5
"""As many as have a colour and a marker of their own."""

_MOST_TICKS = 5


def _tick_interval(extent: int) -> int:
    """Return the smallest of 1, 2, 5, 10, 20 and so on that covers `extent` in at most `_MOST_TICKS` ticks."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * _MOST_TICKS >= extent))


@dataclass(frozen=True)
class Chart:
    """A line chart of what some teams had earned by each of the story's `milestones`. `names` are by team id.

    Its units are about a pixel each on a phone, so that the lettering is never shrunk.
    """

    milestones: Sequence[Chapter]
    names: Mapping[str, str]

    width, height = 300, 200
    left, right, top, bottom = 34, 288, 10, 164

    def favouring(self, team_ids: Container[str]) -> Self:
        """Return a chart with no more lines than can be told apart: those of these teams, and then the first."""
        chosen = sorted(self.names, key=lambda each: each not in team_ids)[:MOST_LINES]
        return replace(self, names={each: name for each, name in self.names.items() if each in chosen})

    @cached_property
    def levels(self) -> range:
        """The totals at which a horizontal grid line is drawn."""
        highest = max(1, *(each.earned[team_id] for each in self.milestones for team_id in self.names))
        step = _tick_interval(highest)
        return range(0, ceil(highest / step) * step + 1, step)

    @property
    def ticks(self) -> list[tuple[float, int]]:
        """The labels of the x axis, each as its x coordinate and an episode's number."""
        # Every label fits only while the numbers are short.
        step = 1 if self.milestones[-1].position <= 2 * _MOST_TICKS else 2
        return [(self._x(each), each.number) for each in reversed(self.milestones[::-step])]

    def heights(self, totals: Sequence[int]) -> list[float]:
        """Return the y coordinate of each total."""
        scale = (self.bottom - self.top) / self.levels[-1]
        return [round(self.bottom - total * scale, 1) for total in totals]

    def points(self, team_id: str) -> list[tuple[float, float]]:
        """Return the coordinates of a team's line, beginning at the origin."""
        heights = self.heights([each.earned[team_id] for each in self.milestones])
        return [(self.left, self.bottom), *zip(map(self._x, self.milestones), heights, strict=True)]

    def _x(self, chapter: Chapter) -> float:
        return round(self.left + (self.right - self.left) * chapter.position / self.milestones[-1].position, 1)
