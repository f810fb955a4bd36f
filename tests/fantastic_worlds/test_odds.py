from fractions import Fraction

import pytest

from cliffhanger.games.fantastic_worlds.rules.combat import Attack
from cliffhanger.games.fantastic_worlds.rules.sheets import USUAL_HITS
from tests.support.duels import ann, bob
from tests.support.fantastic_worlds import commander, ids, model
from tests.support.live import Live

EVEN = {"kind": "ranged", "skill": 3, "opposing": 3}


def armor(dr):
    return dict.fromkeys(("head", "torso", "arms", "legs"), dr)


async def odds(http, **attack):
    found = (await http.post("/v1/games/fantastic-worlds/odds", json=attack)).json()
    return found["hit"], found["wound"], found["expected_boxes"]


async def test_each_location_counts_by_its_share_of_the_die(http):
    dr = {"head": 4, "torso": 7, "arms": 4, "legs": 3}

    found = await odds(http, kind="ranged", skill=4, modifier=1, opposing=3, ws=6, dr=dr)

    # Two up, the attacker loses or ties on 8 + 7 + ... + 1 = 36 pairs. The torso saves on 9 or 10; the legs lose two.
    assert found == pytest.approx((0.64, 0.64 * (0.7 + 0.3 * 0.8), 0.64 * (0.1 + 0.3 * 0.8 + 0.3 + 0.3 * 2)))


@pytest.mark.parametrize(
    ("ws", "dr", "wound", "boxes"),
    [
        (4, 4, 1, 1),
        (7, 4, 1, 1),
        (8, 4, 1, 2),
        (12, 4, 1, 3),
        (20, 4, 1, 3),
        (1, 0, 1, 3),
        (4, 5, 0.8, 0.8),
        (1, 9, 0.1, 0.1),
        (1, 10, 0, 0),
    ],
)
async def test_a_tie_misses_and_strength_against_armor_sets_the_boxes(http, ws, dr, wound, boxes):
    assert await odds(http, **EVEN, ws=ws, dr=armor(dr)) == pytest.approx((0.45, 0.45 * wound, 0.45 * boxes))


async def test_odds_in_a_campaign_come_from_the_sheets(campaign):
    vera = ids(await campaign.team(commander("pistol-energy", "plus-1-ws", "long-blade")))[0]
    overlord = ids(await campaign.team(model("overlord", {"id": "reflective-armor", "level": 2})))[0]
    path = f"{campaign.path}/odds"

    shot = await campaign.organiser.get(
        path, attacker_id=vera, defender_id=overlord, weapon="pistol-energy", modifier=-2
    )
    cut = await campaign.organiser.get(path, attacker_id=overlord, defender_id=vera, weapon="fist")

    assert (shot["band"], shot["skill"], shot["modifier"], shot["ws"]) == ("short", 4, 1 - 2, 6 + 1)
    assert (cut["band"], cut["opposing"]) == ("close", 4)
    for wrong, code in [
        ({"weapon": "whip"}, "no-such-weapon"),
        ({"weapon": "long-blade", "band": "long"}, "out-of-range"),
    ]:
        assert (await campaign.organiser.refused(path, method="GET", attacker_id=vera, defender_id=overlord, **wrong))[
            "code"
        ] == code


async def test_reflective_armor_counts_against_energy_alone(campaign):
    mirror = {
        "grade": 2,
        "tracks": dict.fromkeys(("brains", "brawn", "ray-gun", "blade", "dodge", "speed"), (3,)),
        "dr": armor(6),
    }
    weapons = [{"id": "pistol-energy"}, {"id": "rifle-projectile"}, {"id": "reflective-armor", "level": 2}]
    (golem,) = ids(await campaign.team({"name": "Golem", "sheet": mirror, "abilities": weapons}, kind="gamemaster"))

    ray, bullet = [
        await campaign.organiser.get(f"{campaign.path}/odds", attacker_id=golem, defender_id=golem, weapon=each["id"])
        for each in weapons[:2]
    ]

    # Both are +1 to hit with WS 6. Against the ray DR is 8, which saves on 8 to 10.
    assert (ray["wound"], bullet["wound"]) == pytest.approx((0.55 * 0.7, 0.55))


async def test_the_odds_say_what_one_more_would_change(http):
    found = (await http.post("/v1/games/fantastic-worlds/odds", json=EVEN | {"ws": 7, "dr": armor(4)})).json()

    assert found["exact"] == dict.fromkeys(("hit", "wound", "expected_boxes"), "9/20")
    assert {name: better["exact"]["expected_boxes"] for name, better in found["with_one_more"].items()} == {
        "skill-upgrade": "11/20",
        "hero-point-on-die": "11/20",
        "ws-upgrade": "9/10",
        "hero-point-on-ws": "9/10",
    }


def test_a_hero_point_adds_one_to_ws_and_nothing_takes_ws_below_zero():
    def attack(ws):
        return Attack(skill=3, modifier=0, opposing=3, ws=ws, dr=armor(4), hit_locations=USUAL_HITS)

    assert attack(6).improved()["hero-point-on-ws"].ws == 7
    # DR 4 over WS 0 saves on 6 to 10.
    assert attack(-2).odds().wound == Fraction(45, 100) / 2


async def test_live_odds_read_the_board_and_take_no_step(campaign):
    ours, theirs = (
        await campaign.team(ann("pistol-energy", "clumsy", "hide"), kind="gamemaster"),
        await campaign.team(bob(), kind="gamemaster"),
    )
    live = await Live.begin(campaign, ours, theirs)
    (vera,), (foe,) = ids(ours), ids(theirs)
    before = await live.step("set-model", model_id=foe, conditions={"prone": True}, held_by=vera)
    shot = {"kind": "shoot", "model_id": vera, "target_id": foe, "weapon": "pistol-energy", "inches": 12}

    found = await live.user.post(f"{live.path}/odds", shot)

    # Two down, the attacker wins on 7 + 6 + ... + 1 = 28 pairs.
    assert (found["band"], found["exact"]["hit"], found["attack_terms"][-1]["page"]) == ("medium", "7/25", 10)
    assert (await live.user.refused(f"{live.path}/odds", shot | {"inches": 19}))["code"] == "out-of-range"
    after = await live.step(**shot)
    shooter, target = after["models"]
    assert (after["seq"], target["held_by"]) == (before["seq"] + 1, vera)
    assert [each["id"] for each in (*shooter["options"], *shooter["reminders"])] == ["clumsy", "hide"]
