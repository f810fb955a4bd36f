"""Guard duty: who is on it, and the alarm that ends it (p. 82)."""

from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules.live import countdown
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay, fighters
from cliffhanger.games.fantastic_worlds.rules.live.lookups import on_the_table
from cliffhanger.schemas.fantastic_worlds.live.surroundings import SetGuards, SoundAlarm

PAGE = 82


def set_guards(play: TabletopPlay, step: SetGuards) -> str:
    """Replace the models that are on guard."""
    if step.model_ids is not None:
        chosen = {on_the_table(play, id_, f"/model_ids/{index}").id for index, id_ in enumerate(step.model_ids)}
        for id_, figure in play.board.models.items():
            figure.on_guard = id_ in chosen and not figure.inanimate
    return f"On guard: {listed([each.name for each in _guards(play)] or ['nobody'])}."


def _guards(play: TabletopPlay) -> list[Fighter]:
    return [each for each in fighters(play.rules, play.board) if each.figure.on_guard]


def sound_alarm(play: TabletopPlay, step: SoundAlarm) -> str:
    """Alert any guards, and start the scenario's countdown even if there are none."""
    countdown.start(play)
    alert_all(play, "The alarm is sounded")
    return "The alarm was sounded."


def alert_all(play: TabletopPlay, cause: str) -> None:
    """End every guard's duty. If any is left to hear it, that is an alarm, and `cause` begins the sentence."""
    guards = _guards(play)
    for guard in guards:
        guard.figure.on_guard = False
    if any(guard.figure.fielded and not guard.has("killed") for guard in guards):
        play.tell("alarm", f"{cause}, and all guards now act freely.", PAGE)
        countdown.start(play)
