"""Rolls a d10 with its Hero Points, and makes the book's unopposed and opposed rolls (pp. 6, 10)."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.games.fantastic_worlds.rules.dice import SIDES, moved, succeeds
from cliffhanger.games.fantastic_worlds.rules.live import hero_points, talents
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import on_the_table
from cliffhanger.schemas.fantastic_worlds.book import Item
from cliffhanger.schemas.fantastic_worlds.effects import Circumstance
from cliffhanger.schemas.fantastic_worlds.labels import stat_label
from cliffhanger.schemas.fantastic_worlds.live.base import Boost, RollingStep, RollName
from cliffhanger.schemas.fantastic_worlds.live.combat import Fight
from cliffhanger.schemas.fantastic_worlds.values import Stat
from cliffhanger.schemas.live import Happening, Term

RE_ROLL_COST = 2
_PIPS = "Hero Points"


@dataclass(frozen=True, slots=True)
class Roll:
    """A rolled d10 with its modifiers. `pips` are the Hero Points on the die, and are among the `terms` too."""

    die: int
    terms: Sequence[Term] = ()
    pips: int = 0
    re_rolled: bool = False

    @property
    def total(self) -> int:
        return self.die + talents.total(self.terms)

    @property
    def face(self) -> int:
        """The face that the die counts as showing, once Hero Points have moved it."""
        return moved(self.die, self.pips)


def _boosts(play: TabletopPlay) -> list[Boost]:
    return play.step.boosts if isinstance(play.step, RollingStep) else []


def _cost(boost: Boost) -> int:
    return RE_ROLL_COST if boost.re_roll else abs(boost.add)


def promised_points(play: TabletopPlay) -> list[tuple[Fighter, int]]:
    """Check the step's boosts, and return what each would cost its model, of those whose dice are yet to be rolled."""
    promised, seen = [], set()
    for index, boost in enumerate(_boosts(play)):
        pointer, die = f"/boosts/{index}", (boost.model_id, boost.roll, boost.nth)
        if (boost.re_roll and boost.add) or die in seen or boost.roll == "re-roll":
            detail = "A die takes Hero Points once: to move it, or to roll it again, and then it stands."
            raise Refusal(invalid("invalid-boost", detail, pointer))
        seen.add(die)
        fighter = on_the_table(play, boost.model_id, f"{pointer}/model_id")
        _check_allowed(play, fighter, boost, pointer)
        if boost.nth > play.rolls_so_far(boost.roll, boost.model_id):
            promised.append((fighter, _cost(boost) + boost.with_guts))
    return promised


def _check_allowed(play: TabletopPlay, fighter: Fighter, boost: Boost, pointer: str) -> None:
    if boost.roll in ("location", "mount"):
        knack = {"shoot": fighter.knack("aims-shots"), "fight": fighter.knack("aims-blows")}.get(play.step.kind)
        if boost.roll == "mount" or boost.re_roll or not (knack or _sneaks(play, fighter)):
            detail = (
                "Hero Points change where a hit lands only for an attacker with an ability to aim, a pip at a time."
            )
            raise play.refusal("cannot-aim", detail, hero_points.PAGE, pointer)
    if boost.with_guts and not fighter.knack("guts-instead"):
        raise play.refusal("no-such-ability", f"{fighter.name} cannot test GUTS in place of another stat.", 72, pointer)


def _sneaks(play: TabletopPlay, fighter: Fighter) -> bool:
    """Return whether the step is this model's sneak attack, which is aimed as an Expert Fighter's is (p. 82)."""
    step = play.step
    if not (isinstance(step, Fight) and step.model_id == fighter.id):
        return False
    return fighter.surprises(on_the_table(play, step.target_id, "/target_id"))


def _next_boost(play: TabletopPlay, name: RollName, roller: Fighter) -> Boost | None:
    """Return the step's boost for the model's next die of this name, if it has one."""
    wanted = roller.id, name, play.rolls_so_far(name, roller.id) + 1
    return next((each for each in _boosts(play) if (each.model_id, each.roll, each.nth) == wanted), None)


def pips_on(play: TabletopPlay, name: RollName, roller: Fighter, dice: int = 1) -> int:
    """Return the Hero Points that the step adds to a model's first `dice` dice of this name."""
    return sum(
        each.add for each in _boosts(play) if (each.model_id, each.roll) == (roller.id, name) and each.nth <= dice
    )


def pips_term(pips: int) -> list[Term]:
    """Return the term for Hero Points that are added to a number, or no term for 0."""
    return talents.terms_if((True, _PIPS, pips, hero_points.PAGE))


def face_of(told: Happening) -> int:
    """Return the face that a die in the step's account counts as showing, once Hero Points have moved it."""
    return moved(told.die or 0, sum(term.value for term in told.terms if term.label == _PIPS))


def roll(play: TabletopPlay, name: RollName, roller: Fighter, terms: Iterable[Term] = ()) -> Roll:
    """Roll a d10 for a model, and apply and pay for any Hero Points that the step puts on this die."""
    boost = _next_boost(play, name, roller)
    die = play.roll(name, roller.id, SIDES)
    if boost is None:
        return Roll(die, list(terms))
    if boost.re_roll:
        hero_points.pay(play, roller, _cost(boost), f"to roll a {die} again")
        return Roll(play.roll("re-roll", roller.id, SIDES), list(terms), re_rolled=True)
    hero_points.pay(play, roller, _cost(boost), "on the die")
    return Roll(die, [*terms, *pips_term(boost.add)], boost.add)


def stat_term(fighter: Fighter, stat: Stat) -> Term:
    """Return a model's present stat as a term of a roll."""
    return Term(label=stat_label(stat), value=fighter.stat(stat), page=7)


def stat_terms(
    fighter: Fighter, stat: Stat, circumstances: Collection[Circumstance] = (), items: Iterable[Item] = ()
) -> list[Term]:
    """Return the terms for a stat, and for what abilities and items add to it in these circumstances."""
    return [stat_term(fighter, stat), *talents.bonuses(fighter.talents(), [stat], circumstances, items=items)]


def test(
    play: TabletopPlay, name: RollName, fighter: Fighter, terms: Sequence[Term], purpose: str, page: int | None
) -> bool:
    """Make an unopposed roll, and return whether it passes.

    The first of `terms` is the stat. `purpose` follows the stat's name in the log, as in "to stay calm".
    """
    terms = _swap_for_guts(play, name, fighter, terms)

    def tell_result(rolled: Roll, at_page: int | None) -> bool:
        passed = succeeds(rolled.total)
        text = f"{fighter.name} {'passes' if passed else 'fails'} a {terms[0].label} test {purpose}".rstrip() + "."
        play.tell(name, text, at_page, fighter.id, die=rolled.die, terms=rolled.terms, passed=passed)
        return passed

    first = roll(play, name, fighter, terms)
    if tell_result(first, page):
        return True
    nimble = terms[0].label == stat_label("dodge") and not first.re_rolled and fighter.knack("re-rolls-dodge")
    if not nimble:
        return False
    play.tell("re-roll", f"{fighter.name} tries again, for {nimble.name}.", nimble.page, fighter.id)
    return tell_result(Roll(play.roll("re-roll", fighter.id, SIDES), terms), nimble.page)


def _swap_for_guts(play: TabletopPlay, name: RollName, fighter: Fighter, terms: Sequence[Term]) -> Sequence[Term]:
    """Return the terms with GUTS in place of BRAWN or BRAINS, if the step pays a Hero Point for that.

    The players judge which BRAINS tests may be taken on GUTS (p. 72).
    """
    boost = _next_boost(play, name, fighter)
    if not (boost and boost.with_guts and terms[0].label in (stat_label("brawn"), stat_label("brains"))):
        return terms
    hero_points.pay(play, fighter, 1, "to test GUTS instead")
    return [stat_term(fighter, "guts"), *terms[1:]]


def stat_test(
    play: TabletopPlay,
    name: RollName,
    fighter: Fighter,
    stat: Stat,
    purpose: str,
    page: int | None,
    *modifiers: Term,
    circumstances: Collection[Circumstance] = (),
) -> bool:
    """Make an unopposed roll on a stat, with the model's abilities and `modifiers`. Return whether it passes."""
    return test(play, name, fighter, [*stat_terms(fighter, stat, circumstances), *modifiers], purpose, page)


def opposed(
    play: TabletopPlay,
    fighter: Fighter,
    terms: Sequence[Term],
    rival: Fighter,
    rival_terms: Sequence[Term],
    page: int | None,
) -> int:
    """Make an opposed roll, and return the margin by which the first model wins. At 0 it has not won."""
    ours, theirs = roll(play, "test", fighter, terms), roll(play, "opposing", rival, rival_terms)
    margin = ours.total - theirs.total
    for name, who, rolled, won in (("test", fighter, ours, margin > 0), ("opposing", rival, theirs, margin < 0)):
        text = f"{who.name} rolls {rolled.terms[0].label}."
        play.tell(name, text, page, who.id, die=rolled.die, terms=rolled.terms, passed=won)
    return margin
