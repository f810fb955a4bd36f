"""Abilities' effects that begin at one moment and come due at a later one: a leak, a speech, a gift of courage."""

from collections.abc import Iterator

from cliffhanger.games.fantastic_worlds.rules.live import allowance, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay, fighters
from cliffhanger.schemas.fantastic_worlds.book import Ability
from cliffhanger.schemas.fantastic_worlds.live.board import Party


def roll_for_breather(play: TabletopPlay, fighter: Fighter) -> None:
    """Roll for whether a wound to the head has broken a model's breathing apparatus (p. 28)."""
    ability = fighter.ability_that(lambda modifies: modifies.breather)
    if ability is None or fighter.has("killed") or fighter.marked("leaking"):
        return
    rolled = rolls.roll(play, "quirk", fighter)
    holds = rolled.face > ability.modifies.breather
    text = f"The breather of {fighter.name} {'holds' if holds else 'breaks. It must spend an action to mend it'}."
    play.tell("breather", text, ability.page, fighter.id, die=rolled.die, terms=rolled.terms, passed=holds)
    if not holds:
        fighter.add_mark("leaking", "Broken breather", ability, from_turn=fighter.next_activation)


def gloat(play: TabletopPlay, finder: Party) -> None:
    """Take the next action of each arrogant model on the side of a team that has found a clue (p. 78)."""
    for fighter in fighters(play.rules, play.board):
        if fighter.sides_with(finder) and fighter.figure.fielded and not fighter.down:
            if ability := fighter.ability_with_effect("gloat"):
                detain(play, fighter, ability)
            talents.remind(play, "clue", fighter)


def detain(play: TabletopPlay, fighter: Fighter, ability: Ability) -> None:
    """Make a model lose its next action."""
    if not fighter.marked("detained"):
        fighter.add_mark("detained", "Loses its next action", ability)
        play.tell("detained", f"{fighter.name} loses its next action to {ability.name}.", ability.page, fighter.id)


def lose_action(play: TabletopPlay, fighter: Fighter) -> Iterator[str]:
    """Take away the action of a detained model as it activates, and yield the outcome."""
    if fighter.figure.activated and (mark := fighter.marked("detained")):
        fighter.drop_marks("detained")
        allowance.forfeit(fighter)
        play.tell("activation-lost", f"{fighter.name} loses this action to the speech.", mark.page, fighter.id)
        yield "lost its action"


def inspire(fighter: Fighter, ability: Ability, by: Fighter) -> None:
    """Give a model a Hero Point of its own for the turn in which it next activates (p. 75)."""
    if fighter.figure.activated:
        fighter.add_mark("inspired", "Inspired", ability, other=by)
    else:
        fighter.figure.own_hero_points += 1


def begin_turn(play: TabletopPlay) -> None:
    """End the marks whose time is up, and hand out the Hero Points that were promised for this turn."""
    for fighter in fighters(play.rules, play.board):
        figure = fighter.figure
        figure.marks = [each for each in figure.marks if each.until_turn is None or each.until_turn >= play.board.turn]
        for mark in (each for each in figure.marks if each.kind == "inspired"):
            figure.own_hero_points += 1
            text = f"{fighter.name} is inspired, and has a Hero Point of its own."
            play.tell("inspired", text, mark.page, fighter.id)
        fighter.drop_marks("inspired")
