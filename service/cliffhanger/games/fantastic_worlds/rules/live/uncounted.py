"""Effects that go by the turn, at a table that counts no turns. The players are told to time them by hand."""

from collections.abc import Iterator

from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.schemas.fantastic_worlds.live.board import Figure

_TO_REMOVE = "No turns are counted, so remove this from {name} by hand when its time is up: {labels}."
_TO_APPLY = "No turns are counted, so apply this to {name} by hand, or begin a turn: {labels}."
_MARKS_FOR_LATER = ("detained", "inspired", "leaking")

Timed = dict[tuple[str, str], set[str]]
"""The labels of effects that go by the turn, by their model's id and the reminder that they call for."""


def timed_effects(play: TabletopPlay) -> Timed:
    """Return the effects that nothing will end or set off, which is none once a turn has begun."""
    found: Timed = {}
    for id_, figure in () if play.board.turn else play.board.models.items():
        for reminder, label in _timed(figure):
            found.setdefault((id_, reminder), set()).add(label)
    return found


def _timed(figure: Figure) -> Iterator[tuple[str, str]]:
    yield from ((_TO_REMOVE, each.label) for each in figure.marks if each.until_turn is not None)
    yield from ((_TO_REMOVE, each.label) for each in figure.setbacks)
    yield from ((_TO_APPLY, each.label) for each in figure.marks if each.kind in _MARKS_FOR_LATER)
    yield from ((_TO_APPLY, each.label) for each in figure.influences if each.from_turn)
    if figure.blinded_turn:
        yield _TO_APPLY, "Blinded"
    if figure.idle_turn:
        yield _TO_APPLY, "Loses a turn"


def remind(play: TabletopPlay, before: Timed) -> None:
    """Tell the players of each such effect that was not there `before` the step."""
    for (id_, reminder), labels in timed_effects(play).items():
        if new := sorted(labels - before.get((id_, reminder), set())):
            play.tell("reminder", reminder.format(name=play.board.models[id_].name, labels=listed(new)), subject=id_)


def end_deception(play: TabletopPlay, fighter: Fighter) -> None:
    """End the deception of a model that is about to act. That took its last action, so this is a later turn (p. 71)."""
    if not play.board.turn:
        fighter.drop_marks("shielded")
