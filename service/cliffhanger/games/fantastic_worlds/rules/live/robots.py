"""The rules for keeping a robot under control (pp. 56-57)."""

from cliffhanger.games.fantastic_worlds.rules.dice import SIDES, row_for
from cliffhanger.games.fantastic_worlds.rules.live import rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay, fighters
from cliffhanger.schemas.live import Term

PAGE = 57
CHART = "robot-out-of-control"
_UNCOMMANDED_BONUS = 3


def keep_control(play: TabletopPlay, robot: Fighter, page: int, *chart_terms: Term, now: bool = False) -> None:
    """Test a robot's BRAINS and, if it fails, roll on the Out of Control chart with `chart_terms` added.

    The result lasts through its next activation or, with `now`, through this turn's.
    """
    if rolls.stat_test(play, "brains", robot, "brains", "to stay in control", page):
        return
    terms = [*chart_terms, *talents.bonuses(robot.talents(), ["roll"], ["out-of-control"])]
    rolled = rolls.roll(play, "out-of-control", robot, terms)
    result, chart = min(max(rolled.total, 1), SIDES), play.rules.tables.get(CHART)
    rows = chart.rows if chart else []  # The first editions have no chart.
    row = row_for(rows, result)
    text = row.text if row else "See the Out of Control chart"
    play.tell("out-of-control", f"{robot.name}: {text}.", PAGE, robot.id, die=rolled.die, terms=rolled.terms)
    if row and row.effect != "no-effect":
        robot.hinder(row.text, row, PAGE, play.board.turn + (robot.figure.activated and not now))


def needs_orders(robot: Fighter) -> bool:
    """Return whether a model is a team's robot that can go out of control without its master."""
    return bool(robot.mindless and robot.party and not robot.knack("needs-no-orders"))


def check_orders(play: TabletopPlay, robot: Fighter, *, far: bool) -> None:
    """Test the control of a robot that has no orders, because it is far from its master or all are down or away.

    A team's robots are taken to be shared as evenly as can be among its masters.
    """
    if not needs_orders(robot):
        return
    team = (each for each in fighters(play.rules, play.board) if each.party is robot.party)
    masters = [each for each in team if each.ability_that(lambda modifies: modifies.controls_robots)]
    lost = masters and all(master.down or not master.figure.fielded for master in masters)
    alone = (far and not robot.knack("remote-control")) or lost
    if alone and robot.claim_test("control"):
        others = sum(friend.mindless for friend in robot.friends) // max(sum(master.played for master in masters), 1)
        bonus = Term(label="No orders", value=max(0, _UNCOMMANDED_BONUS - others), page=56)
        keep_control(play, robot, 56, bonus, now=True)
