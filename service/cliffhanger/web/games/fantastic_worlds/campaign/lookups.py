"""Putting the API's lists in the shapes that several pages want."""

from collections import Counter
from collections.abc import Iterable

from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.lookups import by_id


def cast_of(teams: Iterable[Json]) -> dict[str, Json]:
    return by_id(character for team in teams for character in team["characters"])


def earnings_of(ledger: Iterable[Json]) -> Counter[str]:
    """Both kinds of experience together, by episode."""
    earned = Counter[str]()
    for line in ledger:
        if line["category"] == "earned":
            earned[line["episode_id"]] += line["points"]
    return earned
