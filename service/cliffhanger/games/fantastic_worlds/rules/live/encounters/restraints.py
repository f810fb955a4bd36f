"""What has hold of a model in a scenario, such as bonds, guards or a vine, and how it gets free (pp. 96, 112-113)."""

from collections.abc import Iterator

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.games.fantastic_worlds.rules.live import allowance, damage, hits, rolls
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay, fighters
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_roll
from cliffhanger.schemas.fantastic_worlds.live.encounters import CutFree, SlipFree
from cliffhanger.schemas.fantastic_worlds.live.scenery import Hold
from cliffhanger.schemas.fantastic_worlds.scenarios import Restraint
from cliffhanger.schemas.fantastic_worlds.values import Location, Stat


def restrain(play: TabletopPlay, model: Fighter, restraint: Restraint, location: Location | None = None) -> Hold:
    """Put a restraint on a model, in place of any of the same name. One that drains rolls for where it takes hold."""
    if restraint.drains and location is None:
        part = hits.locate(play, model, hits.Hit(()))
        location = "legs" if part == "mount" else part
    hold = Hold(**dict(restraint), location=location if restraint.drains else None)
    model.figure.restraints = [*(each for each in model.figure.restraints if each.name != hold.name), hold]
    play.tell("restrained", f"{model.name} is held: {hold.name}.", hold.page, model.id)
    return hold


def begin_turn(play: TabletopPlay) -> None:
    """Deal the wounds that ended the last turn, and take this one from those who must sit it out."""
    for model in fighters(play.rules, play.board):
        if model.figure.fielded and not model.has("killed"):
            for hold in model.figure.restraints:
                _drain(play, model, hold)
            lose_turn_if_due(play, model)


def lose_turn_if_due(play: TabletopPlay, model: Fighter) -> None:
    """Take away a model's activation if a card has cost it this one, or if it is pinned and may not yet struggle."""
    turn = play.board.turn
    if model.figure.idle_turn == turn or any(each.pins and turn < each.from_turn for each in model.figure.restraints):
        allowance.forfeit(model)
        play.tell("idle", f"{model.name} can do nothing in this turn.", subject=model.id)


def _drain(play: TabletopPlay, model: Fighter, hold: Hold) -> None:
    """Wound a model where the restraint holds it or, once that limb is lost, in the torso (p. 8)."""
    if hold.location and model.boxes_left(part := hits.part_struck(model, hold.location)):
        play.tell("drained", f"{hold.name} wounds {model.name} in the {part}.", hold.page, model.id)
        damage.lose_box(play, model, part)


def struggle(play: TabletopPlay, model: Fighter) -> Iterator[str]:
    """Test a pinned model as it activates. It loses its action unless it gets free."""
    for hold in [each for each in model.figure.restraints if each.pins and model.figure.activated and not model.down]:
        if hold.test and model.claim_test(hold.name) and _passes(play, model, hold, hold.test):
            yield "broke free"
        else:
            allowance.forfeit(model)
            yield "is held back"


def _passes(play: TabletopPlay, model: Fighter, hold: Hold, stat: Stat) -> bool:
    if passed := rolls.stat_test(play, "encounter", model, stat, "to get free", hold.page):
        model.figure.restraints.remove(hold)
    return passed


def _hold_on(play: TabletopPlay, step: SlipFree | CutFree) -> tuple[Fighter, Hold]:
    model = able_to_roll(play, step.model_id)
    if (hold := next((each for each in model.figure.restraints if each.name == step.label), None)) is None:
        raise Refusal(invalid("not-held", f"Nothing called '{step.label}' has hold of {model.name}.", "/label"))
    return model, hold


def slip_free(play: TabletopPlay, step: SlipFree) -> str:
    """Take a restraint's test, or tear out of one that has none. Neither is an action."""
    model, hold = _hold_on(play, step)
    if hold.test is None:
        model.figure.restraints.remove(hold)
        _drain(play, model, hold)
        return f"{model.name} tore free: {hold.name}."
    if not model.claim_test(hold.name) or 0 < play.board.turn < hold.from_turn:
        play.warn("still-held", f"{model.name} had no try at this left in this turn.", hold.page)
    return f"{model.name} {'got' if _passes(play, model, hold, hold.test) else 'did not get'} free: {hold.name}."


def cut_free(play: TabletopPlay, step: CutFree) -> str:
    """Remove a restraint without a roll, with a warning if it called for one."""
    model, hold = _hold_on(play, step)
    if hold.test:
        play.warn("still-held", f"{model.name} needed a test to get free.", hold.page)
    model.figure.restraints.remove(hold)
    return f"{model.name} cut free: {hold.name}."
