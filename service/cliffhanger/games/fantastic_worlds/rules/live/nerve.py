"""GUTS tests and panic (p. 21)."""

from cliffhanger.games.fantastic_worlds.rules.live import rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.schemas.live import Term

PAGE = 21


def feels_fear(fighter: Fighter) -> bool:
    """Return whether a model takes GUTS tests.

    A machine with no mind (p. 57), a creature without GUTS and a model that is down do not.
    """
    figure = fighter.figure
    return "guts" in figure.tracks and not (
        figure.inanimate or figure.role.fearless or fighter.mindless or fighter.down
    )


def keeps_nerve(play: TabletopPlay, fighter: Fighter, page: int | None = PAGE, *modifiers: Term) -> bool:
    """Test a model's GUTS if it must, panic it if it fails, and return whether it stayed calm."""
    if not feels_fear(fighter):
        return True
    loyalty = fighter.knack("loyal")
    if loyalty and any(friend.figure.grade >= 3 and not friend.down for friend in fighter.friends):
        play.tell("steady", f"{fighter.name} needs no GUTS test, for {loyalty.name}.", loyalty.page, fighter.id)
        return True
    if rolls.stat_test(play, "guts", fighter, "guts", "to stay calm", page, *modifiers):
        return True
    fighter.set_condition("panicked")
    play.tell("panicked", f"{fighter.name} panics, and must run for its entry zone.", PAGE, fighter.id)
    talents.remind(play, "friend-panics", *fighter.standing_friends)
    return False
