"""Traps, terrain, night and guard duty (pp. 80-82), on the rules alone. Every stat is 3, so a 7 passes a test."""

import json

import pytest

from cliffhanger.core.faults import Refusal
from cliffhanger.games.fantastic_worlds.book import RULESET
from cliffhanger.games.fantastic_worlds.rules.ruleset import compile_rules
from tests.support.duels import ARMS, HIT, LEGS, MISS, TORSO, Duel, Told, ann, bob, sheet

PASS, FAIL = {"test": [7]}, {"test": [6], "guts": [10]}


def within(*terrains, first=None, second=None, **options):
    game = Duel(first, second, **options)
    game.step("set-terrain", terrains=list(terrains))
    return game


def next_turn(game, **dice):
    return Told(game.step("next-turn", order=game.teams, dice=dice))


def warnings(game):
    return [each.code for each in game.decided.warnings if each.code != "out-of-order"]


def said(game):
    return game.decided.summary


def test_a_dart_costs_a_torso_box_whatever_the_armor_and_another_each_activation_until_one_pass():
    game = Duel(ann(dr=9))
    game.do("Ann", "spring-trap", trap="dart-trap", dice=PASS)
    assert game.crossed("Ann") == {}
    game.do("Ann", "spring-trap", trap="dart-trap", dice=FAIL)
    assert game.crossed("Ann") == {"torso": 1}
    for dice in ({"brawn": [6], "guts": [10]}, {"brawn": [7]}, {}):
        next_turn(game)
        game.do("Ann", "activate", dice=dice)
        assert game.crossed("Ann") == {"torso": 2}
    assert game["Ann"].figure.poisoned is None


def test_a_dart_does_not_cure_a_venom():
    game = Duel().set("Ann", poisoned="arms")
    game.do("Ann", "spring-trap", trap="dart-trap", dice=FAIL)
    game.do("Ann", "recover", dice={"brawn": [10]})
    assert game["Ann"].figure.poisoned == "arms"


def test_a_model_that_catches_the_edge_of_a_pit_needs_a_brawn_test_to_get_up():
    game = Duel(ann(brawn=5))
    game.do("Ann", "spring-trap", trap="pit-trap", dice=PASS)
    game.do("Ann", "escape", dice={"test": [4]})
    assert game["Ann"].figure.trapped
    game.do("Ann", "escape", dice={"test": [5]})
    assert (game["Ann"].figure.trapped, game.crossed("Ann")) == (None, {})
    assert game.refused("escape", model_id=game.id("Ann")) == "not-trapped"


@pytest.mark.parametrize("helped", [False, True])
def test_a_fall_into_a_pit_is_a_ws_3_hit_and_takes_two_actions_or_one_of_a_helper(helped):
    game = Duel(ann(dr=2))
    told = game.do("Ann", "spring-trap", trap="pit-trap", dice=FAIL | {"location": [LEGS]})
    assert (told["strength"].total, game.crossed("Ann")) == (3, {"legs": 1})
    if helped:
        game.do("Bob", "help-out", target_id=game.id("Ann"))
    else:
        game.do("Ann", "escape")
        assert game["Ann"].figure.trapped
        game.do("Ann", "escape")
    assert game["Ann"].figure.trapped is None


def test_a_snare_leaves_dodge_1_and_half_blade_until_an_action_cuts_it():
    game = Duel(second=bob(blade=5, dodge=4))
    next_turn(game)
    game.do("Bob", "spring-trap", trap="snare-trap", dice={"test": [5]})
    assert (game["Bob"].stat("dodge"), game.fight().bonus("defence")) == (1, 3)
    game.do("Bob", "escape")
    assert (game["Bob"].stat("dodge"), game["Bob"].stat("blade"), game["Bob"].figure.activated) == (4, 5, True)


def test_a_model_can_be_freed_by_hand_at_no_cost_of_its_action():
    game = Duel()
    next_turn(game)
    game.do("Ann", "spring-trap", trap="snare-trap", dice=FAIL)
    figure = game.set("Ann", freed=True)["Ann"].figure
    assert (figure.trapped, figure.actions) == (None, [])


def test_a_trapped_model_that_charges_is_warned():
    game = Duel()
    game.do("Ann", "spring-trap", trap="snare-trap", dice=FAIL)
    game.fight(charge=True)
    assert warnings(game) == ["cannot-move"]


@pytest.mark.parametrize(
    ("name", "fields", "bonus"),
    [("Cy", {}, 2), ("Cy", {"place": "indoors"}, 0), ("Bob", {"guided": True}, 1), ("Ann", {"guided": True}, 0)],
)
def test_a_hunter_adds_2_against_traps_outdoors_and_1_for_a_friend(name, fields, bonus):
    game = Duel(friends=[sheet("Cy", "hunter")])
    assert game.do(name, "spring-trap", trap="snare-trap", dice=PASS, **fields).bonus("test") == 3 + bonus


@pytest.mark.parametrize(
    ("terrain", "speed", "die", "words"),
    [
        ("low-gravity", 10, 7, "may move up to 10 inches"),
        ("low-gravity", 10, 6, "must move the whole 10 inches"),
        ("high-gravity", 3, 7, "may move up to 5 inches"),
        ("high-gravity", 3, 6, "may move up to 3 inches"),
    ],
)
def test_gravity_doubles_or_halves_speed_and_tests_each_move(terrain, speed, die, words):
    game = within(terrain, first=ann(speed=5))
    game.do("Ann", "move", dice={"test": [die]})
    assert (game["Ann"].stat("speed"), said(game)) == (speed, f"Ann {words}.")


def test_a_charge_in_strange_gravity_follows_a_test_to_move():
    game = within("high-gravity")
    next_turn(game)
    game.fight(charge=True)
    assert warnings(game) == ["move-untested"]
    next_turn(game)
    game.do("Ann", "move", dice=PASS)
    game.fight(charge=True)
    assert warnings(game) == []


@pytest.mark.parametrize(("die", "hurt"), [(1, ["Ann"]), (2, []), (9, []), (10, ["Bob"])])
def test_methane_burns_the_shooter_on_a_1_and_the_target_on_a_10(die, hurt):
    game = within("methane-clouds", first=ann("pistol-energy", dr=2), second=bob(dr=2))
    told = game.shoot("pistol-energy", MISS | {"table": [die], "location": [ARMS], "guts": [10]})
    assert [name for name in ("Ann", "Bob") if game.crossed(name)] == hurt
    assert not hurt or told["strength"].total == 3


def test_a_bullet_neither_ignites_methane_nor_is_reflected():
    game = within("methane-clouds", first=ann("pistol-projectile"))
    game.do("Bob", "enter-terrain", terrain_id="reflective-crystals")
    assert game.shoot().codes == ["attack", "defence"]


@pytest.mark.parametrize(("die", "hurt"), [(7, False), (8, True)])
def test_crystals_send_a_missed_ray_back_with_ray_gun_1(die, hurt):
    game = Duel(ann("pistol-energy", dr=1))
    game.do("Bob", "enter-terrain", terrain_id="reflective-crystals")
    game.shoot("pistol-energy", {"attack": [3], "defence": [10, 5], "table": [die], "location": [LEGS], "guts": [10]})
    assert (bool(game.crossed("Ann")), game.crossed("Bob")) == (hurt, {})
    game.do("Bob", "leave-terrain", terrain_id="reflective-crystals")
    assert "reflected" not in game.shoot("pistol-energy").codes


def test_on_a_1_or_2_a_vent_blinds_a_random_model_for_the_turn():
    game = within("sulphurous-vents", friends=[sheet("Cy")])

    def skills():
        return [(game[name].stat("blade"), game[name].stat("ray-gun")) for name in ("Ann", "Bob", "Cy")]

    next_turn(game, table=[2, 10, 5])  # Three models share the faces 1 to 9, so a 10 is rolled again.
    assert skills() == [(3, 3), (1, 1), (3, 3)]
    next_turn(game, table=[3])
    assert skills() == [(3, 3)] * 3


def test_moss_gives_a_leap_of_three_times_brawn_and_a_plant_picks_another():
    game = Duel(ann(brawn=4))
    game.do("Ann", "enter-terrain", terrain_id="sponge-moss")
    assert ("may leap 12 inches" in said(game), game.points("Ann")) == (True, 5)
    game.do("Ann", "enter-terrain", terrain_id="tele-plants", places=4, dice={"table": [9, 7]})
    assert "number 3 of the other 4" in said(game)


def test_gas_costs_a_torso_box_on_a_failed_dodge_test_but_not_a_robot_s():
    game = Duel(ann(dr=9), bob(robot=True))
    for name, dice in (("Ann", PASS), ("Ann", FAIL), ("Bob", {})):
        game.do(name, "enter-terrain", terrain_id="gas-clouds", dice=dice)
    assert (game.crossed("Ann"), game.crossed("Bob")) == ({"torso": 1}, {})


def test_sticky_grass_takes_an_inch_for_each_failed_turn_until_a_helper_frees_the_model():
    game = Duel(ann(speed=2))
    next_turn(game)
    game.do("Ann", "enter-terrain", terrain_id="sticky-grass", dice=FAIL)
    game.do("Ann", "activate")
    speeds = [game["Ann"].stat("speed")]
    for dice in (PASS, FAIL, {}):
        next_turn(game)
        game.do("Ann", "activate", dice=dice)
        speeds.append(game["Ann"].stat("speed"))
    assert speeds == [1, 1, 0, 0]
    game.do("Ann", "leave-terrain", terrain_id="sticky-grass")
    assert warnings(game) == ["cannot-move"]
    game.step("undo")
    game.do("Bob", "help-out", target_id=game.id("Ann"))
    assert (game["Ann"].stat("speed"), game["Ann"].figure.patches) == (2, {})


@pytest.mark.parametrize(
    ("terrain", "skills", "range_", "blind"),
    [
        ("night", [], {"inches": 12}, False),
        ("night", [], {"inches": 13}, True),
        ("night", ["night-vision"], {"inches": 13}, False),
        ("red-dwarf", [], {"inches": 6}, False),
        ("red-dwarf", [], {"inches": 7}, True),
        ("red-dwarf", [], {"band": "short"}, False),
        ("red-dwarf", [], {"band": "medium"}, True),
    ],
)
def test_a_shot_past_12_inches_at_night_or_6_under_a_red_dwarf_is_warned_of(terrain, skills, range_, blind):
    game = within(terrain, first=ann("pistol-energy", *skills))
    game.shoot("pistol-energy", **range_)
    assert warnings(game) == ["out-of-sight"] * blind


@pytest.fixture
def guarded():
    game = Duel(ann("pistol-projectile", "short-blade"), friends=[sheet("Cy")])
    game.step("set-guards", model_ids=[game.id("Bob"), game.id("Cy")])
    return game


def guards(game):
    return [figure.name for figure in game.board.models.values() if figure.on_guard]


@pytest.mark.parametrize(
    ("die", "fields", "left"),
    [
        (6, {}, ["Bob", "Cy"]),
        (7, {}, []),
        (8, {"obscured": True}, ["Bob", "Cy"]),
        (9, {"obscured": True}, []),
        (7, {"keeps_quiet": True}, ["Cy"]),
    ],
)
def test_a_guard_spots_by_a_brains_test_at_minus_2_if_obscured_and_sounds_the_alarm(guarded, die, fields, left):
    next_turn(guarded)
    guarded.do("Bob", "spot", target_id=guarded.id("Ann"), dice={"brains": [die]}, **fields)
    assert (guards(guarded), guarded["Bob"].figure.activated, guarded["Bob"].figure.actions) == (left, True, [])


def test_a_shot_sounds_the_alarm_and_a_thrown_knife_does_not(guarded):
    guarded.shoot("short-blade")
    assert guards(guarded) == ["Bob", "Cy"]
    assert ("alarm" in guarded.shoot().codes, guards(guarded)) == (True, [])


@pytest.mark.parametrize(("hidden", "left"), [(True, []), (False, ["Bob"])])
def test_observant_helps_a_guard_only_against_a_model_that_hides(hidden, left):
    game = Duel(ann("hide"), bob("observant"))
    game.step("set-guards", model_ids=[game.id("Bob")])
    game.do("Ann", "set-model", conditions={"hidden": hidden})
    game.do("Bob", "spot", target_id=game.id("Ann"), dice={"brains": [6]})
    assert guards(game) == left


@pytest.mark.parametrize(
    ("cause", "on_guard", "alarm_turn"),
    [("spot", True, 1), ("quiet spot", True, None), ("shot", True, 1), ("shot", False, None)],
)
def test_whatever_alerts_the_guards_starts_a_scenarios_countdown(cause, on_guard, alarm_turn):
    house = {"scenarios": {"heist": {"name": "Heist", "alarm_turns": 3}}}
    game = Duel(ann("pistol-projectile"), scenario="heist", house_rules=house)
    game.step("set-guards", model_ids=[game.id("Bob")] * on_guard)
    next_turn(game)
    if cause == "shot":
        game.shoot()
    else:
        game.do("Bob", "spot", target_id=game.id("Ann"), dice={"brains": [7]}, keeps_quiet=cause == "quiet spot")
    assert game.board.alarm_turn == alarm_turn


def test_a_guard_that_waits_or_attacks_is_warned(guarded):
    guarded.set("Bob", "waiting")
    assert warnings(guarded) == ["on-guard"]
    guarded.do("Bob", "fight", target_id=guarded.id("Ann"), weapon="fist", dice=MISS)
    assert warnings(guarded) == ["on-guard"]


def test_a_sneak_attack_has_twice_the_ws_and_can_be_aimed_but_only_once(guarded):
    """A short blade has WS BRAWN + 1, and the Hero Point is not doubled."""
    aim = [guarded.boost("Ann", "location", add=1)]
    told = guarded.fight("short-blade", HIT | {"location": [ARMS - 1]}, boosts=aim, ws_points=1)
    assert (told["strength"].total, list(guarded.crossed()), guards(guarded)) == (2 * 4 + 1, ["arms"], ["Cy"])
    assert guarded.refused("fight", **guarded.pair, weapon="short-blade", boosts=aim) == "cannot-aim"


RAID = {
    "name": "Raid",
    "terrains": ["fog"],
    "forces": {
        "watch": {"team": {"name": "Team 1", "kind": "gamemaster", "characters": [bob()]}, "on_guard": True},
    },
    "decks": {
        "yard": {
            "name": "Yard",
            "cards": {"click": {"name": "Click", "trap": "spikes"}, "lamp": {"name": "Lamp", "sees_in_dark": True}},
        }
    },
}
OWN = {
    "scenarios": {"raid": RAID},
    "terrains": {"fog": {"name": "Fog", "sight": 8}},
    "traps": {"spikes": {"name": "Spikes", "peril": {"modifier": -1, "failed": {"harm": {}}}}},
}


def test_a_club_s_scenario_brings_its_own_terrain_trap_and_guards():
    game = Duel(ann("pistol-energy"), scenario="raid", house_rules=OWN)
    assert guards(game) == ["Bob"]
    game.do("Ann", "draw", deck="yard", card="click", dice=FAIL | PASS | {"location": [TORSO]})
    assert game.crossed("Ann") == {"torso": 1}
    game.shoot("pistol-energy", inches=9)
    assert warnings(game) == ["out-of-sight"]
    game.do("Ann", "draw", deck="yard", card="lamp")
    game.shoot("pistol-energy", inches=9)
    assert warnings(game) == []


def test_the_robin_hood_of_regallus_is_played_at_night():
    assert Duel(scenario="the-robin-hood-of-regallus-vii").board.terrains == ["night"]


def test_a_scenario_that_names_an_unknown_terrain_or_trap_is_refused_at_that_place():
    with pytest.raises(Refusal) as refusal:
        compile_rules(RULESET, house_rules=json.dumps({"scenarios": {"raid": RAID}}))
    places = [fault.pointer.removeprefix("/house_rules/scenarios/raid") for fault in refusal.value.faults]
    assert places == ["/terrains/0", "/decks/yard/cards/click/trap"]


def test_a_step_must_name_a_terrain_or_trap_that_fits():
    game = Duel()
    hers = {"model_id": game.id("Ann")}
    assert game.refused("set-terrain", terrains=["lava"]) == "unknown-terrain"
    assert game.refused("spring-trap", **hers, trap="bear") == "unknown-trap"
    assert game.refused("enter-terrain", **hers, terrain_id="night") == "not-a-patch"
    assert game.refused("leave-terrain", **hers, terrain_id="sticky-grass") == "not-in-terrain"
    assert game.refused("spot", **game.pair) == "not-on-guard"


@pytest.mark.parametrize(
    ("terrain", "inches", "blind"), [("night", 18, False), ("red-dwarf", 12, False), ("red-dwarf", 13, True)]
)
def test_a_flashlight_adds_6_inches_to_sight(terrain, inches, blind):
    game = within(terrain, first=ann("pistol-energy"))
    game.equip("flashlight")
    game.shoot("pistol-energy", inches=inches)
    assert warnings(game) == ["out-of-sight"] * blind
