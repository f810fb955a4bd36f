"""Imported once by the process that servers are forked from, so that none of them has this work to do."""

from importlib import import_module

from cliffhanger.api.switchboard import Switchboard
from cliffhanger.app import create_app
from cliffhanger.core.garbage import loading_for_good
from cliffhanger.settings import Settings

with loading_for_good():
    for module in ("pytest", "aiosqlite", "uvloop", "cliffhanger.server.protocol", "tests.faults.forks"):
        import_module(module)
    # This builds the routes, which later applications share. It connects to nothing.
    Switchboard.of(create_app(Settings(database_url="postgresql://"))).documented()
