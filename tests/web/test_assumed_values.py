"""The checklist on which an owner of the book confirms or corrects what the data assumes."""

import json

import pytest

from cliffhanger.web.games.fantastic_worlds.desk.fields import Mistake, Track
from tests.support.fantastic_worlds import model
from tests.web.forms import become, fields_of, submit, visit
from tests.web.live_table import ON_SQLITE_ONLY
from tests.web.reading import words

pytestmark = ON_SQLITE_ONLY

POINTS = "archetypes.rogue.points.source"
COMBAT = "archetypes.rogue.areas.combat.max.source"
PUGILIST = "archetypes.rogue.areas.combat.options.pugilist.source"
SECTIONS = ("archetypes", "abilities", "weapons", "equipment", "pregens", "scenarios", "vehicles", "terrains", "traps")


@pytest.fixture
def at(campaign, http):
    become(http, campaign.organiser)
    return f"/{campaign.path}/desk/assumed"


async def entry(campaign, section, id_):
    return next(
        each for each in await campaign.organiser.items(f"{campaign.path}/rules/{section}") if each["id"] == id_
    )


async def house_rules(campaign):
    return (await campaign.organiser.get(campaign.path))["house_rules"]


def rows_of(page, action):
    return json.loads(fields_of(page, action)["_shown"][0])


async def test_ticking_every_row_leaves_nothing_assumed_and_unticking_leaves_no_house_rule(campaign, http, at):
    untouched, page = await house_rules(campaign), await visit(http, at)
    ticks = dict.fromkeys(rows_of(page, at), "yes")

    assert "Nothing is assumed any longer" in words(await submit(http, page, at, ticks))
    for section in (*SECTIONS, "tables"):
        assert '"assumed"' not in json.dumps(await campaign.organiser.items(f"{campaign.path}/rules/{section}"))
    assert (await entry(campaign, "archetypes", "rogue"))["points"] == {"value": 10, "source": "house"}

    done = f"{at}?confirmed=true"
    page = await visit(http, done)
    assert rows_of(page, done).keys() == ticks.keys()
    await submit(http, page, done, {key: [] for key in ticks})
    assert await house_rules(campaign) == untouched


async def test_a_ticked_limit_is_enforced_and_one_left_alone_still_warns(campaign, http, at):
    fighter = model("rogue", "ambidextrous", "dead-shot", "expert-fighter", "heroic-dodge", "high-strength")
    team = {"name": "Rogues", "alignment": "heroic", "characters": [fighter]}

    async def found():
        headers = {"Authorization": f"Bearer {campaign.organiser.token}"}
        return (await http.post(f"/v1/{campaign.path}/teams?preview=true", json=team, headers=headers)).json()

    await submit(http, await visit(http, at), at, {POINTS: "yes"})
    assert "assumed-limit" in [warning["code"] for warning in (await found())["warnings"]]
    await submit(http, await visit(http, at), at, {COMBAT: "yes"})
    assert [fault["cause"] for fault in (await found())["errors"]] == ["over-area"]


async def test_typed_values_are_saved_without_a_tick(campaign, http, at):
    typed = {
        f"{POINTS}.0": "12",
        f"{PUGILIST}.0": "False",
        "abilities.flight.field_sources.modifies.source.2": "4 / 2",
        "abilities.plus-6-range.field_sources.requires.source.0": ["ray-gun"],
        "pregens.trained-animal.source.6": "8/5",
    }
    page = await submit(http, await visit(http, at), at, typed)

    rogue = await entry(campaign, "archetypes", "rogue")
    assert (rogue["points"]["value"], "pugilist" in rogue["areas"]["combat"]["options"]) == (12, False)
    assert (await entry(campaign, "abilities", "plus-6-range"))["requires"]["weapons"] == ["ray-gun"]
    assert (await entry(campaign, "pregens", "trained-animal"))["tracks"]["speed"] == [8, 5]
    assert not {POINTS, PUGILIST} & rows_of(page, at).keys()
    (flyer,) = (await campaign.team(model("rogue", "wings")))["characters"]
    assert (flyer["tracks"]["flight"], flyer["tracks"]["flight-dodge"]) == ([6, 4, 2], [4, 3, 2])


async def test_archetypes_in_play_come_first_and_the_rest_by_page(campaign, http, at):
    await campaign.team(model("zealot"))

    text = words(await visit(http, at))

    places = [text.index(each) for each in ("In play", "Zealot", "Traveler", "Rogue", "The rest of the book")]
    assert (places, "Star Commander" in text) == (sorted(places), False)


async def test_a_slip_is_named_and_the_rest_stays_typed(campaign, http, at):
    page = await submit(http, await visit(http, at), at, {f"{POINTS}.0": "ten", f"{COMBAT}.0": "5", PUGILIST: "yes"})

    assert "Rogue, Points to spend: type a whole number" in words(page)
    await submit(http, page, at, {f"{POINTS}.0": "11"})
    rogue = (await house_rules(campaign))["archetypes"]["rogue"]
    assert rogue == {"points": 11, "areas": {"combat": {"max": 5, "options": {"pugilist": {"max": 2, "cost": 1}}}}}


async def test_a_stale_tab_keeps_what_another_saved_and_asks_where_they_differ(campaign, http, at):
    stale = await visit(http, at)
    await submit(http, await visit(http, at), at, {f"{POINTS}.0": "12", f"{COMBAT}.0": "5"})

    asked = await submit(http, stale, at, {f"{POINTS}.0": "11", f"{PUGILIST}.0": "False"})
    assert "Someone else has saved: 12" in words(asked)

    await submit(http, asked, at)
    rogue = (await house_rules(campaign))["archetypes"]["rogue"]
    assert rogue == {"points": 11, "areas": {"combat": {"max": 5, "options": {"pugilist": None}}}}


async def test_an_entry_that_was_sent_back_with_its_marks_can_be_confirmed(campaign, http, at):
    whole = {"archetypes": "rogue", "weapons": "whip"}
    rules = {section: {id_: await entry(campaign, section, id_)} for section, id_ in whole.items()}
    await campaign.organiser.put(f"{campaign.path}/rules", {"house_rules": rules})
    hands, price = (f"weapons.whip.field_sources.{name}.source" for name in ("hands", "cost"))

    page = await submit(http, await visit(http, at), at, dict.fromkeys((POINTS, PUGILIST, hands), "yes"))

    assert {POINTS, PUGILIST, hands, price, COMBAT} & rows_of(page, at).keys() == {price, COMBAT}


@pytest.mark.usefixtures("backend")
def test_a_track_takes_twenty_boxes_and_no_more():
    track = Track("brawn", "BRAWN")
    assert track.write({}, "/".join("1" * 20)) == {"brawn": [1] * 20}
    with pytest.raises(Mistake, match="1 to 20 boxes"):
        track.write({}, "/".join("1" * 21))
