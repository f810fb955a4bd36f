"""The routers that the API and the pages use."""

from collections import Counter
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from starlette.routing import Match
from starlette.types import Scope
from typing_extensions import override

from cliffhanger.api.internals import list_parameter_names, query_parameter_names, takes_json_body
from cliffhanger.api.large_bodies import handle_large_body
from cliffhanger.api.long_work import LARGE_TEXT
from cliffhanger.core.faults import Refusal, invalid, suggestion


class Router(APIRouter):
    """A router that passes quickly over a request for none of its paths. It must be included without a prefix.

    FastAPI tries every route of the application in turn, which would cost more than most reads do.
    """

    @override
    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        for route in self.routes:
            if not isinstance(route, APIRoute) or route.path_regex.match(path):
                return super().matches(scope)
        return Match.NONE, {}


class _StrictRoute(APIRoute):
    """Refuses unknown and repeated query parameters: a mistyped `?preview=true` must not spend anything."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        known, repeatable = query_parameter_names(self), list_parameter_names(self)

        async def handle_strictly(request: Request) -> Response:
            for name, times in Counter(name for name, _ in request.query_params.multi_items()).items():
                if name not in known:
                    detail = f"Unknown query parameter '{name[:80]}'.{suggestion(name[:80], known)}"
                    raise Refusal(invalid("unknown-field", detail, None))
                if name not in repeatable and times > 1:
                    raise Refusal(invalid("invalid-request", f"{name}: Must be given only once.", None))
            if takes_json_body(self) and len(await request.body()) > LARGE_TEXT:
                return await handle_large_body(self, request, handle)
            return await handle(request)

        return handle_strictly


def api_router(tag: str) -> APIRouter:
    """Return a router for routes under /v1, each with its function's name as its operation id."""
    return Router(
        prefix="/v1", tags=[tag], route_class=_StrictRoute, generate_unique_id_function=lambda route: route.name
    )
