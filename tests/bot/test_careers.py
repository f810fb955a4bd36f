"""`/career`."""

from tests.support.fantastic_worlds import commander, down, ids, part


async def test_a_career_gives_totals_a_nemesis_and_the_latest_first(table):
    ann, own = await table.player("Ann", commander(name="Vera"))
    campaign = table.campaign
    foes = await campaign.team(commander(name="*Baron*"), name="Foes")
    (vera,), (baron,) = ids(own), ids(foes)
    assert "0 games" in (await ann.command("career", model="Vera")).text
    await campaign.play(part(own, victory=True, acts=2, takedowns=[{"id": baron, "by": vera}]), part(foes, down(baron)))
    await campaign.set_balances(own, heroic=10)
    await campaign.organiser.post(f"characters/{vera}/upgrades", {"ability": "pilot", "die": 10})
    await campaign.play(part(own, down(vera, "head")), part(foes, takedowns=[{"id": vera, "by": baron}]))

    assert (await ann.command("career", model="Vera")).text.splitlines()[:8] == [
        "The career of Vera",
        "2 games, 1 victory, 1 takedown. Downed 1 time.",
        "1 injury, 1 upgrade, 5 Heroic Experience spent.",
        "**Nemesis** \\*Baron\\* of Foes (1 takedown)",
        "**Latest first**",
        "`2` **The Crystal Trap**: Taken down by \\*Baron\\* of Foes. Knocked out. Injury to the head.",
        "Gained Pilot.",
        "`1` **The Crystal Trap**: Victory. Took down \\*Baron\\*. Left standing.",
    ]


async def test_a_career_outlives_a_foe_that_the_gamemaster_has_since_replaced(table):
    ann, own = await table.player("Ann", commander(name="Vera"))
    campaign = table.campaign
    beasts = await campaign.team(commander(name="Brute"), name="Beasts", kind="gamemaster")
    (vera,), (brute,) = ids(own), ids(beasts)
    await campaign.play(
        part(own, down(vera), takedowns=[{"id": brute, "by": vera}]),
        part(beasts, down(brute), takedowns=[{"id": vera, "by": brute}]),
    )
    await campaign.organiser.patch(f"teams/{beasts['id']}", {"characters": [commander(name="Ogre")]})

    assert "Took down a model. Taken down by a model of Beasts." in (await ann.command("career", model="Vera")).text
