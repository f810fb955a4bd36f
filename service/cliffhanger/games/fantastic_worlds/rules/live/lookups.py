"""Finds the models, teams, weapons and entries of the book that a step names, or refuses the step."""

from collections.abc import Mapping

from cliffhanger.core.faults import Fault, Refusal, invalid
from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.ruleset import EntryT, look_up
from cliffhanger.schemas.fantastic_worlds.live.board import Arm, Part, Party


def model_named(play: TabletopPlay, id_: str, pointer: str = "/model_id") -> Fighter:
    """Return the model with this id, fielded or not, or refuse the step."""
    if id_ not in play.board.models:
        raise Refusal(invalid("unknown-character", "This game has no such model.", pointer))
    return Fighter(play.rules, play.board, id_)


def on_the_table(play: TabletopPlay, id_: str, pointer: str = "/model_id") -> Fighter:
    """Return the model with this id, or refuse the step unless it is fielded."""
    fighter = model_named(play, id_, pointer)
    if not fighter.figure.fielded:
        why = "has left the board" if fighter.figure.left else "has not been fielded"
        raise play.refusal("not-fielded", f"{fighter.name} {why}.", pointer=pointer)
    return fighter


def in_the_game(play: TabletopPlay, id_: str, pointer: str = "/model_id") -> Fighter:
    """Return the model with this id, or refuse the step unless it is fielded or has left the board."""
    fighter = model_named(play, id_, pointer)
    return fighter if fighter.played else on_the_table(play, id_, pointer)


def able_to_act(play: TabletopPlay, id_: str, pointer: str = "/model_id") -> Fighter:
    """Return the model with this id, or refuse the step unless it is fielded and not down."""
    fighter = on_the_table(play, id_, pointer)
    if fighter.down:
        raise play.refusal("cannot-act", f"{fighter.name} cannot act, being {fighter.down}.", 8, pointer)
    return fighter


def able_to_roll(play: TabletopPlay, id_: str, pointer: str = "/model_id") -> Fighter:
    """Return the model with this id, or refuse the step unless it can act and is not inanimate."""
    fighter = able_to_act(play, id_, pointer)
    if fighter.figure.inanimate:
        raise play.refusal("takes-no-test", f"{fighter.name} is a thing, and takes no tests.", 6, pointer)
    return fighter


def team_named(play: TabletopPlay, id_: str, pointer: str = "/team_id") -> Party:
    """Return the team with this id, or refuse the step."""
    if id_ not in play.board.teams:
        raise Refusal(invalid("unknown-team", "That team is not in this game.", pointer))
    return play.board.teams[id_]


def weapon_named(fighter: Fighter, key: str, pointer: str = "/weapon") -> Arm:
    """Return the model's weapon with this key, or refuse the step."""
    if key not in fighter.figure.weapons:
        raise Refusal(invalid("no-such-weapon", f"{fighter.name} has only {listed(fighter.figure.weapons)}.", pointer))
    return fighter.figure.weapons[key]


def require_part(fighter: Fighter, part: Part, pointer: str = "/location") -> None:
    """Refuse the step unless the model has this location or mount."""
    if part not in fighter.parts:
        raise Refusal(invalid("unknown-location", f"{fighter.name} has no {part}.", pointer))


def exposed_model(play: TabletopPlay, id_: str) -> Fighter:
    """Return a model that traps and terrain can act on: one that is on the table, alive and not a thing."""
    fighter = on_the_table(play, id_)
    if fighter.has("killed") or fighter.figure.inanimate:
        why = "a thing" if fighter.figure.inanimate else "dead"
        raise play.refusal("takes-no-test", f"{fighter.name} is {why}, and takes no tests.", 6, "/model_id")
    return fighter


def entry_named(entries: Mapping[str, EntryT], id_: str, noun: str, pointer: str | None = None) -> EntryT:
    """Return the entry of the book with this id, such as a trap, or refuse the step."""
    found = look_up(entries, id_, noun, pointer or f"/{noun}")
    if isinstance(found, Fault):
        raise Refusal(found)
    return found
