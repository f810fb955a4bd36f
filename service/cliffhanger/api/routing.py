"""The router that every part of the API uses."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.dependencies.utils import get_flat_params
from fastapi.params import Query
from fastapi.routing import APIRoute

from cliffhanger.core.faults import Refusal, invalid, suggestion


class _StrictRoute(APIRoute):
    """Refuses unknown query parameters: a mistyped `?preview=true` must not spend anything."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        known = {field.alias for field in get_flat_params(self.dependant) if isinstance(field.field_info, Query)}

        async def handle_strictly(request: Request) -> Response:
            if unknown := next((name[:80] for name in request.query_params if name not in known), None):
                detail = f"Unknown query parameter '{unknown}'.{suggestion(unknown, known)}"
                raise Refusal(invalid("unknown-field", detail, None))
            return await handle(request)

        return handle_strictly


def api_router(tag: str) -> APIRouter:
    """Routes under /v1, each with its function's name as its operation id."""
    return APIRouter(
        prefix="/v1", tags=[tag], route_class=_StrictRoute, generate_unique_id_function=lambda route: route.name
    )
