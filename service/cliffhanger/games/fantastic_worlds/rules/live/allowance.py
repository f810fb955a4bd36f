"""One action a turn, and the abilities that give more (pp. 9-10, 68-70)."""

from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules.live import hero_points
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.schemas.fantastic_worlds.book import Ability
from cliffhanger.schemas.fantastic_worlds.live.base import ActionStep
from cliffhanger.schemas.fantastic_worlds.live.board import Opening
from cliffhanger.schemas.fantastic_worlds.live.combat import Fight, Shoot, Treat, UseAbility

PAGE = 9
ANY = "action"
OPENING_COST = 1
_MOVES = ("fly", "move", "improvise")
_USE_ON_THE_MOVE = "use-on-the-move"


def is_action(play: TabletopPlay, step: ActionStep) -> bool:
    """Return whether a step takes its model's action. Some abilities are used without one."""
    if not isinstance(step, UseAbility):
        return True
    modifies = play.rules.abilities_and_weapons[step.ability].modifies
    terms = modifies.use or modifies.power
    return bool(terms and terms.action)


def to_do(fighter: Fighter) -> list[str]:
    """Return what a model may still do in this turn: `ANY`, or the kind of each step that it has left."""
    done = fighter.figure.actions
    if fighter.down or not fighter.figure.fielded:
        return []
    if not done:
        return [ANY]
    if done == [_USE_ON_THE_MOVE]:
        return ["move"]
    attacks = done[1:] if done[0] in _MOVES else done
    if not attacks:
        return ["shoot", "fight"]  # It may be the move of a Move and Shoot, or of a charge.
    return attacks[:1] * (_attacks_a_turn(fighter, attacks[0]) - len(attacks))


def _attacks_a_turn(fighter: Fighter, kind: str) -> int:
    """Return how many steps of a kind make one action. Ambidextrous and Multiple Attacks do not add up (p. 70)."""
    if kind not in ("shoot", "fight"):
        return 1
    paired = bool(fighter.knack("two-weapons")) and _one_handed_weapons(fighter, kind) >= 2
    further = fighter.total_of(lambda modifies: modifies.attacks) if kind == "fight" else 0
    return 1 + max(paired, further)


def _one_handed_weapons(fighter: Fighter, kind: str) -> int:
    weapons = (fighter.weapon_in(arm) for arm in fighter.figure.weapons.values() if arm.status != "destroyed")
    held = (weapon for weapon in weapons if weapon.hands < 2 and weapon.type not in ("unarmed", "natural"))
    return sum(bool(weapon.short if kind == "shoot" else weapon.type == "melee") for weapon in held)


def is_counted(play: TabletopPlay, step: ActionStep) -> bool:
    """Return whether an action counts as its model's one for the turn. One that is bought as an `extra` does not.

    A table that counts no turns is left to count its actions too, but for the one that changes a result.
    """
    return not step.extra and bool(play.board.turn or isinstance(step, Treat))


def spend(play: TabletopPlay, fighter: Fighter, step: ActionStep) -> None:
    """Count a step against its model's action, with a warning if the model has none left for it."""
    done, allowed = fighter.figure.actions, to_do(fighter)
    steps = _counts_as(play, step)
    if len(done) == 1 and done[0] in _MOVES:
        fits = _goes_with_a_move(play, step)
    else:
        fits = allowed.count("move" if step.kind in _MOVES else step.kind) >= len(steps)
    if done and not fits:
        why = "has lost its action" if "forfeit" in done else f"has had its action ({listed(dict.fromkeys(done))})"
        play.warn("action-spent", f"{fighter.name} {why} in this turn.", PAGE)
    done += steps


def _goes_with_a_move(play: TabletopPlay, step: ActionStep) -> bool:
    """Return whether a step and a move make one action: a Move and Shoot, a charge, or an ability such as Savvy."""
    if isinstance(step, UseAbility):
        use = play.rules.abilities_and_weapons[step.ability].modifies.use
        return bool(use and use.with_move)
    return step.action == "move" if isinstance(step, Shoot) else isinstance(step, Fight) and step.charge


def _counts_as(play: TabletopPlay, step: ActionStep) -> list[str]:
    if isinstance(step, UseAbility) and _goes_with_a_move(play, step):
        return [_USE_ON_THE_MOVE]
    return [step.kind] * (2 if isinstance(step, Shoot) and (step.second_weapon or step.action == "snap") else 1)


def give_back(play: TabletopPlay, fighter: Fighter, step: ActionStep) -> None:
    """Give a model back the action that this step has just spent."""
    if is_counted(play, step):
        del fighter.figure.actions[-len(_counts_as(play, step)) :]


def forfeit(fighter: Fighter) -> None:
    """Take away a model's activation and action for this turn."""
    fighter.figure.activated = True
    fighter.figure.actions.append("forfeit")


def offer_opening(play: TabletopPlay, fighter: Fighter, ability: Ability, action: str = ANY) -> None:
    """Let a model buy an action at once, outside its own activation."""
    fighter.figure.opening = Opening(label=ability.name, action=action, page=ability.page)
    what = "act" if action == ANY else "attack"
    play.tell(
        "opening", f"{fighter.name} may spend a Hero Point to {what} at once: {ability.name}.", ability.page, fighter.id
    )


def take_opening(play: TabletopPlay, fighter: Fighter, step: ActionStep) -> None:
    """Pay for an action outside the model's activation, with a warning if nothing has offered it."""
    opening = fighter.figure.opening
    if opening is None or opening.action not in (ANY, step.kind):
        play.warn("no-opening", f"Nothing has given {fighter.name} this extra action.", PAGE)
    hero_points.pay(play, fighter, OPENING_COST, f"on {opening.label if opening else 'an extra action'}")


def close_openings(play: TabletopPlay) -> None:
    """End the offers that last only until a model next acts: extra actions, and a knockdown."""
    for figure in play.board.models.values():
        figure.opening = figure.may_knock_down = None
