"""The routes that every game shares."""

from collections.abc import Iterable

from fastapi import FastAPI

from cliffhanger.api.switchboard import Switchboard
from cliffhanger.campaigns.game import Game
from cliffhanger.campaigns.replays import Replayer
from cliffhanger.campaigns.routes import (
    audits,
    campaigns,
    channels,
    corrections,
    journal,
    ledgers,
    me,
    rules,
    shares,
    storylines,
    transfer,
)
from cliffhanger.campaigns.writing import Repeated, respond_again


def install(app: FastAPI, games: Iterable[Game]) -> None:
    app.state.games = {game.engine.id: game for game in games}
    app.exception_handler(Repeated)(respond_again)
    app.state.replayer = Replayer()
    switchboard = Switchboard.of(app)
    switchboard.include(me.router, campaigns.router, rules.router, shares.router, channels.router, storylines.router)
    for game in app.state.games.values():
        switchboard.include(*game.routers)
    switchboard.include(ledgers.router, journal.router, audits.router, corrections.router, transfer.router)
