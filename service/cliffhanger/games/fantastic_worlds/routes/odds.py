"""Exact odds, never sampled."""

from typing import Annotated

from fastapi import Query

from cliffhanger.api.routing import api_router
from cliffhanger.games.fantastic_worlds.routes.entrances import CampaignVisit
from cliffhanger.games.fantastic_worlds.rules.combat import Attack, attack_between
from cliffhanger.games.fantastic_worlds.rules.models import model_of
from cliffhanger.games.fantastic_worlds.rules.pages import GAME
from cliffhanger.games.fantastic_worlds.rules.sheets import USUAL_HITS
from cliffhanger.schemas.common import RuleId
from cliffhanger.schemas.fantastic_worlds.odds import AttackOdds, BandName, Odds, OddsIn

router = api_router("Odds")


def _odds(attack: Attack) -> Odds:
    hit, wound, expected_boxes = map(float, attack.odds())
    return Odds(hit=hit, wound=wound, expected_boxes=expected_boxes)


@router.post(f"/games/{GAME}/odds")
async def compute_odds(body: OddsIn) -> Odds:
    """One attack, from bare numbers. The attacker must beat the defender's total; a tie misses."""
    return _odds(Attack(body.skill, body.modifier, body.opposing, body.ws, dict(body.dr.items()), USUAL_HITS))


@router.get("/campaigns/{campaign_id}/odds")
async def get_attack_odds(
    visit: CampaignVisit,
    attacker_id: str,
    defender_id: str,
    weapon: RuleId,
    band: Annotated[BandName | None, Query(description="By default the weapon's nearest.")] = None,
    modifier: Annotated[int, Query(ge=-20, le=20, description="For cover, movement and skills such as Fencing.")] = 0,
) -> AttackOdds:
    """One attack between two of the campaign's models, from their sheets."""
    numbers = visit.campaign.number(attacker_id), visit.campaign.number(defender_id)
    at = await visit.situation(*numbers)
    attack, band = attack_between(model_of(at, numbers[0]), model_of(at, numbers[1]), weapon, band, modifier)
    used = {"skill": attack.skill, "modifier": attack.modifier, "opposing": attack.opposing, "ws": attack.ws}
    return AttackOdds(**dict(_odds(attack)), weapon=weapon, band=band, **used)
