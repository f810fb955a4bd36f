"""The statement after each game."""

from cliffhanger.schemas.accounts import Account
from cliffhanger.schemas.games import Accounts
from cliffhanger.schemas.journal import Audit


class TeamStatement(Accounts):
    """From this episode's result to the team's next."""

    team_id: str
    name: str

    def accounts(self) -> list[tuple[str, Account]]:
        return [(ledger, account) for ledger, account in self if isinstance(account, Account)]


class Statement(Audit):
    """`findings` has the whole campaign's errors, but only this episode's warnings and notes.

    `teams` is empty if an entry of the journal is lost or unreadable.
    """

    episode_id: str
    title: str
    teams: list[TeamStatement]
