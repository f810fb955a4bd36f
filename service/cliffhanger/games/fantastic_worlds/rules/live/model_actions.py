"""The steps that are one test or one hit: plain rolls, abilities, traps, and moving up and down (pp. 6, 12-13)."""

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import counted
from cliffhanger.games.fantastic_worlds.rules.dice import beats
from cliffhanger.games.fantastic_worlds.rules.live import damage, falls, hero_points, hits, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.attacks import blows
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_roll, on_the_table, require_part
from cliffhanger.schemas.fantastic_worlds.effects import Circumstance
from cliffhanger.schemas.fantastic_worlds.labels import stat_label
from cliffhanger.schemas.fantastic_worlds.live.combat import BareHit, Climb, Fall, Fly, OpposedRoll, StatTest

PAGE = 6
HEIGHTS_PAGE = 12
_TOP_LEVEL = 8
_INCHES_A_LEVEL = 4
_STALL = 3


def stat_test(play: TabletopPlay, step: StatTest) -> str:
    """Roll a test of one of a model's stats."""
    fighter = able_to_roll(play, step.model_id)
    if step.stat == "guts" and fighter.mindless:
        raise play.refusal("takes-no-test", f"{fighter.name} is a robot, and never tests GUTS.", 57, "/stat")
    items = talents.use_items(play, fighter, step.equipment_ids)
    terms = [
        *rolls.stat_terms(fighter, step.stat, step.circumstances, items),
        *talents.terms_if((True, "Difficulty", -step.difficulty, PAGE)),
        *talents.other_modifier(step.modifier),
    ]
    passed = rolls.test(play, "test", fighter, terms, "", PAGE)
    return f"{fighter.name} {'passed' if passed else 'failed'} a {stat_label(step.stat)} test."


def opposed(play: TabletopPlay, step: OpposedRoll) -> str:
    """Make an opposed roll between two models."""
    fighter, rival = blows.opponents(play, step.model_id, step.target_id)
    able_to_roll(play, step.model_id)
    able_to_roll(play, step.target_id, "/target_id")
    ours = [*rolls.stat_terms(fighter, step.stat, step.circumstances), *talents.other_modifier(step.modifier)]
    theirs = [*rolls.stat_terms(rival, step.target_stat or step.stat), *talents.other_modifier(step.target_modifier)]
    margin = rolls.opposed(play, fighter, ours, rival, theirs, PAGE)
    verb = "beat" if beats(margin) else "lost to" if margin else "tied with"
    return f"{fighter.name} {verb} {rival.name} at {stat_label(step.stat)}."


def _alive(play: TabletopPlay, id_: str) -> Fighter:
    fighter = on_the_table(play, id_)
    if fighter.has("killed"):
        raise play.refusal("invalid-target", f"{fighter.name} is already dead.", 8, "/model_id")
    return fighter


def bare_hit(play: TabletopPlay, step: BareHit) -> str:
    """Land hits of a given WS that need no attack roll, such as a trap's."""
    victim, by = _alive(play, step.model_id), on_the_table(play, step.by, "/by") if step.by else None
    if step.location:
        require_part(victim, step.location)
    hit = hits.Hit(hits.plain_ws(step.ws, None), by, step.location, hits.hero_point_armor(victim, step.dr_points))
    price, boxes = sum(step.dr_points.values()), 0
    blows.require_points(play, (victim, price * step.hits))
    for _ in range(step.hits):
        if not victim.has("killed"):
            hero_points.pay(play, victim, price, "on DR")
            boxes += damage.deal(play, victim, hit)
    return f"{victim.name} took {counted(step.hits, 'hit')} of WS {step.ws}, and lost {counted(boxes, 'box', 'boxes')}."


def fall(play: TabletopPlay, step: Fall) -> str:
    """Make a model fall by the step's levels, or else from the level where it is."""
    fighter = _alive(play, step.model_id)
    if not (levels := step.levels or fighter.figure.level):
        raise Refusal(invalid("invalid-request", f"{fighter.name} is on the ground. Say how far it falls.", "/levels"))
    if fighter.figure.flying and levels <= fighter.figure.level:
        falls.drop(play, fighter, levels)
    else:
        falls.fall(play, fighter, levels)
    return f"{fighter.name} fell {counted(levels, 'level')}."


def climb(play: TabletopPlay, step: Climb) -> str:
    """Climb one level. A slip is a fall from the level being reached, as in the example on p. 13."""
    fighter = able_to_roll(play, step.model_id)
    level = fighter.figure.level + 1
    if fighter.figure.flying or fighter.riding or level > _TOP_LEVEL or {"arms", "legs"} & set(fighter.disabled):
        detail = f"{fighter.name} cannot climb: that takes arms, legs, a footing and a level above."
        raise play.refusal("cannot-climb", detail, HEIGHTS_PAGE, "/model_id")
    items = talents.use_items(play, fighter, step.equipment_ids)
    terms = [*rolls.stat_terms(fighter, "dodge", ["climbing"], items), *talents.other_modifier(step.modifier)]
    fighter.figure.level = level
    if level == 1 or rolls.test(play, "dodge", fighter, terms, "to climb", HEIGHTS_PAGE):
        return f"{fighter.name} climbed to level {level}."
    falls.fall(play, fighter, level)
    return f"{fighter.name} slipped, and fell from level {level}."


def fly(play: TabletopPlay, step: Fly) -> str:
    """Fly a model to a level, or land it. Changing two levels while moving takes a test."""
    fighter = able_to_roll(play, step.model_id)
    figure, levels = fighter.figure, abs(step.level - fighter.figure.level)
    device = max((held.ability.modifies.flies for held in fighter.talents()), default=0)
    if not (speed := max(device, fighter.stat("flight"))):
        raise play.refusal("cannot-fly", f"{fighter.name} has nothing to fly with.", HEIGHTS_PAGE, "/model_id")
    most = max(1, min(speed // _INCHES_A_LEVEL, 2 if step.moving else _TOP_LEVEL))
    if levels > most:
        detail = f"{fighter.name} can change height by {counted(most, 'level')} in this move."
        raise play.refusal("too-steep", detail, falls.PAGE, "/level")
    figure.flying = True
    if step.moving and levels > 1 and not keeps_control(play, fighter, "to change two levels"):
        falls.drop(play, fighter, _STALL)
        fighter.set_condition("tumbling", figure.flying)
        return f"{fighter.name} lost control in the air."
    figure.level, figure.flying = step.level, not step.land
    return f"{fighter.name} {'landed on' if step.land else 'flew to'} level {step.level}."


def keeps_control(play: TabletopPlay, flyer: Fighter, purpose: str) -> bool:
    """Test a flyer's DODGE, and return whether it passes. A model without wings counts as piloting."""
    seen: list[Circumstance] = [] if flyer.stat("flight") else ["piloting"]
    return rolls.stat_test(play, "dodge", flyer, "dodge", purpose, falls.PAGE, circumstances=seen)
