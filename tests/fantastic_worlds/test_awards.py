"""The two experience tables (pp. 88, 91)."""

from tests.support.fantastic_worlds import Campaign, codes, commander, down, ids, model, part


def paid(episode, team, ledger):
    lines = [line for line in episode["awards"] if (line["team_id"], line["ledger"]) == (team["id"], ledger)]
    return [(line["code"], line["points"]) for line in lines]


def total(episode, team, code):
    return sum(points for each, points in paid(episode, team, "reputation") if each == code)


def soldiers(count):
    return [model("soldier")] * count


def takedowns(*characters):
    return [{"id": character} for character in characters]


async def test_each_row_of_the_heroic_table_pays_beside_the_four_for_taking_part(campaign):
    team = await campaign.team(commander(), model("first-officer"))
    for claims, lines in [
        ({}, []),
        ({"clues": [{"points": 5}, {"points": 1}, {"points": 0}]}, [("clue", 5), ("clue", 1)]),
        ({"acts": 1}, [("acts", 1)]),
        ({"acts": 2}, [("acts", 2)]),
        ({"acts": 3}, [("acts", 2)]),
        ({"victory": True}, [("victory", 5)]),
        ({"unused_hero_points": 1}, []),
        ({"unused_hero_points": 3}, [("unused-hero-points", 1)]),
        ({"unused_hero_points": 10}, [("unused-hero-points", 5)]),
    ]:
        assert paid(await campaign.play(part(team, **claims)), team, "heroic") == [("taking-part", 4), *lines]
    assert (await campaign.reread(team))["balances"]["heroic"] == 9 * 4 + 6 + 1 + 2 + 2 + 5 + 1 + 5


async def test_the_ledger_itemises_a_result_with_pages_and_running_balances(campaign):
    team = await campaign.team()
    bonus = {"ledger": "reputation", "points": 3, "reason": "Freed the prisoner"}
    episode = await campaign.play(part(team, victory=True, acts=1, bonuses=[bonus]))
    lines = await campaign.ledger(team)
    assert [(line["code"], line["balance"], line["rule"] and line["rule"]["page"]) for line in lines] == [
        ("taking-part", 4, 88),
        ("acts", 5, 88),
        ("victory", 10, 88),
        ("standing", 2, 91),
        ("acts", 3, 91),
        ("bonus", 6, None),
    ]
    assert {(line["episode_id"], line["seq"]) for line in lines} == {(episode["id"], episode["seq"])}


async def test_a_clue_above_five_and_hero_points_that_were_not_fielded_are_refused(campaign):
    team = await campaign.team(commander(), model("first-officer"))
    path = f"episodes/{(await campaign.episode(team))['id']}/result"
    result = {"teams": [part(team, ids(team)[0], clues=[{"points": 6}], unused_hero_points=6)]}
    problem = await campaign.organiser.refused(path, result, "PUT")
    assert (problem["status"], problem["codes"]) == (422, ["over-clue-limit", "over-hero-points"])


async def test_heroes_earn_two_for_each_model_fielded_and_still_standing(campaign):
    team = await campaign.team(commander(), *soldiers(5))
    leader, standing, out, killed, captured, _at_home = ids(team)
    fielded = leader, standing, down(out), {"id": killed, "state": "killed"}, {"id": captured, "state": "captured"}
    assert paid(await campaign.play(part(team, *fielded)), team, "reputation") == [("standing", 2)] * 2
    statuses = [character["status"] for character in (await campaign.reread(team))["characters"]]
    assert statuses == ["active", "active", "active", "dead", "active", "active"]


async def test_villains_earn_two_once_for_each_opposing_players_model_taken_down(campaign):
    villains = await campaign.team(alignment="villainous")
    heroes, allies = await campaign.team(*soldiers(3)), await campaign.team(*soldiers(1))
    monsters = await campaign.team(kind="gamemaster")
    first, second, _ = ids(heroes)
    claimed = takedowns(first, first, second, *ids(allies), *ids(monsters))
    episode = await campaign.play(
        part(villains, side="Empire", takedowns=claimed),
        part(heroes, down(first), *ids(heroes)[1:], takedowns=takedowns(*ids(villains))),
        part(allies, side="empire"),
        part(monsters),
    )
    assert paid(episode, villains, "reputation") == [("takedown", 2)] * 2
    assert paid(episode, heroes, "reputation") == [("standing", 2)] * 2
    assert await campaign.ledger(monsters) == []


async def test_acts_earn_reputation_without_limit_unless_a_house_rule_caps_them(club):
    for cap, points in [(None, 4), (5, 4), (3, 3), (0, 0)]:
        campaign = await Campaign.begin(club, house_rules={"reputation_act_cap": cap})
        team = await campaign.team()
        assert total(await campaign.play(part(team, acts=4)), team, "acts") == points


async def test_the_underdog_earns_one_for_every_two_grades_fielded_below_the_opponent(campaign):
    small, large = await campaign.team(), await campaign.team(*soldiers(7))
    for grades, points in [(3, 0), (4, 0), (5, 1), (6, 1), (7, 2)]:
        episode = await campaign.play(part(small), part(large, *ids(large)[:grades]))
        assert (total(episode, small, "underdog"), total(episode, large, "underdog")) == (points, 0)


async def test_the_underdog_is_measured_against_the_largest_opposing_player_alone(campaign):
    small, middling, large, ally = [await campaign.team(*soldiers(count)) for count in (1, 3, 5, 9)]
    monsters = await campaign.team(*soldiers(11), kind="gamemaster")
    episode = await campaign.play(
        part(small, side="rebels"), part(ally, side="rebels"), part(middling), part(large), part(monsters)
    )
    assert [total(episode, team, "underdog") for team in (small, middling, large, ally)] == [2, 3, 2, 0]


async def test_captives_pay_only_under_the_house_rule_and_only_heroes(club):
    for house_rules, points in [({}, 0), ({"reputation_per_captive": 3}, 3)]:
        campaign = await Campaign.begin(club, house_rules=house_rules)
        heroes, villains = await campaign.team(), await campaign.team(alignment="villainous")
        episode = await campaign.play(
            *(part(team, {"id": ids(team)[0], "state": "captured"}) for team in (heroes, villains))
        )
        assert [total(episode, team, "captive") for team in (heroes, villains)] == [points, 0]


async def test_a_captive_counts_for_whoever_lists_it_or_else_for_its_sole_opponent(club):
    campaign = await Campaign.begin(club, house_rules={"reputation_per_captive": 3})
    captor, ally, loner = [await campaign.team() for _ in range(3)]
    for claimed, points in [(takedowns(*ids(loner)), [3, 0, 3]), ([], [0, 0, 3])]:
        episode = await campaign.play(
            part(captor, side="rebels", takedowns=claimed),
            part(ally, {"id": ids(ally)[0], "state": "captured"}, side="rebels"),
            part(loner, {"id": ids(loner)[0], "state": "captured"}),
        )
        assert [total(episode, team, "captive") for team in (captor, ally, loner)] == points


async def test_a_team_that_fields_nobody_is_paid_for_taking_part_with_a_warning(campaign):
    team = await campaign.team()
    episode = await campaign.play({"team_id": team["id"], "characters": []})
    assert (codes(episode), paid(episode, team, "heroic")) == (["nobody-fielded"], [("taking-part", 4)])
