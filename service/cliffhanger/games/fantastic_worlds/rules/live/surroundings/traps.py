"""Springs traps, and gets models out of them (p. 80)."""

from collections.abc import Collection, Sequence

from cliffhanger.core.words import counted, listed
from cliffhanger.games.fantastic_worlds.rules.live import perils, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.attacks import blows
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import able_to_roll, entry_named, exposed_model
from cliffhanger.schemas.fantastic_worlds.book import Item
from cliffhanger.schemas.fantastic_worlds.effects import Circumstance
from cliffhanger.schemas.fantastic_worlds.live.surroundings import Escape, HelpOut, SpringTrap
from cliffhanger.schemas.fantastic_worlds.terrain import Trap
from cliffhanger.schemas.live import Term

PAGE = 80


def spring_trap(play: TabletopPlay, step: SpringTrap) -> str:
    """Set a trap off under a model."""
    fighter, trap = exposed_model(play, step.model_id), entry_named(play.rules.traps, step.trap, "trap")
    outdoors = step.place == "outdoors" if step.place else trap.outdoors
    items = talents.use_items(play, fighter, step.equipment_ids)
    more = [*(_best_guide(fighter) if step.guided and outdoors else ()), *talents.other_modifier(step.modifier)]
    return spring(play, fighter, trap, outdoors=outdoors, items=items, more=more)


def spring(
    play: TabletopPlay,
    fighter: Fighter,
    trap: Trap,
    *,
    outdoors: bool,
    items: Collection[Item] = (),
    more: Sequence[Term] = (),
) -> str:
    """Put a model to a trap's test, and return a sentence that says how it fared."""
    seen: list[Circumstance] = ["trap", "outdoors"] if outdoors else ["trap"]
    bonuses = talents.bonuses(fighter.talents(), [trap.peril.stat], seen, items=items)
    outcomes = perils.face(play, fighter, trap, trap.peril, [*bonuses, *more])
    return f"{trap.name}: {fighter.name} {listed(outcomes or ['is unharmed'])}."


def _best_guide(fighter: Fighter) -> list[Term]:
    """Return the term for the friend who is best at pointing out traps, if there is one."""
    holdings = (held for friend in fighter.standing_friends for held in friend.talents())
    guides = (talents.term_of(held.ability, held.ability.modifies.guides) for held in holdings)
    return sorted((term for term in guides if term.value), key=lambda term: term.value)[-1:]


def escape(play: TabletopPlay, step: Escape) -> str:
    """Spend a trapped model's action on getting out."""
    fighter = able_to_roll(play, step.model_id)
    if (trapped := fighter.figure.trapped) is None:
        raise play.refusal("not-trapped", f"{fighter.name} is in no trap.", PAGE, "/model_id")
    predicament = trapped.predicament
    if predicament.test is None or rolls.stat_test(play, "test", fighter, predicament.test, "to get out", trapped.page):
        trapped.actions_spent += 1
    if left := predicament.actions - trapped.actions_spent:
        return f"{fighter.name} is still {predicament.name}, with {counted(left, 'action')} to go."
    fighter.figure.trapped = None
    return f"{fighter.name} is no longer {predicament.name}."


def help_out(play: TabletopPlay, step: HelpOut) -> str:
    """Free a model from its trap, and take it out of any terrain that has slowed it."""
    helper, stuck = blows.opponents(play, step.model_id, step.target_id)
    figure = stuck.figure
    if not (figure.trapped or any(figure.patches.values())):
        raise play.refusal("not-trapped", f"{stuck.name} is neither trapped nor stuck.", PAGE, "/target_id")
    figure.trapped, figure.patches = None, {id_: lost for id_, lost in figure.patches.items() if not lost}
    return f"{helper.name} pulled {stuck.name} free."
