"""Runs the rest of a scenario: what each turn brings, its tables and structures, and setting it by hand."""

from collections.abc import Iterator

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import counted, listed
from cliffhanger.games.fantastic_worlds.rules.dice import SIDES, row_for
from cliffhanger.games.fantastic_worlds.rules.live import extras, fielding
from cliffhanger.games.fantastic_worlds.rules.live.countdown import last_turn
from cliffhanger.games.fantastic_worlds.rules.live.encounters import arriving
from cliffhanger.games.fantastic_worlds.rules.live.encounters.decks import (
    DeckInPlay,
    deck_named,
    decks_in_play,
    part_named,
    scenario_in_play,
)
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import on_the_table
from cliffhanger.games.fantastic_worlds.rules.scenarios import force_named, scenario_of
from cliffhanger.schemas.fantastic_worlds.live.encounters import BringStructure, PileSetting, RollTable, SetScenario
from cliffhanger.schemas.fantastic_worlds.live.tracking import LeaveBoard


def begin_turn(play: TabletopPlay) -> None:
    """Do the scenario's part of a new turn: bring on waves, discard and call for cards, and warn of the end."""
    for wave in play.board.waves:
        arriving.bring_wave(play, wave)
    play.board.waves = [wave for wave in play.board.waves if wave.arrival.each_turn]
    if (scenario := scenario_of(play.ctx, play.episode)) is None:
        return
    for in_play in decks_in_play(scenario, play.board):
        if in_play.open and not in_play.spent:
            _discard(play, in_play)
            _call_for_cards(play, in_play)
    turn, last = play.board.turn, last_turn(scenario, play.board)
    if turn == last:
        play.warn("last-turn", f"Turn {turn} is the last of this scenario.", scenario.page)
    elif last and turn > last:
        play.warn("past-last-turn", f"This scenario ended with turn {last}.", scenario.page)


def _discard(play: TabletopPlay, in_play: DeckInPlay) -> None:
    if gone := min(in_play.left, in_play.deck.discards * len(play.board.initiative)):
        in_play.pile.discarded += gone
        text = (
            f"Take {counted(gone, 'marker')} off unseen, {in_play.deck.discards} a player. That leaves {in_play.left}."
        )
        play.tell("discards", text, in_play.deck.page)


def _call_for_cards(play: TabletopPlay, in_play: DeckInPlay) -> None:
    if in_play.deck.drawn == "each-turn":
        late = in_play.scenario.late_start if play.board.late_start and play.board.turn == 1 else None
        in_play.pile.due = min(in_play.left, in_play.pile.due + (late.cards if late else 1))
    elif not in_play.call_next_in_sequence():
        return
    drawer = play.board.teams.get(in_play.pile.drawer or "")
    text = f"{f'{drawer.name} draws' if drawer else 'Draw'} {counted(in_play.pile.due, 'card')}"
    play.tell("cards-due", f"{text} from {in_play.deck.name}.", in_play.deck.page)


def leave(play: TabletopPlay, step: LeaveBoard) -> str:
    """Take a model off the board, with a warning if the scenario keeps its team there for now."""
    party, scenario = on_the_table(play, step.model_id).party, scenario_of(play.ctx, play.episode)
    force = force_named(scenario, party.name) if party else None
    if scenario and force and force.stays_for and (left := DeckInPlay(scenario, play.board, force.stays_for).left):
        detail = f"{force.team.name} may not leave with {counted(left, 'marker')} unturned."
        play.warn("left-early", detail, scenario.page)
    return fielding.leave(play, step)


def roll_table(play: TabletopPlay, step: RollTable) -> str:
    """Roll on one of the scenario's tables."""
    chart = part_named(scenario_in_play(play).tables, step.table, "table", "/table")
    die = play.roll("table", step.table, SIDES)
    row = row_for(chart.rows, die)
    assert row is not None  # A chart covers the die.
    play.tell("table", row.text, chart.page, die=die)
    return f"{chart.name}: {row.text}"


def bring_structure(play: TabletopPlay, step: BringStructure) -> str:
    """Place one of the scenario's structures, as an inanimate model."""
    return f"{place_structure(play, step.structure, '/structure').name} was placed."


def place_structure(play: TabletopPlay, id_: str, pointer: str) -> Fighter:
    """Put the scenario's structure with this id on the table, or refuse the step."""
    part = part_named(scenario_in_play(play).structures, id_, "structure", pointer)
    (structure,) = extras.bring(
        play, extras.inanimate_figure(part.name, dr=part.dr, wounds=part.wounds, dodge=part.dodge)
    )
    structure.figure.role = part.role
    if part.note:
        play.tell("reminder", part.note, part.page, structure.id)
    return structure


def set_scenario(play: TabletopPlay, step: SetScenario) -> str:
    """Set by hand the scenario's decks, late start and alarm, or stop its waves."""
    changes = [change for id_, setting in sorted(step.decks.items()) for change in _set_pile(play, id_, setting)]
    if step.late_start is not None:
        set_late_start(play, step.late_start)
        changes.append("a late start" if step.late_start else "no late start")
    if step.alarm is not None:
        _set_alarm(play, step.alarm)
        changes.append("the alarm raised" if step.alarm else "no alarm")
    if step.stop_waves:
        play.board.waves = []
        changes.append("no more arrivals")
    return f"The scenario was set by hand: {listed(changes)}."


def set_late_start(play: TabletopPlay, late: bool) -> None:
    if late and scenario_in_play(play).late_start is None:
        raise Refusal(invalid("no-late-start", "This scenario has no late start.", "/late_start"))
    play.board.late_start = late


def _set_alarm(play: TabletopPlay, raised: bool) -> None:
    """Raise the alarm or take it back. Raising it again does not put off the end."""
    if raised and scenario_in_play(play).alarm_turns is None:
        raise Refusal(invalid("no-alarm", "This scenario has no alarm.", "/alarm"))
    if not raised or play.board.alarm_turn is None:
        play.board.alarm_turn = play.board.turn if raised else None


def _set_pile(play: TabletopPlay, id_: str, setting: PileSetting) -> Iterator[str]:
    in_play = deck_named(play, id_, f"/decks/{id_}")
    for index, card in enumerate(drawn := setting.drawn or []):
        pointer = f"/decks/{id_}/drawn/{index}"
        if drawn.count(card) > (held := part_named(in_play.deck.cards, card, "card", pointer).count):
            raise Refusal(invalid("card-drawn", f"The deck holds only {held} of '{card}'.", pointer))
    for name, value in setting.model_dump(exclude_none=True).items():
        setattr(in_play.pile, name, value)
    in_play.pile.held = [each for each in in_play.pile.held if each.card in in_play.pile.drawn]
    yield f"{counted(in_play.left, 'card')} left in {in_play.deck.name}"
