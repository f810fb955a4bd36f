"""Fantastic Worlds, ready to plug in."""

from collections.abc import Iterator

from cliffhanger.campaigns.game import Game
from cliffhanger.campaigns.rules.records import Team, balance
from cliffhanger.campaigns.rules.state import State
from cliffhanger.core.ids import public_id
from cliffhanger.games.fantastic_worlds.book import RULESET
from cliffhanger.games.fantastic_worlds.routes import (
    amendments,
    appraisals,
    carry_overs,
    characters,
    drafts,
    episodes,
    equipment,
    injuries,
    live,
    odds,
    reference,
    rosters,
    spending,
    teams,
)
from cliffhanger.games.fantastic_worlds.rules.engine import ENGINE
from cliffhanger.games.fantastic_worlds.rules.records import HEROIC, Character, Injury, Roster
from cliffhanger.games.fantastic_worlds.tables import STORAGE
from cliffhanger.schemas.campaigns import Waiting
from cliffhanger.schemas.fantastic_worlds.campaigns import HouseRules, Setup


def _waiting(campaign_id: str, state: State, team: Team) -> Iterator[Waiting]:
    team_id = public_id(campaign_id, team.number)
    for injury in state.of(Injury, team.number):
        name = state.need(Character, injury.character).name
        detail = f"{'Accept the roll' if injury.die else 'Roll'} for the {injury.location} of {name}."
        yield Waiting(
            kind="injury",
            campaign_id=campaign_id,
            team_id=team_id,
            id=public_id(campaign_id, *injury.key),
            detail=detail,
        )
    if state.need(Roster, team.number).session_open:
        detail = (
            f"{team.name} has an upgrade session open, and {balance(state, team.number, HEROIC)} Heroic Experience."
        )
        yield Waiting(kind="upgrade-session", campaign_id=campaign_id, team_id=team_id, id=team_id, detail=detail)


FANTASTIC_WORLDS = Game(
    name="Fantastic Worlds",
    engine=ENGINE,
    storage=STORAGE,
    routers=tuple(
        part.router
        for part in (
            reference,
            teams,
            characters,
            appraisals,
            episodes,
            drafts,
            live,
            injuries,
            spending,
            equipment,
            odds,
            amendments,
            carry_overs,
            rosters,
        )
    ),
    house_rules=HouseRules,
    ruleset=RULESET,
    waiting=_waiting,
    setup=Setup,
)
