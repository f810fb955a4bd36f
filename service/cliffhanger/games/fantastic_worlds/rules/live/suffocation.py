"""Wounds a model whose breather is broken (p. 28)."""

from cliffhanger.games.fantastic_worlds.rules.live import damage
from cliffhanger.games.fantastic_worlds.rules.live.fighters import TabletopPlay, fighters


def begin_turn(play: TabletopPlay) -> None:
    """Wound the torso of each model that has let a turn go by without mending its breather."""
    for fighter in fighters(play.rules, play.board):
        leak = fighter.marked("leaking")
        breathes = fighter.figure.fielded and not fighter.has("killed") and fighter.boxes_left("torso")
        if leak and leak.from_turn < play.board.turn and breathes:
            play.tell("suffocating", f"{fighter.name} is suffocating.", leak.page, fighter.id)
            damage.lose_box(play, fighter, "torso")
