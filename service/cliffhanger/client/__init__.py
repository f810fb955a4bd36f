"""A typed client for the whole API, blocking or async. Importing it does not load the server."""

from cliffhanger.client.clients import AsyncClient, Client
from cliffhanger.client.errors import Refused, Unreachable
from cliffhanger.client.retries import Retries

__all__ = ["AsyncClient", "Client", "Refused", "Retries", "Unreachable"]
