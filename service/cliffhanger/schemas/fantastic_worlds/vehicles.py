"""The book's anti-gravity vehicles (p. 22)."""

from pydantic import Field

from cliffhanger.schemas.fantastic_worlds.book import Entry
from cliffhanger.schemas.fantastic_worlds.values import Level, Score


class Vehicle(Entry):
    """An anti-gravity vehicle. Its speeds are in inches a turn."""

    grade: Level = Field(description="Its grade, which is also the inches between safe turns.")
    from_standstill: Score
    acceleration: Score
    deceleration: Score
    maximum_speed: Score
    dr: Score
    wounds: Level
    passengers: Level = Field(description="How many models it carries, its pilot among them.")
