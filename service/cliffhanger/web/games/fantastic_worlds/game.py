"""Registers the pages of Fantastic Worlds with the pages that all games share."""

from cliffhanger.schemas.fantastic_worlds.campaigns import HouseRules
from cliffhanger.schemas.fantastic_worlds.labels import (
    ability_label,
    amount_label,
    level_label,
    stat_label,
    stat_plus,
    weapon_label,
)
from cliffhanger.web.game import EpisodeWrites, GameOperations, GamePages, Link, Noun, TablePaths
from cliffhanger.web.games.fantastic_worlds import (
    GAME_ID,
    after_game,
    builder,
    campaign,
    desk,
    live,
    quick_reference,
    reference,
    sheets,
)
from cliffhanger.web.games.fantastic_worlds.campaign.news import news
from cliffhanger.web.games.fantastic_worlds.desk.rule_labels import HOUSE_RULE_LABELS, entry_names
from cliffhanger.web.games.fantastic_worlds.desk.settings import read_settings, read_setup
from cliffhanger.web.games.fantastic_worlds.desk.teams import grantable_entries
from cliffhanger.web.games.fantastic_worlds.live.sheets import live_sheet
from cliffhanger.web.games.fantastic_worlds.scenarios import setting_up

FANTASTIC_WORLDS = GamePages(
    id=GAME_ID,
    name="Fantastic Worlds",
    routers=(
        desk.router,
        builder.router,
        sheets.router,
        after_game.router,
        setting_up.router,
        live.router,
        campaign.router,
        quick_reference.router,  # Before the reference, whose sections would match its path.
        reference.router,
    ),
    operations=lambda api: GameOperations(
        list_teams=api.list_teams,
        get_team=api.get_team,
        update_team=api.update_team,
        list_episodes=api.list_episodes,
        list_episodes_of_team=lambda team: api.list_episodes(team.campaign_id, team_id=team.id),
        episode_writes=EpisodeWrites(
            api.get_episode, api.update_episode, "team_ids", api.confirm_result, api.dispute_result
        ),
        get_live_game=api.get_live_episode,
        list_scenarios=api.list_campaign_scenarios,
    ),
    news=news,
    rules_path="/rules",
    campaign_rules_path="/campaigns/{campaign_id}/reference",
    career_path="/characters/{character_id}",
    house_rules=HouseRules,
    house_rule_labels=HOUSE_RULE_LABELS,
    entry_names=entry_names,
    team=Noun("team", "teams"),
    found=Link("Found a team", "/campaigns/{campaign_id}/teams/new"),
    episode=Noun("episode", "episodes"),
    models_of=lambda team: team.characters,
    play=Link("Report a game", "/campaigns/{campaign_id}/report"),
    table=TablePaths(live="/episodes/{id}/live", report="/episodes/{id}/report"),
    has_luck=True,
    front_tab="Story",
    tabs=(Link("Report", "/campaigns/{campaign_id}/report", "players"),),
    desk_sections=(Link("Shop", "/shop"),),
    tasks={
        "result": (Link("Play", "/episodes/{id}/live"), Link("Report", "/episodes/{id}/report")),
        "confirmation": (Link("Check", "/episodes/{id}"),),
        "injury": (Link("Roll", "/teams/{team_id}/injuries"),),
        "upgrade-session": (Link("Spend", "/teams/{team_id}/spend"),),
    },
    setup=read_setup,
    settings=read_settings,
    team_at_desk=grantable_entries,
    filters={
        each.__name__: each
        for each in (stat_label, stat_plus, amount_label, level_label, ability_label, weapon_label, live_sheet)
    },
)
