"""The quick reference: the tables of play on one printed page, with any house rules."""

from collections.abc import Sequence

from fastapi import Response

from cliffhanger.schemas.fantastic_worlds.book import Table, Weapon
from cliffhanger.schemas.fantastic_worlds.campaigns import HouseRules
from cliffhanger.schemas.games import Campaign
from cliffhanger.web.dependencies import Anyone, Reader
from cliffhanger.web.games.fantastic_worlds import GAME_ID
from cliffhanger.web.games.fantastic_worlds.lookups import house_entries, house_rules_of
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()


def _page(
    visitor: Visitor,
    campaign: Campaign | None,
    house: HouseRules,
    tables: Sequence[Table],
    weapons: Sequence[Weapon],
    changed_entries: Sequence[str] = (),
) -> Response:
    return visitor.page(
        "fantastic_worlds/reference/quick.html",
        campaign=campaign,
        game_id=GAME_ID,
        house=house,
        house_ruled=set(house.model_dump(exclude_defaults=True)),
        changed_entries=changed_entries,
        tables=by_id(tables),
        weapons=[weapon for weapon in weapons if _is_on_the_chart(weapon)],
    )


def _is_on_the_chart(weapon: Weapon) -> bool:
    """Return whether any model might use a weapon. One creature's own is on its sheet, and a variant has no row."""
    anyones = weapon.cost is not None or weapon.type == "unarmed" or "improvised" in weapon.special
    return anyones and not (weapon.retired or weapon.sold_as)


@router.get("/rules/quick-reference")
async def quick_reference_as_printed(visitor: Anyone) -> Response:
    api = visitor.api
    return _page(visitor, None, HouseRules(), await api.list_book_tables(), await api.list_book_weapons())


@router.get("/campaigns/{campaign_id}/reference/quick-reference")
async def quick_reference_as_played(campaign_id: str, visitor: Reader) -> Response:
    api, campaign = visitor.api, await visitor.campaign(campaign_id, GAME_ID)
    changed = [entry.name for entries in (await house_entries(api, campaign)).values() for entry in entries]
    tables, weapons = await api.list_campaign_tables(campaign_id), await api.list_campaign_weapons(campaign_id)
    return _page(visitor, campaign, house_rules_of(campaign), tables, weapons, changed)
