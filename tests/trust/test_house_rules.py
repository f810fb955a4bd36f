import pytest

from tests.support.fantastic_worlds import Campaign, codes, commander, ids, model, part
from tests.trust.correcting import reversal, reverse
from tests.trust.snapshots import snapshot

SECTIONS = ("archetypes", "abilities", "weapons", "equipment")
BOOK = "games/fantastic-worlds"

PIRATE = {
    "name": "Space Pirate",
    "grade": 3,
    "points": 4,
    "tracks": {stat: [3, 1] for stat in ("brains", "brawn", "guts", "ray-gun", "blade", "dodge", "speed")},
    "dr": {"head": 2, "torso": 3, "arms": 2, "legs": 2},
    "areas": {"combat": {"max": 2, "options": {"swagger": {"max": 2}}}, "weapons": {"options": {"hook": {}}}},
}
SWAGGER = {"name": "Swagger", "area": "combat", "levelled": True, "modifies": {"tracks": {"blade": 1}}}
HOOK = {"name": "Hook", "type": "melee", "close": {"range": 0, "to_hit": 0, "ws": {"brawn_plus": 2}}}
OWN = {
    "archetypes": {"pirate": PIRATE},
    "abilities": {"swagger": SWAGGER},
    "weapons": {"hook": HOOK},
    "equipment": {"parrot": {"name": "Parrot", "cost": 3}},
}


async def rule(campaign, house_rules, **options):
    return await campaign.organiser.put(f"{campaign.path}/rules", {"house_rules": house_rules}, **options)


async def in_force(campaign, section):
    return {entry["id"]: entry for entry in await campaign.organiser.items(f"{campaign.path}/rules/{section}")}


async def buy(campaign, team, item):
    return await campaign.organiser.post(f"teams/{team['id']}/purchases", {"item": item})


async def refused_team(campaign, *characters):
    body = {"name": "Latecomers", "alignment": "heroic", "characters": list(characters)}
    return [fault["cause"] for fault in (await campaign.organiser.refused(f"{campaign.path}/teams", body))["errors"]]


async def pirates(campaign):
    """With one of each of the club's own things: built, bought as an upgrade, and purchased."""
    team = await campaign.seasoned_team(model("pirate", "swagger", "hook", leader=True))
    await campaign.organiser.post(f"characters/{ids(team)[0]}/upgrades", {"ability": "swagger", "die": 10})
    await buy(campaign, team, "parrot")
    return await campaign.reread(team)


async def test_what_a_put_leaves_out_returns_to_its_default(campaign):
    defaults = (await campaign.organiser.get(f"{campaign.path}/rules"))["house_rules"]
    await rule(campaign, {"upgrade_every": 3, "equipment": {"rope": {"cost": 9}}})

    replaced = await rule(campaign, {"games_out": "sum"})

    assert replaced["house_rules"] == defaults | {"games_out": "sum"}
    assert (defaults["upgrade_every"], (await in_force(campaign, "equipment"))["rope"]["cost"]) == (1, 1)


async def test_only_an_organiser_changes_the_rules(campaign, club):
    player = await club.member()

    assert (await player.refused(f"{campaign.path}/rules", {"house_rules": {}}, "PUT"))["status"] == 403


async def test_a_clubs_own_entries_are_built_upgraded_and_bought_like_the_books(club):
    campaign = await Campaign.begin(club, house_rules=OWN)

    team = await pirates(campaign)

    (pirate,) = team["characters"]
    assert pirate["tracks"]["blade"] == [3 + 2, 1 + 2]
    assert {weapon["id"]: weapon["close"]["ws"] for weapon in pirate["weapons"]}["hook"] == 3 + 2
    assert team["balances"] == {"heroic": 40 - 5, "reputation": 40 - 3}
    assert "over-level" in await refused_team(campaign, model("pirate", {"id": "swagger", "level": 3}))


async def test_a_corrected_entry_changes_only_the_fields_given_and_is_marked_as_the_clubs(campaign):
    printed = await campaign.organiser.get(f"{BOOK}/archetypes/star-commander")
    changes = {"dr": {"head": 6}, "areas": {"combat": {"options": {"fencing": None}}}}
    await rule(campaign, {"archetypes": {"star-commander": changes}, "abilities": {"genius": {"max_level": 1}}})

    (vera,) = (await campaign.team())["characters"]

    entry = (await in_force(campaign, "archetypes"))["star-commander"]
    assert vera["dr"] == {"head": 6, "torso": 4, "arms": 4, "legs": 4}
    assert (entry["tracks"], entry["field_sources"]["dr"]["source"]) == (printed["tracks"], "house")
    assert (await in_force(campaign, "abilities"))["genius"]["field_sources"]["max_level"]["source"] == "house"
    assert await refused_team(campaign, commander("fencing")) == ["not-on-list"]


async def test_a_typed_in_limit_is_previewed_against_present_teams_and_enforced_from_then_on(campaign):
    rogue = model("rogue", "pugilist", "sharpshooter")
    team = await campaign.team(rogue)
    limit = {"archetypes": {"rogue": {"areas": {"combat": {"max": 1}}}}}

    preview = await rule(campaign, limit, preview=True)
    await campaign.team(rogue, name="Just in time")
    await rule(campaign, limit)

    assert (codes(preview), preview["seq"]) == (["no-longer-legal"], None)
    assert await refused_team(campaign, rogue) == ["over-area"]
    assert (await campaign.reread(team))["characters"][0]["abilities"] == team["characters"][0]["abilities"]


async def test_a_preview_names_the_sheets_that_would_change_and_changes_none(campaign):
    await campaign.team(commander("sharpshooter", name="Vera"), model("soldier"))
    before = await snapshot(campaign)

    preview = await rule(
        campaign, {"abilities": {"sharpshooter": {"modifies": {"tracks": {"ray-gun": 2}}}}}, preview=True
    )

    assert [(each["code"], "Vera" in each["detail"]) for each in preview["warnings"]] == [("sheet-changes", True)]
    assert await snapshot(campaign) == before


async def test_a_new_price_never_rewrites_what_was_paid(campaign):
    team = await campaign.seasoned_team()
    await buy(campaign, team, "medkit")
    before = await campaign.ledger(team)

    await rule(campaign, {"equipment": {"medkit": {"cost": 9}}})
    await buy(campaign, team, "medkit")

    *past, latest = await campaign.ledger(team)
    assert (past, past[-1]["points"], latest["points"], latest["balance"]) == (before, -4, -9, 40 - 4 - 9)


@pytest.mark.parametrize(
    "later",
    [{}, {name: {id_: entry | {"retired": True} for id_, entry in own.items()} for name, own in OWN.items()}],
    ids=["dropped", "retired"],
)
async def test_what_is_withdrawn_stays_on_old_sheets_and_cannot_be_taken(club, later):
    campaign = await Campaign.begin(club, house_rules=OWN)
    team = await pirates(campaign)

    changed = await rule(campaign, later)
    await rule(campaign, later | {"upgrade_every": 2})

    assert codes(changed) == ["retired"] * 4
    assert await campaign.reread(team) == team
    assert await refused_team(campaign, model("pirate")) == ["retired"]
    assert (await campaign.organiser.refused(f"teams/{team['id']}/purchases", {"item": "parrot"}))["code"] == "retired"
    options = await campaign.organiser.items(f"teams/{team['id']}/options")
    assert not {option["target"] for option in options if option["allowed"]} & {"swagger", "hook", "parrot"}
    await campaign.play(part(team))


@pytest.mark.parametrize("section", SECTIONS)
async def test_every_entry_of_the_book_can_be_sent_back_and_changes_nothing(campaign, section):
    printed = await in_force(campaign, section)

    await rule(campaign, {section: printed})

    assert await in_force(campaign, section) == printed


async def test_an_entry_can_be_copied_under_a_new_id(campaign):
    printed = await campaign.organiser.get(f"{BOOK}/archetypes/star-commander")
    await rule(campaign, {"archetypes": {"admiral": printed | {"name": "Admiral"}}})

    (admiral,) = (await campaign.team(model("admiral", "sharpshooter")))["characters"]

    assert (admiral["archetype"], admiral["stats"]["ray-gun"]) == ("admiral", 4 + 1)


async def test_a_bad_definition_is_refused_naming_its_place(campaign, club):
    for section, id_, changes, place in [
        ("archetypes", "rogue", {"jumps": ["nobody"]}, ""),
        ("archetypes", "rogue", {"areas": {"combat": {"options": {"nothing": {}}}}}, ""),
        ("archetypes", "rogue", {"tracks": {"brains": None}}, ""),
        ("archetypes", "rogue", {"tracks": {"brains": []}}, "/tracks/brains"),
        ("archetypes", "rogue", {"tracks": {"a/b": [1]}}, "/tracks/a~1b"),
        ("archetypes", "rogue", {"areas": None}, "/areas"),
        ("archetypes", "rogue", {"field_sources": None, "grade": 2}, "/field_sources"),
        ("abilities", "genius", {"grants": {"nothing": 1}}, ""),
        ("abilities", "genius", {"modifies": {"tracks": {"brains": 1.5}}}, "/modifies/tracks/brains"),
        ("abilities", "club", {"name": "Club", "area": "other"}, ""),
        ("weapons", "genius", HOOK, ""),
        ("weapons", "club", {"sold_as": "nothing"}, ""),
        ("weapons", "club", {"close": {"ws": "big"}}, "/close/ws"),
        ("equipment", "rope", {"cost": 1.0}, "/cost"),
        ("equipment", "rope", {"cost": 10**30}, "/cost"),
        ("equipment", "rope", {"cost": None}, "/cost"),
        ("equipment", "rope", {"price": 1}, "/price"),
        ("equipment", "rope", {"pr\u00efce": 1}, "/pr\u00efce"),
        ("equipment", "rope", {"": {}}, "/"),
        ("equipment", "parrot", {"name": "Parrot"}, "/cost"),
        ("equipment", "parrot", None, ""),
    ]:
        body = {"house_rules": {section: {id_: changes}}}
        problem = await campaign.organiser.refused(f"{campaign.path}/rules", body, "PUT")
        assert (problem["status"], problem["errors"][0]["pointer"]) == (422, f"/house_rules/{section}/{id_}{place}")
    at_the_start = {"name": "Bad", "game": "fantastic-worlds", "house_rules": {"equipment": {"parrot": {}}}}
    assert (await club.organiser.refused(f"clubs/{club.id}/campaigns", at_the_start))["status"] == 422


@pytest.mark.parametrize(
    "odd",
    [
        {"modifies": {"wings": {"flight": 3, "trade": 20}, "shell": {"dr": 20, "dr_per_penalty": 1}}},
        {"modifies": {"mount": {"dr": 0, "tracks": {}}, "restores_last_box": True, "tracks": {"brains": -20}}},
        {"upgrades_weapon": True, "modifies": {"weapon": {"ws": -20}}, "cost": -20},
        {"grants": {"genius": 20}, "unlocks": {"genius": 1}, "excludes": ["genius"], "grants_one_of": {"quick": 1}},
        {"requires": {"companion": "mount", "abilities": ["genius"]}, "area": "mount", "excludes_weapons": "all"},
    ],
)
async def test_an_odd_definition_that_is_accepted_breaks_nothing_later(campaign, odd):
    team = await campaign.seasoned_team(commander("genius", "long-blade"), commander(leader=False))

    await rule(campaign, {"abilities": {"genius": odd}, "weapons": {"fist": {"close": None, "retired": True}}})

    await snapshot(campaign)
    tried = await campaign.organiser.send(
        "POST", f"characters/{ids(team)[1]}/upgrades", {"ability": "genius", "die": 10}
    )
    assert not tried.is_server_error
    await campaign.play(part(team))
    await snapshot(campaign)


@pytest.mark.parametrize("policy", ["keep", "reverse"])
async def test_reversing_the_rule_that_defined_a_teams_archetype_takes_the_team_with_it(campaign, policy):
    changed = await rule(campaign, OWN)
    await pirates(campaign)
    others = await campaign.seasoned_team(name="Others")
    await buy(campaign, others, "parrot")

    problem = await campaign.organiser.refused(reversal(campaign, changed["seq"]), {"reason": "A slip"})
    await reverse(campaign, changed["seq"], policy)

    (left,) = (await snapshot(campaign))["teams"]
    assert problem["code"] == "has-dependants"
    assert (left["name"], left["equipment"], left["balances"]["reputation"]) == ("Others", [], 40)


async def test_a_kept_sheet_stays_readable_when_the_ability_that_came_free_with_it_is_no_longer_defined(campaign):
    changed = await rule(campaign, {"abilities": {"swagger": SWAGGER, "genius": {"grants": {"swagger": 1}}}})
    team = await campaign.seasoned_team(commander("genius"))

    await reverse(campaign, changed["seq"], "keep")

    (vera,) = (await snapshot(campaign))["teams"][0]["characters"]
    assert ([held["id"] for held in vera["abilities"]], vera["stats"]["blade"]) == (["genius", "swagger"], 4)
    await campaign.play(part(team))
    await rule(campaign, {"upgrade_every": 2})


async def test_the_rules_as_read_can_be_changed_and_sent_back_and_an_empty_body_resets_them(campaign):
    path = f"{campaign.path}/rules"
    read = await campaign.organiser.get(path)
    read["house_rules"]["upgrade_every"] = 3

    assert (await campaign.organiser.put(path, read))["house_rules"]["upgrade_every"] == 3
    assert (await campaign.organiser.put(path, {}))["house_rules"]["upgrade_every"] == 1
