"""Describes rounds and their tables, as markdown."""

from collections.abc import Iterable, Iterator, Mapping

from cliffhanger.bot.wording import bold
from cliffhanger.core.discord_text import escape
from cliffhanger.schemas.rounds import Round
from cliffhanger.schemas.todo import BoardTable, RoundBoard

# A line must fit a page whatever its names, because pages break only between lines.
_NAMES_PER_LINE = 10
_STAGES = {
    "seated": "to play",
    "to-confirm": "result to confirm",
    "injuries": "injuries to roll",
    "spending": "points to spend",
    "left-out": "left out by the finale",
}


def round_label(round_: Round) -> str:
    """Return a round's date and name as plain text, for a button: "Thu 14 Jan: Week 3"."""
    return f"{round_.date:%a} {round_.date.day} {round_.date:%b}: {round_.name}"


def round_title(round_: Round) -> str:
    """Return a round's name and date: "Week 3, Thu 14 Jan 2027"."""
    return f"{escape(round_.name)}, {round_.date:%a} {round_.date.day} {round_.date:%b %Y}"


def versus(team_ids: Iterable[str], names: Mapping[str, str]) -> str:
    return " v ".join(bold(names[team_id]) for team_id in team_ids)


def team_list(heading: str, team_ids: Iterable[str], names: Mapping[str, str]) -> Iterator[str]:
    """Yield a heading with the teams' names after it, over as many lines as they need. Yield nothing for no teams."""
    shown = [escape(names[team_id]) for team_id in team_ids]
    for start in range(0, len(shown), _NAMES_PER_LINE):
        yield ("" if start else f"**{heading} ({len(shown)}):** ") + ", ".join(shown[start : start + _NAMES_PER_LINE])


def board_lines(board: RoundBoard, names: Mapping[str, str]) -> Iterator[str]:
    """Yield each table with its stage, then the byes and the teams that have no place."""
    for table in board.tables:
        yield f"`{table.number}` {versus(table.team_ids, names)}: {_progress(table, names)}"
    yield from team_list("Bye", (team.id for team in board.byes), names)
    unseated = "Had no table" if board.round.status == "closed" else "Waiting for a table"
    yield from team_list(unseated, (team.id for team in board.unseated), names)


def _progress(table: BoardTable, names: Mapping[str, str]) -> str:
    stage = _STAGES.get(table.stage, table.stage)
    if table.forfeited_by:
        return f"forfeited by {escape(names[table.forfeited_by])}; {stage}"
    victors = [escape(names[team.id]) for team in table.teams if team.victory]
    return f"won by {', '.join(victors)}; {stage}" if victors and table.stage != "to-confirm" else stage
