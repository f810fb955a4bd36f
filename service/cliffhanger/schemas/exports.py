"""A campaign as one document."""

from typing import Annotated

from pydantic import Field

from cliffhanger.schemas.common import Name, Output, RuleId
from cliffhanger.schemas.journal import JournalEntry, Seat
from cliffhanger.schemas.live import LiveEntry

EXPORT_FORMAT = 1


class NamedSeat(Output):
    seat: Seat
    name: Name


class ExportCover(Output):
    format: Annotated[int, Field(strict=True)]
    game: RuleId
    head_hash: str = Field(description="That of the last entry, so that a file cut short is noticed.")
    seats: list[NamedSeat] = Field(description="The names of the journal's actors.")
    rulesets: dict[str, str] = Field(description="The text of each edition of the game's data used, by its SHA-256.")


class Export(ExportCover):
    """It holds no token, no Discord id, and no seed that is still in use."""

    journal: list[JournalEntry]
    live: list[LiveEntry] = Field(default=[], description="The steps of every live game, by stream.")
