"""Plugs the pages of Fast VSF Party Skirmish in to the shared ones."""

from cliffhanger.schemas.vsf_skirmish.campaigns import VsfHouseRules
from cliffhanger.web.game import EpisodeWrites, GameOperations, GamePages, Link, NewsRequest, Noun, TablePaths
from cliffhanger.web.games.vsf_skirmish import GAME_ID, RULES_PATH, battles, parties, reference, results
from cliffhanger.web.games.vsf_skirmish.live import routes as live_routes
from cliffhanger.web.pages.chapters import by_date, read_chapters
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.templating import Context


async def _news(request: NewsRequest) -> Context:
    """Return the variables of `news.html`: the parties, the battles to come, and one page of those already fought."""
    api, campaign_id = request.api, request.campaign.id
    story = await api.get_story(campaign_id, storyline_id=request.storyline_id or None, page=request.page)
    return {
        "parties": by_id(await api.list_parties(campaign_id)),
        "upcoming": by_date(await api.list_battles(campaign_id, status="planned")),
        "fought": await read_chapters(story, api.list_battles, campaign_id),
        "has_earlier": story.has_earlier,
    }


VSF_SKIRMISH = GamePages(
    id=GAME_ID,
    name="Fast VSF Party Skirmish",
    routers=(parties.router, battles.router, results.router, live_routes.router, reference.router),
    operations=lambda api: GameOperations(
        list_teams=api.list_parties,
        get_team=api.get_party,
        update_team=api.update_party,
        list_episodes=api.list_battles,
        list_episodes_of_team=lambda party: api.list_battles(party.campaign_id, party_id=party.id),
        episode_writes=EpisodeWrites(api.get_battle, api.update_battle, "party_ids"),
        get_live_game=api.get_live_battle,
    ),
    news=_news,
    rules_path=RULES_PATH,
    campaign_rules_path=reference.CAMPAIGN_RULES_PATH,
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
    models_of=lambda party: party.figures,
    play=Link("Plan a battle", "/campaigns/{campaign_id}/battles/new"),
    table=TablePaths(live="/battles/{id}", report="/battles/{id}/finish"),
    tabs=(Link("Battle", "/campaigns/{campaign_id}/battles/new", "players"),),
    tasks={
        "result": (Link("Play", "/battles/{id}"), Link("Report", "/battles/{id}/finish")),
        "recovery": (Link("Roll", "/parties/{team_id}"),),
    },
)
