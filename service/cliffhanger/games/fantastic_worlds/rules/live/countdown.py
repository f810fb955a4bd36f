"""When a scenario's game ends: at its last turn, or some turns after an alarm (pp. 101, 115)."""

from cliffhanger.games.fantastic_worlds.rules.live.fighters import TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.scenarios import scenario_of
from cliffhanger.schemas.fantastic_worlds.live.board import Tabletop
from cliffhanger.schemas.fantastic_worlds.scenarios import Scenario


def last_turn(scenario: Scenario, board: Tabletop) -> int | None:
    """Return the number of the scenario's last turn, or None if it has no limit."""
    limits = [scenario.late_start.turns if board.late_start and scenario.late_start else scenario.turns]
    if board.alarm_turn is not None and scenario.alarm_turns:
        limits.append(board.alarm_turn + scenario.alarm_turns)
    return min(filter(None, limits), default=None)


def start(play: TabletopPlay) -> None:
    """Start counting the turns that are left after an alarm, if the scenario does. A second alarm changes nothing."""
    scenario = scenario_of(play.ctx, play.episode)
    if scenario and scenario.alarm_turns and play.board.alarm_turn is None:
        play.board.alarm_turn = play.board.turn
        play.tell("alarm", f"The game ends with turn {last_turn(scenario, play.board)}.", scenario.page)
