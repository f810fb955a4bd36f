"""A large request does a bounded amount of work, and does the long part of it off the event loop."""

import threading
from difflib import SequenceMatcher

import pytest
from httpx import ASGITransport
from jinja2 import Template

from cliffhanger.api import large_bodies, routing
from cliffhanger.api.long_work import LARGE_TEXT
from cliffhanger.campaigns.read import journal
from cliffhanger.campaigns.rules import history
from cliffhanger.campaigns.write import executor
from cliffhanger.client import AsyncClient, calls
from cliffhanger.core import faults
from cliffhanger.core.chain import canonical, canonical_slowly
from cliffhanger.games.fantastic_worlds.routes import appraisals
from cliffhanger.games.fantastic_worlds.views import live, spending, teams
from cliffhanger.spreadsheets import reading
from tests.support.driver import User
from tests.support.workbooks import workbook_sharing

WAIVER = {"codes": ["illegal-build"], "reason": "For the test"}


@pytest.fixture
def watch(monkeypatch):
    """Watches a function, and gives a list that gets, for each call, whether it ran on the event loop."""

    def watch(owner, name):
        on_the_loop, real = [], getattr(owner, name)

        def watched(*arguments, **options):
            on_the_loop.append(threading.current_thread() is threading.main_thread())
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, watched)
        return on_the_loop

    return watch


def team_of(models, ids):
    abilities = [{"id": id_} for id_ in ids]
    builds = [{"name": f"Model {n}", "archetype": "star-commander", "abilities": abilities} for n in range(models)]
    return {"name": "Horde", "alignment": "heroic", "characters": builds}


def test_a_suggestion_compares_only_a_few_names_closely(watch):
    compared = watch(SequenceMatcher, "ratio")
    known = [f"sharpshooter-{number}" for number in range(1000)]
    assert faults.suggestion("sharpshoter-512", known) == " Did you mean 'sharpshooter-512'?"
    assert len(compared) <= 6


async def test_house_rules_stop_at_200_unknown_ids(campaign, watch):
    suggested = watch(faults, "nearest")
    grit = {"name": "Grit", "area": "other", "cost": 1, "excludes": [f"no-{number}" for number in range(100)]}
    body = {"house_rules": {"abilities": {f"grit-{number}": grit for number in range(20)}}}
    problem = await campaign.organiser.refused(f"{campaign.path}/rules", body, "PUT")
    assert len(problem["errors"]) == 200
    assert suggested == [False] * 200


async def test_a_team_stops_at_200_misspelt_abilities(campaign, watch):
    suggested = watch(faults, "nearest")
    problem = await campaign.organiser.refused(f"{campaign.path}/teams", team_of(100, ["sharpshoter"] * 60))
    assert len(problem["errors"]) == 200
    assert problem["detail"].endswith("Did you mean 'sharpshooter'?")
    assert len(suggested) <= 200 + 60
    assert not any(suggested)


async def test_waived_faults_do_not_count_towards_the_limit(campaign):
    body = team_of(100, ["sharpshooter"] * 20 + ["pistol-energy"] * 20) | {"waive": WAIVER}
    for build in body["characters"]:
        build["leader"] = True
    problem = await campaign.organiser.refused(f"{campaign.path}/teams", body)
    assert [fault["cause"] for fault in problem["errors"]] == ["two-leaders"] * 99


async def test_only_an_objects_first_unknown_fields_get_a_suggestion(campaign, watch):
    suggested = watch(faults, "nearest")
    body = {f"nam{number}": 0 for number in range(5000)} | team_of(1, [])
    problem = await campaign.organiser.refused(f"{campaign.path}/teams", body)
    assert {fault["code"] for fault in problem["errors"]} == {"unknown-field"}
    assert problem["detail"] == "nam0: Unknown field. Did you mean 'name'?"
    assert suggested == [False] * 5


async def test_a_large_body_is_answered_as_a_small_one_is(campaign, http, watch, monkeypatch):
    path, stranger = f"{campaign.path}/teams", User(http, "no-such-token")
    good, bad = team_of(2, ["sharpshooter"]), team_of(2, ["Not an id"])

    async def replies():
        sent = [(campaign.organiser, good), (campaign.organiser, bad), (stranger, bad), (campaign.organiser, [])]
        found = [await user.send("POST", path, body, preview=True) for user, body in sent]
        return [(reply.status_code, reply.json()) for reply in found]

    validated, small = watch(large_bodies, "validate_body"), await replies()
    assert [status for status, _ in small] == [200, 422, 401, 422]
    monkeypatch.setattr(routing, "LARGE_TEXT", 0)
    assert await replies() == small
    assert validated == [False] * 4


async def test_a_large_write_is_repeated_by_its_key_whatever_its_spacing(campaign, http):
    headers = {"Authorization": f"Bearer {campaign.organiser.token}", "Idempotency-Key": "once"}
    first = await http.post(f"/v1/{campaign.path}/teams", json=team_of(1, []), headers=headers)
    spaced, headers = first.request.content + b" " * LARGE_TEXT, headers | {"Content-Type": "application/json"}
    again = await http.post(f"/v1/{campaign.path}/teams", content=spaced, headers=headers)
    assert (again.status_code, again.json()) == (201, first.json())


async def test_an_appraisal_is_made_off_the_loop(campaign, watch):
    appraised = watch(appraisals, "appraisal_view")
    await campaign.organiser.post(f"{campaign.path}/appraisals", {"characters": team_of(3, [])["characters"]})
    assert appraised == [False] * 3


async def test_even_a_small_teams_options_are_checked_off_the_loop(campaign, watch):
    team, checked = await campaign.team(), watch(spending, "run_checks")
    await campaign.organiser.get(f"teams/{team['id']}/options")
    assert set(checked) == {False}


async def test_a_large_team_is_decided_and_shown_off_the_loop(campaign, watch):
    watched = [watch(executor, "run_checks"), watch(executor, "apply_all"), watch(teams, "sheet_view")]
    body = team_of(10, ["sharpshooter"] * 60) | {"waive": WAIVER}
    team = await campaign.organiser.post(f"{campaign.path}/teams", body)
    await campaign.reread(team)
    await campaign.organiser.get(f"{campaign.path}/teams")
    episode, shown = await campaign.episode(team), watch(live, "with_public_ids")
    await campaign.organiser.post(f"episodes/{episode['id']}/live/steps", {"kind": "begin"})
    assert [set(each) for each in (*watched, shown)] == [{False}] * 4


async def test_a_team_is_carried_into_an_empty_campaign_off_the_loop(campaign, watch):
    await campaign.team()
    applied = watch(executor, "apply_all")
    await campaign.organiser.post(f"{campaign.path}/sequels", {"name": "Next season"})
    assert set(applied) == {False}


async def test_long_entries_and_long_replies_are_parsed_off_the_loop(campaign, app, watch):
    body = team_of(40, ["sharpshooter"] * 60) | {"waive": WAIVER}
    await campaign.organiser.post(f"{campaign.path}/teams", body)
    entries, replies = watch(journal, "_read"), watch(calls, "parsed")
    activity = watch(history, "require_rollable")
    api = AsyncClient("http://club", campaign.organiser.token, transport=ASGITransport(app))
    await api.get_campaign(campaign.id)
    await api.get_journal(campaign.id)
    await api.list_activity(campaign.id)
    assert (set(entries), set(activity), replies) == ({False}, {False}, [True, False, True])


def test_the_slow_way_to_canonical_json_gives_the_same_text():
    value = {"b": [1, -2, None, True, {}, []], "a": {"z": 'é\u2028"\\\n\x7f\U0001f680', "": 2**53 - 1}}
    expected = '{"a":{"":9007199254740991,"z":"é\u2028\\"\\\\\\n\x7f\U0001f680"},"b":[1,-2,null,true,{},[]]}'
    assert canonical_slowly(value) == canonical(value) == expected


async def test_a_page_is_rendered_off_the_loop(http, watch):
    rendered = watch(Template, "render")
    page = await http.get("/")
    assert int(page.headers["content-length"]) == len(page.content) > 0
    assert rendered == [False]


def test_a_string_that_cells_share_is_cleaned_once(watch):
    cleaned = watch(reading, "unescape_formula")
    (sheet,) = reading.read_sheets(workbook_sharing("Vera" + " " * 1_000_000, 3, 60))
    assert [row.cells for grid in sheet.grids for row in grid] == [["Vera"] * 60] * 3
    assert len(cleaned) == 2  # With the sheet's title.
