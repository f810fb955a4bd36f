"""The application as a uvicorn worker runs it."""

import asyncio
import signal
from collections.abc import Callable
from types import FrameType

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from cliffhanger.api.long_work import favour_the_event_loop
from cliffhanger.app import create_app
from cliffhanger.server.garbage import shorten_collections

# Only Windows has SIGBREAK, which is how uvicorn stops its workers there.
_STOP_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGBREAK")]


def create_worker_app() -> FastAPI:
    """Create the application, and make the signals that stop it end its event streams."""
    app = create_app()
    # FastAPI builds a route when it is first looked at, which would hold up every request behind the first page.
    list(iter_route_contexts(app.routes))
    favour_the_event_loop()
    shorten_collections()
    # uvicorn waits for every reply to finish before it tells the application to stop, and a stream never would.
    for number in _STOP_SIGNALS:
        _also_on(number, app.state.events.stop)
    return app


def _also_on(number: signal.Signals, action: Callable[[], None]) -> None:
    """Run `action` on a signal, as well as uvicorn's handler.

    uvicorn has set its own handler by now, and puts back the original when it stops.
    """
    loop, uvicorns = asyncio.get_running_loop(), signal.getsignal(number)

    def handle(received: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        if callable(uvicorns):
            uvicorns(received, frame)

    signal.signal(number, handle)
