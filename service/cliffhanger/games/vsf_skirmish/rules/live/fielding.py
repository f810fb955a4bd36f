"""Puts figures on the table, and reads the battle's result from it."""

from collections.abc import Collection
from typing import Any

from cliffhanger.campaigns.rules.live.games import left_out
from cliffhanger.campaigns.rules.records import teams_in
from cliffhanger.campaigns.rules.state import State
from cliffhanger.core.faults import Advice, Refusal, invalid
from cliffhanger.core.words import counted, listed, suffixed
from cliffhanger.games.vsf_skirmish.rules.live.battle import BattlePlay, booty_of, fighters, standing_figure
from cliffhanger.games.vsf_skirmish.rules.records import Figure, members
from cliffhanger.games.vsf_skirmish.rules.results import PartyReport, Report
from cliffhanger.schemas.vsf_skirmish.board import Battlefield, Fighter
from cliffhanger.schemas.vsf_skirmish.steps import VsfBegin, VsfBringOn, VsfRollSidekick

MAX_FIGHTERS = 200
MAX_BOOTY = 1000
_EXTRA = "x"
"""Begins the id of a figure that is on no roster."""


def _place(board: Battlefield, figure_id: str | None = None, **fields: Any) -> Fighter:
    position = len(board.figures) + 1
    fighter = Fighter(id=figure_id or f"{_EXTRA}{position}", position=position, **fields)
    board.figures[fighter.id] = fighter
    return fighter


def begin(play: BattlePlay, step: VsfBegin) -> str:
    """Start the battle with every figure of the episode's parties that is not out of action."""
    state, rules = play.ctx.state, play.rules
    parties = teams_in(state, play.episode)
    board = play.board = Battlefield(turn=1, parties=list(map(str, parties)))
    for figure in (figure for party in parties for figure in members(state, party)):
        if figure.status == "out-of-action":
            play.warn("recovery-pending", f"{figure.name} is left out. Make the recovery roll, and begin again.")
        else:
            sheet = {"name": figure.name, "class_": figure.class_id, "penalty": figure.penalty}
            weapons = rules.kit(figure.class_id, figure.weapon)
            _place(board, str(figure.number), party_id=str(figure.team), weapons=weapons, **sheet)
    return f"The battle began, with {counted(len(board.figures), 'figure')}."


def _require_room(play: BattlePlay, newcomers: int) -> None:
    if len(play.board.figures) + newcomers > MAX_FIGHTERS:
        raise play.refusal("limit-reached", f"A battle holds {MAX_FIGHTERS} figures at most.")


def _flunky_to_replace(play: BattlePlay, character: Fighter, named: str | None) -> Fighter:
    """Return the Flunky that a sidekick would replace: the one `named`, or else the party's last."""
    mates = (each for each in fighters(play.board) if each.party_id == character.party_id)
    flunkies = [each for each in mates if each.class_ == "flunky" and each.state == "standing"]
    if not flunkies:
        raise play.refusal("no-flunky", f"The party of {character.name} has no Flunky left for a sidekick to replace.")
    if chosen := [each for each in flunkies if named in (None, each.id)]:
        return chosen[-1]
    detail = f"A sidekick could replace {listed((each.name for each in flunkies), 'or')}."
    raise Refusal(invalid("unknown-figure", detail, "/flunky_id"))


def roll_sidekick(play: BattlePlay, step: VsfRollSidekick) -> str:
    """Roll for a character's sidekick, who replaces a Flunky if the roll succeeds."""
    rules, character = play.rules, standing_figure(play.board, step.figure_id)
    if not (character.class_ and rules.classes[character.class_].may_have_sidekick):
        entitled = listed(each.name for each in rules.classes.values() if each.may_have_sidekick)
        play.forbid("wrong-class", f"Only these classes may have a sidekick: {entitled}.", pointer="/figure_id")
    if character.sidekick_rolled:
        raise play.refusal("already-rolled", f"{character.name} has rolled for a sidekick in this battle.")
    if play.board.turn > 1:
        play.forbid("too-late", "Sidekicks are rolled for at the start, before the second turn.")
    flunky = _flunky_to_replace(play, character, step.flunky_id)
    _require_room(play, 1)

    character.sidekick_rolled = True
    die, needed = play.roll("sidekick", character.id, 6), rules.house.sidekick_from
    text = f"{character.name} needs {needed} or more for a sidekick, and rolls {die}."
    play.tell("sidekick", text, subject=character.id, die=die, passed=die >= needed)
    if die < needed:
        return f"{character.name} has no sidekick today."
    flunky.state = "absent"
    sidekick = _place(
        play.board,
        name=step.name or suffixed(character.name, "'s sidekick"),
        class_="sidekick",
        party_id=character.party_id,
        weapons=rules.kit("sidekick", step.weapon),
        guards_id=character.id,
    )
    return f"{sidekick.name} takes the place of {flunky.name}."


def bring_on(play: BattlePlay, step: VsfBringOn) -> str:
    """Add figures or creatures that are on no roster."""
    if step.party_id not in (None, *play.board.parties):
        raise Refusal(invalid("unknown-party", "There is no such party in this battle.", "/party_id"))
    _require_room(play, step.count)
    weapons = step.weapons or (play.rules.kit(step.class_) if step.class_ else ["claws"])
    alike = {name: getattr(step, name) for name in ("class_", "party_id", "big_game", "venomous", "hidden")}
    names = [suffixed(step.name, f" {nth}") for nth in range(1, step.count + 1)] if step.count > 1 else [step.name]
    for name in names:
        _place(play.board, name=name, weapons=weapons, **alike)
    return f"{listed(names)} came on."


def report_from(board: Battlefield, victor_ids: Collection[str]) -> Report:
    """Return the battle's result: each party's victory, booty and casualties."""
    for index, victor in enumerate(victor_ids):
        if victor not in board.parties:
            raise Refusal(invalid("unknown-party", "There is no such party in this battle.", f"/victor_ids/{index}"))

    def part(party_id: str) -> PartyReport:
        own = [each for each in fighters(board) if each.party_id == party_id and not each.id.startswith(_EXTRA)]
        return PartyReport(
            party=int(party_id),
            victory=party_id in victor_ids,
            booty=min(booty_of(board, party_id), MAX_BOOTY),
            dead=[int(each.id) for each in own if each.state == "dead"],
            out_of_action=[int(each.id) for each in own if each.state == "out-of-action"],
        )

    return Report(parties=list(map(part, board.parties)))


def reconciled(state: State, episode: int, board: Battlefield) -> tuple[Battlefield, list[Advice]]:
    """Return the board without the parties and figures that the battle no longer has, and a warning for each figure.

    A correction can undo either while the battle is being played.
    """
    parties = [party for party in board.parties if int(party) in teams_in(state, episode)]
    rostered = (each for each in fighters(board) if not each.id.startswith(_EXTRA))
    gone = {
        each.id: each.name for each in rostered if each.party_id not in parties or not state.get(Figure, int(each.id))
    }
    figures = {id_: fighter for id_, fighter in board.figures.items() if id_ not in gone}
    return board.model_copy(update={"parties": parties, "figures": figures}), list(map(left_out, gone.values()))
