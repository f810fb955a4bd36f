"""The game's data, for anyone."""

from cliffhanger.api.paging import Paging
from cliffhanger.api.routing import api_router
from cliffhanger.games.vsf_skirmish.book import BOOK
from cliffhanger.games.vsf_skirmish.rules.records import GAME, NAME
from cliffhanger.schemas.common import Page
from cliffhanger.schemas.vsf_skirmish.book import VsfClass, VsfTables, VsfWeapon

router = api_router(NAME)


@router.get(f"/games/{GAME}/classes")
async def list_vsf_classes(window: Paging) -> Page[VsfClass]:
    return window.slice(list(BOOK.classes.values()))


@router.get(f"/games/{GAME}/weapons")
async def list_vsf_weapons(window: Paging) -> Page[VsfWeapon]:
    return window.slice(list(BOOK.weapons.values()))


@router.get(f"/games/{GAME}/tables")
async def get_vsf_tables() -> VsfTables:
    """The sidekick and recovery rolls are not here: their numbers are house rules."""
    return BOOK.tables
