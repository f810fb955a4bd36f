"""The scene for the routes of Space Assassin."""

from tests.space_assassin.playing import GAME, GUARD, SAMPLE_DICE
from tests.support.driver import Club
from tests.support.fantastic_worlds import Campaign
from tests.support.scene import OWNER_ON_DISCORD, Scene

ALLOWED = {
    "anyone": "get_assassin_book compute_fight_odds compute_outfit_odds",
    "readers": """list_adventures get_adventure get_adventure_book list_fights list_adventure_rolls
        compute_adventure_odds get_fight_odds compute_adventure_outfit_odds""",
    "players": "create_adventure",
    "owners": """update_adventure buy_outfit turn_to_section change_sheet take_pep_pill try_luck roll_adventure_dice
        end_adventure begin_fight fight_rounds break_off_fight""",
}
_UNROLLED = {"summary": None, "rolls": [], "adventure": None}
_SCORES = ("id", "skill", "stamina", "luck", "armor", "points", "points_left", "initial")
UNKNOWN_TO_A_PREVIEW = {
    "create_adventure": dict.fromkeys(_SCORES) | {"rolls": []},
    "try_luck": _UNROLLED | {"lucky": None},
    "roll_adventure_dice": _UNROLLED,
    "fight_rounds": _UNROLLED,
}


async def set_up(club: Club) -> Scene:
    campaign, owner = await Campaign.begin(club, game=GAME), await club.member("Owner", discord_id=OWNER_ON_DISCORD)
    hero, encounter = {"name": "Kestrel", "dice": SAMPLE_DICE}, {"kind": "gunfire", "opponents": [GUARD]}
    fresh, fighting = [(await owner.post(f"{campaign.path}/adventures", hero))["id"] for _ in range(2)]
    await owner.post(f"adventures/{fighting}/changes", {"stamina": -6, "take_items": ["Key"]})
    await owner.post(f"adventures/{fighting}/fights", encounter)
    scores = {"skill": 7, "stamina": 19, "armor": 8}
    return Scene(
        campaign,
        owner,
        game=GAME,
        # An adventure is a team, so these two stand for ids of other kinds.
        things={"campaign_id": campaign.id, "adventure_id": fresh, "team_id": owner.id, "episode_id": owner.id},
        special={
            name: {"adventure_id": fighting}
            for name in ("take_pep_pill", "fight_rounds", "break_off_fight", "get_fight_odds")
        },
        bodies={
            "create_adventure": hero,
            "update_adventure": {"name": "Merlin", "notes": "Left hatch"},
            "buy_outfit": {"weapons": ["assault-blaster"], "grenades": 1, "armor": 2},
            "turn_to_section": {"section": 147},
            "change_sheet": {"stamina": -2, "take_items": ["Key"], "take_weapons": ["electric-lash"]},
            "end_adventure": {"outcome": "completed"},
            "begin_fight": encounter,
            "compute_fight_odds": encounter | {"hero": scores},
            "compute_outfit_odds": encounter | {"hero": scores, "points": 5},
            "compute_adventure_odds": encounter,
            "compute_adventure_outfit_odds": encounter,
        },
    )
