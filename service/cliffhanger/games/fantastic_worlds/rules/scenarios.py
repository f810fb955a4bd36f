"""What an episode takes from the scenario that it names: its prices, and the bonuses that players may claim."""

from cliffhanger.games.fantastic_worlds.rules.models import At
from cliffhanger.games.fantastic_worlds.rules.records import Terms
from cliffhanger.schemas.fantastic_worlds.scenarios import Scenario


def scenario_of(at: At, episode_number: int) -> Scenario | None:
    """None if the episode names no scenario, or has only a label."""
    return at.rules.scenarios.get(at.state.need(Terms, episode_number).scenario or "")
