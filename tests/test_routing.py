"""The routes are FastAPI's own, so its usual tools work on them."""

from typing import get_args
from unittest.mock import Mock

import httpx
from fastapi import routing
from fastapi.routing import iter_route_contexts

from cliffhanger.clubs.authentication import Authenticated
from cliffhanger.core.faults import forbidden
from cliffhanger.server import worker
from tests.support.scene import ROUTES


def test_every_operation_is_among_the_applications_routes(app):
    assert {route.name for route in iter_route_contexts(app.routes)} >= set(ROUTES)


def test_a_route_is_found_by_its_name(app):
    assert app.url_path_for("get_team", team_id="abc-7") == "/v1/teams/abc-7"
    assert app.url_path_for("statement_page", episode_id="abc-9") == "/episodes/abc-9/statement"


async def test_a_dependency_can_be_overridden(app, http, monkeypatch):
    def nobody():
        raise forbidden("Overridden.")

    monkeypatch.setitem(app.dependency_overrides, get_args(Authenticated)[1].dependency, nobody)
    assert (await http.get("/v1/clubs")).json()["detail"] == "Overridden."


async def test_a_worker_builds_its_routes_before_its_first_request(monkeypatch, tmp_path):
    monkeypatch.setenv("CLIFFHANGER_DATABASE_URL", f"sqlite:///{tmp_path}/club.db")
    for of_the_process in ("favour_the_event_loop", "shorten_collections", "_also_on"):
        monkeypatch.setattr(worker, of_the_process, Mock())
    app = worker.create_worker_app()

    monkeypatch.setattr(routing, "get_dependant", build := Mock(wraps=routing.get_dependant))
    assert app.url_path_for("statement_page", episode_id="abc-9")
    assert not build.called


async def test_a_route_is_found_below_a_proxys_root_path(app):
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app, root_path="/club"), base_url="http://test") as http:
        assert (await http.get("/club/v1/games")).status_code == 200
