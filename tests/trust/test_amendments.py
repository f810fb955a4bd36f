from tests.support.fantastic_worlds import Campaign, commander, down, ids, model, part
from tests.trust.correcting import amend, amendment, heroic, reversal, reverse
from tests.trust.snapshots import snapshot


async def pending(campaign, team):
    return {injury["location"]: injury for injury in (await campaign.reread(team))["pending_injuries"]}


async def settle(campaign, team, location, **roll):
    return await campaign.organiser.post(
        f"injuries/{(await pending(campaign, team))[location]['id']}/roll", {"modifier": 0, **roll}
    )


async def test_amending_an_old_result_posts_only_the_difference_and_moves_the_standings(campaign):
    ours, theirs = await campaign.team(), await campaign.team(name="Rivals")
    first = await campaign.play(part(ours, victory=True), part(theirs))
    await campaign.play(part(ours), part(theirs))
    before = await snapshot(campaign)

    done = await amend(campaign, first, part(ours), part(theirs, victory=True))

    assert [(line["team_id"], line["points"], line["code"]) for line in done["ledger"]] == [
        (theirs["id"], 5, "victory"),
        (ours["id"], -5, "victory"),
    ]
    table = await campaign.organiser.items(f"{campaign.path}/standings")
    assert [(row["name"], row["played"], row["victories"], row["heroic_earned"]) for row in table] == [
        ("Rivals", 2, 1, 13),
        ("Rangers", 2, 0, 8),
    ]
    assert [
        each["victory"] for each in (await campaign.organiser.get(f"episodes/{first['id']}"))["result"]["teams"]
    ] == [False, True]
    await reverse(campaign, done["seq"])
    assert await snapshot(campaign) == before


async def test_an_amendment_is_judged_as_things_stood_then(campaign):
    team = await campaign.team(commander(), model("soldier"))
    vera, soldier = ids(team)
    first = await campaign.play(part(team, vera))
    await campaign.play(part(team, vera, {"id": soldier, "state": "killed"}))

    await amend(campaign, first, part(team, vera, soldier))
    problem = await campaign.organiser.refused(
        f"episodes/{first['id']}/amendments", amendment(part(team, vera, unused_hero_points=6))
    )

    assert (await campaign.reread(team))["balances"]["reputation"] == 4 + 2
    assert (problem["status"], problem["errors"][0]["pointer"]) == (422, "/result/teams/0/unused_hero_points")


async def test_a_death_added_long_ago_has_the_games_played_since_as_dependants(campaign):
    team = await campaign.team(commander(), model("soldier"))
    vera, soldier = ids(team)
    first, second = await campaign.play(part(team)), await campaign.play(part(team))
    fatal = part(team, vera, {"id": soldier, "state": "killed"})

    problem = await campaign.organiser.refused(f"episodes/{first['id']}/amendments", amendment(fatal))
    await amend(campaign, first, fatal, dependants="keep")

    after = await campaign.reread(team)
    assert problem["dependants"] == [second["seq"]]
    assert (after["characters"][1]["status"], after["episodes_played"], after["balances"]["reputation"]) == (
        "dead",
        2,
        2 + 4,
    )


async def test_rolls_for_a_removed_injury_are_undone_and_refunded_and_the_others_untouched(campaign):
    team = await campaign.team()
    (vera,) = ids(team)
    result = await campaign.play(part(team, down(vera, "head", "legs")))
    await settle(campaign, team, "head", die=3, modifier=-2)
    await settle(campaign, team, "head", die=2)
    await settle(campaign, team, "legs", die=1, modifier=1)
    before = await snapshot(campaign)

    done = await amend(campaign, result, part(team, down(vera, "legs")))

    after = await campaign.reread(team)
    assert done["dependants"] == []
    assert (after["balances"]["heroic"], after["pending_injuries"]) == (4 - 1, [])
    assert (after["characters"][0]["stats"]["brains"], after["characters"][0]["games_out"]) == (3, 1)
    await reverse(campaign, done["seq"])
    assert await snapshot(campaign) == before


async def test_an_added_injury_is_pending_from_now_on_and_stays_put_through_later_corrections(campaign):
    team = await campaign.team()
    (vera,) = ids(team)
    first = await campaign.play(part(team))
    second = await campaign.play(part(team))

    assert (await amend(campaign, first, part(team, down(vera, "arms"))))["dependants"] == []
    await settle(campaign, team, "arms", die=2)
    assert (await amend(campaign, first, part(team, down(vera, "arms"), victory=True)))["dependants"] == []
    assert (await amend(campaign, second, part(team, acts=1)))["dependants"] == []

    after = await campaign.reread(team)
    assert (after["pending_injuries"], after["characters"][0]["games_out"], after["balances"]["heroic"]) == (
        [],
        1,
        9 + 5,
    )


async def test_an_injury_amended_away_and_back_has_the_same_server_die(campaign):
    team = await campaign.team()
    hurt = part(team, down(ids(team)[0], "head", "torso", "arms", "legs"))
    result = await campaign.play(hurt)

    async def roll_all():
        return [
            (await campaign.organiser.post(f"injuries/{each['id']}/roll"))["die"]
            for each in (await pending(campaign, team)).values()
        ]

    dice = await roll_all()
    await amend(campaign, result, part(team))
    await campaign.play(part(team))
    await amend(campaign, result, hurt)

    assert await roll_all() == dice


async def test_amendments_are_reversed_newest_first_and_go_with_their_result(campaign):
    team = await campaign.team()
    result = await campaign.play(part(team))
    older, newer = (
        await amend(campaign, result, part(team, acts=1)),
        await amend(campaign, result, part(team, victory=True)),
    )

    assert (await campaign.organiser.refused(reversal(campaign, older["seq"]), {"reason": "No"}))[
        "code"
    ] == "superseded"
    undo = await reverse(campaign, result["seq"])
    assert await heroic(campaign, team) == 0
    await reverse(campaign, undo["seq"])
    assert await heroic(campaign, team) == 9
    await reverse(campaign, newer["seq"])
    assert await heroic(campaign, team) == 5


async def test_a_waiver_on_the_result_carries_over_and_an_amendment_may_add_its_own(campaign):
    team = await campaign.team()
    result = await campaign.play(
        part(team, clues=[{"points": 7}]), waive={"codes": ["over-clue-limit"], "reason": "Finale"}
    )

    await amend(campaign, result, part(team, clues=[{"points": 8}]))
    generous = {"codes": ["over-hero-points"], "reason": "A scenario's gift"}
    done = await amend(campaign, result, part(team, clues=[{"points": 8}], unused_hero_points=6), waive=generous)

    assert await heroic(campaign, team) == 4 + 8 + 3
    assert ("waiver", done["seq"]) in [
        (finding["code"], finding["seq"]) for finding in (await campaign.audit())["findings"]
    ]


async def test_a_confirmed_result_is_amended_at_once_and_an_unplayed_one_not_at_all(club):
    campaign = await Campaign.begin(club, house_rules={"confirm_results": True})
    team = await campaign.team()
    episode = await campaign.play(part(team))

    problem = await campaign.organiser.refused(f"episodes/{episode['id']}/amendments", amendment(part(team)))
    await campaign.organiser.post(f"episodes/{episode['id']}/confirm")
    await amend(campaign, episode, part(team, victory=True))

    assert (problem["code"], await heroic(campaign, team)) == ("not-played", 9)


async def test_a_correction_that_names_its_preview_is_refused_once_it_would_do_something_else(campaign):
    organiser, team = campaign.organiser, await campaign.team()
    episode = await campaign.play(part(team))
    path, body = f"episodes/{episode['id']}/amendments", amendment(part(team, victory=True))
    stale = await organiser.post(path, body, preview=True)

    # Another organiser's amendment, which leaves the effects of this one worded as they were.
    await amend(campaign, episode, part(team))
    fresh = await organiser.post(path, body, preview=True)

    assert fresh["effects"] == stale["effects"]
    assert (await organiser.refused(path, body | {"seen": stale["seen"]}))["code"] == "changed-since"
    assert (await organiser.post(path, body | {"seen": fresh["seen"]}))["effects"] == fresh["effects"]
