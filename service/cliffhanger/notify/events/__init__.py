"""A campaign's journal as server-sent events.

A route that knows its caller in some other way, such as by a cookie, streams with
`EventStream(hub, Reader.of(visit, token), after=seq)`.
"""

from cliffhanger.notify.events.hub import EventHub, Hub
from cliffhanger.notify.events.readers import Reader
from cliffhanger.notify.events.routes import Position, router
from cliffhanger.notify.events.streams import EventStream

__all__ = ["EventHub", "EventStream", "Hub", "Position", "Reader", "router"]
