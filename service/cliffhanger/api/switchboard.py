"""Finding a request's route by index, and building each route when it is first wanted.

FastAPI tries every route in turn, and builds them all at start. With hundreds, that was a fifth of a request's time,
and a third of a worker's start.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from fastapi import APIRouter, FastAPI
from fastapi.routing import APIRoute
from fastapi.types import DecoratedCallable
from starlette.routing import BaseRoute, Match, NoMatchFound
from starlette.types import Receive, Scope, Send

_PARAMETER = re.compile(r"{\w+}")
_CHOSEN = "cliffhanger.route"
_Segments = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Declaration:
    """What a route's decorator was given, with its router's settings."""

    path: str
    methods: Sequence[str]
    endpoint: Callable[..., Any]
    options: dict[str, Any]
    settings: dict[str, Any]

    @cached_property
    def route(self) -> APIRoute:
        router = APIRouter(**self.settings)
        router.add_api_route(self.path, self.endpoint, methods=list(self.methods), **self.options)
        return cast(APIRoute, router.routes[0])


class Router:
    """Keeps what its decorators are given, for a `Switchboard`. It takes the arguments of FastAPI's `APIRouter`.

    It is not one, because FastAPI's `include_router` would accept it, find no route built, and say nothing.
    """

    def __init__(self, prefix: str = "", **settings: Any) -> None:
        self.declarations: list[Declaration] = []
        self._prefix = prefix
        self._settings = settings

    def api_route(
        self, path: str, methods: Sequence[str], **options: Any
    ) -> Callable[[DecoratedCallable], DecoratedCallable]:
        def declare(endpoint: DecoratedCallable) -> DecoratedCallable:
            self.declarations.append(Declaration(self._prefix + path, methods, endpoint, options, self._settings))
            return endpoint

        return declare

    def get(self, path: str, **options: Any) -> Callable[[DecoratedCallable], DecoratedCallable]:
        return self.api_route(path, ["GET"], **options)

    def post(self, path: str, **options: Any) -> Callable[[DecoratedCallable], DecoratedCallable]:
        return self.api_route(path, ["POST"], **options)

    def put(self, path: str, **options: Any) -> Callable[[DecoratedCallable], DecoratedCallable]:
        return self.api_route(path, ["PUT"], **options)

    def patch(self, path: str, **options: Any) -> Callable[[DecoratedCallable], DecoratedCallable]:
        return self.api_route(path, ["PATCH"], **options)

    def delete(self, path: str, **options: Any) -> Callable[[DecoratedCallable], DecoratedCallable]:
        return self.api_route(path, ["DELETE"], **options)

    def include(self, *routers: "Router", prefix: str = "") -> None:
        declared = (each for router in routers for each in router.declarations)
        self.declarations += (replace(each, path=prefix + each.path) if prefix else each for each in declared)


class Switchboard(BaseRoute):
    """One route that stands for all. As in FastAPI, of two that match, the one added first wins."""

    def __init__(self) -> None:
        self._declarations: list[Declaration] = []
        # By a path's length, then by which of its segments are fixed, then by their text.
        self._index: dict[int, dict[tuple[int, ...], dict[_Segments, list[int]]]] = {}

    @classmethod
    def of(cls, app: FastAPI) -> "Switchboard":
        if not isinstance(next(iter(app.routes), None), cls):
            app.routes.insert(0, cls())
        return cast(Switchboard, app.routes[0])

    def include(self, *routers: Router) -> None:
        for declared in (each for router in routers for each in router.declarations):
            segments = declared.path.split("/")
            if any("{" in segment and not _PARAMETER.fullmatch(segment) for segment in segments):
                raise ValueError(f"{declared.path} could never be found: a parameter must be one whole segment.")
            fixed = tuple(place for place, segment in enumerate(segments) if not segment.startswith("{"))
            by_text = self._index.setdefault(len(segments), {}).setdefault(fixed, {})
            by_text.setdefault(tuple(segments[place] for place in fixed), []).append(len(self._declarations))
            self._declarations.append(declared)

    def documented(self) -> list[APIRoute]:
        return [each.route for each in self._declarations if each.settings.get("include_in_schema", True)]

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        if scope["type"] != "http" or not (found := self._at(scope["path"].removeprefix(scope.get("root_path", "")))):
            return Match.NONE, {}
        route = next((each for each in found if scope["method"] in each.methods), found[0]).route
        match, child_scope = route.matches(scope)
        return match, {**child_scope, _CHOSEN: route}

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = scope["route"] = scope[_CHOSEN]
        await route.handle(scope, receive, send)

    def url_path_for(self, name: str, /, **path_params: Any) -> Any:
        raise NoMatchFound(name, path_params)

    def _at(self, path: str) -> list[Declaration]:
        segments, found = path.split("/"), list[int]()
        for fixed, by_text in self._index.get(len(segments), {}).items():
            found += by_text.get(tuple([segments[place] for place in fixed]), ())
        return [self._declarations[position] for position in sorted(found)]
