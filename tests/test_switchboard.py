"""Finding routes by index gives what trying each in turn would."""

import pytest
from fastapi import FastAPI

from cliffhanger.api.switchboard import Router, Switchboard
from tests.support.application import client_of


def app_with(*routes):
    app, router = FastAPI(), Router()
    for method, path in routes:
        router.api_route(path, methods=[method])(lambda path=path: path)
    Switchboard.of(app).include(router)
    return app


@pytest.mark.parametrize("paths", [("/teams/new", "/teams/{id}"), ("/teams/{id}", "/teams/new")])
async def test_of_two_routes_that_match_the_first_wins(paths):
    async with client_of(app_with(*(("GET", path) for path in paths))) as http:
        assert (await http.get("/teams/new")).json() == paths[0]
        assert (await http.get("/teams/7")).json() == "/teams/{id}"


async def test_a_route_with_the_method_beats_an_earlier_one_without():
    async with client_of(app_with(("GET", "/teams/new"), ("POST", "/teams/{id}"))) as http:
        assert (await http.post("/teams/new")).json() == "/teams/{id}"
        assert [(await http.put(path)).status_code for path in ("/teams/new", "/teams/new/x")] == [405, 404]


@pytest.mark.parametrize("path", ["/roster.{kind}", "/{name}.csv", "/files/{rest:path}"])
def test_a_path_that_the_index_could_not_find_is_refused_at_once(path):
    with pytest.raises(ValueError, match="whole segment"):
        app_with(("GET", path))


def test_fastapis_way_of_including_a_router_fails_instead_of_dropping_its_routes():
    with pytest.raises(AttributeError):
        FastAPI().include_router(Router())
    assert not hasattr(Router(), "include_router")
