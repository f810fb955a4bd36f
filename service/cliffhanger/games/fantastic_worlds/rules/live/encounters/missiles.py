"""The step that throws something that a model found in an encounter (p. 110)."""

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.games.fantastic_worlds.rules.live import nerve, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.attacks import blows
from cliffhanger.games.fantastic_worlds.rules.live.attacks.blows import WEAPONS_PAGE
from cliffhanger.games.fantastic_worlds.rules.live.encounters.effects import land
from cliffhanger.games.fantastic_worlds.rules.live.fighters import TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_act, on_the_table
from cliffhanger.schemas.fantastic_worlds.live.encounters import Hurl


def hurl(play: TabletopPlay, step: Hurl) -> str:
    """Throw a missile that a card gave a model. It can be thrown once."""
    model, target = able_to_act(play, step.model_id), on_the_table(play, step.target_id, "/target_id")
    if (held := next((each for each in model.figure.missiles if each.label == step.label), None)) is None:
        raise Refusal(invalid("not-held", f"{model.name} has nothing called '{step.label}'.", "/label"))
    if target.id == model.id or target.has("killed"):
        raise play.refusal("invalid-target", f"{target.name} cannot be the target.", pointer="/target_id")
    if "arms" in model.disabled:
        raise play.refusal("cannot-act", f"{model.name} has no use of its arms.", 8, "/model_id")
    if step.inches > held.missile.range:
        detail = f"{held.label} can be thrown {held.missile.range} inches at most."
        raise play.refusal("out-of-range", detail, held.page, "/inches")
    model.figure.missiles.remove(held)
    aim = [
        rolls.stat_term(model, "ray-gun"),
        *talents.terms_if((True, held.label, held.missile.to_hit, held.page)),
        *blows.blinded_term(model),
        *talents.other_modifier(step.modifier),
    ]
    margin = rolls.opposed(play, model, aim, target, blows.defence_term(target, "dodge"), WEAPONS_PAGE)
    if margin > 0:
        land(play, held.missile.hit, target, held.page, model)
    elif margin == 0:
        nerve.keeps_nerve(play, target, WEAPONS_PAGE)
    return f"{model.name} {'hit' if margin > 0 else 'missed'} {target.name} with: {held.label}."
