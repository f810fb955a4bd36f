"""What a game says of its dead, and the words for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cliffhanger.core.words import counted, listed


class Credit(NamedTuple):
    """The team that has a takedown, and its model if the result names one."""

    team: int
    model: int | None


@dataclass(frozen=True, slots=True)
class Death:
    """A dead model, and the episode in which it fell. What a game does not record is None or empty."""

    team: int
    model: int
    episode: int | None
    games: int | None = None
    takedowns: int | None = None
    felled_by: Sequence[Credit] = ()


def epitaph(death: Death, episode_title: str | None, names: Mapping[int, str]) -> str:
    """Return a model's end and record in words. `names` has those of the teams and models, by number.

    Nobody is said to have killed it, since a model that is taken down may get up and die of something else.
    """
    # A gamemaster may have replaced the model since.
    foes = [f"{names[by]} of {names[team]}" if by and by in names else names[team] for team, by in death.felled_by]
    end = f"Fell in {episode_title}" if episode_title else "Died off stage"
    if foes:
        end += f", taken down by {listed(foes)}"
    counts = ((death.games, "game"), (death.takedowns, "takedown"))
    record = [counted(count, noun) for count, noun in counts if count]
    return f"{end}. {listed(record)}." if record else f"{end}."
