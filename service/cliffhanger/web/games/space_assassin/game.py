"""Plugging in the pages of Space Assassin."""

from cliffhanger.schemas.space_assassin.campaigns import AssassinHouseRules
from cliffhanger.web.game import GamePages, Link, Noun
from cliffhanger.web.games.space_assassin import GAME_ID, campaign, encounters, sheet, steps

SPACE_ASSASSIN = GamePages(
    id=GAME_ID,
    name="Space Assassin",
    routers=tuple(part.router for part in (campaign, sheet, encounters, steps)),
    news=campaign.news,
    rules_path=campaign.RULES_PATH,
    house_rules=AssassinHouseRules,
    team=Noun("adventure", "adventures"),
    found=Link("Roll a hero", "/campaigns/{campaign_id}/adventures/new"),
    tasks={"outfit": (Link("Spend", "/adventures/{id}"),), "fight": (Link("Fight", "/adventures/{id}"),)},
)
