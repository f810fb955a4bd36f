"""The rules reference: as the book prints it, for anyone, and as a campaign's house rules have it."""

from collections.abc import Sequence
from functools import partial

from fastapi import Response

from cliffhanger.schemas.fantastic_worlds.book import Ability, Entry
from cliffhanger.schemas.fantastic_worlds.campaigns import HouseRules
from cliffhanger.schemas.games import Campaign
from cliffhanger.web.dependencies import Anyone, Player, Reader
from cliffhanger.web.errors import no_such_page, refused_because
from cliffhanger.web.games.fantastic_worlds import GAME_ID
from cliffhanger.web.games.fantastic_worlds.lookups import entries_of, house_entries, read_book
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.questions import write_or_ask
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()

_SECTIONS = ("archetypes", "abilities", "weapons", "equipment", "vehicles", "terrains", "traps", "tables", "scenarios")
_HOUSE_RULES = "house-rules"
_NAMED_IN_SCENARIOS = ("pregens", "equipment", "weapons", "scenarios", "terrains", "traps")
_LONGEST_QUERY = 80


def _search(abilities: Sequence[Entry], query: str) -> list[Entry]:
    """Return the abilities that mention every word of `query`, beginning with those that have them in a name."""
    words = query.casefold().split()

    def mentions(*texts: str) -> bool:
        text = " ".join(texts).casefold()
        return all(word in text for word in words)

    found = [
        each
        for each in abilities
        if isinstance(each, Ability) and mentions(each.name, *each.aliases, each.area, each.effect)
    ]
    return sorted(found, key=lambda each: (not mentions(each.name, *each.aliases), each.name))


async def _page(visitor: Visitor, section: str, archetype: str | None, campaign: Campaign | None = None) -> Response:
    """Show one section of the reference, or one archetype."""
    sections = (_HOUSE_RULES, *_SECTIONS) if campaign else _SECTIONS
    if section not in sections or (archetype and section != "archetypes"):
        raise no_such_page()
    api, campaign_id = visitor.api, campaign.id if campaign else None
    page = partial(
        visitor.page,
        campaign=campaign,
        game_id=GAME_ID,
        root=f"/campaigns/{campaign.id}/reference" if campaign else "/rules",
        sections=sections,
        section=section,
    )
    if campaign and section == _HOUSE_RULES:
        rules, own = await api.get_rules(campaign.id), await house_entries(api, campaign)
        return page("fantastic_worlds/reference/house_rules.html", rules=rules, book=HouseRules(), own=own)
    entries = await entries_of(api, section, campaign_id)
    current = [entry for entry in entries if not entry.retired]
    if section == "abilities":
        query = visitor.request.query_params.get("q", "").strip()[:_LONGEST_QUERY]
        found = _search(current, query) if query else current
        return page("fantastic_worlds/reference/abilities.html", entries=found, query=query)
    if archetype is None:
        named = await read_book(api, campaign_id, _NAMED_IN_SCENARIOS if section == "scenarios" else ())
        names = {kind: {id_: entry.name for id_, entry in each.items()} for kind, each in named.items()}
        return page(f"fantastic_worlds/reference/{section}.html", entries=current, names=names)
    archetypes = by_id(entries)
    if archetype not in archetypes:
        raise refused_because("There is no such archetype.", status=404, code="not-found")
    book = await read_book(api, campaign_id, ("weapons", "abilities"))
    return page(
        "fantastic_worlds/reference/archetype.html",
        entry=archetypes[archetype],
        archetypes=archetypes,
        abilities_and_weapons={**book["weapons"], **book["abilities"]},
    )


@router.get("/rules")
@router.get("/rules/{section}")
@router.get("/rules/{section}/{archetype}")
async def as_printed(visitor: Anyone, section: str = "archetypes", archetype: str | None = None) -> Response:
    return await _page(visitor, section, archetype)


@router.get("/campaigns/{campaign_id}/reference")
@router.get("/campaigns/{campaign_id}/reference/{section}")
@router.get("/campaigns/{campaign_id}/reference/{section}/{archetype}")
async def as_played(
    campaign_id: str, visitor: Reader, section: str = _HOUSE_RULES, archetype: str | None = None
) -> Response:
    return await _page(visitor, section, archetype, await visitor.campaign(campaign_id, GAME_ID))


@router.post("/campaigns/{campaign_id}/reference/scenarios")
async def found_force(campaign_id: str, visitor: Player) -> Response:
    """Found a team from one of a scenario's ready-made forces."""
    form = visitor.form
    forces = {each.id: each.forces for each in await visitor.api.list_campaign_scenarios(campaign_id)}
    if (force := forces.get(form.text("scenario"), {}).get(form.text("force"))) is None:
        raise refused_because("There is no such force.", status=404, code="not-found")
    async with visitor.show_again_if_refused(lambda refused: as_played(campaign_id, refused, "scenarios")):
        team = await write_or_ask(form, visitor.api.create_team, campaign_id, force.team.model_dump())
    return visitor.redirect(f"/teams/{team.id}", f"{team.name} has been founded.", warnings=team.warnings)
