"""One action a turn, the tests that begin an activation, and who acts next (pp. 8-10, 17, 20, 26, 56, 68-70)."""

import pytest

from cliffhanger.games.fantastic_worlds.rules.live import allowance, turns
from tests.support.fantastic_worlds import commander, model
from tests.support.live import Sandbox

MISS = {"attack": [2, 2], "defence": [10, 10]}


def begun(*heroes):
    """Vera's side has the initiative. She and the Tyrant have DODGE 3 or more, and the Grunt less."""
    game = Sandbox(list(heroes), [model("overlord", "long-blade", name="Tyrant"), model("soldier", name="Grunt")])
    game.step("next-turn", order=game.teams)
    return game


def vera(*options):
    return model("star-commander", "pistol-energy", "long-blade", *options, name="Vera")


def do(game, kind, name="Vera", **fields):
    """Take a step as a model, and return the codes of its warnings."""
    game.step(kind, model_id=game.id(name), **fields)
    return [warning.code for warning in game.decided.warnings]


def shoot(game, name="Vera", dice=None, **fields):
    fields = {"weapon": "pistol-energy", "target_id": game.id("Tyrant"), "dice": MISS | (dice or {})} | fields
    return do(game, "shoot", name, **fields)


def fight(game, name="Vera", target="Tyrant", **fields):
    return do(game, "fight", name, **{"weapon": "long-blade", "target_id": game.id(target), "dice": MISS} | fields)


def up_next(game):
    return [each.name for each in turns.up_next(game.ctx.rules, game.board)]


def test_an_attack_activates_its_model_and_a_second_in_the_turn_warns():
    game = begun(vera())
    assert allowance.to_do(game["Vera"]) == ["action"]
    assert shoot(game) == []
    assert (game["Vera"].figure.activated, allowance.to_do(game["Vera"]), up_next(game)) == (True, [], ["Tyrant"])
    assert (shoot(game), fight(game)) == (["action-spent"], ["action-spent"])
    game.step("next-turn", order=game.teams)
    assert (do(game, "activate"), shoot(game)) == ([], [])


def test_an_activation_that_is_given_back_by_hand_gives_back_the_action():
    game = begun(vera())
    shoot(game)
    do(game, "set-model", activated=False)
    assert shoot(game) == []


def test_a_table_that_begins_no_turn_is_not_warned_of_its_attacks():
    game = Sandbox([vera()], [model("overlord", name="Tyrant")])
    assert [shoot(game), shoot(game), up_next(game)] == [[], [], []]


@pytest.mark.parametrize(
    ("options", "attacks"),
    [((), 1), (("multiple-attacks",), 2), (("ambidextrous",), 1), (("ambidextrous", "short-blade"), 2)],
)
def test_abilities_give_further_attacks_in_close_combat(options, attacks):
    game = begun(vera(*options))
    assert fight(game) == []
    assert allowance.to_do(game["Vera"]) == ["fight"] * (attacks - 1)
    assert [fight(game) for _ in range(attacks)] == [[]] * (attacks - 1) + [["action-spent"]]


def test_ambidextrous_fires_two_guns_but_not_a_gun_and_a_blade():
    game = begun(vera("ambidextrous", "short-blade", "pistol-projectile"))
    assert (shoot(game), shoot(game, weapon="pistol-projectile"), shoot(game)) == ([], [], ["action-spent"])
    game.step("next-turn", order=game.teams)
    assert (shoot(game, second_weapon="pistol-projectile"), shoot(game)) == ([], ["action-spent"])
    game.step("next-turn", order=game.teams)
    assert (shoot(game), fight(game)) == ([], ["action-spent"])


@pytest.mark.parametrize(("action", "warnings"), [("move", []), ("shoot", ["action-spent"])])
def test_a_flight_goes_only_with_a_shot_on_the_move(action, warnings):
    game = begun(vera("jet-pack"))
    assert (do(game, "fly", level=1), shoot(game, action=action)) == ([], warnings)


def test_counter_strike_buys_an_attack_after_a_defence_and_leaves_the_models_own_action():
    game = begun(vera("counter-strike"))
    fight(game, "Tyrant", "Vera")
    points = game["Vera"].party.hero_points
    assert fight(game, extra=True) == []
    assert (game["Vera"].party.hero_points, game["Vera"].figure.activated) == (points - 1, False)
    assert (fight(game, extra=True), fight(game)) == (["no-opening"], [])


def test_only_an_ability_that_the_book_calls_an_action_takes_one():
    game = begun(vera("language", "mechanic"))
    used = [do(game, "use-ability", ability=each, dice={"test": [1]}) for each in ("language", "mechanic", "mechanic")]
    assert used == [[], [], ["action-spent"]]


@pytest.mark.parametrize("turns_counted", [True, False])
def test_a_second_treatment_in_a_turn_warns(turns_counted):
    game = Sandbox([model("science-officer", "medical-knowledge", name="Doc"), commander(name="Vera")], [vera()])
    if turns_counted:
        game.step("next-turn", order=game.teams)
    patient = {"target_id": game.id("Vera"), "location": "arms"}
    do(game, "wound", location="arms", boxes=2)
    warned = [do(game, "treat", "Doc", **patient, dice={"test": [die]}) for die in (1, 1, 10)]
    assert warned == [[], ["action-spent"], ["action-spent", "extra-treatment"]]


@pytest.mark.parametrize("kind", ["activate", "recover"])
def test_a_poisoned_model_tests_once_a_turn(kind):
    game = begun(vera())
    do(game, "set-model", poisoned="legs")
    do(game, kind, dice={"brawn": [1], "guts": [10]})
    shoot(game)
    do(game, "recover")
    assert game["Vera"].figure.crossed == {"legs": 1}
    assert do(game, "recover") == ["already-tested"]


def test_a_poisoned_model_that_never_activates_is_warned_of_as_the_turn_ends():
    game = begun(vera())
    do(game, "set-model", poisoned="legs")
    game.step("next-turn", order=game.teams)
    assert [warning.code for warning in game.decided.warnings] == ["poison-untested"]


@pytest.mark.parametrize(("guts", "done"), [(10, ["shoot"]), (1, [])])
def test_an_attack_follows_the_poison_test_unless_that_stops_the_model(guts, done):
    game = begun(vera())
    do(game, "set-model", poisoned="legs")
    shoot(game, dice={"brawn": [1], "guts": [guts]})
    figure = game["Vera"].figure
    assert (figure.crossed, figure.activated, figure.actions) == ({"legs": 1}, True, done)


@pytest.mark.parametrize("master", ["unconscious", "gone", "far"])
def test_a_robot_without_its_master_tests_as_it_activates(master):
    game = begun(model("science-officer", "robotics", name="Doc"), model("soldier-robot", name="Tin"))
    do(game, "activate", "Tin")
    game.step("next-turn", order=game.teams)
    do(game, "set-model", "Doc", conditions={"unconscious": master == "unconscious"})
    if master == "gone":
        do(game, "leave", "Doc")
    # The example on p. 56: a 1 on the chart, with +3, is a 4.
    dice = {"brains": [1], "out-of-control": [1]}
    told = game.step("activate", model_id=game.id("Tin"), far_from_master=master == "far", dice=dice)
    assert [each.total for each in told if each.code == "out-of-control"] == [4]
    assert [each.until_turn for each in game["Tin"].setbacks] == [2]


def test_a_horde_takes_its_turn_in_one_step_and_each_of_it_may_still_attack():
    game = begun(vera())
    game.step("bring-on", model=model("native", name="Ant"), count=40, horde=True, team_id=game.teams[1])
    for name in ("Vera", "Tyrant", "Grunt"):
        do(game, "activate", name)
    assert up_next(game) == [f"Ant {number}" for number in range(1, 41)]
    assert (do(game, "activate-horde", "Ant 7"), up_next(game)) == ([], [])
    assert [fight(game, "Ant 2", "Vera", weapon="fist") for _ in range(2)] == [[], ["action-spent"]]
    assert {game.refused("activate-horde", model_id=game.id(name)) for name in ("Ant 1", "Vera")} == {"cannot-act"}


@pytest.mark.parametrize(
    ("options", "level", "warned"),
    [((), 0, False), ((), 1, True), ((), 4, True), (("jump-pack",), 2, False), (("jump-pack",), 3, True)],
)
def test_a_model_on_the_ground_needs_an_ability_to_reach_a_flyer(options, level, warned):
    game = begun(vera(*options))
    do(game, "set-model", "Tyrant", flying=True, level=level)
    assert fight(game) == ["out-of-reach"] * warned


@pytest.mark.parametrize("chosen", [True, False])
def test_a_knockdown_can_be_chosen_after_the_roll_until_a_model_next_acts(chosen):
    game = begun(vera())
    dice = {"attack": [10], "defence": [1], "location": [10], "save": [10], "guts": [10]}
    fight(game, modifier=9, knockdown=False, dice=dice)
    assert not game["Tyrant"].has("prone")
    if chosen:
        do(game, "knock-down")
    else:
        do(game, "activate", "Tyrant")
    assert (game["Tyrant"].has("prone"), game.refused("knock-down", model_id=game.id("Vera"))) == (chosen, "cannot-act")


@pytest.mark.parametrize(
    ("steps", "spent"),
    [
        ("move savvy", False),
        ("savvy move", False),
        ("fly savvy", False),
        ("savvy fly", False),
        ("savvy savvy", True),
        ("savvy shoot", True),
        ("shoot savvy", True),
        ("move savvy shoot", True),
        ("savvy move shoot", True),
        ("move savvy move", True),
        ("move mechanic", True),
        ("mechanic move", True),
    ],
)
def test_savvy_goes_with_a_move_and_with_nothing_else(steps, spent):
    game = begun(vera("savvy", "mechanic", "jet-pack"))
    takes = {
        "move": lambda: do(game, "move"),
        "fly": lambda: do(game, "fly", level=1),
        "shoot": lambda: shoot(game, action="move"),
        "savvy": lambda: do(game, "use-ability", ability="savvy", dice={"test": [1]}),
        "mechanic": lambda: do(game, "use-ability", ability="mechanic", dice={"test": [1]}),
    }
    assert [code for each in steps.split() for code in takes[each]()] == ["action-spent"] * spent


def test_a_number_fits_in_the_longest_name():
    game = begun(vera())
    game.step("bring-on", model=model("native", name="A" * 80), count=2)
    assert [each.name for each in game.board.models.values() if each.brought_as] == [f"{'A' * 78} {n}" for n in (1, 2)]
