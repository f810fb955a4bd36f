"""A short campaign that uses every kind of journal entry. No balance depends on a server's die."""

from dataclasses import replace

from tests.support.fantastic_worlds import Campaign, commander, down, ids, model, part
from tests.trust.correcting import amend, reverse

ZOE_ON_DISCORD = "80351110224678912"
RANGERS, CLAW = "Les Fusées 🚀", 'The "Claw" \\ 爪'
HOUSE_RULES = {"failed_test_costs": True, "equipment": {"rope": {"name": "Corde à nœuds"}}}


async def play_saga(club):
    """The campaign, and the player and the bot who took part."""
    zoe, bot = await club.member("Zoë 🎲", discord_id=ZOE_ON_DISCORD), await club.member("Herald", "bot")
    campaign = await Campaign.begin(club, house_rules=HOUSE_RULES)
    rangers = await campaign.team(
        commander(name="Véra"), model("first-officer"), model("soldier"), name=RANGERS, player_id=zoe.id
    )
    claw = await campaign.team(commander(), model("soldier"), name="Claw", alignment="villainous")
    await _set_the_scene(campaign, rangers, claw)
    await _first_game(campaign, rangers, claw, replace(bot, on_behalf_of=ZOE_ON_DISCORD))
    await _rulings(campaign, claw)
    await _disputed_game(campaign, rangers, claw, zoe)
    return campaign, zoe, bot


async def _set_the_scene(campaign, rangers, claw):
    organiser = campaign.organiser
    await organiser.patch(campaign.path, {"name": "Lunes du péril 🌙"})
    await organiser.patch(f"teams/{claw['id']}", {"name": CLAW})
    await organiser.patch(f"characters/{ids(rangers)[1]}", {"name": "Núñez"})
    storyline = await organiser.post(f"{campaign.path}/storylines", {"name": "Moons"})
    await organiser.patch(f"storylines/{storyline['id']}", {"synopsis": "One line,\nthen \\u0000 and\u2028another."})


async def _first_game(campaign, rangers, claw, for_zoe):
    organiser, (vera, nunez, soldier), team = campaign.organiser, ids(rangers), f"teams/{rangers['id']}"
    episode = await campaign.episode(rangers, claw)
    await organiser.patch(f"episodes/{episode['id']}", {"title": "Le piège"})
    ours = part(rangers, vera, down(nunez, "torso"), soldier, victory=True, unused_hero_points=4)
    theirs = part(claw, ids(claw)[0], {"id": ids(claw)[1], "state": "killed"})
    await organiser.put(f"episodes/{episode['id']}/result", {"teams": [ours, theirs]})
    await amend(campaign, episode, ours | {"acts": 1}, theirs)
    (injury,) = (await campaign.reread(rangers))["pending_injuries"]
    await for_zoe.post(f"injuries/{injury['id']}/roll", {"die": 9})
    await for_zoe.post(f"injuries/{injury['id']}/accept", {"modifier": 1})
    await for_zoe.post(f"characters/{vera}/upgrades", {"ability": "pilot"})
    await organiser.post(f"{campaign.path}/dice/reveal")
    for ledger in ("heroic", "reputation"):
        await organiser.post(f"{team}/adjustments", {"ledger": ledger, "points": 40, "reason": "Painted"})
    waive = {"codes": ["over-session-cap"], "reason": "Birthday"}
    await organiser.post(f"characters/{vera}/upgrades", {"ability": "tactics", "waive": waive})
    await organiser.post(f"characters/{nunez}/jumps", {"archetype": "star-commander", "die": 10, "waive": waive})
    await for_zoe.post(f"{team}/recruits", {"character": model("soldier", name="Lark"), "die": 10})
    rope = await for_zoe.post(f"{team}/purchases", {"item": "rope"})
    await for_zoe.patch(f"equipment/{rope['id']}", {"status": "discarded"})
    await reverse(campaign, (await for_zoe.post(f"{team}/purchases", {"item": "medkit"}))["seq"])
    await organiser.post(f"{team}/upgrade-session/close")
    await organiser.post(f"{team}/upgrade-session/open")


async def _rulings(campaign, claw):
    for gift in (
        {"character": model("soldier", name="Stray")},
        {"item": "medkit"},
        {"character_id": ids(claw)[0], "ability": {"id": "pilot"}},
        {"character_id": ids(claw)[0], "injury": {"location": "arms", "roll": 10}},
    ):
        await campaign.organiser.post(f"teams/{claw['id']}/grants", gift | {"reason": "The story"})


async def _disputed_game(campaign, rangers, claw, zoe):
    await campaign.organiser.put(f"{campaign.path}/rules", {"house_rules": HOUSE_RULES | {"confirm_results": True}})
    path = f"episodes/{(await campaign.episode(rangers, claw))['id']}"
    ours, theirs = part(rangers, ids(rangers)[0]), part(claw, ids(claw)[0])
    await zoe.put(f"{path}/result", {"teams": [ours | {"victory": True}, theirs]})
    await campaign.organiser.post(f"{path}/dispute", {"reason": "The Claw won"})
    await zoe.put(f"{path}/result", {"teams": [ours, theirs | {"victory": True}]})
    await campaign.organiser.post(f"{path}/confirm")
    await campaign.organiser.put(f"{campaign.path}/rules", {"house_rules": HOUSE_RULES})
