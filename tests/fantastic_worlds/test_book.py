"""The book's data, and the routes that give it out."""

import re
from collections import Counter
from pathlib import Path

import pytest

from cliffhanger.games.fantastic_worlds.book import BOOK
from tests.fantastic_worlds.building import causes, levels, take
from tests.support.fantastic_worlds import Campaign, model

REFERENCE = "/v1/games/fantastic-worlds"
# The book's own slip (p. 48): the ray and its pistol cost 3, and the Priest's weapons maximum is 2.
BEYOND_REACH = ("priest", "demoralizing-ray")
BOXES_BY_GRADE = {1: (1, 1, 2, 2), 2: (2, 3, 4, 4), 3: (2, 4, 5, 5)}


def test_there_are_38_archetypes_and_nine_are_robots():
    kinds = Counter((archetype.robot, archetype.grade) for archetype in BOOK.archetypes.values())
    assert kinds == {(False, 3): 10, (False, 2): 9, (False, 1): 10, (True, 3): 3, (True, 2): 2, (True, 1): 4}


@pytest.mark.parametrize("archetype", BOOK.archetypes.values(), ids=BOOK.archetypes)
def test_an_archetype_has_the_boxes_of_its_grade_and_they_never_rise(archetype):
    head, torso, arms, legs = BOXES_BY_GRADE[archetype.grade]
    boxes = {
        "brains": head,
        "brawn": torso,
        "guts": torso,
        "ray-gun": arms,
        "blade": arms,
        "dodge": legs,
        "speed": legs,
    }
    for stat, track in archetype.tracks.items():
        if track is None:
            assert (stat, archetype.robot) == ("guts", True)
        else:
            assert (len(track), track) == (boxes[stat], sorted(track, reverse=True)), stat


def with_what_it_needs(archetype, name, option):
    lines = [take(name, option.max, choices={"lucky": ["clumsy"], "mounted": ["small-mount"]}.get(name, []))]
    for area in archetype.areas.values():
        if area.must_choose and name not in area.options:
            lines.append(take(next(iter(area.options))))
    return lines


@pytest.mark.parametrize("archetype", BOOK.archetypes.values(), ids=BOOK.archetypes)
def test_every_option_of_an_archetype_can_be_taken_at_its_highest_level(archetype):
    for name, option in (line for area in archetype.areas.values() for line in area.options.items()):
        lines = with_what_it_needs(archetype, name, option)
        for weapon in option.upgrades or [None]:
            build = model(archetype.id, *lines, *filter(None, [weapon]))
            assert causes(build) == (["over-area"] if (archetype.id, name) == BEYOND_REACH else []), (name, weapon)
            assert levels(build)[name] == option.max


def test_a_jump_goes_up_one_grade_and_there_are_18():
    jumps = [(each, BOOK.archetypes[target]) for each in BOOK.archetypes.values() for target in each.jumps]
    assert [target.grade - origin.grade for origin, target in jumps] == [1] * 18


def test_an_exclusion_is_listed_on_both_of_its_abilities():
    pairs = {(ability.id, other) for ability in BOOK.abilities.values() for other in ability.excludes}
    assert pairs == {(other, ability) for ability, other in pairs}


def test_what_needs_a_companion_offers_exactly_the_abilities_of_that_area():
    for ability in (BOOK.abilities["lucky"], BOOK.abilities["mounted"]):
        assert ability.choices == [
            each.id for each in BOOK.abilities.values() if each.area == ability.requires.companion
        ]


def assumed_in(archetype):
    """The cells of its row in the manual."""
    options = [line for area in archetype.areas.values() for line in area.options.items()]
    maxima = {name: area.max for name, area in archetype.areas.items()} | {"flaws": archetype.flaws}
    return [
        str(archetype.points.value) if archetype.points.source == "assumed" else "",
        ", ".join(name for name, limit in maxima.items() if limit.source == "assumed"),
        *(
            ", ".join(f"`{name}`" for name, option in options if getattr(option, mark) == "assumed")
            for mark in ("source", "max_source", "cost_source")
        ),
    ]


def test_the_manual_lists_exactly_the_assumed_values():
    manual = (Path(__file__).parents[2] / "docs" / "builds.md").read_text("utf-8")
    by_entry, by_archetype = manual.split("## Assumed values")[1].split("By archetype")
    assert set(re.findall(r"`([a-z0-9-]+)`", by_entry)) == {
        entry.id
        for section in (BOOK.abilities, BOOK.weapons, BOOK.equipment, BOOK.pregens)
        for entry in section.values()
        if "assumed" in [marked.source for marked in (entry, *entry.field_sources.values())]
    }
    rows = {each.id: assumed_in(each) for each in BOOK.archetypes.values()}
    assert [line for line in by_archetype.splitlines() if line.startswith("| `")] == [
        f"| `{name}` | {' | '.join(cells)} |".replace("combat, knowledge, other", "skills")
        for name, cells in rows.items()
        if any(cells)
    ]


@pytest.mark.parametrize(
    ("section", "known"),
    [
        ("archetypes", "star-commander"),
        ("abilities", "sharpshooter"),
        ("weapons", "ray-gun"),
        ("equipment", "medkit"),
        ("pregens", "kip-kincaid"),
        ("tables", "jumps"),
    ],
)
async def test_anyone_may_read_a_section_and_every_entry_has_its_page_and_mark(http, section, known):
    entries = (await http.get(f"{REFERENCE}/{section}", params={"limit": 500})).json()["items"]
    assert all(entry["page"] and entry["source"] in ("printed", "inferred", "assumed") for entry in entries)
    assert (await http.get(f"{REFERENCE}/{section}/{known}")).json() in entries
    assert (await http.get(f"{REFERENCE}/{section}/no-such-thing")).status_code == 404


async def test_an_archetype_shows_which_of_its_limits_were_read_and_which_guessed(http):
    archetypes = {each["id"]: each for each in (await http.get(f"{REFERENCE}/archetypes")).json()["items"]}
    assert len(archetypes) == 38
    assert [archetypes[name]["points"] for name in ("star-commander", "traveler", "rogue")] == [
        {"value": 10, "source": source} for source in ("printed", "inferred", "assumed")
    ]
    assert archetypes["traveler"]["areas"]["other"]["max"] == {"value": 3, "source": "assumed"}
    assert [name for name, each in archetypes.items() if each["list_complete"]] == ["star-commander"]
    assert archetypes["destructobot"]["tracks"]["guts"] is None
    assert archetypes["first-officer"]["jumps"] == ["star-commander", "hotshot-pilot"]


async def test_paging_through_a_section_gives_each_entry_once(club):
    paged = await club.organiser.items("games/fantastic-worlds/archetypes", limit=15)
    assert [each["id"] for each in paged] == list(BOOK.archetypes)


async def test_a_campaign_shows_its_house_rules_over_the_book_and_the_book_is_unchanged(club):
    campaign = await Campaign.begin(club, house_rules={"archetypes": {"rogue": {"points": 12}}})
    in_force = {each["id"]: each for each in await club.organiser.items(f"{campaign.path}/rules/archetypes")}
    assert in_force["rogue"]["points"] == {"value": 12, "source": "house"}
    assert (await club.organiser.get("games/fantastic-worlds/archetypes/rogue"))["points"]["value"] == 10
