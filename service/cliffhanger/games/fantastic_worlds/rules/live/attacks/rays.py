"""The effects that the four rays have in place of a wound (p. 67)."""

from cliffhanger.games.fantastic_worlds.rules.live import falls, hits, nerve, robots, rolls
from cliffhanger.games.fantastic_worlds.rules.live.attacks.blows import Blow
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.schemas.fantastic_worlds.effects import Hindrance

PAGE = 67
_GRAVITON_WS = 6
_WEIGHED_DOWN = Hindrance(sets={"dodge": 0, "speed": 0, "flight": 0}, bars=["shoot"])


def apply_ray(play: TabletopPlay, blow: Blow) -> str:
    """Apply a ray that has hit, and return the outcome as words that follow "and", such as "stunned it"."""
    target = blow.target
    if target.figure.inanimate:
        if blow.purpose == "disruptor":
            play.tell("reminder", "A Grade 1 flying vehicle that this ray hits goes out of control.", PAGE, target.id)
    elif blow.purpose == "demoralizing" and not nerve.keeps_nerve(play, target, PAGE):
        play.tell("reminder", f"If {target.name} is in close combat, it leaves and suffers a free attack.", PAGE)
        return "demoralized it"
    elif blow.purpose == "disruptor" and target.figure.robot and not target.down:
        robots.keep_control(play, target, PAGE)
    elif blow.purpose == "graviton":
        _weigh_down(play, target, blow.attacker)
    elif blow.purpose == "stun" and not (target.down or _withstands(play, target)):
        _stun(play, target, blow.attacker)
        return "stunned it"
    return f"caught it in a {blow.purpose} ray"


def _withstands(play: TabletopPlay, target: Fighter) -> bool:
    return rolls.stat_test(play, "brawn", target, "brawn", "against the ray", PAGE)


def _stun(play: TabletopPlay, target: Fighter, by: Fighter) -> None:
    target.set_condition("stunned")
    target.set_condition("prone")
    play.tell("stunned", f"{target.name} falls stunned.", PAGE, target.id)
    hits.drop_held(play, target)
    if target.figure.flying:
        falls.fall(play, target, target.figure.level, by=by)


def _weigh_down(play: TabletopPlay, target: Fighter, by: Fighter) -> None:
    """Apply the graviton ray, which hinders a model that fails a BRAWN test, and pulls a flyer down."""
    figure = target.figure
    if not (target.down or _withstands(play, target)):
        target.hinder("Weighed down", _WEIGHED_DOWN, PAGE, play.board.turn + 1)
        play.tell("weighed-down", f"{target.name} can neither move, dodge nor fire next turn.", PAGE, target.id)
    if figure.flying and figure.level > 1:
        falls.drop(play, target, 1)
    elif figure.flying:
        figure.flying, figure.level = False, 0
        play.tell("fall", f"{target.name} is dragged to the ground.", PAGE, target.id)
        hits.land(play, target, hits.Hit(hits.plain_ws(_GRAVITON_WS, PAGE), by))
