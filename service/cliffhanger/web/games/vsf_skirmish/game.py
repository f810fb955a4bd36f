"""Plugging in the pages of Fast VSF Party Skirmish."""

from cliffhanger.schemas.vsf_skirmish.campaigns import VsfHouseRules
from cliffhanger.web.game import Front, GamePages, Link, Noun
from cliffhanger.web.games.vsf_skirmish import GAME_ID, RULES_PATH, battles, parties, reference
from cliffhanger.web.games.vsf_skirmish.live import playing
from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.lookups import by_id, chapters_of, episodes_of, teams_of

_BATTLES_A_PAGE = 12


async def _news(front: Front) -> Json:
    everything = await episodes_of(front.visitor, front.campaign)
    fought = [each for each in chapters_of(everything)[::-1] if front.storyline_id in ("", each["storyline_id"])]
    return {
        "parties": by_id(await teams_of(front.visitor, front.campaign)),
        "upcoming": [each for each in everything if each["status"] == "planned"],
        "fought": fought[(front.page - 1) * _BATTLES_A_PAGE : front.page * _BATTLES_A_PAGE],
        "has_earlier": len(fought) > front.page * _BATTLES_A_PAGE,
    }


VSF_SKIRMISH = GamePages(
    id=GAME_ID,
    name="Fast VSF Party Skirmish",
    routers=(parties.router, battles.router, playing.router, reference.router),
    news=_news,
    rules_path=RULES_PATH,
    house_rules=VsfHouseRules,
    house_rule_labels={
        "swap_damage_signs": "Swap the damage modifiers' signs",
        "sidekick_from": "A sidekick comes on",
        "recovery_dies_up_to": "A recovery roll kills on up to",
        "recovery_whole_from": "A figure returns whole from",
    },
    team=Noun("party", "parties"),
    found=Link("Found a party", "/campaigns/{campaign_id}/parties/new"),
    episode=Noun("battle", "battles"),
    play=Link("Plan a battle", "/campaigns/{campaign_id}/battles/new"),
    tabs=(Link("Battle", "/campaigns/{campaign_id}/battles/new", "players"),),
    tasks={
        "result": (Link("Play", "/battles/{id}"),),
        "recovery": (Link("Roll", "/parties/{team_id}"),),
    },
)
