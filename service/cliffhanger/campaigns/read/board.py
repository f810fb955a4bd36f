"""A round's board: how far each table has got, and what it still owes."""

from collections import defaultdict
from collections.abc import Sequence

from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.read.rounds import begun_tables, round_view
from cliffhanger.campaigns.read.todo import Owed, read_todo
from cliffhanger.campaigns.rules.fixed_tables import finished_over
from cliffhanger.campaigns.rules.records import Appearance, Attendance, Episode, Round, teams_in
from cliffhanger.campaigns.rules.rounds.seating import byes_of, places_in, tables_of
from cliffhanger.campaigns.rules.state import State
from cliffhanger.schemas.todo import BoardTable, BoardTeam, RoundBoard

_IN_ORDER = (None, "injuries", "spending")
"""The stages of a table's tasks. Those with none, such as reporting the result, come first."""
_OF_REVIEWS = ("review", "query")
"""The kinds of task that no table waits on."""


async def read_board(access: CampaignAccess) -> RoundBoard:
    """Return the board of the round in the path, in a fixed number of queries."""
    campaign, number = access.campaign, access.path_number
    async with access.database.snapshot() as connection:
        state = await access.load_games(connection, [number])
        state.need(Round, number)
        places = places_in(state, number)
        coming = [answer.team for answer in state.of(Attendance, number) if answer.attending]
        begun = await begun_tables(connection, campaign, state, number)
        todo = await read_todo(connection, access)
    owed_for = defaultdict[int | None, list[Owed]](list)
    of_the_night = (owed for owed in todo.owed if owed.task.kind not in _OF_REVIEWS)
    for owed in sorted(of_the_night, key=lambda owed: _IN_ORDER.index(owed.task.stage)):
        owed_for[owed.task.episode].append(owed)

    def team_view(team: int, *, victory: bool = False) -> BoardTeam:
        name, player = todo.teams[team].name, todo.player_name(team)
        return BoardTeam(id=campaign.public_id(team), name=name, player_name=player, victory=victory)

    night = round_view(campaign, state, number)
    return RoundBoard(
        round=night,
        tables=[
            BoardTable(
                **dict(shown),
                title=table.title,
                stage=_stage(state, table, owed_for[table.number], begun=table.number in begun),
                begun=table.number in begun,
                forfeited_by=campaign.public_id_or_none(table.forfeited_by),
                teams=[
                    team_view(team, victory=state.need(Appearance, table.number, team).victory)
                    for team in teams_in(state, table.number)
                ],
                todo=[todo.item(owed) for owed in owed_for[table.number]],
            )
            for shown, table in zip(night.tables, tables_of(state, number), strict=True)
        ],
        byes=[team_view(team) for team in byes_of(state, number)],
        unseated=[team_view(team) for team in coming if team not in places and todo.teams[team].status == "active"],
    )


def _stage(state: State, table: Episode, owed: Sequence[Owed], *, begun: bool) -> str:
    if table.status != "played" and finished_over(state, table.storyline):
        return "left-out"
    if table.status == "planned":
        return "playing" if begun else "seated"
    if table.status == "pending":
        return "to-confirm"
    return next((each.task.stage for each in owed if each.task.stage), "done")
