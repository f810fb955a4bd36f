"""The words in which the desk speaks of this game's house rules and their values."""

from typing import get_args

from cliffhanger.client import AsyncClient
from cliffhanger.schemas.fantastic_worlds.book import Stat
from cliffhanger.schemas.fantastic_worlds.labels import stat_label
from cliffhanger.web.games.fantastic_worlds.lookups import read_book

LIFESPANS = [("kept", "Kept"), ("episode", "One episode"), ("one-use", "One use")]
UPGRADE_TESTS = [("brains", "BRAINS"), ("ray-gun", "RAY GUN"), ("blade", "BLADE"), ("either", "RAY GUN or BLADE")]

_UNSAID = ("areas", "options", "tracks", "value")

HOUSE_RULE_LABELS = {
    "upgrade_every": "Games between upgrade sessions",
    "session_cap_percent": "One model's share of a session, as a percentage",
    "failed_test_costs": "A failed upgrade or jump is paid for",
    "modify_after_roll": "Points are spent on an injury's die after the roll",
    "games_out": "Spells out of play",
    "longest": "overlap",
    "sum": "add up",
    "confirm_results": "Other players confirm a result",
    "reputation_act_cap": "Most Reputation for acts in a game",
    "reputation_per_captive": "Reputation for a captive",
    "enforce_assumed_limits": "Passing an assumed limit is refused",
    "pregens": "ready-made models",
    "max": "maximum",
    "cost": "price",
    "modifies": "effect",
    "later_boxes": "FLIGHT once wounded",
    "dr": "DR",
    "dr_vs_energy": "DR against energy",
    "ws": "WS",
    **{stat: stat_label(stat) for stat in get_args(Stat)},
    **dict.fromkeys(_UNSAID, ""),
}


async def entry_names(api: AsyncClient, campaign_id: str) -> dict[str, str]:
    """Return the name of each entry of a campaign's rules, by id."""
    sections = await read_book(api, campaign_id)
    return {id_: entry.name for entries in sections.values() for id_, entry in entries.items()}
