"""What terrain does to a shot from an energy weapon: gas ignites, and crystals throw a miss back (pp. 80-81)."""

from dataclasses import replace

from cliffhanger.games.fantastic_worlds.rules.dice import SIDES, beats, row_for
from cliffhanger.games.fantastic_worlds.rules.live import hits, perils, rolls
from cliffhanger.games.fantastic_worlds.rules.live.attacks import blows, exchange, rays
from cliffhanger.games.fantastic_worlds.rules.live.attacks.blows import Blow
from cliffhanger.games.fantastic_worlds.rules.live.fighters import TabletopPlay
from cliffhanger.schemas.fantastic_worlds.labels import stat_label
from cliffhanger.schemas.fantastic_worlds.terrain import Terrain
from cliffhanger.schemas.live import Term


def follow_shot(play: TabletopPlay, blow: Blow, *, missed: bool) -> list[str]:
    """Apply the terrain to a shot that has been resolved, and return the outcomes as words that follow "and"."""
    if blow.hand.weapon.type != "energy":
        return []
    outcomes = []
    for terrain in blow.target.terrains:
        if missed and terrain.id in blow.target.figure.patches:
            outcomes.append(_reflect(play, blow, terrain))
        if terrain.flares:
            outcomes.append(_ignite(play, blow, terrain))
    return list(filter(None, outcomes))


def _reflect(play: TabletopPlay, blow: Blow, terrain: Terrain) -> str | None:
    """Roll a miss back at its shooter, against DODGE and with no modifiers."""
    shooter = blow.attacker
    if terrain.patch is None or terrain.patch.reflects is None or shooter.has("killed"):
        return None
    aim = Term(label=stat_label("ray-gun"), value=terrain.patch.reflects, page=terrain.page)
    die = play.roll("table", "table", SIDES)
    defence = rolls.roll(play, "defence", shooter, blows.defence_term(shooter, "dodge"))
    hit = beats(die + aim.value - defence.total)
    play.tell("reflected", f"{terrain.name}: the shot comes back.", terrain.page, die=die, terms=[aim], passed=hit)
    text = f"{shooter.name} is {'hit' if hit else 'not hit'}."
    play.tell("defence", text, terrain.page, shooter.id, die=defence.die, terms=defence.terms, passed=not hit)
    if not hit:
        return None
    if blow.purpose in ("wound", "suppress"):
        exchange.backfire(play, blow, None, terrain.page)
    else:
        rays.apply_ray(play, replace(blow, target=shooter, hit=hits.Hit(blow.hit.ws[:1])))
    return "was hit by the reflection"


def _ignite(play: TabletopPlay, blow: Blow, terrain: Terrain) -> str | None:
    die = play.roll("table", "table", SIDES)
    if (flare := row_for(terrain.flares, die)) is None:
        play.tell("terrain", f"{terrain.name}: nothing ignites.", terrain.page, die=die)
        return None
    victim, by = (blow.attacker, None) if flare.strikes == "shooter" else (blow.target, blow.attacker)
    play.tell("terrain", f"{terrain.name}: a blast catches {victim.name}.", terrain.page, victim.id, die=die)
    perils.inflict(play, victim, flare.harm, terrain.page, by)
    return f"set off a blast by {victim.name}"
