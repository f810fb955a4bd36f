"""The special rules of the book's five scenarios (pp. 93-115), on the rules alone."""

import pytest

from cliffhanger.games.fantastic_worlds.rules.live.attacks.odds import first_blow
from cliffhanger.games.fantastic_worlds.rules.live.turns import to_act
from cliffhanger.schemas.fantastic_worlds.live.combat import Fight
from tests.fantastic_worlds.live.test_encounters import (
    BANQUET,
    COURTYARD,
    FOREST,
    PERIL,
    ROBIN_HOOD,
    begin,
    draw,
    next_turn,
    view,
)
from tests.support.live import Sandbox

MISS = {"attack": [2], "defence": [10], "guts": [10]}


def warnings(game):
    return [warning.code for warning in game.decided.warnings]


def hand(game, scenario=PERIL):
    return [card.card for card in view(game, scenario).hand]


def plot(card):
    game = begin(PERIL)
    game.step("draw", deck="plots", card=card, team_id=game.teams[1])
    return game


def palace(scenario):
    """Kip has BRAWN 5 and RAY GUN 3."""
    return Sandbox([{"pregen": "kip-kincaid"}], [{"pregen": "prince-thad"}], scenario=scenario)


def test_the_plot_settles_how_to_win_and_is_drawn_once():
    game = plot("prototype")
    assert "two of the three" in view(game, PERIL).victory
    game.step("draw", deck="plots", card="queen-fortuna")
    assert warnings(game) == ["card-not-due"]


def test_the_drawer_sees_a_card_and_then_chooses_its_victim():
    game, hole = plot("queen-fortuna"), {"deck": "queen-fortuna", "card": "skurly-hole"}
    game.step("draw", **hole)
    assert [(card.card, card.team_id) for card in view(game, PERIL).hand] == [("skurly-hole", game.teams[1])]
    assert game.board.decks["queen-fortuna"].drawer == game.teams[0]
    assert game.refused("play-card", **hole) == "model-required"
    game.step("play-card", model_id=game.id("Vera"), dice={"encounter": [6]}, **hole)  # 6 + DODGE 3.
    assert (game["Vera"].has("prone"), hand(game)) == (True, [])
    assert game.refused("play-card", model_id=game.id("Pike"), **hole) == "card-not-held"


def test_a_victim_named_with_the_draw_suffers_at_once_unless_it_flies():
    game = plot("queen-fortuna")
    draw(game, "queen-fortuna", "skurly-hole", encounter=[6])
    assert (game["Vera"].has("prone"), hand(game)) == (True, [])
    game.step("set-model", model_id=game.id("Pike"), flying=True, level=1)
    game.step("repeat-card", deck="queen-fortuna", card="skurly-hole", model_id=game.id("Pike"))
    assert not game["Pike"].has("prone")


def test_the_queen_acts_last_and_is_not_to_be_harmed():
    game = plot("queen-fortuna")
    game.step("set-model", model_id=game.id("Pike"), stats={"dodge": -2})
    next_turn(game)
    assert [each.name for each in to_act(game.ctx.rules, game.board)] == ["Vera", "Pike", "Queen Fortuna"]
    game.step("fight", model_id=game.id("Vera"), target_id="x1", weapon="fist", dice=MISS)
    assert warnings(game) == ["protected"]


@pytest.mark.parametrize("has_acted", [False, True])
def test_barbed_wit_costs_one_activation_whenever_it_falls(has_acted):
    game = plot("queen-fortuna")
    next_turn(game)
    game.step("set-model", model_id=game.id("Vera"), activated=has_acted)
    draw(game, "queen-fortuna", "barbed-wit", encounter=[6])
    idle = []
    for _ in range(3):
        idle.append("forfeit" in game["Vera"].figure.actions)
        next_turn(game)
    assert idle == [not has_acted, has_acted, False]


def test_the_wasp_comes_on_flying_stays_up_and_never_panics():
    game = plot("prototype")
    draw(game, "prototype", "minotaur-wasp")
    game.step("hit", model_id="x1", ws=4, location="legs")  # A GUTS test would ask for its die.
    wasp = game["Minotaur Wasp"].figure
    assert (wasp.flying, wasp.level, wasp.crossed) == (True, 1, {"legs": 1})


@pytest.mark.parametrize(("escape", "boxes"), [("cut-free", 2), ("slip-free", 3)])
def test_the_blood_rose_wounds_one_place_each_turn_until_it_is_off(escape, boxes):
    game = plot("prototype")
    draw(game, "prototype", "blood-rose", encounter=[6], location=[9], guts=[10])  # WS 4 against DR 4.
    next_turn(game, guts=[10])
    game.step(escape, model_id=game.id("Vera"), label="Blood Rose", dice={"guts": [10]})
    assert bool(game["Vera"].figure.actions) == (escape == "cut-free")
    next_turn(game)
    assert game["Vera"].figure.crossed == {"legs": boxes}


def test_the_blood_rose_goes_on_to_the_torso_once_its_limb_is_lost():
    game = plot("prototype")
    draw(game, "prototype", "blood-rose", encounter=[6], location=[9], guts=[10])
    game.step("set-model", model_id=game.id("Vera"), crossed={"legs": 5})
    next_turn(game, guts=[10])
    assert game["Vera"].figure.crossed == {"legs": 5, "torso": 1}  # P. 8.


def test_a_repair_stays_until_it_is_done_and_the_burst_can_be_saved():
    game, lift = plot("swarming-doom"), {"deck": "repairs", "card": "anti-gravity"}
    next_turn(game, arrivals=[1, 1])
    game.step("draw", deck="repairs", card="waste-burst")
    game.step("draw", **lift)
    game.step(
        "play-card", model_id=game.id("Vera"), dice={"encounter": [8]}, **lift
    )  # 8 + BRAWN 3 - 3, and then Pike's 2.
    assert (hand(game), game.board.decks["repairs"].due) == (["waste-burst", "anti-gravity"], 0)
    game.step("play-card", model_id=game.id("Vera"), helper_ids=[game.id("Pike")], dice={"encounter": [8]}, **lift)
    assert (hand(game), game.board.decks["repairs"].due) == (["waste-burst"], 1)
    game.step("play-card", deck="repairs", card="waste-burst")
    assert hand(game) == []


def test_the_navigation_unit_done_slowly_takes_two_passes_running():
    game, unit = plot("swarming-doom"), {"deck": "repairs", "card": "navigation"}
    game.step("draw", **unit)
    still_open = []
    for die in (7, 6, 7, 7):  # With BRAINS 3, a 7 passes.
        next_turn(game, arrivals=[1, 1])
        game.step("play-card", model_id=game.id("Vera"), slowly=True, dice={"encounter": [die]}, **unit)
        still_open.append(bool(hand(game)))
    assert still_open == [True, True, True, False]


@pytest.mark.parametrize(("die", "held", "due"), [(2, [], 0), (3, ["gadget"], 0), (7, [], 1)])
def test_a_gadget_breaks_on_a_low_die_after_the_first_try(die, held, due):
    game = begin(ROBIN_HOOD)
    draw(game, "encounters", "gadget", encounter=[1])
    game.step("play-card", deck="encounters", card="gadget", model_id=game.id("Vera"), dice={"encounter": [die]})
    assert (hand(game, ROBIN_HOOD), view(game, ROBIN_HOOD).decks[1].due) == (held, due)


def test_a_hero_point_moves_a_die_off_the_faces_that_break_a_gadget():
    game = begin(ROBIN_HOOD)
    game.step("set-team", team_id=game.teams[0], hero_points=1)
    draw(game, "encounters", "gadget", encounter=[1])
    vera = {"model_id": game.id("Vera")}
    boosts = [{"roll": "encounter", "add": 1, **vera}]
    game.step("play-card", deck="encounters", card="gadget", dice={"encounter": [2]}, boosts=boosts, **vera)
    assert hand(game, ROBIN_HOOD) == ["gadget"]


def test_a_hero_point_buys_another_card_once():
    game = begin(ROBIN_HOOD)
    game.step("set-team", team_id=game.teams[0], hero_points=2)
    draw(game, "encounters", "nothing")
    again = {"deck": "encounters", "model_id": game.id("Vera"), "redraw": True}
    game.step("draw", card="nothing", **again)
    assert (warnings(game), game["Vera"].party.hero_points) == ([], 1)
    game.step("draw", card="eyeglasses", **again)
    assert (warnings(game), game.board.decks["encounters"].drawn) == (["no-redraw"], ["eyeglasses"])


def test_the_alarm_leaves_three_more_turns():
    game = begin(ROBIN_HOOD)
    next_turn(game)
    game.step("sound-alarm")
    assert [next_turn(game) for _ in range(4)] == [[], [], ["last-turn"], ["past-last-turn"]]


def test_nobody_is_armed_at_the_banquet_unless_the_table_says_so():
    game = palace(BANQUET)
    kip, thad = game.id("Kip Kincaid"), game.id("Prince Thad")
    assert [list(each.weapons) for each in game.board.models.values()] == [["fist"], ["fist"]]
    game.step("shoot", model_id=kip, target_id=thad, weapon="pistol-projectile", band="short", dice=MISS)
    assert warnings(game) == ["unarmed"]
    game.step("rearm", model_id=kip)
    assert game["Kip Kincaid"].figure.weapons == palace(FOREST)["Kip Kincaid"].figure.weapons


def test_a_team_that_must_stay_for_the_markers_is_warned_as_it_leaves():
    house = {"scenarios": {BANQUET: {"forces": {"kincaid": {"team": {"name": "Team 0"}}}}}}
    game = begin(BANQUET, house_rules=house)
    for name, expected in (("Pike", []), ("Vera", ["left-early"])):
        game.step("leave", model_id=game.id(name))
        assert warnings(game) == expected


def test_soup_in_the_eyes_spoils_the_next_activation_only():
    game = begin(BANQUET)
    vera, pike = game.id("Vera"), game.id("Pike")
    game.step("draw", deck="encounters", card="soup", model_id=pike)
    dice = {"test": [10], "opposing": [1], "location": [1, 5, 5], "save": [1, 10, 10], "guts": [10]}
    game.step("hurl", model_id=pike, target_id=vera, label="Grungard soup", dice=dice)
    totals = []
    for _ in range(2):
        next_turn(game)
        totals.append(game.step("fight", model_id=vera, target_id=pike, weapon="fist", dice=MISS)[0].total)
    assert totals[0] == totals[1] - 1


def test_an_unconscious_model_does_not_dodge_a_platter():
    game = begin(BANQUET)
    vera, pike = game.id("Vera"), game.id("Pike")
    draw(game, "encounters", "platter")
    game.step("set-model", model_id=pike, conditions={"unconscious": True})
    told = game.step("hurl", model_id=vera, target_id=pike, label="Silver platter", dice={"test": [1], "opposing": [9]})
    assert next(each.total for each in told if each.code == "opposing") == 9


def test_a_captive_begins_unarmed_with_half_his_skill_until_he_slips_his_bonds():
    game = palace(COURTYARD)
    kip = game.id("Kip Kincaid")
    game.step("begin", captive_ids=[kip])
    skill = []
    for die in (4, 5):
        game.step("slip-free", model_id=kip, label="Bound", dice={"encounter": [die]})
        skill.append(game["Kip Kincaid"].stat("ray-gun"))
    assert (skill, list(game["Kip Kincaid"].figure.weapons)) == ([2, 3], ["fist"])
    assert palace(FOREST).refused("begin", captive_ids=[kip]) == "no-captives"


def test_the_prince_sits_out_the_first_turn_and_must_dodge_his_guards():
    game = palace(COURTYARD)
    next_turn(game)
    assert [each.name for each in to_act(game.ctx.rules, game.board)] == ["Kip Kincaid"]
    idle = []
    for die in (1, 10):
        next_turn(game)
        game.step("activate", model_id=game.id("Prince Thad"), dice={"encounter": [die], "re-roll": [die]})
        idle.append("forfeit" in game["Prince Thad"].figure.actions)
    assert (idle, game["Prince Thad"].figure.restraints) == ([True, False], [])


def test_close_combat_hits_the_portal_without_a_roll_and_a_shot_does_not():
    game = palace(FOREST)
    game.step("begin", structures=["portal"], guests={"senators-son": game.teams[0]}, late_start=True)
    assert (game["The Senator's Son"].figure.team_id, view(game, FOREST).turns) == (game.teams[0], 8)
    attack = {"model_id": game.id("Kip Kincaid"), "target_id": game.id("The Portal")}
    assert first_blow(game.ctx, game.board, Fight(kind="fight", weapon="fist", **attack))[1].odds().hit == 1
    game.step("fight", weapon="fist", dice={"save": [1]}, **attack)
    assert game["The Portal"].figure.crossed == {"torso": 1}
    assert game.refused("shoot", weapon="pistol-projectile", band="short", **attack) == "die-required"
