"""What stored results show of each model's career."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache, cached

from cliffhanger.campaigns.rules.deaths import Credit, Death
from cliffhanger.campaigns.rules.honours import Showing
from cliffhanger.campaigns.rules.records import Team
from cliffhanger.campaigns.rules.state import CAMPAIGN, State
from cliffhanger.games.fantastic_worlds.rules.records import Character
from cliffhanger.games.fantastic_worlds.rules.reports import Report
from cliffhanger.schemas.fantastic_worlds.episodes import EndState

_MOST_OUTINGS_KEPT = 30_000
"""About 10 MB. A career or a roll of honour goes through the same results after every write."""


@dataclass(frozen=True, slots=True)
class Outing:
    """What one model did and suffered in one game."""

    team: int
    model: int
    victory: bool
    state: EndState
    victims: Sequence[int]
    felled_by: Sequence[Credit]

    @property
    def was_downed(self) -> bool:
        """Whether it ended the game down, or was taken down and got up again."""
        return self.state != "standing" or bool(self.felled_by)


@cached(LRUCache(_MOST_OUTINGS_KEPT, getsizeof=lambda kept: len(kept) + 1), lock=Lock())
def outings(result: str) -> Sequence[Outing]:
    """Return the outing of each model that a stored result fields. As for awards, a team takes a model down once."""
    parts = Report.model_validate_json(result).teams
    victims, felled_by = defaultdict[int | None, list[int]](list), defaultdict[int, list[Credit]](list)
    for part in parts:
        for takedown in part.takedowns:
            if all(credit.team != part.team_id for credit in felled_by[takedown.id]):
                victims[takedown.by].append(takedown.id)
                felled_by[takedown.id].append(Credit(part.team_id, takedown.by))
    return [
        Outing(part.team_id, model.id, part.victory, model.state, victims[model.id], felled_by[model.id])
        for part in parts
        for model in part.characters
    ]


def nemesis(career: Sequence[Outing]) -> tuple[Credit, int] | None:
    """Return who has most often taken a model down, and how often. Of those that are level, it is the latest to do so.

    It is a team only if no result names a model.
    """
    times = Counter(credit for outing in reversed(career) for credit in outing.felled_by)
    return max(times.items(), key=lambda item: (item[0].model is not None, item[1]), default=None)


def showings(result: str) -> list[Showing]:
    """Return what a finale's honours need of each outing in a stored result."""
    return [
        Showing(each.team, each.model, len(each.victims), each.was_downed, each.state == "killed")
        for each in outings(result)
    ]


def deaths(state: State, results: Mapping[int, str]) -> Iterator[Death]:
    """Yield each dead model with its totals, and the last game in which it was killed."""
    models = (model for team in state.of(Team, CAMPAIGN) for model in state.of(Character, team.number))
    dead = [model for model in models if model.fate == "dead"]
    careers: dict[int, dict[int, Outing]] = {model.number: {} for model in dead}
    for episode, result in results.items():
        for outing in outings(result):
            if outing.model in careers:
                careers[outing.model][episode] = outing
    for model in dead:
        career = careers[model.number]
        last = next((episode for episode in reversed(career) if career[episode].state == "killed"), None)
        takedowns = sum(len(outing.victims) for outing in career.values())
        yield Death(model.team, model.number, last, len(career), takedowns, career[last].felled_by if last else ())
