"""The journal as people read it."""

from typing import Literal

from pydantic import Field

from cliffhanger.core.dice import Die
from cliffhanger.schemas.common import Output
from cliffhanger.schemas.journal import Timestamp

CORRECTION_KINDS = ("entry.reversed", "entry.amended")

View = Literal["journal", "activity"]
"""How a stream or a webhook gives each entry: as it was hashed, or as `Activity`."""


class Activity(Output):
    """One journal entry, with things named by their ids and people by their names."""

    seq: int
    hash: str = Field(description="The entry's hash, to send as `after_hash` when a stream is resumed.")
    kind: str
    at: Timestamp
    by: str | None = Field(description="The name of whoever made the entry; null for a share token.")
    member_id: str | None = Field(description="Their id; null for a share token, and for anyone who is not a member.")
    summary: str = Field(description="What it did, as things stand. A correction's says what it undid, and why.")
    team_ids: list[str]
    character_ids: list[str]
    episode_id: str | None
    thread: str | None = Field(
        description="An opaque key, shared by the entries that settle one thing, such as an injury."
    )
    dice: list[Die]
    corrects_seq: int | None = Field(description="For a correction, the entry that it corrects.")
    corrects_member_id: str | None = Field(description="For a correction, the member who made that entry.")
    waiver_reason: str | None = Field(description="Why an organiser waived a rule for it, if one did.")
    amended_by: int | None = Field(description="The correction that last changed its outcome, if one has.")
    undone_by: int | None = Field(description="The correction that has undone this entry, if one has.")
    can_undo: bool = Field(description="Whether an organiser can reverse it now.")
