"""Prepares an attack for the calculation of its odds, from the same `Blow` that the dice would resolve."""

from cliffhanger.campaigns.rules.draws import PreviewDraw
from cliffhanger.campaigns.rules.live.play import Play
from cliffhanger.campaigns.rules.named_dice import NamedDice
from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.core.words import listed
from cliffhanger.games.fantastic_worlds.rules import citations, combat
from cliffhanger.games.fantastic_worlds.rules.live import hits, rolls, talents
from cliffhanger.games.fantastic_worlds.rules.live.attacks import shots, swings
from cliffhanger.games.fantastic_worlds.rules.live.attacks.blows import Blow, Wielded
from cliffhanger.games.fantastic_worlds.rules.live.fielding import figure_of
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, TabletopPlay
from cliffhanger.games.fantastic_worlds.rules.live.lookups import weapon_named
from cliffhanger.games.fantastic_worlds.rules.models import GameContext, Model
from cliffhanger.schemas.fantastic_worlds.live.board import Part, Tabletop
from cliffhanger.schemas.fantastic_worlds.live.combat import Fight, Shoot
from cliffhanger.schemas.fantastic_worlds.odds import BandName

ATTACKER, DEFENDER = "1", "2"


def first_blow(ctx: GameContext, board: Tabletop, step: Shoot | Fight) -> tuple[Blow, combat.Attack]:
    """Return a step's first attack, and the numbers from which its odds are calculated.

    It raises the refusals that playing the step would. `board` is not changed.
    """
    play: TabletopPlay = Play(ctx, 0, step, board, NamedDice(ctx, PreviewDraw(0), {}))
    if isinstance(step, Fight):
        blow = swings.declare(play, step)
    else:
        target, [(hand, band), *_] = shots.declare(play, step)
        blow = shots.build_blow(step, hand, target, band)
    return blow, _odds_inputs(play, blow)


def _odds_inputs(play: TabletopPlay, blow: Blow) -> combat.Attack:
    """Reduce a blow to the plain numbers from which its odds are calculated.

    A re-roll asked for beforehand changes nothing, since one die is as good as another.
    """
    attacker, target = blow.attacker, blow.target

    def dr(part: Part) -> int:
        return max(0, talents.total(blow.hit.dr(target, part)))

    return combat.Attack(
        skill=blow.attack[0].value,
        modifier=talents.total(blow.attack[1:]),
        opposing=talents.total(blow.defence) + rolls.pips_on(play, "defence", target, blow.defence_dice),
        ws=talents.total(blow.hit.ws),
        dr={location: dr(hits.part_struck(target, location)) for location in target.figure.hit_locations},
        hit_locations=target.figure.hit_locations,
        mount_dr=dr("mount") if target.riding else None,
        wounds=blow.purpose == "wound",
        defence_dice=blow.defence_dice,
        duds=frozenset(blow.duds),
        automatic=blow.automatic,
        attack_pips=rolls.pips_on(play, "attack", attacker),
        location_pips=rolls.pips_on(play, "location", attacker),
        save_pips=rolls.pips_on(play, "save", target),
        skill_per_upgrade=blow.skill_per_upgrade,
        ws_per_upgrade=blow.ws_per_upgrade,
    )


def blow_between(
    ctx: GameContext, attacker: Model, defender: Model, weapon: str, band: BandName | None, modifier: int
) -> tuple[Blow, combat.Attack]:
    """Return the first blow of an attack between two models outside any game: fresh, and in the open.

    With no `band`, the weapon's nearest is used.
    """
    board = board_between(attacker, defender)
    fighter = Fighter(ctx.rules, board, ATTACKER)
    hand = Wielded(fighter, weapon_named(fighter, weapon))
    usable = usable_bands(hand)
    if (chosen := band or (usable[0] if usable else "close")) not in usable:
        raise Refusal(
            invalid("out-of-range", f"band: The {hand.arm.name} has {listed(usable)} range.", None, citations.WEAPONS)
        )
    return first_blow(ctx, board, step_between(weapon, chosen, modifier=modifier))


def board_between(attacker: Model, defender: Model) -> Tabletop:
    """Return a board that holds only these two models, as `ATTACKER` and `DEFENDER`."""
    board = Tabletop(models={ATTACKER: figure_of(attacker, None), DEFENDER: figure_of(defender, None)})
    for figure in board.models.values():
        figure.fielded = True
    return board


def usable_bands(hand: Wielded) -> list[BandName]:
    """Return the bands at which a weapon can attack, nearest first."""
    close: list[BandName] = ["close"] if hand.weapon.close else []
    return [*close, *shots.range_profiles(hand)]


def step_between(weapon: str, band: BandName, **more: object) -> Shoot | Fight:
    """Return the step in which `ATTACKER` attacks `DEFENDER`. `more` are further fields of it."""
    fields = {"model_id": ATTACKER, "target_id": DEFENDER, "weapon": weapon, **more}
    if band == "close":
        return Fight.model_validate({"kind": "fight", **fields})
    return Shoot.model_validate({"kind": "shoot", "band": band, **fields})
