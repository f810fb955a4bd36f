"""The statement after each game."""

from pydantic import Field

from cliffhanger.core.dice import Die
from cliffhanger.schemas.common import Output
from cliffhanger.schemas.journal import Actor, Audit, Timestamp
from cliffhanger.schemas.ledgers import LedgerEntry


class StatementEntry(LedgerEntry):
    """A failed test that cost nothing is a line of 0 points. `balance` runs in the statement's own order."""

    at: Timestamp
    actor: Actor
    by: str | None = Field(description="The actor's name; null for a share token.")
    dice: list[Die]
    undone: bool = Field(description="Whether a correction has since removed this line's journal entry.")


class Account(Output):
    """`closing` is `opening` + `earned` - `spent` + `adjusted`. A correction counts with what it corrects."""

    opening: int
    earned: int
    spent: int
    adjusted: int
    closing: int
    entries: list[StatementEntry]


class TeamStatement(Output):
    """From this episode's result to the team's next. A ledger that the game lacks is null."""

    team_id: str
    name: str
    heroic: Account | None = None
    reputation: Account | None = None

    def accounts(self) -> list[tuple[str, Account]]:
        return [(ledger, account) for ledger, account in self if isinstance(account, Account)]


class Statement(Audit):
    """`findings` has the whole campaign's errors, but only this episode's warnings and notes.

    `teams` is empty if an entry of the journal is lost or unreadable.
    """

    episode_id: str
    title: str
    teams: list[TeamStatement]
