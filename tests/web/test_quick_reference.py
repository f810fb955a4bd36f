import re

from cliffhanger.games.fantastic_worlds.book import BOOK
from cliffhanger.games.fantastic_worlds.rules.live.attacks import blows, shots, swings
from cliffhanger.games.fantastic_worlds.rules.live.fielding import figure_of
from cliffhanger.games.fantastic_worlds.rules.live.fighters import fighters
from cliffhanger.games.fantastic_worlds.rules.live.talents import total
from cliffhanger.schemas.fantastic_worlds.live.board import Tabletop
from cliffhanger.schemas.fantastic_worlds.live.combat import Fight, Shoot
from tests.fantastic_worlds.building import built
from tests.support.fantastic_worlds import commander
from tests.web.browsing import inspect
from tests.web.forms import become, visit
from tests.web.printing import needs_pdftotext, printouts

HARPOON = {"type": "projectile", "short": {"range": 7, "to_hit": -1, "ws": {"brawn_plus": 3}}, "special": ["barbed"]}
HOUSE_RULES = {
    "upgrade_every": 3,
    "session_cap_percent": 75,
    "failed_test_costs": True,
    "modify_after_roll": False,
    "games_out": "sum",
    "confirm_results": True,
    "reputation_act_cap": 0,
    "reputation_per_captive": 4,
    "enforce_assumed_limits": True,
    "archetypes": {"rogue": {"points": 12}},
    "equipment": {"rope": {"cost": 2}},
    "weapons": {"whip": {"retired": True}} | {f"harpoon-{n}": HARPOON | {"name": f"Harpoon {n}"} for n in range(7)},
}


def words(page):
    return " ".join(re.sub("<[^>]+>", " ", page.text).replace("\N{MINUS SIGN}", "-").split())


async def test_the_books_reference_has_its_chart_and_no_house_rule(http):
    page = await visit(http, "/rules/quick-reference")

    for printed in ("Long Blade 1″ +2 BW+2", "Ray Gun 4″ +1 10 8″ 0 10", "Took part 4", "3-5 Out for 2 games"):
        assert printed in words(page).replace("\N{EN DASH}", "-")
    assert ("<mark>" in page.text, "Hairpin" in page.text) == (False, False)


def attack_total(kind, ours=None, theirs=None, **fields):
    """What a live game adds to the attack die. `ours` and `theirs` change the two figures."""
    figure = figure_of(built(commander("pistol-projectile", "large-mount")), None)
    models = {
        id_: figure.model_copy(update={"mounted": False} | (state or {})) for id_, state in (("1", ours), ("2", theirs))
    }
    attacker, target = fighters(BOOK, Tabletop(models=models))
    step = {
        "kind": kind,
        "model_id": "1",
        "target_id": "2",
        "weapon": "fist" if kind == "fight" else "pistol-projectile",
    }
    hand = blows.Wielded(attacker, figure.weapons[step["weapon"]])
    if kind == "fight":
        return total(swings.build_blow(Fight(**step, **fields), hand, target).attack)
    return total(shots.build_blow(Shoot(**step, **fields), hand, target, "short").attack)


async def test_its_modifiers_are_those_of_a_live_game(http):
    rows = {
        "shoot": {
            "Snap shot: two shots": {"action": "snap"},
            "Two one-handed weapons": {"second_weapon": "pistol-projectile"},
            "Moving, going prone or standing up": {"action": "move"},
            "Suppressing: a GUTS test, and no wound": {"suppressing": True},
            "Target in cover, or two levels up": {"theirs": {"level": 2}},
            "Target prone": {"theirs": {"conditions": ["prone"]}},
            "Target moved over 3″, 6″, 9″…: each": {"target_moved": 4},
            "Target flying: each two levels above": {"theirs": {"level": 2, "flying": True}},
            "Target mounted": {"theirs": {"mounted": True}},
        },
        "fight": {
            "Charging 2″ or more": {"charge": True},
            "Charging on a mount": {"charge": True, "ours": {"mounted": True}},
            "Higher ground": {"height": "above"},
            "Lower ground": {"height": "below"},
            "Back to a wall, for either model": {"against_wall": True},
            "Across terrain, or up at a flyer": {"terrain": True},
        },
    }
    printed = words(await visit(http, "/rules/quick-reference"))

    for kind, changes in rows.items():
        for text, change in changes.items():
            assert f"{text} {attack_total(kind, **change) - attack_total(kind):+} " in printed


async def test_a_campaigns_reference_has_every_house_rule(club, campaign, http):
    await club.organiser.put(f"{campaign.path}/rules", {"house_rules": HOUSE_RULES})
    become(http, club.organiser)

    page = await visit(http, f"/campaigns/{campaign.id}/reference/quick-reference")

    assert re.findall("<mark>(.+?)</mark>", page.text) == [
        *(f"Harpoon {n}" for n in range(7)),
        "staked before the roll",
        "add up",
        "up to 0",
        "A heroic team\N{RIGHT SINGLE QUOTATION MARK}s captive",
        "after every 3 games",
        "75% of its pool",
        "is paid for",
        "marked",
        "The other players confirm each result.",
        "Assumed limits on a build are enforced.",
    ]
    assert "Harpoon 0 7″ -1 BW+3 barbed" in words(page)
    assert "Changed or added: Rogue, Whip, Harpoon 0" in words(page)


@needs_pdftotext
async def test_it_fits_a_phone_and_one_sheet_of_paper(site, live_campaign, tmp_path):
    await live_campaign.organiser.put(f"{live_campaign.path}/rules", {"house_rules": HOUSE_RULES})
    page = await site.phone(live_campaign.organiser, f"/campaigns/{live_campaign.id}/reference/quick-reference")

    async for paper, sheets in printouts(page, "quick-reference", tmp_path):
        assert len(sheets) == 1, paper
    await inspect(page, "quick-reference")
