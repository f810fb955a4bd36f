"""Takes the test that a trap or a patch of terrain sets, and applies what follows (pp. 80-81)."""

from collections.abc import Iterator, Sequence

from cliffhanger.games.fantastic_worlds.rules.live import damage, hits, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.schemas.fantastic_worlds.book import Entry
from cliffhanger.schemas.fantastic_worlds.live.board import Part
from cliffhanger.schemas.fantastic_worlds.live.scenery import Trapped
from cliffhanger.schemas.fantastic_worlds.terrain import Harm, Peril, PerilOutcome
from cliffhanger.schemas.live import Term


def face(play: TabletopPlay, fighter: Fighter, source: Entry, peril: Peril, bonuses: Sequence[Term]) -> list[str]:
    """Put a model to a peril, and return the outcomes as words that follow its name. One that is down fails."""
    if peril.spares_robots and fighter.machine:
        return []
    terms = [rolls.stat_term(fighter, peril.stat), *bonuses]
    terms += talents.terms_if((True, source.name, peril.modifier, source.page))
    passed = not fighter.down and rolls.test(play, "test", fighter, terms, f"for {source.name}", source.page)
    return list(_suffer(play, fighter, source, peril.passed if passed else peril.failed))


def _suffer(play: TabletopPlay, fighter: Fighter, source: Entry, outcome: PerilOutcome) -> Iterator[str]:
    figure = fighter.figure
    if outcome.harm and (part := inflict(play, fighter, outcome.harm, source.page)):
        yield f"is {fighter.down}" if fighter.down else "is wounded"
        # A venom that is already at work (p. 70) is the worse of the two, and stays.
        if (
            outcome.poisons
            and part != "mount"
            and fighter.boxes_left(part)
            and not (fighter.machine or figure.poisoned)
        ):
            figure.poisoned, figure.poisoner, figure.poison_passes = part, None, True
            yield "is poisoned"
    if outcome.slows and source.id in figure.patches:
        figure.patches[source.id] += outcome.slows
        yield f"is slowed to SPEED {speed}" if (speed := fighter.stat("speed")) else "is stuck fast"
    if outcome.predicament and not fighter.has("killed"):
        figure.trapped = Trapped(predicament=outcome.predicament, page=source.page)
        yield f"is {outcome.predicament.name}"


def inflict(
    play: TabletopPlay, victim: Fighter, harm: Harm, page: int | None, by: Fighter | None = None
) -> Part | None:
    """Do harm to a model, and return the first part that loses a box to it, or None if none does."""
    if victim.has("killed"):
        return None
    before = dict(victim.figure.crossed)
    if harm.ws is None:
        damage.lose_box(play, victim, hits.locate(play, victim, hits.Hit((), by, harm.location)), by)
    else:
        damage.strike(play, victim, harm.ws, by=by, location=harm.location, page=page)
    return next((part for part in victim.parts if victim.figure.crossed.get(part) != before.get(part)), None)
