"""A live episode as it is read: the board, and all that follows from it."""

from cliffhanger.campaigns.live import Scene, with_public_ids
from cliffhanger.campaigns.rules.records import Episode
from cliffhanger.games.fantastic_worlds.rules.live.fighters import Fighter, fighters
from cliffhanger.games.fantastic_worlds.rules.live.turns import free_choice, to_act
from cliffhanger.schemas.fantastic_worlds.live.board import Tabletop
from cliffhanger.schemas.fantastic_worlds.live.games import LiveEpisode, LiveModel, LiveTeam


def live_view(scene: Scene, *, preview: bool = False) -> LiveEpisode:
    game, rules = scene.game, scene.at.rules
    board = Tabletop.model_validate_json(game.board)
    view = LiveEpisode(
        episode_id=str(game.episode),
        status=scene.at.state.need(Episode, game.episode).status,
        begun=game.begun,
        seq=None if preview else game.head_seq,
        turn=board.turn,
        initiative=board.initiative,
        free_choice=free_choice(board),
        to_act=[fighter.id for fighter in to_act(rules, board)],
        teams=sorted((LiveTeam(id=id_, **dict(party)) for id_, party in board.teams.items()), key=_position),
        models=[_model_view(fighter) for fighter in fighters(rules, board)],
        step=scene.step,
        warnings=list(scene.warnings),
    )
    return with_public_ids(scene.campaign, view)


def _position(team: LiveTeam) -> int:
    return team.position


def _model_view(fighter: Fighter) -> LiveModel:
    stats = {stat: fighter.stat(stat) for stat in fighter.figure.tracks}
    return LiveModel(id=fighter.id, stats=stats, lost=fighter.lost, **dict(fighter.figure))
