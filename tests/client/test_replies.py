"""Replies from a later server or from none, and what an error may show."""

import logging
import traceback

import httpx
import pytest

from cliffhanger.client import Client, Refused, Unreachable
from tests.client.scripts import Script, ok, problem

SECRET = "chf_" + "a1b2c3"


def with_a_later_field(value):
    return value | {"added_later": 1}


async def test_a_later_servers_fields_are_ignored_even_in_models_that_are_also_requests(either, http):
    table = (await http.get("/v1/games/fantastic-worlds/tables/prices")).json()
    later = with_a_later_field(table | {"rows": [with_a_later_field(row) for row in table["rows"]]})

    read = await either.scripted(Script(ok(later))).get_book_table("prices")

    assert read.model_dump(mode="json") == table


async def test_an_export_keeps_a_later_servers_fields_for_the_import(either, campaign):
    later = ok(with_a_later_field(await campaign.organiser.get(f"{campaign.path}/export")))
    script = Script(later, problem(422))
    client = either.scripted(script)

    with pytest.raises(Refused):
        await client.import_campaign("club", await client.export_campaign("campaign"))

    assert script.requests[1].content == later.content


@pytest.mark.parametrize("status", [200, 301, 404, 500])
async def test_a_reply_from_something_else_is_unreachable(either, status):
    script = Script(httpx.Response(status, text="<h1>Hotel wifi</h1>", headers={"Location": "/elsewhere"}))

    with pytest.raises(Unreachable):
        await either.scripted(script).get_me()

    assert len(script.requests) == 1


@pytest.mark.usefixtures("waits")
@pytest.mark.parametrize("step", [httpx.ConnectError("refused"), problem(401), ok({"token": SECRET})])
async def test_no_error_or_log_shows_a_token(either, step, caplog):
    caplog.set_level(logging.DEBUG)
    client = either.scripted(Script(step), SECRET)

    with pytest.raises((Refused, Unreachable)) as raised:
        await client.create_token("member")

    assert SECRET not in "".join([*traceback.format_exception(raised.value), repr(client), caplog.text])


@pytest.mark.parametrize("token", ["", f"{SECRET}\n{SECRET}", f"{SECRET}é"])
def test_a_malformed_token_is_refused_without_being_shown(token):
    with pytest.raises(ValueError, match="token") as raised:
        Client("http://cliffhanger.test", token, transport=httpx.MockTransport(Script()))

    assert SECRET not in str(raised.value)


def test_an_address_needs_its_scheme():
    with pytest.raises(ValueError, match="http://"):
        Client("cliffhanger.test:8000", transport=httpx.MockTransport(Script()))


async def test_a_server_may_sit_under_a_path_and_a_token_may_end_its_line(either):
    script = Script(ok({"items": [], "next": None}))

    await either.client("http://club.test/games", f"{SECRET}\n", transport=httpx.MockTransport(script)).list_clubs()

    assert (script.requests[0].url.path, script.sent("Authorization")) == ("/games/v1/clubs", [f"Bearer {SECRET}"])


async def test_an_empty_id_is_not_sent(either):
    with pytest.raises(ValueError, match="empty"):
        await either.scripted(Script()).get_team("")
