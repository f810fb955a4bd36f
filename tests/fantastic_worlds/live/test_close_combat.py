"""Close combat (pp. 10, 16-20, 24). Both models have BLADE 3 and BRAWN 3 unless a test says otherwise."""

import pytest

from tests.support.duels import HIT, Duel, ann, bob


@pytest.mark.parametrize(
    ("fields", "attack", "defence"),
    [
        ({"weapon": "long-blade"}, 2, 0),
        ({"weapon": "whip"}, 5 - 3, 0),
        ({"charge": True}, 2, 0),
        ({"charge": True, "counter_charge": True}, 2, 2),
        ({"terrain": True}, -2, 0),
        ({"height": "above"}, 1, 0),
        ({"height": "below"}, -1, 0),  # The alien on p. 18.
        ({"against_wall": True}, -1, 0),
        ({"target_against_wall": True}, 0, -1),
    ],
)
def test_what_the_step_says_changes_the_rolls(fields, attack, defence):
    told = Duel(ann("long-blade", "whip", ray_gun=5)).fight(**fields)
    assert (told.bonus(), told.bonus("defence")) == (3 + attack, 3 + defence)


def test_lying_prone_halves_blade_rounding_up():
    told = Duel(second=bob(blade=4)).set("Ann", "prone").set("Bob", "prone").fight()
    assert (told.bonus(), told.bonus("defence")) == (2, 2)


def test_riders_charge_at_three_and_are_hit_at_two():
    assert Duel(ann("small-mount")).fight(charge=True).bonus() == 3 + 3
    assert Duel(second=bob("small-mount")).fight().bonus() == 3 + 2


@pytest.mark.parametrize(
    ("margin", "result"),
    [
        (-5, "repulse"),
        (-4, "pushback"),
        (0, "pushback"),
        (4, "pushback"),
        (5, "upper-hand"),
        (9, "upper-hand"),
        (10, "knockdown"),
    ],
)
def test_the_margin_decides_who_gives_ground(margin, result):
    game = Duel()
    told = game.fight(dice=HIT | {"attack": [5], "defence": [5]}, modifier=margin)
    assert (told.codes[-1], bool(game.crossed()), game["Bob"].has("prone")) == (result, margin > 0, margin == 10)


@pytest.mark.parametrize(("die", "status"), [(6, "dropped"), (7, "ready")])
def test_a_disarmed_model_tests_blade_to_keep_its_weapon(die, status):
    game = Duel(second=bob("club"))
    game.fight(dice=HIT | {"blade": [die]}, intent="disarm")
    assert (game["Bob"].figure.weapons["club"].status, game.crossed()) == (status, {})


@pytest.mark.parametrize(
    ("brawn", "fields", "code"),
    [
        (3, {"intent": "throw"}, "too-weak"),
        (4, {"intent": "lift"}, "too-weak"),
        (5, {"intent": "throw", "weapon": "club"}, "needs-bare-hands"),
        (3, {"intent": "disarm"}, "no-such-weapon"),
        (3, {"weapon": "bow"}, "out-of-range"),
    ],
)
def test_an_impossible_attack_is_refused(brawn, fields, code):
    game = Duel(ann("club", "bow", brawn=brawn))
    assert game.refused("fight", **game.pair, **{"weapon": "fist"} | fields) == code


@pytest.mark.parametrize(("brawn", "inches"), [(4, 2), (5, 3)])
def test_grif_throws_grimm(brawn, inches):
    """p. 19, where Grif's BRAWN is 5."""
    game = Duel(ann(brawn=brawn))
    assert f"{inches} inches" in game.fight(dice=HIT, intent="throw")["thrown"].text
    assert (game["Bob"].has("prone"), game.crossed()) == (True, {})


@pytest.fixture
def lifted():
    game = Duel(ann(brawn=5, blade=4, dr=3))
    game.fight(dice=HIT, intent="lift")
    return game


def test_grif_lifts_grimm_and_tosses_him_without_a_roll(lifted):
    assert "3 inches" in lifted.fight(dice={}, intent="throw")["thrown"].text
    assert lifted["Bob"].figure.held_by is None


def test_grimm_hits_the_man_who_holds_him_and_is_dropped(lifted):
    """p. 19."""
    dice = HIT | {"attack": [7], "defence": [6], "guts": [2]}
    told = lifted.do("Bob", "fight", target_id=lifted.id("Ann"), weapon="fist", dice=dice)
    assert (told["attack"].total, told["defence"].total, told["guts"].total) == (8, 6, 8)
    assert (lifted["Bob"].figure.held_by, lifted["Bob"].has("prone")) == (None, True)


@pytest.mark.parametrize(("die", "free"), [(4, False), (5, True)])
def test_a_held_model_struggles_at_minus_one(lifted, die, free):
    lifted.do("Bob", "break-free", dice={"test": [die], "opposing": [1]})
    assert (lifted["Bob"].figure.held_by is None) == free


@pytest.mark.parametrize(("die", "fields", "hurt"), [(6, {}, False), (5, {}, True), (1, {"ally_engaged": True}, False)])
def test_failing_to_withdraw_gives_a_free_attack(die, fields, hurt):
    game = Duel(second=bob("long-blade"))
    game.step("withdraw", **game.pair, dice=HIT | {"test": [die], "opposing": [5], "save": []}, **fields)
    assert bool(game.crossed("Ann")) == hurt


def test_flyers_strike_within_a_level_and_land_to_charge():
    game = Duel().set("Ann", flying=True, level=2)
    assert game.refused("fight", **game.pair, weapon="fist") == "out-of-range"
    game.set("Ann", level=1).set("Bob", "prone")
    assert game.refused("fight", **game.pair, weapon="fist", charge=True) == "cannot-charge"
    for abilities, aloft in (((), False), (("dive-attack",), True)):
        game = Duel(ann(*abilities)).set("Ann", flying=True, level=1)
        game.fight(charge=True)
        assert game["Ann"].figure.flying == aloft
    assert Duel().set("Bob", flying=True, level=1).fight().bonus() == 3 - 2
