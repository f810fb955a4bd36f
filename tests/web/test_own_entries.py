"""A club's own archetypes, abilities, weapons and scenarios, made by forms."""

import html
import re

import pytest
from starlette.datastructures import FormData

from cliffhanger.games.fantastic_worlds.rules.ruleset import SECTIONS
from cliffhanger.web.forms import Form
from cliffhanger.web.games.fantastic_worlds.desk.own.layout import edited, shown_values
from cliffhanger.web.games.fantastic_worlds.desk.own.routes import KINDS
from tests.support.fantastic_worlds import commander, ids, model
from tests.support.live import Live
from tests.web.forms import Forms, become, confirm, submit, visit
from tests.web.live_table import COURTYARD, ON_SQLITE_ONLY

pytestmark = ON_SQLITE_ONLY


@pytest.fixture
def own(campaign, http):
    become(http, campaign.organiser)
    return f"/{campaign.path}/desk/own"


async def save(http, page, changes=None):
    """Sends the entry's form that is on `page`, or on the page at that path. An empty list unticks a box."""
    page = await visit(http, page) if isinstance(page, str) else page
    return await submit(http, page, next(to for to, fields in Forms(page.text).found if "_shown" in fields), changes)


async def in_force(campaign, section, id_):
    entries = await campaign.organiser.items(f"{campaign.path}/rules/{section}")
    return next(each for each in entries if each["id"] == id_)


async def house_rules(campaign):
    return (await campaign.organiser.get(campaign.path))["house_rules"]


def beside_fields(page):
    return [html.unescape(each) for each in re.findall(r'<span class="fault[^>]*>([^<]*)', page.text)]


async def test_copies_can_be_built_and_played_at_once(campaign, http, own):
    pirate = {"name": "Pirate of the Void!", "tracks/brawn": "5, 4/2", "areas/combat/options/fencing": []}
    await save(http, f"{own}/archetypes?copy=star-commander", pirate)
    await save(http, f"{own}/weapons?copy=long-blade", {"name": "Cutlass", "close/ws": "brawn + 3"})
    swagger = {"name": "Swagger", "modifies/tracks/blade": "2", "lists/pirate-of-the-void": "yes"}
    await save(http, f"{own}/abilities", swagger)
    await save(http, f"{own}/scenarios?copy={COURTYARD}", {"name": "Moon Heist", "turns": "7", "outset/unarmed": []})

    team = await campaign.team(model("pirate-of-the-void", "cutlass", "swagger", name="Anne"))
    rivals = await campaign.team(commander(), name="Claw", alignment="villainous")
    game = await (await Live.begin(campaign, team, rivals, scenario="moon-heist")).read()

    (anne,) = team["characters"]
    cutlass = next(each for each in anne["weapons"] if each["id"] == "cutlass")
    # A Star Commander has BLADE 4 (p. 30).
    assert (anne["tracks"]["brawn"], anne["stats"]["blade"], cutlass["close"]["ws"]) == ([5, 4, 2], 6, 8)
    assert "Cutlass" in str(next(each for each in game["models"] if each["id"] == ids(team)[0]))
    assert "fencing" not in (await in_force(campaign, "archetypes", "pirate-of-the-void"))["areas"]["combat"]["options"]
    for path in (f"/teams/{team['id']}", f"/teams/{team['id']}/print"):
        assert "Pirate of the Void!" in (await visit(http, path)).text


def without_sources(value):
    if isinstance(value, dict):
        marks = ("id", "page", "source", "field_sources", "max_source", "cost_source", "aliases", "notes")
        return {key: without_sources(each) for key, each in value.items() if key not in marks}
    return [without_sources(each) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    ("section", "original"),
    [
        ("archetypes", "star-commander"),
        ("abilities", "pugilist"),
        ("weapons", "short-blade"),
        ("scenarios", "peril-of-the-mystery-ship"),
    ],
)
async def test_a_copy_keeps_what_the_form_does_not_show_and_is_made_once(campaign, http, own, section, original):
    page = await visit(http, f"{own}/{section}?copy={original}")
    await save(http, page, {"name": "Ours"})
    again = await save(http, page, {"name": "Ours"})
    await save(http, f"{own}/{section}/ours", {"name": "Ours, renamed"})

    copy, printed = await in_force(campaign, section, "ours"), await in_force(campaign, section, original)
    assert without_sources(copy) == without_sources(printed) | {"name": "Ours, renamed"}
    assert (again.status_code, list((await house_rules(campaign))[section])) == (200, ["ours"])


async def test_every_entry_of_the_book_can_be_copied_with_only_a_name_typed(campaign):
    book = {}
    for section in (*KINDS, "terrains"):
        entries = await campaign.organiser.items(f"{campaign.path}/rules/{section}")
        book[section] = {each["id"]: SECTIONS[section].model_validate(each) for each in entries}

    for kind in (each(book) for each in KINDS.values()):
        for original in book[kind.section].values():
            draft = kind.copy(original)
            groups = kind.groups(draft)
            typed = shown_values(groups, draft) | {"name": "Ours"}
            posted = [
                (name, one) for name, each in typed.items() for one in (each if isinstance(each, list) else [each])
            ]
            copy = edited(groups, draft, Form(FormData(posted)))

            assert (copy, list(kind.faults(copy))) == (draft | {"name": "Ours"}, []), original.name


@pytest.mark.parametrize(
    ("form", "typed", "said"),
    [
        ("archetypes?copy=soldier", {"name": ""}, "Name: fill this in."),
        ("archetypes?copy=soldier", {"tracks/speed": "fast"}, "SPEED: type 1 to 20 boxes"),
        ("abilities", {"name": "long blade"}, "The rules already have long blade."),
        ("weapons?copy=bow", {"short/to_hit": ""}, "Short range, To hit: type a whole number from -20 to 20."),
        ("weapons?copy=bow", {"long/range": "16"}, "Long range must reach further than medium range."),
        ("scenarios?copy=malice-in-the-palace-1", {"clues/librarian": []}, "gives this clue"),
    ],
)
async def test_a_mistake_is_told_beside_its_field(campaign, http, own, form, typed, said):
    before = await house_rules(campaign)

    refused = await save(http, f"{own}/{form}", {"name": "Ours"} | typed)

    assert (refused.status_code, await house_rules(campaign)) == (422, before)
    assert said in beside_fields(refused)[0]


async def test_a_stale_tab_undoes_nothing(campaign, http, own):
    await save(http, f"{own}/archetypes?copy=star-commander", {"name": "Pirate"})
    stale = await visit(http, f"{own}/archetypes/pirate")
    await save(http, f"{own}/weapons?copy=long-blade", {"name": "Cutlass"})
    await save(http, f"{own}/archetypes/pirate", {"points": "12"})

    clash = await save(http, stale, {"points": "9", "dr/head": "6"})
    await save(http, clash, {"points": "12"})

    pirate = await in_force(campaign, "archetypes", "pirate")
    assert beside_fields(clash) == ["Someone else has changed this to: 12"]
    assert (pirate["points"]["value"], pirate["dr"]["head"]) == (12, 6)
    assert "cutlass" in pirate["areas"]["weapons"]["options"]


async def test_an_ability_moves_on_its_lists_with_its_area_and_level(campaign, http, own):
    await save(http, f"{own}/abilities", {"name": "Swagger", "lists/star-commander": "yes", "lists/rogue": "yes"})
    await save(http, f"{own}/abilities/swagger", {"area": "combat", "max_level": "3", "lists/rogue": []})

    lists = (await house_rules(campaign))["archetypes"]
    assert lists == {"star-commander": {"areas": {"combat": {"options": {"swagger": {"max": 3}}}}}}


async def test_a_scenario_gains_and_loses_parts(campaign, http, own):
    clue = {"clues/_new/name": "The map", "clues/_new/points": "2"}
    bonus = {"bonuses/_new/name": "Opened the vault", "bonuses/_new/ledger": "reputation", "bonuses/_new/points": "3"}
    await save(http, f"{own}/scenarios", {"name": "Heist"} | clue)
    await save(http, f"{own}/scenarios/heist", {"clues/the-map": []} | bonus)

    vault = {"name": "Opened the vault", "ledger": "reputation", "points": 3}
    assert (await house_rules(campaign))["scenarios"]["heist"] == {
        "name": "Heist",
        "bonuses": {"opened-the-vault": vault},
    }


async def test_a_removed_weapon_stays_on_its_sheet_and_keeps_its_id(campaign, http, own):
    before = await house_rules(campaign)
    await save(http, f"{own}/weapons?copy=long-blade", {"name": "Cutlass"})
    team, stale = await campaign.team(commander("cutlass")), await visit(http, f"{own}/weapons/cutlass")

    asked = await confirm(http, await submit(http, await visit(http, own), f"{own}/weapons/cutlass/removal"))
    await confirm(http, asked)
    too_late = await save(http, stale, {"cost": "2"})

    assert "keeps Cutlass" in asked.text
    assert (too_late.status_code, await house_rules(campaign)) == (409, before)
    assert "Cutlass" in [each["name"] for each in (await campaign.reread(team))["characters"][0]["weapons"]]
    await save(http, f"{own}/weapons?copy=cutlass", {"name": "Cutlass"})
    assert list((await house_rules(campaign))["weapons"]) == ["cutlass-2"]


async def test_the_shop_tells_items_apart_by_name_and_adds_one_that_is_sent_twice_once(campaign, http):
    become(http, campaign.organiser)
    at = f"/{campaign.path}/desk/shop"

    async def add(name):
        return await submit(http, await visit(http, at), f"{at}/items", {"name": name, "cost": "2"})

    statuses = [(await add(name)).status_code for name in ("Serum+", "Serum+", "Serum++", "SERUM+")]

    assert statuses == [200, 200, 200, 422]
    items = (await campaign.organiser.get(campaign.path))["house_rules"]["equipment"]
    assert sorted(item["name"] for item in items.values()) == ["Serum+", "Serum++"]
