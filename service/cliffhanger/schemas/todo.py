"""Who still owes what, in a whole campaign and at each table of a round."""

from datetime import date

from pydantic import Field

from cliffhanger.schemas.common import Output, Page
from cliffhanger.schemas.journal import Timestamp
from cliffhanger.schemas.rounds import Round, RoundTable

THE_ORGANISERS = "organisers"
"""The `member_id` that filters a to-do list to what waits on the organisers."""


class TodoItem(Output):
    """Something that a player, or the organisers, have still to do."""

    kind: str = Field(
        description="A kind of `/v1/me`, `attendance`, `dispute`, `review` or `query`. More may be added."
    )
    id: str = Field(description="The round, episode, injury or team to act on.")
    team_id: str | None
    team_name: str | None
    member_id: str | None = Field(description="Who it waits on; null for the organisers, and for a share token.")
    member_name: str | None
    episode_id: str | None
    since: Timestamp = Field(description="When it began to wait.")
    detail: str
    count: int = Field(default=1, description="How many things it stands for. The oldest `review` may hold a backlog.")


class Todo(Page[TodoItem]):
    """One page of a campaign's to-do list, oldest first."""


class Outstanding(Output):
    """What is left open in a campaign. The counts of a retired one are 0."""

    campaign_id: str
    unfinished_rounds: int = Field(description="Those that are open or paired.")
    unsettled_results: int = Field(description="Those that wait to be confirmed, or are disputed.")
    unreviewed_games: int
    queried_games: int
    approved_games: int = Field(description="Any of these may have changed since, which the to-do list says.")
    corrected_on: date | None = Field(description="The day, in UTC, of the latest reversal or amendment.")


class BoardTeam(Output):
    """A team on a round's board."""

    id: str
    name: str
    player_name: str | None = Field(description="Null for a share token.")
    victory: bool


class BoardTable(RoundTable):
    """A table, and how far its game has got."""

    title: str
    stage: str = Field(
        description="`seated`, `playing`, `to-confirm`, `injuries`, `spending`, `done`, or `left-out` if a finale came "
        "before its result. More may be added."
    )
    begun: bool = Field(description="Whether it is too late to change its teams.")
    forfeited_by: str | None
    teams: list[BoardTeam]
    todo: list[TodoItem] = Field(description="What is owed for this game, in the order in which it should be done.")


class RoundBoard(Output):
    """The state of a club night, table by table."""

    round: Round
    tables: list[BoardTable]
    byes: list[BoardTeam]
    unseated: list[BoardTeam] = Field(description="The teams that attend, but have neither a table nor a bye.")
