"""Buying equipment, and how long it lasts (pp. 91-92)."""

from tests.support.fantastic_worlds import Campaign, part

PRICES = {
    "scanner": 5,
    "medkit": 4,
    "meliroot": 5,
    "rope": 1,
    "climbing-kit": 1,
    "gammorian-ale": 2,
    "scientists-journal": 3,
    "disguise-kit": 5,
    "mechanical-diagnostic-kit": 5,
    "universal-translator": 5,
    "flashlight": 2,
}


async def buy(campaign, team, item):
    return await campaign.organiser.post(f"teams/{team['id']}/purchases", {"item": item})


async def refusal(campaign, team, item):
    return (await campaign.organiser.refused(f"teams/{team['id']}/purchases", {"item": item}))["codes"]


async def held(campaign, team):
    return [each["item"] for each in (await campaign.reread(team))["equipment"]]


async def test_every_item_costs_its_price_in_reputation(campaign):
    team = await campaign.seasoned_team(reputation=sum(PRICES.values()))
    for item in PRICES:
        await buy(campaign, team, item)
    lines = await campaign.ledger(team, ledger="reputation")
    assert [-line["points"] for line in lines if line["code"] == "purchase"] == list(PRICES.values())
    assert await held(campaign, team) == list(PRICES)
    assert await refusal(campaign, team, "rope") == ["insufficient-experience"]


async def test_the_next_episode_says_what_is_on_sale(campaign):
    team = await campaign.seasoned_team()
    episode = await campaign.episode(team, on_sale=["rope"])
    await buy(campaign, team, "rope")
    assert await refusal(campaign, team, "medkit") == ["not-on-sale"]
    await campaign.organiser.patch(f"episodes/{episode['id']}", {"on_sale": []})
    assert await refusal(campaign, team, "rope") == ["not-on-sale"]
    assert await refusal(campaign, team, "yacht") == ["unknown-item"]


async def test_use_in_a_game_ends_only_a_one_use_item_and_any_game_a_one_episode_item(club):
    campaign = await Campaign.begin(club, house_rules={"equipment": {"rope": {"lifespan": "episode"}}})
    team = await campaign.seasoned_team()
    medkit, ale, _, _ = [await buy(campaign, team, item) for item in ("medkit", "gammorian-ale", "meliroot", "rope")]
    await campaign.play(part(team, equipment_used=[medkit["id"], ale["id"]]))
    statuses = [each["status"] for each in await campaign.organiser.items(f"teams/{team['id']}/equipment")]
    assert statuses == ["held", "used", "held", "expired"]


async def test_an_item_is_discarded_once_with_no_refund(campaign):
    team = await campaign.seasoned_team(reputation=4)
    path = f"equipment/{(await buy(campaign, team, 'medkit'))['id']}"
    await campaign.organiser.patch(path, {"status": "discarded"})
    assert (await campaign.organiser.refused(path, {"status": "used"}, "PATCH"))["code"] == "not-held"
    assert (await held(campaign, team), (await campaign.reread(team))["balances"]["reputation"]) == ([], 0)
