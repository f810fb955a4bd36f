"""Putting the API's lists in the shapes that several pages want."""

from collections import Counter
from collections.abc import Iterable

from cliffhanger.web.gateway import Json


def by_id(things: Iterable[Json]) -> dict[str, Json]:
    return {thing["id"]: thing for thing in things}


def cast_of(teams: Iterable[Json]) -> dict[str, Json]:
    return by_id(character for team in teams for character in team["characters"])


def chapters_of(episodes: Iterable[Json]) -> list[Json]:
    """Those played, each with its `number`, in the order of their statements."""
    played = sorted((each for each in episodes if each["status"] == "played"), key=lambda each: each["result_seq"])
    return [episode | {"number": number} for number, episode in enumerate(played, 1)]


def earnings_of(ledger: Iterable[Json]) -> Counter[str]:
    """Both kinds of experience together, by episode."""
    earned = Counter[str]()
    for line in ledger:
        if line["category"] == "earned":
            earned[line["episode_id"]] += line["points"]
    return earned
