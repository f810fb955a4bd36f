"""What the four rays do in place of a wound (p. 67)."""

from cliffhanger.games.fantastic_worlds.rules.live import falls, hits, nerve, robots, rolls
from cliffhanger.games.fantastic_worlds.rules.live.attacks.blows import Blow
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, Table
from cliffhanger.schemas.fantastic_worlds.book import Hindrance

PAGE = 67
_GRAVITON_WS = 6
_WEIGHED_DOWN = Hindrance(sets={"dodge": 0, "speed": 0, "flight": 0}, bars=["shoot"])


def bathe(table: Table, blow: Blow) -> str:
    """Returns how it went, as it reads after "and"."""
    target = blow.target
    if target.figure.inanimate:
        if blow.purpose == "disruptor":
            table.tell("reminder", "A Grade 1 flying vehicle that this ray hits goes out of control.", PAGE, target.id)
    elif blow.purpose == "demoralizing" and not nerve.keeps_nerve(table, target, PAGE):
        table.tell("reminder", f"If {target.name} is in close combat, it leaves and suffers a free attack.", PAGE)
        return "demoralized it"
    elif blow.purpose == "disruptor" and target.figure.robot and not target.down:
        robots.keep_control(table, target, PAGE)
    elif blow.purpose == "graviton":
        _weigh_down(table, target, blow.attacker)
    elif blow.purpose == "stun" and not (target.down or _withstands(table, target)):
        _stun(table, target, blow.attacker)
        return "stunned it"
    return f"caught it in a {blow.purpose} ray"


def _withstands(table: Table, target: Fighter) -> bool:
    return rolls.stat_test(table, "brawn", target, "brawn", "against the ray", PAGE)


def _stun(table: Table, target: Fighter, by: Fighter) -> None:
    target.mark("stunned")
    target.mark("prone")
    table.tell("stunned", f"{target.name} falls stunned.", PAGE, target.id)
    hits.let_go(table, target)
    if target.figure.flying:
        falls.fall(table, target, target.figure.level, by=by)


def _weigh_down(table: Table, target: Fighter, by: Fighter) -> None:
    figure = target.figure
    if not (target.down or _withstands(table, target)):
        target.hinder("Weighed down", _WEIGHED_DOWN, PAGE, table.board.turn + 1)
        table.tell("weighed-down", f"{target.name} can neither move, dodge nor fire next turn.", PAGE, target.id)
    if figure.flying and figure.level > 1:
        falls.drop(table, target, 1)
    elif figure.flying:
        figure.flying, figure.level = False, 0
        table.tell("fall", f"{target.name} is dragged to the ground.", PAGE, target.id)
        hits.land(table, target, hits.Hit(hits.bare(_GRAVITON_WS, PAGE), by))
