"""An organiser's look over each game, and their verdict on it."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.activity import Activity
from cliffhanger.schemas.common import Id, Input, Output, Reason, Receipt, WriteIn, example
from cliffhanger.schemas.journal import Timestamp
from cliffhanger.schemas.statements import TeamStatement

MAX_APPROVALS = 200

ReviewStatus = Literal["unreviewed", "approved", "queried", "changed"]
_Status = Annotated[
    str, Field(description="`unreviewed`, `approved`, `queried` or `changed`. A later release may add more.")
]
_Seen = Annotated[Id, Field(description="The `seen` of the review that the organiser read.")]


class ReviewFlag(Output):
    """Something in a game's period that an organiser would want to be told."""

    code: str
    detail: str
    seq: int | None = Field(description="The journal entry concerned.")
    team_id: str | None


class Verdict(Output):
    """What an organiser last said of a game."""

    verdict: str = Field(description="`approved` or `queried`.")
    note: str | None
    team_id: str | None = Field(default=None, description="The team whose player a query is for; null for all.")
    by: str | None = Field(description="The organiser's name; null for a share token.")
    at: Timestamp
    seq: int = Field(description="The verdict's journal entry.")
    head_hash: str = Field(description="The hash of the journal's head when the verdict was given.")
    new_seqs: list[int] = Field(default=[], description="The entries of the period that the verdict did not cover.")


class Review(Output):
    """One game, from its result to each team's next: what stands out, and what was earned and spent."""

    episode_id: str
    title: str
    status: _Status
    flags: list[ReviewFlag]
    teams: list[TeamStatement]
    activity: list[Activity] = Field(description="The entries of the period, oldest first, with or without points.")
    reported_by: str | None = Field(description="The name of whoever reported the result; null for a share token.")
    confirmed_by: list[str] = Field(description="The names of those who confirmed it; empty for a share token.")
    verdict: Verdict | None
    seen: str = Field(description="A mark of what this reply showed, to send back with a verdict.")

    def last_seq(self) -> int:
        """Return the last journal entry that this review shows, which may be its verdict."""
        return max([self.verdict.seq if self.verdict else 0, *(entry.seq for entry in self.activity)])


class WrittenReview(Review, Receipt):
    """A review after a verdict, with the write's receipt."""


class VerdictIn(WriteIn):
    """An organiser's verdict on a game. A query needs a note, which the players are shown."""

    model_config = example({"verdict": "queried", "note": "Was that die thrown in front of anyone?"})

    verdict: Literal["approved", "queried"]
    note: Reason | None = None
    seen: _Seen | None = None
    team_id: Id | None = Field(default=None, description="The team whose player a query is for; by default all.")


class ReviewSummary(Output):
    """A played game, and how far its review has got."""

    episode_id: str
    title: str
    played_on: date | None
    round_id: str | None
    team_ids: list[str]
    result_seq: int | None = Field(description="The journal entry that holds the result.")
    status: _Status
    flags: int = Field(description="How many flags its review has.")
    seen: str


class Approval(Input):
    """A game to approve, as the organiser saw it."""

    episode_id: Id
    seen: _Seen


class ApprovalsIn(WriteIn):
    """Games to approve together. If any has changed or been queried since it was seen, none is approved."""

    model_config = example({"games": [{"episode_id": "k3f79xqam2wd-9", "seen": "5d41402abc4b2a76"}]})

    games: list[Approval] = Field(min_length=1, max_length=MAX_APPROVALS)


class WrittenApprovals(Receipt):
    """The games that one request approved. Each has a journal entry of its own, and `seq` is the last."""

    items: list[ReviewSummary]
