"""What follows from using an ability, and the reminders of what only the players can apply (pp. 28, 67-78)."""

from typing import get_args

import pytest

from cliffhanger.games.fantastic_worlds.book import BOOK
from cliffhanger.games.fantastic_worlds.rules.live import powers, talents, turns
from cliffhanger.schemas.fantastic_worlds.effects import CueMoment
from tests.support.duels import HEAD, HIT, MISS, Duel, Told, ann, bob, sheet

PISTOL = "pistol-projectile"
WIN, LOSE = {"test": [7], "opposing": [1]}, {"test": [6], "opposing": [10]}  # A stat of 3 needs a 7 (p. 6).


def next_turn(game, **dice):
    return Told(game.step("next-turn", order=game.teams, dice=dice))


def begun(*models, **options):
    game = Duel(*models, **options)
    next_turn(game)
    return game


def use(game, name, ability, target=None, **fields):
    return game.do(name, "use-ability", ability=ability, target_id=target and game.id(target), **fields)


def warned(game):
    return "against-ability" in [each.code for each in game.decided.warnings]


def order(game):
    return [each.name for each in turns.to_act(game.ctx.rules, game.board)]


def reminded(happenings):
    return [each.text.split(":")[0] for each in happenings if each.code == "reminder"]


def test_every_ability_is_applied_or_has_a_moment():
    left = [ability for ability in BOOK.abilities.values() if talents.players_must_apply(ability)]
    assert [ability.id for ability in left if not talents.cues_of(ability)] == []
    moments = {moment for ability in BOOK.abilities.values() for cue in talents.cues_of(ability) for moment in cue.at}
    assert moments <= set(get_args(CueMoment))
    named = [each for each in BOOK.abilities.values() if each.modifies.power and each.modifies.power.effect]
    assert [ability.id for ability in named if not powers.effect_of(ability)] == []


def test_cues_are_told_at_their_moments():
    game = Duel(ann("hideous-grotesque", "mountaineering"), bob("butter-fingers"), friends=[sheet("Cy", "devotion")])
    assert reminded(next_turn(game).happenings) == ["Ann has Hideous/Grotesque", "Ann has Cause Fear"]
    assert reminded(game.do("Ann", "climb").happenings) == ["Ann has Mountaineering"]
    by_hand = game.do("Bob", "set-model", crossed={"arms": 1})
    assert reminded(by_hand.happenings) == ["Bob has Butter Fingers", "Cy has Devotion"]
    assert reminded(game.do("Bob", "set-model", crossed={"arms": 0}).happenings) == []
    hoverers = Duel(ann("hovering"), bob("hovering"))
    assert reminded(hoverers.step("begin")) == ["Ann and 1 other have Hovering"]


@pytest.mark.parametrize(("die", "blade"), [(7, 1), (6, 0)])
def test_iron_will_uses_the_last_box_of_a_ruined_limb_for_a_turn(die, blade):
    game = begun(ann("iron-will", blade=[4, 3, 2, 1])).set("Ann", crossed={"arms": 4})
    game.do("Ann", "activate", dice={"brains": [die]})
    assert (game["Ann"].stat("blade"), game["Ann"].lost) == (blade, ["arms"])
    if blade:
        assert game.fight().bonus() == 1
    next_turn(game)
    assert game.refused("fight", **game.pair, weapon="fist") == "cannot-attack"


def test_an_absent_minded_model_that_fails_acts_last_and_tests_once():
    game = begun(ann("absent-minded", dodge=5))
    assert "attack" not in game.fight(dice={"brains": [6]}).codes
    assert order(game) == ["Bob", "Ann"]
    game.do("Bob", "activate")
    assert "attack" in game.fight().codes
    assert not game.decided.warnings
    next_turn(game)
    assert "attack" in game.fight(dice=MISS | {"brains": [7]}).codes


@pytest.mark.parametrize(("acted", "points"), [(False, [1, 0, 0]), (True, [0, 1, 0])])
def test_inspiring_gives_a_hero_point_for_the_friends_next_activation(acted, points):
    game = begun(None, bob("inspiring"), friends=[sheet("Cy")]).set("Cy", activated=acted)
    use(game, "Bob", "inspiring", "Cy", dice=WIN)
    for expected in points:
        assert game["Cy"].figure.own_hero_points == expected
        next_turn(game)
    use(game, "Bob", "inspiring", dice=WIN)
    assert warned(game)


@pytest.mark.parametrize("acted", [False, True])
def test_two_inspiring_friends_give_a_hero_point_each(acted):
    game = begun(None, bob("inspiring"), friends=[sheet("Cy"), sheet("Di", "inspiring")]).set("Cy", activated=acted)
    for name in ("Bob", "Di"):
        use(game, name, "inspiring", "Cy", dice=WIN)
    if acted:
        next_turn(game)
    assert game["Cy"].figure.own_hero_points == 2


@pytest.mark.parametrize(("die", "torso"), [(2, 2), (3, 0)])
def test_a_broken_breather_costs_a_wound_for_each_turn_until_it_is_mended(die, torso):
    game = begun(None, bob("aquatic"))
    game.fight(dice=HIT | {"location": [HEAD], "quirk": [die]})
    next_turn(game, guts=[10])
    next_turn(game, guts=[10])
    use(game, "Bob", "aquatic")
    next_turn(game)
    assert game.crossed().get("torso", 0) == torso


def test_a_hidden_model_must_be_spotted_from_beyond_three_inches():
    game = begun(ann(PISTOL, "observant"), bob("hide"))
    use(game, "Bob", "hide")
    assert "attack" not in game.shoot(dice={"brains": [5]}, inches=4).codes
    assert game["Ann"].figure.actions == ["shoot"]
    assert "attack" in game.shoot(dice=MISS | {"brains": [6]}, inches=4).codes
    assert "brains" not in game.shoot(inches=3).codes
    game.do("Bob", "fight", target_id=game.id("Ann"), weapon="fist", dice=MISS)
    assert not game["Bob"].has("hidden")


def test_arrogance_costs_its_side_their_next_action():
    game = begun(None, bob("arrogance"), friends=[sheet("Cy"), sheet("Di")])
    assert game.step("clue", team_id=game.teams[0], points=1) == []
    assert reminded(game.step("clue", team_id=game.teams[1], points=1)) == ["Bob has Arrogance"]
    use(game, "Bob", "arrogance", other_ids=[game.id("Cy")])
    swing = {"target_id": game.id("Ann"), "weapon": "fist", "dice": MISS}
    for expected in ([False, False, True], [True, True, True]):
        assert ["attack" in game.do(name, "fight", **swing).codes for name in ("Bob", "Cy", "Di")] == expected
        next_turn(game)


@pytest.mark.parametrize("ability", ["telepathy", "communicators"])
@pytest.mark.parametrize(("dice", "first"), [(WIN, "Bob"), (LOSE, "Cy")])
def test_two_models_change_places_for_one_turn(ability, dice, first):
    game = begun(ann(dodge=4), bob(ability), friends=[sheet("Cy", dodge=5)])
    use(game, "Bob", ability, "Cy", dice=dice)
    assert order(game)[:2] == [first, "Ann"]
    next_turn(game)
    assert order(game) == ["Cy", "Ann", "Bob"]


def test_a_deceived_model_takes_the_attacks_for_the_rest_of_the_turn():
    game = begun(None, bob("deception"), friends=[sheet("Cy")])
    use(game, "Bob", "deception", "Cy", dice=WIN)
    game.fight(dice=HIT)
    assert (game.crossed(), game.crossed("Cy")) == ({}, {"arms": 1})
    next_turn(game)
    game.fight(dice=HIT)
    assert game.crossed() == {"arms": 1}


def test_an_intimidated_model_keeps_its_action_but_not_its_attack():
    game = begun(ann(PISTOL), bob("intimidate"))
    assert "attack" not in game.fight(dice={"guts": [3]}).codes
    assert game["Ann"].figure.actions == []
    game.fight()
    assert warned(game)
    next_turn(game)
    assert "guts" not in game.shoot(inches=7).codes
    assert reminded(game.shoot().happenings) == ["Bob has Intimidate"]
    assert {"guts", "attack"} <= set(game.shoot(inches=6, dice=MISS | {"guts": [4]}).codes)


def test_an_intimidated_model_gets_back_no_treatment_in_a_game_that_counts_no_turns():
    game = Duel(ann("medical-knowledge"), bob("intimidate")).set("Ann", crossed={"legs": 2})
    treat = {"target_id": game.id("Ann"), "location": "legs", "dice": WIN}
    game.do("Ann", "treat", **treat)
    assert "attack" not in game.fight(dice={"guts": [3]}).codes
    game.do("Ann", "treat", **treat)
    assert [each.code for each in game.decided.warnings] == ["action-spent", "extra-treatment"]


@pytest.mark.parametrize(
    ("target", "state", "roll"),
    [("hide", {"conditions": {"hidden": True}}, "brains"), ("intimidate", {}, "guts"), ("stand", {}, "brawn")],
)
def test_hero_points_on_a_test_that_comes_before_an_attack_are_paid_once(target, state, roll):
    """Each test is passed only with the 3 points, of Ann's 5. The last is the one against poison."""
    game = begun(ann(PISTOL, guts=3), bob(target))
    game.do("Bob", "set-model", **state)
    game.set("Ann", poisoned="legs" if roll == "brawn" else "none")
    told = game.shoot(inches=6, dice=MISS | {roll: [4]}, boosts=[game.boost("Ann", roll, add=3)])
    assert ("attack" in told.codes, game.points("Ann")) == (True, 2)


def test_a_hustler_takes_a_weapon_and_has_one_try():
    game = begun(ann("hustler", PISTOL), bob(PISTOL))
    use(game, "Ann", "hustler", "Bob", target_weapon=PISTOL, dice=WIN)
    assert (f"{PISTOL}-2" in game["Ann"].figure.weapons, PISTOL in game["Bob"].figure.weapons) == (True, False)
    assert game.refused("use-ability", **game.pair, ability="hustler", target_weapon="fist") == "no-such-weapon"
    for expected in (False, True):
        use(game, "Ann", "hustler", "Bob", dice=LOSE)
        assert warned(game) == expected


def test_control_of_an_animal_once_lost_is_not_regained():
    game = begun(ann("animal-control"))
    for dice, expected in ((LOSE, False), (WIN, False), (WIN, False), (LOSE, False), (WIN, True)):
        use(game, "Ann", "animal-control", "Bob", dice=dice)
        assert (warned(game), bool(game["Bob"].marked("tamed"))) == (expected, dice is WIN)
        next_turn(game)


def test_a_discharge_strikes_all_in_the_fight_and_takes_a_turn_to_recharge():
    game = begun(ann("electrical-discharge"), friends=[sheet("Cy")])
    use(game, "Ann", "electrical-discharge", "Bob", other_ids=[game.id("Cy")], dice=HIT | {"test": [7, 6]})
    assert (game.crossed(), game.crossed("Cy")) == ({}, {"arms": 1})
    next_turn(game)
    use(game, "Ann", "electrical-discharge", "Bob", dice=WIN)
    assert warned(game)
    next_turn(game)
    next_turn(game)
    use(game, "Ann", "electrical-discharge", "Bob", dice=WIN)
    assert not warned(game)


def test_a_disguise_works_once_and_a_mark_can_be_removed_by_hand():
    game = begun(ann("disguise"), bob(grade=1))
    for expected in (False, True):
        use(game, "Ann", "disguise", "Bob", dice=LOSE)
        assert warned(game) == expected
    use(game.set("Ann", drop_marks=["Disguise used"]), "Ann", "disguise", "Bob", dice=WIN)
    assert not warned(game)


def test_an_information_dump_adds_one_against_its_subject():
    game = begun(None, bob("information-dump"), friends=[sheet("Cy")])
    use(game, "Bob", "information-dump", "Cy", other_ids=[game.id("Ann")])
    swing = {"weapon": "fist", "dice": MISS}
    assert [game.do("Cy", "fight", target_id=game.id(name), **swing).bonus() for name in ("Ann", "Bob")] == [4, 3]


@pytest.mark.parametrize(("ability", "points"), [("heroic-leap", 4), ("jump-pack", 5)])
def test_a_leap_is_three_times_brawn(ability, points):
    game = Duel(ann(ability, brawn=4))
    assert "12 inches" in use(game, "Ann", ability)["ability"].text
    assert game.points("Ann") == points


def test_a_devoted_model_takes_the_wound_and_its_death_lets_the_hero_act():
    game = begun(friends=[sheet("Cy", "devotion", grade=1), sheet("Di")]).set("Cy", crossed={"head": 3})
    to_the_head = HIT | {"location": [HEAD]}
    assert game.fight(dice=to_the_head)["may-take-wound"].subject == game.id("Cy")
    assert game.refused("fight", **game.pair, weapon="fist", wound_taken_by=game.id("Di")) == "no-such-ability"
    game.fight(dice=to_the_head, wound_taken_by=game.id("Cy"), replace_last=True)
    assert (game.crossed(), game["Cy"].down, game["Bob"].figure.opening.label) == ({}, "killed", "Devotion")


def test_a_lucky_point_passes_on_a_wound_or_fires_a_dropped_gun():
    game = begun(ann(PISTOL, "lucky", "jumpy"), bob("lucky", "inept-fighter"), friends=[sheet("Cy")])
    game.fight(dice=HIT, wound_taken_by=game.id("Cy"))
    assert (game.crossed(), game.crossed("Cy"), game["Bob"].figure.own_hero_points) == ({}, {"arms": 1}, 0)
    assert "may-fire-anyway" in game.shoot(dice={"attack": [2]}).codes
    game.shoot(dice=HIT | {"attack": [2]}, lucky_shot=True, replace_last=True, modifier=5)
    shooter = game["Ann"].figure
    assert (game.crossed(), shooter.own_hero_points, shooter.weapons[PISTOL].status) == ({"arms": 1}, 0, "dropped")


def test_a_disdainful_model_fights_a_lower_grade_only_once_attacked():
    game = Duel(ann("disdainful"), bob(grade=1))
    game.fight()
    assert warned(game)
    game.do("Bob", "fight", target_id=game.id("Ann"), weapon="fist", dice=MISS)
    game.fight()
    assert not warned(game)


def of_uncounted_turns(happenings):
    return [each.text for each in happenings if each.text.startswith("No turns are counted")]


def test_with_no_turns_counted_a_deception_ends_when_the_deceiver_next_acts():
    game = Duel(None, bob("deception"), friends=[sheet("Cy")])
    use(game, "Bob", "deception", "Cy", dice=WIN)
    game.fight(dice=HIT)
    assert (game.crossed(), game.crossed("Cy")) == ({}, {"arms": 1})
    game.do("Bob", "move")
    game.fight(dice=HIT)
    assert game.crossed() == {"arms": 1}


def test_with_no_turns_counted_a_discharge_is_never_said_to_be_recharging():
    game = Duel(ann("electrical-discharge"))
    for _ in range(2):
        use(game, "Ann", "electrical-discharge", "Bob", dice=WIN)
    assert not warned(game)


@pytest.mark.parametrize("start", [Duel, begun])
def test_only_a_table_that_counts_no_turns_is_told_once_of_an_effect_that_goes_by_them(start):
    game = start(ann("iron-will"))
    told = of_uncounted_turns(game.step("use-item", equipment_id=game.equip("gammorian-ale"), model_id=game.id("Ann")))
    told += of_uncounted_turns(game.step("use-ability", model_id=game.id("Ann"), ability="iron-will", dice=WIN))
    expected = [
        "No turns are counted, so apply this to Ann by hand, or begin a turn: Gammorian Ale.",
        "No turns are counted, so remove this from Ann by hand when its time is up: Uses its ruined limbs.",
    ]
    assert told == (expected if start is Duel else [])
