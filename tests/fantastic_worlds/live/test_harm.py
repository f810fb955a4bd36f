"""Tests, wounds, falls and recovery (pp. 6, 12-13, 20-21, 24, 56-57, 73)."""

import pytest

from tests.support.duels import ARMS, HEAD, LEGS, Duel, ann, bob, sheet

CALM = {"guts": [10] * 4, "location": [ARMS, LEGS, ARMS], "save": [1]}


@pytest.mark.parametrize(("die", "total", "passed"), [(5, 6, False), (8, 9, False), (9, 10, True)])
def test_john_leaps_for_the_air_skiff(die, total, passed):
    """p. 6."""
    told = Duel().do("Ann", "test", stat="dodge", difficulty=2, dice={"test": [die]})["test"]
    assert (told.total, told.passed) == (total, passed)


def test_hero_points_move_a_die_or_buy_a_second():
    game = Duel()
    moved = game.do("Ann", "test", stat="brawn", dice={"test": [5]}, boosts=[game.boost("Ann", "test", add=2)])
    again = [game.boost("Ann", "test", re_roll=True)]
    second = game.do("Ann", "test", stat="brawn", dice={"test": [6], "re-roll": [2]}, boosts=again)
    assert (moved["test"].total, second["test"].total, game.points("Ann")) == (10, 5, 1)


@pytest.mark.parametrize(("die", "verb"), [(6, "beat"), (5, "tied with"), (4, "lost to")])
def test_an_opposed_roll_must_be_beaten(die, verb):
    game = Duel()
    game.step("opposed", **game.pair, stat="brains", dice={"test": [die], "opposing": [5]})
    assert game.decided.summary == f"Ann {verb} Bob at BRAINS."


@pytest.mark.parametrize(
    ("ws", "save", "boxes"),
    [(3, 9, 0), (3, 8, 1), (4, 10, 1), (7, 10, 1), (8, 10, 2), (11, 10, 2), (12, 10, 3), (20, 10, 3)],
)
def test_ws_against_dr_four(ws, save, boxes):
    game = Duel()
    game.do("Bob", "hit", ws=ws, dice=CALM | {"save": [save]})
    assert game.crossed().get("arms", 0) == boxes


def test_the_location_die_and_spilling_over():
    game = Duel()
    struck = []
    for die in range(1, 11):
        struck.append(game.do("Bob", "hit", ws=3, dice={"location": [die], "save": [10]})["armor"].text.split()[-1])
    assert struck == ["head.", *["torso."] * 3, *["arms."] * 3, *["legs."] * 3]
    game = Duel(second=bob(dr={"head": 9, "torso": 2, "arms": 9, "legs": 9})).set("Bob", crossed={"arms": 4})
    game.do("Bob", "hit", ws=4, dice=CALM)
    assert game.crossed() == {"arms": 4, "torso": 2}


@pytest.mark.parametrize(("die", "panicked"), [(5, True), (6, False)])
def test_guts_is_tested_as_the_wound_leaves_it(die, panicked):
    game = Duel(second=bob(guts=[9, 4, 4, 4]))
    game.do("Bob", "hit", ws=4, location="torso", dice={"guts": [die]})
    assert game["Bob"].has("panicked") == panicked


@pytest.mark.parametrize(
    ("condition", "roll", "needs"), [("panicked", "guts", 4), ("suppressed", "guts", 4), ("stunned", "brawn", 7)]
)
def test_a_condition_lasts_until_its_test_is_passed(condition, roll, needs):
    game = Duel().set("Bob", condition)
    for die in (needs - 1, needs):
        game.do("Bob", "recover", dice={roll: [die]})
        assert game["Bob"].has(condition) == (die < needs)


@pytest.mark.parametrize(("lost", "brains", "needs"), [("torso", 3, 8), ("torso", 1, 9), ("head", 3, 9)])
def test_waking_is_on_brains_less_one_and_tests_guts(lost, brains, needs):
    game = Duel(second=bob(brains=brains)).set("Bob", crossed={lost: 4})
    game.do("Bob", "recover", dice={"wake": [needs - 1]})
    assert game["Bob"].down == "unconscious"
    game.do("Bob", "recover", dice={"wake": [needs], "guts": [3]})
    assert game["Bob"].figure.conditions == ["panicked"]
    game.do("Bob", "hit", ws=4, location=lost)
    assert game["Bob"].down == "unconscious"


def test_poison_works_until_the_location_is_lost():
    game = Duel().set("Bob", poisoned="arms", crossed={"arms": 2})
    seen = []
    for die in (7, 6, 6):
        game.do("Bob", "recover", dice=CALM | {"brawn": [die]})
        seen.append((game.crossed()["arms"], game["Bob"].figure.poisoned))
    assert seen == [(2, "arms"), (3, "arms"), (4, None)]


@pytest.mark.parametrize(
    ("skill", "patient", "fields", "needs"),
    [
        ("medical-knowledge", bob(), {}, 7),
        ("medical-knowledge", bob(), {"alien": True}, 8),
        ("robotics", bob(robot=True), {}, 7),
        ("jack-of-all-trades", bob(), {}, 9),
    ],
)
def test_treatment_restores_a_box(skill, patient, fields, needs):
    game = Duel(ann(skill), patient).set("Bob", crossed={"legs": 2})
    for die, left in ((needs - 1, 2), (needs, 1)):
        game.step("treat", **game.pair, location="legs", dice={"test": [die]}, **fields)
        assert game.crossed() == {"legs": left}


def test_a_doctor_cures_poison_but_mends_no_robot():
    game = Duel(ann("medical-knowledge")).set("Bob", poisoned="arms")
    game.step("treat", **game.pair, dice={"test": [7]})
    assert game.refused("treat", **game.pair) == "not-wounded"
    game = Duel(ann("medical-knowledge"), bob(robot=True)).set("Bob", crossed={"legs": 1})
    assert game.refused("treat", **game.pair, location="legs") == "no-such-ability"


def strengths(told):
    return [each.total for each in told.happenings if each.code == "strength"]


@pytest.mark.parametrize(("levels", "hits"), [(1, [3]), (2, [6]), (3, [8, 8]), (4, [10, 10]), (8, [10] * 4)])
def test_falls(levels, hits):
    """The last is the cliff above the chasm, on p. 12."""
    dice = {"location": [ARMS] * 4, "save": [10] * 4}
    assert strengths(Duel(ann(dr=12)).do("Ann", "fall", levels=levels, dice=dice)) == hits


def test_volmak_slips_as_he_reaches_level_three():
    """p. 13."""
    game = Duel()
    game.do("Ann", "climb")
    game.do("Ann", "climb", dice={"dodge": [7]})
    assert strengths(game.do("Ann", "climb", dice=CALM | {"dodge": [6]})) == [8, 8]
    assert game["Ann"].figure.level == 0


def test_major_steele_risks_two_levels_only_while_moving():
    """p. 13."""
    game = Duel(ann("jet-pack"))
    assert game.refused("fly", model_id=game.id("Ann"), level=3) == "too-steep"
    assert game.refused("fly", model_id=game.id("Bob"), level=1) == "cannot-fly"
    game.do("Ann", "fly", level=2, dice={"dodge": [7]})
    game.do("Ann", "fly", level=4, moving=False)
    game.do("Ann", "fly", level=2, dice={"dodge": [6]})
    assert (game["Ann"].figure.level, game["Ann"].has("tumbling")) == (1, True)
    assert not game.do("Ann", "recover", dice={"dodge": [6]})["dodge"].passed


def test_a_wounded_flyer_drops_a_level_and_from_the_first_hits_the_ground():
    game = Duel().set("Bob", flying=True, level=2)
    game.do("Bob", "hit", ws=4, dice=CALM)
    assert game["Bob"].figure.level == 1
    assert strengths(game.do("Bob", "hit", ws=4, dice=CALM | {"dodge": [6]})) == [4, 3]
    assert (game["Bob"].figure.flying, game["Bob"].has("prone")) == (False, True)


@pytest.mark.parametrize(
    ("mount", "brawn", "crossed", "mounted"),
    [
        (6, 1, {"legs": 1}, True),
        (1, 7, {"mount": 1}, True),
        (5, 7, {"mount": 1}, True),
        (5, 6, {"mount": 1, "head": 1}, False),
    ],
)
def test_half_of_leg_hits_strike_the_mount_and_may_unseat_the_rider(mount, brawn, crossed, mounted):
    game = Duel(second=bob("medium-mount"))
    game.do("Bob", "hit", ws=5, dice=CALM | {"location": [LEGS, HEAD], "mount": [mount], "brawn": [brawn]})
    assert (game.crossed(), game["Bob"].figure.mounted) == (crossed, mounted)


@pytest.mark.parametrize(("location", "rolls"), [("arms", []), ("torso", ["brains", "out-of-control", "reminder"])])
def test_a_robot_tests_brains_for_a_vital_wound_and_never_guts(location, rolls):
    told = Duel(second=bob(robot=True)).do(
        "Bob", "hit", ws=4, location=location, dice={"brains": [6], "out-of-control": [8]}
    )
    assert told.codes[told.codes.index("wound") + 1 :] == rolls


@pytest.mark.parametrize(("robots", "total"), [(1, 4), (3, 2), (5, 1)])
def test_pauls_robots_lose_their_master(robots, total):
    """pp. 56-57."""
    others = [sheet(f"Unit {number}", robot=True) for number in range(1, robots)]
    game = Duel(second=bob(robot=True), friends=[sheet("Officer", "robotics"), *others])
    dice = {"brains": [6], "out-of-control": [1]}
    assert game.do("Bob", "recover").codes == []
    assert game.do("Bob", "recover", far_from_master=True, dice=dice)["out-of-control"].total == total
    assert game.set("Officer", "unconscious").do("Bob", "recover", dice=dice)["out-of-control"].total == total
