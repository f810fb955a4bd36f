"""Careers, the teams' records against each other, and the roll of honour."""

import pytest

from tests.support.fantastic_worlds import commander, down, ids, model, part
from tests.trust.correcting import amend
from tests.vsf_skirmish import club as vsf
from tests.web.forms import become, visit
from tests.web.reading import words


@pytest.fixture
async def teams(campaign):
    """Vera and Pip of the Rangers, and Baron and Grub of the Horde. Pip and Grub are Grade 1."""
    rangers = await campaign.team(commander(name="Vera"), model("soldier", name="Pip"))
    return rangers, await campaign.team(commander(name="Baron"), model("soldier", name="Grub"), name="Horde")


def killed(character_id):
    return {"id": character_id, "state": "killed"}


def took(victim, by=None):
    return [{"id": victim, "by": by}]


async def career_of(campaign, character_id, *fields):
    career = await campaign.organiser.get(f"characters/{character_id}/career")
    return tuple(career[field] for field in fields)


async def records(campaign, **filters):
    rows = await campaign.organiser.items(f"{campaign.path}/rivalries", **filters)
    return [(row["name"], row["opponent_name"], row["wins"], row["draws"], row["losses"]) for row in rows]


async def roll(campaign, **filters):
    rows = await campaign.organiser.items(f"{campaign.path}/fallen", **filters)
    return [(row["name"], row["epitaph"]) for row in rows]


async def test_a_nemesis_is_a_team_until_a_model_is_named_and_then_the_most_frequent_or_latest(campaign, teams):
    rangers, horde = teams
    (vera, _), (baron, grub) = ids(rangers), ids(horde)
    found = []
    for by in (None, None, baron, grub, grub, baron, baron):
        await campaign.play(part(rangers), part(horde, takedowns=took(vera, by)))
        (nemesis,) = await career_of(campaign, vera, "nemesis")
        found.append((nemesis["character_id"], nemesis["times"]))

    assert found == [(None, 1), (None, 2), (baron, 1), (grub, 1), (grub, 2), (baron, 2), (baron, 3)]
    assert await career_of(campaign, baron, "games", "takedowns", "nemesis") == (7, 3, None)


async def test_a_careers_events_are_in_order_and_its_pages_count_back_from_the_latest(campaign, teams):
    rangers, horde = teams
    for _ in range(5):
        await campaign.play(part(rangers), part(horde))

    async def read(**query):
        career = await campaign.organiser.get(f"characters/{ids(rangers)[0]}/career", **query)
        return [event["number"] for event in career["events"]], career["has_earlier"]

    assert await read() == await read(per_page=5) == ([1, 2, 3, 4, 5], False)
    pages = [await read(per_page=2, page=page) for page in (1, 2, 3, 4)]
    assert pages == [([4, 5], True), ([2, 3], True), ([1], False), ([], False)]


async def test_a_model_that_got_up_was_downed_and_a_takedown_listed_twice_counts_once(campaign, teams, http):
    rangers, horde = teams
    (vera, _), (baron, grub) = ids(rangers), ids(horde)
    await campaign.play(part(rangers), part(horde, down(baron), grub, takedowns=took(vera, grub) * 2))
    become(http, campaign.organiser)

    assert await career_of(campaign, vera, "times_downed") == (1,)
    assert await career_of(campaign, grub, "takedowns") == (1,)
    assert await career_of(campaign, baron, "times_downed", "nemesis") == (1, None)
    assert "Got up again." in words(await visit(http, f"/characters/{vera}"))


@pytest.mark.database
async def test_totals_count_what_was_paid_for_and_follow_a_reversal(campaign):
    team, organiser = await campaign.seasoned_team(), campaign.organiser
    (vera,), totals = ids(team), ("injuries", "upgrades", "heroic_spent")
    await organiser.post(f"characters/{vera}/upgrades", {"ability": "sharpshooter", "die": 1})
    upgrade = await organiser.post(f"characters/{vera}/upgrades", {"ability": "pilot", "die": 10})
    assert await career_of(campaign, vera, *totals) == (0, 1, 5)

    await organiser.post(f"{campaign.path}/journal/{upgrade['seq']}/reversal", {"reason": "A slip"})
    await campaign.play(part(team, down(vera, "head")))
    (injury,) = (await campaign.reread(team))["pending_injuries"]
    await organiser.post(f"injuries/{injury['id']}/roll", {"die": 5, "modifier": 2})

    assert await career_of(campaign, vera, *totals) == (1, 0, 2)


@pytest.mark.database
async def test_an_amendment_changes_the_career_the_record_and_the_roll(campaign, teams):
    rangers, horde = teams
    (vera, pip), (baron, grub) = ids(rangers), ids(horde)
    game = await campaign.play(part(rangers, vera, killed(pip)), part(horde, victory=True, takedowns=took(pip, baron)))
    assert await roll(campaign) == [("Pip", "Fell in The Crystal Trap, taken down by Baron of Horde. 1 game.")]
    assert await records(campaign) == [("Rangers", "Horde", 0, 0, 1), ("Horde", "Rangers", 1, 0, 0)]

    await amend(campaign, game, part(rangers, victory=True, takedowns=took(grub)), part(horde, baron, killed(grub)))

    assert await roll(campaign) == [("Grub", "Fell in The Crystal Trap, taken down by Rangers. 1 game.")]
    assert await records(campaign, team_id=rangers["id"]) == [("Rangers", "Horde", 1, 0, 0)]
    assert await career_of(campaign, pip, "times_downed", "nemesis") == (0, None)
    assert await career_of(campaign, baron, "victories", "takedowns") == (0, 0)


async def test_records_leave_out_allies_and_both_lists_can_be_of_one_storyline(campaign, teams, http):
    rangers, horde = teams
    (vera, pip), (baron, grub), guild = ids(rangers), ids(horde), await campaign.team(name="Guild")
    moons = (await campaign.organiser.post(f"{campaign.path}/storylines", {"name": "Moons"}))["id"]
    allies = part(rangers, side="Earth", victory=True, takedowns=took(grub, pip)), part(guild, side="Earth")
    await campaign.play(*allies, part(horde, baron, killed(grub)), title="Dawn", storyline_id=moons)
    await campaign.play(part(rangers, vera, killed(pip)), part(horde, baron), title="Dusk")
    become(http, campaign.organiser)

    assert await records(campaign, team_id=horde["id"]) == [("Horde", "Rangers", 0, 1, 1), ("Horde", "Guild", 0, 0, 1)]
    assert await records(campaign, team_id=rangers["id"], storyline_id=moons) == [("Rangers", "Horde", 1, 0, 0)]
    assert [name for name, _ in await roll(campaign, storyline_id=moons)] == ["Grub"]
    assert "Against Won Drawn Lost Horde 1 1 0" in words(await visit(http, f"/teams/{rangers['id']}"))
    page = words(await visit(http, f"/{campaign.path}/fallen"))
    assert page.index("Pip of Rangers Fell in Dusk. 2 games and 1 takedown.") < page.index("Grub of Horde Fell in Dawn")


async def test_a_skirmish_has_records_and_a_roll_that_claims_no_more_than_its_results(club, http):
    campaign = await vsf.begin(club)
    society, league = [await vsf.found(campaign, "explorer", "spy", name=name) for name in ("Society", "League")]
    await vsf.fight(campaign, vsf.part(society, victory=True), vsf.part(league, dead=vsf.ids(league)[1:]))
    become(http, campaign.organiser)

    assert await roll(campaign) == [("Spy 2", "Fell in Fern Temple.")]
    assert "Against Won Drawn Lost League 1 0 0" in words(await visit(http, f"/parties/{society['id']}"))
    assert "Spy 2 of League" in words(await visit(http, f"/{campaign.path}/fallen"))
