"""The pages that show an adventure: its sheet, and its dice."""

from dataclasses import dataclass

from fastapi import Response

from cliffhanger.client import AsyncClient, Refused
from cliffhanger.schemas.common import Receipt
from cliffhanger.schemas.games import Campaign
from cliffhanger.schemas.space_assassin.adventures import Adventure
from cliffhanger.schemas.space_assassin.fights import AdventureOdds
from cliffhanger.schemas.space_assassin.rolls import AssassinLoggedRoll
from cliffhanger.web.dependencies import Reader
from cliffhanger.web.games.space_assassin.dice import first_die
from cliffhanger.web.pages.live.dice import NeededDie
from cliffhanger.web.routing import page_router
from cliffhanger.web.templating import Context
from cliffhanger.web.visitor import Visitor

router = page_router()

_ROLLS_ON_THE_SHEET = 40
_ROLLS_PER_PAGE = 200


@dataclass(frozen=True)
class AdventureContext:
    """An adventure with its campaign, and whether to show the visitor its forms."""

    hero: Adventure
    campaign: Campaign
    editable: bool

    @property
    def path(self) -> str:
        """The address of the adventure's sheet."""
        return f"/adventures/{self.hero.id}"

    @property
    def variables(self) -> Context:
        """The template variables that every page of an adventure needs."""
        return {"hero": self.hero, "campaign": self.campaign, "editable": self.editable, "hero_path": self.path}


async def load_adventure(visitor: Visitor, adventure_id: str) -> AdventureContext:
    hero = await visitor.api.get_adventure(adventure_id)
    campaign = await visitor.api.get_campaign(hero.campaign_id)
    return AdventureContext(hero, campaign, visitor.may_change(hero) and hero.status == campaign.status == "active")


def is_fighting(hero: Adventure) -> bool:
    return hero.fight is not None and hero.fight.status == "fighting"


def _group_into_turns(newest_first: list[AssassinLoggedRoll]) -> list[list[AssassinLoggedRoll]]:
    """Group the rolls of each round or test, newest group first. Within a group they are in the order of rolling."""
    turns: dict[tuple[int, int | None], list[AssassinLoggedRoll]] = {}
    for roll in newest_first:
        turns.setdefault((roll.seq, roll.round), []).insert(0, roll)
    return list(turns.values())


async def _fight_odds(api: AsyncClient, adventure_id: str) -> AdventureOdds | None:
    """Return the odds of the fight under way, or None if it is too large to work out or has just ended."""
    try:
        return await api.get_fight_odds(adventure_id)
    except Refused as refusal:
        if refusal.code not in ("fight-too-large", "no-fight"):
            raise
        return None


async def back_to_sheet(visitor: Visitor, adventure: AdventureContext, written: Receipt) -> Response:
    """Redirect to the sheet, with the journal's summary of what was written."""
    assert written.seq is not None, "Only a preview has no journal entry."
    entry = await visitor.api.get_journal_entry(adventure.campaign.id, written.seq)
    return visitor.redirect(adventure.path, entry.summary, warnings=written.warnings, good_news=not entry.dice)


async def sheet_page(visitor: Visitor, adventure: AdventureContext, needed: NeededDie | None = None) -> Response:
    """Render the sheet. With `needed`, its dock asks for that die, for the form that the visitor has just sent."""
    api, hero = visitor.api, adventure.hero
    fight = hero.fight if is_fighting(hero) else None
    rolls = await api.list_adventure_rolls(hero.id, order="desc", limit=_ROLLS_ON_THE_SHEET)
    return visitor.page(
        "sheet.html",
        book=await api.get_adventure_book(hero.id),
        fighting=fight is not None,
        odds=await _fight_odds(api, hero.id) if fight else None,
        turns=_group_into_turns(rolls)[:1],
        needed=needed,
        first_die=first_die(fight) if fight else None,
        **adventure.variables,
    )


@router.get("/adventures/{adventure_id}")
async def adventure_sheet(adventure_id: str, visitor: Reader) -> Response:
    return await sheet_page(visitor, await load_adventure(visitor, adventure_id))


@router.get("/adventures/{adventure_id}/dice")
async def every_die(adventure_id: str, visitor: Reader, after: str | None = None) -> Response:
    adventure = await load_adventure(visitor, adventure_id)
    rolls = await visitor.api.list_adventure_rolls(adventure_id, order="desc", limit=_ROLLS_PER_PAGE, after=after)
    return visitor.page("dice.html", turns=_group_into_turns(rolls), earlier=rolls.next, **adventure.variables)
