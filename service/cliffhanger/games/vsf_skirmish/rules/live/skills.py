"""Spot, Search and Hide, the Bungler's trip, and the Courtesan's healing."""

from cliffhanger.games.vsf_skirmish.rules.attacks import terms
from cliffhanger.games.vsf_skirmish.rules.live.battle import BattlePlay, figure_named, roll_under, standing_figure
from cliffhanger.games.vsf_skirmish.rules.wounds import condition_of
from cliffhanger.schemas.vsf_skirmish.board import Fighter
from cliffhanger.schemas.vsf_skirmish.book import VsfClass
from cliffhanger.schemas.vsf_skirmish.steps import VsfCheck, VsfHeal, VsfTrip

_ORATION_TURNS = 2
"""An oration lasts the rest of this turn and the next, whose move is lost."""


def _class_of(play: BattlePlay, fighter: Fighter) -> VsfClass:
    if fighter.class_ is None:
        raise play.refusal("wrong-class", f"{fighter.name} is a creature, and has no skills.", pointer="/figure_id")
    return play.rules.classes[fighter.class_]


def _passes(play: BattlePlay, roll: str, fighter: Fighter, skill: str, modifier: int = 0) -> bool:
    """Roll against one of a figure's skills, and return whether it passes.

    If an organiser lets a class try a skill that it has no number for, it uses its highest.
    """
    of_class = _class_of(play, fighter)
    if (printed := getattr(of_class, skill)) is None:
        detail = f"{fighter.name} ({of_class.name}) has no {skill.capitalize()} number."
        play.forbid("wrong-class", detail, pointer="/figure_id")
    number = terms(
        (skill.capitalize(), printed or of_class.skill), ("Lasting penalty", -fighter.penalty), ("Modifier", modifier)
    )
    return roll_under(play, roll, fighter, f"for {skill.capitalize()}", number)


def _picks_up(fighter: Fighter, booty: int) -> str:
    fighter.booty += booty
    return f"{fighter.name} finds {booty} booty, and carries it." if booty else f"{fighter.name} makes the find."


def check(play: BattlePlay, step: VsfCheck) -> str:
    """Take a skill check, such as Spot, Search or Hide."""
    fighter = standing_figure(play.board, step.figure_id)
    if step.check == "spot":
        return _spot(play, fighter, step)
    if step.check == "search":
        return _search(play, fighter, step)
    passed = _passes(play, "check", fighter, step.check, step.modifier)
    if step.check == "hide":
        fighter.hidden = passed
        return f"{fighter.name} {'hides' if passed else 'fails to hide'}."
    return f"{fighter.name} {'passes' if passed else 'fails'} the check."


def _spot(play: BattlePlay, fighter: Fighter, step: VsfCheck) -> str:
    target = figure_named(play.board, step.target_id, "/target_id") if step.target_id else None
    reach = _class_of(play, fighter).spot_range
    if reach and (step.range or 0) > reach:
        play.forbid("out-of-range", f'{fighter.name} spots within {reach}", not at {step.range}".', pointer="/range")
    if not _passes(play, "check", fighter, "spot", step.modifier):
        return f"{fighter.name} spots nothing."
    if target:
        target.hidden = False
    return f"{fighter.name} spots {target.name if target else 'whatever is there'}."


def _search(play: BattlePlay, fighter: Fighter, step: VsfCheck) -> str:
    if fighter.fired_at:
        play.forbid("under-fire", f"{fighter.name} was fired at in this turn, and cannot search.")
    fighter.hidden = False
    found = _passes(play, "check", fighter, "search", step.modifier)
    return _picks_up(fighter, step.booty) if found else f"{fighter.name} finds nothing."


def trip(play: BattlePlay, step: VsfTrip) -> str:
    """Roll the Bungler's trip, which ends in a find or an oration."""
    bungler = standing_figure(play.board, step.figure_id)
    if _passes(play, "trip", bungler, "trip"):
        return _picks_up(bungler, step.booty)
    bungler.oration_turns = _ORATION_TURNS
    return f"{bungler.name} begins an oration, which lasts to the end of the next turn."


def heal(play: BattlePlay, step: VsfHeal) -> str:
    """Have a Courtesan remove a figure's latest light wound."""
    healer = standing_figure(play.board, step.figure_id)
    patient = standing_figure(play.board, step.target_id, "/target_id")
    if not _class_of(play, healer).heals:
        play.forbid("wrong-class", f"Only a Courtesan heals, and {healer.name} is not one.", pointer="/figure_id")
    if not condition_of(play.rules.tables, patient).light:
        detail = f"{patient.name} has no light wound. A pair of them counts as a severe one."
        raise play.refusal("no-light-wound", detail, pointer="/target_id")
    if patient.healed:
        play.forbid("already-healed", f"{patient.name} has already had a wound removed.", pointer="/target_id")
    if busy := [each for each in (healer, patient) if each.fought or each.pace != "stationary"]:
        play.forbid("not-at-rest", f"Healing needs both at rest, and {busy[0].name} moved or fought in this turn.")
    healer.resting = patient.resting = True
    last_light = max(index for index, wound in enumerate(patient.wounds) if wound.severity == "light")
    wound, patient.healed = patient.wounds.pop(last_light), True
    return f"{healer.name} heals the light {wound.location} wound of {patient.name}."
