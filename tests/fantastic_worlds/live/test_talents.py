"""Abilities and equipment, applied from their data (pp. 58, 67-78, 92)."""

import re
from pathlib import Path

import pytest

from cliffhanger.games.fantastic_worlds.book import BOOK
from cliffhanger.games.fantastic_worlds.rules.live.talents import players_must_apply
from cliffhanger.schemas.fantastic_worlds.effects import Modifies
from tests.support.duels import HIT, MISS, Duel, ann, bob, sheet

PISTOL = "pistol-projectile"


@pytest.mark.parametrize(
    ("ability", "weapon", "blade", "ws"),
    [
        ({"id": "fencing", "level": 2}, "long-blade", 2 + 2, 2),
        ("fencing", "fist", 0, 0),
        ({"id": "ferocious", "level": 2}, "fist", 0, 2),
        ("martial-arts", "fist", 1, 0),
        ("martial-arts", "long-blade", 2, 2),
        ("pugilist", "fist", 1 + 1, 1),
        ("finesse-attack", "fist", 0, 0),
    ],
)
def test_a_fighting_skill_counts_with_its_own_weapon(ability, weapon, blade, ws):
    told = Duel(ann(ability, "long-blade")).fight(weapon, HIT)
    assert (told.bonus(), told["strength"].total) == (3 + blade, 3 + ws)


@pytest.mark.parametrize(
    ("ability", "blade", "ws", "cost"),
    [("finesse-attack", 2, 2, 0), ("power-attack", -2, 6, 0), ("killer-instinct", 0, 8, 1)],
)
def test_a_chosen_skill_counts_when_it_is_named(ability, blade, ws, cost):
    game = Duel(ann(ability, "club"))
    told = game.fight("club", HIT, using=[ability])
    assert (told.bonus(), told["strength"].total, game.points("Ann")) == (4 + blade, ws, 5 - cost)


@pytest.mark.parametrize(
    ("ability", "fields", "modifier"),
    [
        ("ambidextrous", {"second_weapon": f"{PISTOL}-2"}, 0),
        ("target-tracking", {"circumstances": ["same-target"]}, 1),
        ("target-tracking", {}, 0),
        ("motion-sensors", {}, -1),
        ("motion-sensors", {"target_moved": 1}, 0),
        ("slow-tracking-system", {"target_moved": 1}, -2),
        ("animal-handling", {"circumstances": ["animal"]}, 1),
        ("knife-thrower", {"weapon": "short-blade"}, 6 - 5),
    ],
)
def test_shooting_skills(ability, fields, modifier):
    game = Duel(ann(ability, {"id": PISTOL, "level": 2}, "short-blade", blade=6))
    assert game.shoot(dice={"attack": [3, 3], "defence": [10, 10]}, **fields).bonus() == 5 + modifier


def test_defences_against_a_shot():
    def target(ability):
        return Duel(ann(PISTOL, "pistol-energy"), bob(ability))

    heroic, clumsy = target("heroic-dodge"), target("clumsy")
    assert heroic.shoot(dice=MISS | {"defence": [4, 5]}, target_using=["heroic-dodge"])["defence"].total == 4 + 5 + 3
    assert clumsy.shoot(target_using=["clumsy"]).bonus("defence") == 6
    assert (heroic.points("Bob"), clumsy["Bob"].has("prone")) == (4, True)
    lying = target("camouflage").set("Bob", "prone")
    assert [lying.shoot(target_moved=inches).bonus() for inches in (1, 2)] == [5 - 2 - 1, 5 - 2]
    mirror = target({"id": "reflective-armor", "level": 2})
    assert [mirror.shoot(gun, HIT)["armor"].total for gun in (PISTOL, "pistol-energy")] == [4, 6]


def test_flaws_strike_on_their_die():
    jumpy, rusty = Duel(ann(PISTOL, "jumpy")), Duel(ann("badly-maintained"))
    jumpy.shoot(dice={"attack": [2]})
    rusty.fight(dice=HIT | {"attack": [1], "defence": [5]})
    assert (jumpy["Ann"].figure.weapons[PISTOL].status, rusty.crossed("Ann")) == ("dropped", {"arms": 1})
    leaky = Duel(ann("faulty-hydraulics"))
    leaky.do("Ann", "recover", dice={"quirk": [1]})
    assert leaky["Ann"].stat("brawn") == 3 - 2


def test_poison_and_entangling_outlast_the_blow():
    venom, coils = Duel(ann("poison")), Duel(ann("entangle"))
    venom.fight(dice=HIT)
    coils.fight(dice=HIT, using=["entangle"])
    assert (venom["Bob"].figure.poisoned, coils.crossed()) == ("arms", {})
    coils.do("Bob", "recover", dice=HIT | {"test": [2], "opposing": [1]})
    assert coils.crossed() == {"arms": 1}
    assert coils.set("Bob", entangled_by="").refused("break-free", model_id=coils.id("Bob")) == "not-held-fast"


def test_skills_in_tests():
    game = Duel(ann("nimble", "mountaineering", "force-of-will", "ignore-pain", brains=[5, 2, 1]))
    told = game.do("Ann", "test", stat="dodge", circumstances=["climbing"], dice={"test": [5], "re-roll": [6]})
    assert [each.total for each in told.happenings if each.code == "test"] == [9, 10]
    by_will = [game.boost("Ann", "test", with_guts=True)]
    assert game.do("Ann", "test", stat="brawn", boosts=by_will, dice={"test": [4]})["test"].total == 4 + 6
    assert (game.points("Ann"), game.set("Ann", crossed={"head": 1})["Ann"].stat("brains")) == (4, 5)


@pytest.mark.parametrize(("defence", "panics"), [((), True), (("fearless",), False), (("undying-loyalty",), False)])
def test_a_battle_cry(defence, panics):
    game = Duel(ann("battle-cry"), bob(*defence), friends=[sheet("Chief", grade=3)])
    game.fight(dice=MISS | {"guts": [3]}, charge=True)
    assert game["Bob"].has("panicked") == panics


def test_an_ability_rolls_the_test_that_its_data_names():
    game = Duel(ann("baleful-gaze", "cause-fear", "telepathy", {"id": "mechanic", "level": 2}))
    assert game.do("Ann", "use-ability", ability="mechanic", dice={"test": [5]})["test"].total == 10
    assert game.refused("use-ability", **game.pair, ability="cause-fear") == "immune"
    assert game.refused("use-ability", **game.pair, ability="hustler") == "no-such-ability"
    game.step("use-ability", **game.pair, ability="telepathy", dice={"test": [5], "opposing": [5]})
    assert game.decided.summary == "Ann failed with Telepathy."
    game.step("use-ability", **game.pair, ability="baleful-gaze", hero_points=2, dice={"guts": [5]})
    assert (game["Bob"].has("panicked"), game.points("Ann")) == (True, 3)


@pytest.mark.parametrize(("skills", "brains"), [((), 2), (("medical-knowledge",), 3 + 1)])
def test_a_medkit_stands_in_for_a_doctor_or_helps_one(skills, brains):
    game = Duel(ann(*skills)).set("Bob", crossed={"legs": 1})
    treatment = {"target_id": game.id("Bob"), "location": "legs", "equipment_ids": ["99"], "dice": {"test": [1]}}
    assert game.refused("treat", model_id=game.id("Ann"), **treatment) == "not-held"
    game.equip("medkit")
    assert game.do("Ann", "treat", **treatment).bonus("test") == brains


def test_a_climbing_kit_helps_only_with_climbing():
    game = Duel()
    test = {"stat": "dodge", "equipment_ids": [game.equip("climbing-kit")], "dice": {"test": [1]}}
    assert [game.do("Ann", "test", circumstances=each, **test).bonus("test") for each in ([], ["climbing"])] == [3, 5]


def test_a_clubs_own_ability_is_applied_or_recalled():
    bonus = {"target": "ws", "add": 3, "when": "with a club", "needs": ["fighting"], "weapons": ["club"]}
    own = {
        "slugger": {"name": "Slugger", "area": "combat", "modifies": {"situational": [bonus]}},
        "riposte": {"name": "Riposte", "area": "combat", "effect": "Steps aside.", "reminds": ["targeted"]},
    }
    told = Duel(ann("slugger", "club"), bob("riposte"), house_rules={"abilities": own}).fight("club", HIT)
    assert (told["strength"].total, told["reminder"].text) == (4 + 3, "Bob has Riposte: Steps aside.")


def test_the_manual_says_which_abilities_are_applied():
    manual = (Path(__file__).parents[3] / "docs/combat.md").read_text()
    listed = dict(re.findall(r"^- \*\*(Partly applied|Reminders)\*\*: (.*?)\.$", manual, re.M | re.S))
    expected = {"Partly applied": [], "Reminders": []}
    for ability in filter(players_must_apply, BOOK.abilities.values()):
        acts = ability.modifies != Modifies() or ability.grants
        expected["Partly applied" if acts else "Reminders"].append(ability.name)
    assert {kind: re.split(r";\s+", " ".join(names.split())) for kind, names in listed.items()} == {
        kind: sorted(names) for kind, names in expected.items()
    }
