"""Making the API's models of games, campaigns and their rules."""

import json
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.game import Game
from cliffhanger.campaigns.read.finales import read_finale
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.records import Settings
from cliffhanger.campaigns.rules.settings import ranking_of
from cliffhanger.campaigns.write.executor import WriteResult
from cliffhanger.schemas.campaigns import GameInfo
from cliffhanger.schemas.finales import Finale
from cliffhanger.schemas.games import Campaign, CampaignRules, WrittenCampaign, WrittenCampaignRules


def game_view(game: Game) -> GameInfo:
    return GameInfo(id=game.engine.id, name=game.name, ledgers=list(game.engine.ledgers), ruleset=game.ruleset_hash)


def campaign_view(campaign: CampaignRef, settings: Settings, finale: Finale | None) -> Campaign:
    return Campaign(**_campaign_fields(campaign, settings), finale=finale)


def written_campaign(written: WriteResult[Any]) -> WrittenCampaign:
    """Return the reply for a campaign that has just begun."""
    return WrittenCampaign(**_campaign_fields(written.campaign, written.after.state.need(Settings)), **written.receipt)


async def written_campaign_with_finale(connection: AsyncConnection, written: WriteResult[Any]) -> WrittenCampaign:
    """Return the reply for a campaign that may have finished."""
    finale = await read_finale(connection, written.campaign, written.after.state.need(Settings))
    return written_campaign(written).model_copy(update={"finale": finale})


def rules_view(campaign: CampaignRef, settings: Settings) -> CampaignRules:
    return CampaignRules(**_rules_fields(campaign, settings))


def written_rules(written: WriteResult[Any]) -> WrittenCampaignRules:
    return WrittenCampaignRules(
        **_rules_fields(written.campaign, written.after.state.need(Settings)), **written.receipt
    )


def _campaign_fields(campaign: CampaignRef, settings: Settings) -> dict[str, Any]:
    return {
        "id": campaign.id,
        "club_id": campaign.club_id,
        "game": campaign.game.engine.id,
        "created_at": campaign.created_at,
        "ranking": ranking_of(settings),
        "house_rules": campaign.game.house_rules.model_validate_json(settings.house_rules),
        **{name: getattr(settings, name) for name in ("name", "status", "dice", "commitment", "ruleset")},
        **json.loads(settings.setup),
    }


def _rules_fields(campaign: CampaignRef, settings: Settings) -> dict[str, Any]:
    return {
        "house_rules": campaign.game.house_rules.model_validate_json(settings.house_rules),
        "ruleset": settings.ruleset,
        "latest_ruleset": campaign.game.ruleset_hash,
    }
