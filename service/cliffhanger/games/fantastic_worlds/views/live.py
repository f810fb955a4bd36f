"""The reply for a live episode: its board, and all that is computed from the board."""

from collections.abc import Iterable, Iterator
from typing import get_args

from cliffhanger.campaigns.read.live import LiveGameState, with_public_ids
from cliffhanger.campaigns.rules.records import Episode
from cliffhanger.games.fantastic_worlds.rules.live import allowance, robots
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, fighters, terrains_in_play
from cliffhanger.games.fantastic_worlds.rules.live.turns import free_choice, horde_of, to_act, up_next
from cliffhanger.games.fantastic_worlds.rules.scenarios import scenario_of
from cliffhanger.games.fantastic_worlds.rules.weapons import band_with
from cliffhanger.games.fantastic_worlds.views.live_abilities import options, reminders
from cliffhanger.games.fantastic_worlds.views.live_scenario import scenario_view
from cliffhanger.schemas.fantastic_worlds.effects import Declared
from cliffhanger.schemas.fantastic_worlds.live.board import Arm, Tabletop
from cliffhanger.schemas.fantastic_worlds.live.games import LiveEpisode, LiveModel, LiveTeam
from cliffhanger.schemas.fantastic_worlds.odds import BandName
from cliffhanger.schemas.fantastic_worlds.teams import WeaponBand


def live_view(live: LiveGameState, *, preview: bool = False) -> LiveEpisode:
    game, rules = live.game, live.ctx.rules
    board = Tabletop.model_validate_json(game.board)
    scenario = scenario_of(live.ctx, game.episode)
    horde_ids = _horde_ids(fighters(rules, board))
    teams = (LiveTeam(id=id_, **dict(party)) for id_, party in board.teams.items())
    view = LiveEpisode(
        episode_id=str(game.episode),
        status=live.ctx.state.need(Episode, game.episode).status,
        begun=game.begun,
        seq=None if preview else game.head_seq,
        turn=board.turn,
        initiative=board.initiative,
        free_choice=free_choice(board),
        to_act=[fighter.id for fighter in to_act(rules, board)],
        up_next=[fighter.id for fighter in up_next(rules, board)],
        teams=sorted(teams, key=lambda team: team.position),
        models=[_model_view(fighter, horde_ids.get(fighter.id)) for fighter in fighters(rules, board)],
        scenario=scenario_view(scenario, board) if scenario else None,
        terrains=terrains_in_play(rules, board),
        step=live.step,
        warnings=list(live.warnings),
    )
    return with_public_ids(live.campaign, view)


def _horde_ids(everyone: Iterable[Fighter]) -> dict[str, str]:
    """Return, for each model of a horde, the id of that horde's first living model."""
    ids: dict[str, str] = {}
    for fighter in everyone:
        if fighter.id not in ids and (members := horde_of(fighter)):
            ids |= {each.id: members[0].id for each in (fighter, *members)}
    return ids


def _model_view(fighter: Fighter, horde_id: str | None) -> LiveModel:
    stats = {stat: fighter.stat(stat) for stat in fighter.figure.tracks}
    bands = {key: dict(_bands(fighter, arm)) for key, arm in fighter.figure.weapons.items()}
    knacks = sorted({knack for held in fighter.holdings for knack in held.ability.modifies.knacks})
    needs = {
        need for held in fighter.holdings for each in held.ability.modifies.situational for need in each.needs or ()
    }
    arms = fighter.figure.weapons
    return LiveModel(
        id=fighter.id,
        stats=stats,
        to_do=allowance.to_do(fighter),
        horde_id=horde_id,
        needs_orders=robots.needs_orders(fighter) and not fighter.knack("remote-control"),
        lost=fighter.lost,
        bands=bands,
        knacks=knacks,
        circumstances=[each for each in get_args(Declared) if each in needs],
        sustaining=[key for key, arm in arms.items() if "sustained-shot" in fighter.weapon_in(arm).special],
        reminders=list(reminders(fighter)),
        options=list(options(fighter)),
        **dict(fighter.figure) | {"setbacks": fighter.setbacks},
    )


def _bands(fighter: Fighter, arm: Arm) -> Iterator[tuple[BandName, WeaponBand]]:
    weapon, brawn = fighter.weapon_in(arm), fighter.stat("brawn")
    upgrades = [held for held in fighter.holdings if held.weapon == arm.weapon]
    for name in get_args(BandName):
        if band := band_with(getattr(weapon, name), brawn, upgrades, ranged=name != "close"):
            yield name, band
