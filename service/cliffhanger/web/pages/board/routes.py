"""The board of one round, and the lasting address that shows whichever round is current."""

from fastapi import Response

from cliffhanger.schemas.games import Campaign
from cliffhanger.schemas.journal import JournalEntry
from cliffhanger.web.dependencies import Reader
from cliffhanger.web.errors import no_such_page
from cliffhanger.web.pages.board.view import NightView, rounds_of
from cliffhanger.web.pages.lookups import newest_entry
from cliffhanger.web.pages.players import yet_to_say
from cliffhanger.web.routing import page_router
from cliffhanger.web.templating import Context
from cliffhanger.web.visitor import Visitor

router = page_router()


@router.get("/rounds/{round_id}")
async def board_page(round_id: str, visitor: Reader, wall: bool = False) -> Response:
    return visitor.page("board/page.html", **await _of_round(visitor, round_id, wall))


@router.get("/rounds/{round_id}/live")
async def board_part(round_id: str, visitor: Reader, wall: bool = False) -> Response:
    """Render the part of the board that its script keeps up to date."""
    return visitor.fragment("board/board.html", **await _of_round(visitor, round_id, wall))


@router.get("/campaigns/{campaign_id}/tonight")
async def tonight_page(campaign_id: str, visitor: Reader, wall: bool = False) -> Response:
    """Show the current round's board. It does not redirect, so a screen that is left on moves on to the next round."""
    return visitor.page("board/page.html", **await _of_tonight(visitor, campaign_id, wall))


@router.get("/campaigns/{campaign_id}/tonight/live")
async def tonight_part(campaign_id: str, visitor: Reader, wall: bool = False) -> Response:
    return visitor.fragment("board/board.html", **await _of_tonight(visitor, campaign_id, wall))


async def _of_round(visitor: Visitor, round_id: str, wall: bool) -> Context:
    api, wall = visitor.api, wall or not visitor.plays
    campaign = await api.get_campaign((await api.get_round(round_id)).campaign_id)
    latest = await newest_entry(api, campaign.id)
    night = await NightView.seen_by(visitor, campaign, await api.get_round_board(round_id), wall=wall)
    return await _variables(visitor, campaign, latest, night) | {"here": f"/rounds/{round_id}", "wall": wall}


async def _of_tonight(visitor: Visitor, campaign_id: str, wall: bool) -> Context:
    api, wall = visitor.api, wall or not visitor.plays
    latest, campaign = await newest_entry(api, campaign_id), await api.get_campaign(campaign_id)
    if not visitor.game_pages(campaign.game).table:
        raise no_such_page("This campaign's game has no club nights.")
    night = await NightView.current(visitor, campaign, await rounds_of(visitor, campaign), wall=wall)
    here = f"/campaigns/{campaign_id}/tonight"
    return await _variables(visitor, campaign, latest, night) | {"here": here, "wall": wall}


async def _variables(
    visitor: Visitor, campaign: Campaign, latest: JournalEntry, night: NightView | None
) -> dict[str, object]:
    """Return what both addresses give `board.html`. Until a round is paired it lists every team, by its answer."""
    variables: dict[str, object] = {"campaign": campaign, "latest": latest, "night": night}
    if night and night.round.status == "open":
        variables["teams"] = [team for team in await visitor.api.get_standings(campaign.id) if team.status == "active"]
        variables["silent"] = yet_to_say(await visitor.operations(campaign).list_teams(campaign.id), night.round)
    return variables
