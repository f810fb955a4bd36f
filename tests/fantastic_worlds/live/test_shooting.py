"""Ranged combat (pp. 9-10, 15-16, 20, 67-68). Ann has RAY GUN 3, and a pistol is +2 at short range."""

import pytest

from tests.support.duels import ARMS, HEAD, HIT, LEGS, MISS, Duel, ann, bob

PISTOL, BLASTER = "pistol-projectile", "pistol-energy"
TWICE = {"attack": [3, 3], "defence": [10, 10]}


@pytest.fixture
def game():
    return Duel(ann({"id": PISTOL, "level": 2}, BLASTER, "ray-gun", "rifle-projectile", "short-blade", "club"))


def upgraded(upgrade, weapon=BLASTER, target=None):
    return Duel(ann(weapon, {"id": upgrade, "weapon": weapon}), target)


@pytest.mark.parametrize(
    ("fields", "modifier"),
    [
        ({"inches": 10}, 2),
        ({"inches": 11}, 0),
        ({"inches": 18}, 0),
        ({"inches": 11, "range_points": 1}, 2),
        ({"inches": 20, "range_points": 2}, 0),
        ({"band": "medium"}, 0),
        ({"action": "move"}, 2 - 5),
        ({"action": "go-prone"}, 2 - 5),
        ({"action": "snap"}, 2 - 3),
        ({"second_weapon": f"{PISTOL}-2"}, 2 - 3),
        ({"cover": "obscured"}, 2 - 2),
        ({"cover": "touching"}, 2 - 2),
        ({"suppressing": True}, 2 + 2),
        ({"target_moved": 3}, 2),
        ({"target_moved": 4}, 2 - 1),
        ({"target_moved": 6}, 2 - 1),
        ({"target_moved": 7}, 2 - 2),
        ({"target_moved": 12}, 2 - 3),  # The jet pack of p. 16.
        ({"weapon": "ray-gun", "sustained": 2}, 1 + 2),
        ({"weapon": "rifle-projectile", "inches": 13}, 2),
        ({"weapon": "short-blade", "inches": 5}, 0),
        ({"weapon": "improvised-club"}, -2),
    ],
)
def test_what_the_step_says_changes_the_roll(game, fields, modifier):
    assert game.shoot(dice=TWICE, **fields).bonus() == 3 + modifier


@pytest.mark.parametrize(
    ("state", "fields", "modifier"),
    [
        ({"level": 1}, {}, 0),
        ({"level": 2}, {}, -2),
        ({"level": 2}, {"cover": "obscured"}, -2),
        ({"level": 3}, {"exposed": True}, 0),
        ({"level": 4}, {}, -3),
        ({"level": 1, "flying": True}, {}, 0),
        ({"level": 2, "flying": True}, {}, -1),  # This and the next are the example on p. 20.
        ({"level": 4, "flying": True}, {}, -2),
    ],
)
def test_height_protects(game, state, fields, modifier):
    assert game.set("Bob", **state).shoot(**fields).bonus() == 5 + modifier


def test_every_modifier_has_its_page(game):
    terms = game.set("Bob", "prone").set("Ann", "prone").shoot(action="stand", cover="obscured")["attack"].terms
    assert [(term.value, term.page) for term in terms] == [(3, 7), (2, 15), (-5, 10), (-2, 16), (-2, 10)]
    assert not game["Ann"].has("prone")


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"inches": 19}, "out-of-range"),
        ({"band": "long"}, "out-of-range"),
        ({"weapon": "club"}, "out-of-range"),
        ({"weapon": "short-blade", "inches": 6}, "out-of-range"),
        ({"inches": 3, "band": "short"}, "invalid-request"),
        ({"weapon": "bow"}, "no-such-weapon"),
        ({"weapon": BLASTER, "action": "snap"}, "no-snap-shot"),
        ({"second_weapon": PISTOL}, "not-a-pair"),
        ({"second_weapon": "rifle-projectile"}, "not-a-pair"),
        ({"sustained": 1}, "not-sustained"),
        ({"weapon": "ray-gun", "sustained": 1, "target_moved": 1}, "not-sustained"),
        ({"action": "stand"}, "wrong-stance"),
        ({"using": ["stun-ray"]}, "no-such-ability"),
        ({"ws_points": 3, "range_points": 3}, "insufficient-hero-points"),
        ({"ws_points": 3, "action": "snap"}, "insufficient-hero-points"),
        ({"dr_points": {"head": 6}}, "insufficient-hero-points"),
        ({"dr_points": {"wings": 1}}, "unknown-location"),
    ],
)
def test_an_impossible_shot_is_refused_before_any_die(game, fields, code):
    assert game.refused("shoot", **game.pair, **{"weapon": PISTOL} | fields) == code


@pytest.mark.parametrize(
    ("state", "code"),
    [
        ({"conditions": {"unconscious": True}}, "cannot-act"),
        ({"conditions": {"panicked": True}}, "cannot-attack"),
        ({"crossed": {"arms": 4}}, "cannot-attack"),
        ({"weapons": {PISTOL: {"status": "empty"}}}, "weapon-not-ready"),
        ({"weapons": {PISTOL: {"status": "dropped"}}}, "weapon-not-ready"),
    ],
)
def test_a_model_in_no_state_to_shoot_is_refused(game, state, code):
    game.do("Ann", "set-model", **state)
    assert game.refused("shoot", **game.pair, weapon=PISTOL) == code


@pytest.mark.parametrize(("defence", "crossed", "tested"), [(6, {"arms": 1}, True), (7, {}, True), (8, {}, False)])
def test_a_tie_misses_but_tests_guts(game, defence, crossed, tested):
    game.shoot(dice=HIT | {"attack": [5], "defence": [defence], "guts": [3]})
    assert (game.crossed(), game["Bob"].has("panicked")) == (crossed, tested)


@pytest.mark.parametrize(
    ("cover", "location", "dr"), [("obscured", ARMS, 4), ("touching", ARMS, 6), ("touching", HEAD, 4)]
)
def test_touching_cover_armors_all_but_the_head(game, cover, location, dr):
    """The robots and the rock, on p. 16."""
    assert game.shoot(dice=HIT | {"location": [location]}, cover=cover)["armor"].total == dr


def test_a_second_shot_meets_the_dodge_that_the_first_left():
    game = Duel(ann(PISTOL), bob(dodge=[3, 1]))
    told = game.shoot(action="snap", dice=HIT | {"attack": [10, 2], "defence": [1, 9], "location": [LEGS]})
    assert [each.total for each in told.happenings if each.code == "defence"] == [1 + 3, 9 + 1]


@pytest.mark.parametrize(("guts", "suppressed"), [(3, True), (4, False)])
def test_suppressing_fire_tests_guts_and_does_no_harm(game, guts, suppressed):
    game.shoot(dice=HIT | {"guts": [guts]}, suppressing=True)
    assert (game.crossed(), game["Bob"].has("suppressed")) == ({}, suppressed)


def test_a_one_empties_a_gun_after_the_first_turn_and_ends_a_snap_shot(game):
    seen = []
    for _ in range(2):
        game.step("next-turn", order=game.teams)
        told = game.shoot(action="snap", dice=TWICE | {"attack": [1, 3]})
        seen.append((game["Ann"].figure.weapons[PISTOL].status, told.codes.count("attack")))
    assert seen == [("ready", 2), ("empty", 1)]


def test_an_energy_weapon_overheats_and_then_explodes(game):
    game.shoot(BLASTER, MISS | {"attack": [1]})
    game.shoot(BLASTER, MISS | {"attack": [1]}, boosts=[game.boost("Ann", "attack", add=1)])
    assert game["Ann"].figure.weapons[BLASTER].status == "overheated"
    told = game.shoot(BLASTER, HIT | {"attack": [1]})
    assert (game["Ann"].figure.weapons[BLASTER].status, told["strength"].total) == ("destroyed", 6)
    assert (game.crossed("Ann"), game.crossed("Bob")) == ({"arms": 1}, {})


def test_a_thrown_weapon_must_be_fetched(game):
    assert game.shoot("short-blade", HIT)["strength"].total == 3 + 1
    assert game.refused("fight", **game.pair, weapon="short-blade") == "weapon-not-ready"


@pytest.mark.parametrize(("die", "victim"), [(1, "Ann"), (2, "Bob")])
def test_explosive_rounds_add_two_and_go_off_on_a_one(die, victim):
    told = upgraded("explosive-rounds", PISTOL).shoot(dice=HIT | {"attack": [die]})
    assert (told["strength"].total, told["wound"].text.split()[0]) == (4 + 2, victim)


def test_hero_points_on_ws_and_dr_are_paid_only_for_a_hit(game):
    game.shoot(ws_points=4, dr_points={"legs": 1})
    assert (game.points("Ann"), game.points("Bob")) == (5, 5)
    game.shoot(dice=HIT, ws_points=4, dr_points={"legs": 1})
    assert (game.points("Ann"), game.points("Bob"), game.crossed()) == (1, 4, {"arms": 2})


def test_only_a_dead_shot_moves_the_location(game):
    aim = [game.boost("Ann", "location", add=-4)]
    assert game.refused("shoot", **game.pair, weapon=PISTOL, boosts=aim) == "cannot-aim"
    marksman = Duel(ann(PISTOL, "dead-shot"))
    assert marksman.refused("fight", **game.pair, weapon="fist", boosts=aim) == "cannot-aim"
    marksman.shoot(dice=HIT, boosts=aim)
    assert (marksman.crossed(), marksman.points("Ann")) == ({"head": 1}, 1)


@pytest.mark.parametrize(
    ("ray", "roll", "fails", "conditions"),
    [("demoralizing-ray", "guts", 3, ["panicked"]), ("stun-ray", "brawn", 6, ["prone", "stunned"])],
)
def test_a_ray_does_no_wound(ray, roll, fails, conditions):
    for die, expected in ((fails + 1, []), (fails, conditions)):
        game = upgraded(ray)
        game.shoot(BLASTER, HIT | {roll: [die]}, using=[ray])
        assert (game.crossed(), game["Bob"].figure.conditions) == ({}, expected)


def test_a_graviton_ray_pins_for_the_next_turn_and_grounds_a_low_flyer():
    game = upgraded("graviton-ray", target=bob(PISTOL)).set("Bob", flying=True, level=1)
    told = game.shoot(BLASTER, HIT | {"brawn": [6]}, using=["graviton-ray"])
    assert (told["strength"].total, game["Bob"].figure.flying) == (6, False)
    game.step("next-turn", order=game.teams)
    assert game["Bob"].stat("dodge") == 0
    assert game.refused("shoot", model_id=game.id("Bob"), target_id=game.id("Ann"), weapon=PISTOL) == "cannot-attack"
    game.step("next-turn", order=game.teams)
    assert (game["Bob"].stat("dodge"), game["Bob"].setbacks) == (3, [])


def test_a_disruptor_ray_sends_a_robot_out_of_control_until_it_is_reset_by_hand():
    game = upgraded("disruptor-ray", target=bob(robot=True))
    game.shoot(BLASTER, HIT | {"brains": [6], "out-of-control": [6]}, using=["disruptor-ray"])
    assert (game.crossed(), game["Bob"].stat("dodge")) == ({}, 1)
    assert game.set("Bob", setbacks=[])["Bob"].stat("dodge") == 3
