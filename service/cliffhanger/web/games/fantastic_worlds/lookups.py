"""Reads and reshapes the records that several of this game's pages need."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence

from cliffhanger.client import AsyncClient
from cliffhanger.schemas.fantastic_worlds.book import Entry
from cliffhanger.schemas.fantastic_worlds.campaigns import HouseRules
from cliffhanger.schemas.fantastic_worlds.episodes import Episode
from cliffhanger.schemas.fantastic_worlds.scenarios import Scenario
from cliffhanger.schemas.fantastic_worlds.teams import Character, Team
from cliffhanger.schemas.games import Campaign
from cliffhanger.web.errors import no_such_page
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.visitor import Visitor

Book = Mapping[str, Mapping[str, Entry]]
"""Entries of the rules by section, and then by id."""

DEFINABLE = ("archetypes", "abilities", "weapons", "equipment", "scenarios", "terrains", "traps", "pregens")
"""The sections of the rules whose entries house rules can add and change."""

_ReadPrinted = Callable[[], Awaitable[Sequence[Entry]]]
_ReadInForce = Callable[[str], Awaitable[Sequence[Entry]]]


async def teams_in(visitor: Visitor, episode: Episode) -> list[Team]:
    return [await visitor.api.get_team(team_id) for team_id in episode.team_ids]


async def scenario_of(visitor: Visitor, episode: Episode) -> Scenario | None:
    """Return the episode's scenario, or None if it names none that the campaign's rules define."""
    if episode.scenario is None:
        return None
    return by_id(await visitor.api.list_campaign_scenarios(episode.campaign_id)).get(episode.scenario)


def house_rules_of(campaign: Campaign) -> HouseRules:
    """Return a campaign's house rules, or refuse with a 404 if it is a campaign of another game."""
    if not isinstance(campaign.house_rules, HouseRules):
        raise no_such_page()
    return campaign.house_rules


async def entries_of(api: AsyncClient, section: str, campaign_id: str | None = None) -> Sequence[Entry]:
    """Return one section of the rules, under a campaign's house rules or else as printed."""
    readers: dict[str, tuple[_ReadPrinted, _ReadInForce]] = {
        "archetypes": (api.list_book_archetypes, api.list_campaign_archetypes),
        "abilities": (api.list_book_abilities, api.list_campaign_abilities),
        "weapons": (api.list_book_weapons, api.list_campaign_weapons),
        "equipment": (api.list_book_equipment, api.list_campaign_equipment),
        "vehicles": (api.list_book_vehicles, api.list_campaign_vehicles),
        "terrains": (api.list_book_terrains, api.list_campaign_terrains),
        "traps": (api.list_book_traps, api.list_campaign_traps),
        "tables": (api.list_book_tables, api.list_campaign_tables),
        "scenarios": (api.list_book_scenarios, api.list_campaign_scenarios),
        "pregens": (api.list_book_pregens, api.list_campaign_pregens),
    }
    printed, in_force = readers[section]
    return await (in_force(campaign_id) if campaign_id else printed())


async def read_book(api: AsyncClient, campaign_id: str | None = None, sections: Iterable[str] = DEFINABLE) -> Book:
    """Return several sections, as `entries_of` does."""
    return {section: by_id(await entries_of(api, section, campaign_id)) for section in sections}


async def house_entries(api: AsyncClient, campaign: Campaign) -> dict[str, list[Entry]]:
    """Return the entries that a campaign's house rules add or change, for each section that has any."""
    house = house_rules_of(campaign)
    return {
        section: [entry for entry in await entries_of(api, section, campaign.id) if entry.id in defined]
        for section in DEFINABLE
        if (defined := getattr(house, section))
    }


def characters_by_id(teams: Iterable[Team]) -> dict[str, Character]:
    return by_id(character for team in teams for character in team.characters)
