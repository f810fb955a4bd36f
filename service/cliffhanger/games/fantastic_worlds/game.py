"""The `Game` that registers Fantastic Worlds with the server: its rules, tables and routes."""

from cliffhanger.campaigns.game import Amending, Carrying, Episodes, Forfeiting, Game, Testing
from cliffhanger.campaigns.ids import CampaignIds
from cliffhanger.campaigns.rules.episodes import EpisodePlayed
from cliffhanger.campaigns.rules.facts import only
from cliffhanger.campaigns.rules.history import ParsedEntry
from cliffhanger.campaigns.rules.state import State
from cliffhanger.core.days import today
from cliffhanger.games.fantastic_worlds.book import RULESET
from cliffhanger.games.fantastic_worlds.routes import (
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
from cliffhanger.games.fantastic_worlds.rules.careers import deaths, showings
from cliffhanger.games.fantastic_worlds.rules.carrying import CarryOver
from cliffhanger.games.fantastic_worlds.rules.engine import ENGINE
from cliffhanger.games.fantastic_worlds.rules.forfeits import ForfeitEpisode
from cliffhanger.games.fantastic_worlds.rules.records import Attempt, Roster, living
from cliffhanger.games.fantastic_worlds.rules.results import RestateResult, ResultCommand
from cliffhanger.games.fantastic_worlds.rules.spending import taken_test
from cliffhanger.games.fantastic_worlds.rules.standings import sides, strength
from cliffhanger.games.fantastic_worlds.rules.tasks import waiting
from cliffhanger.games.fantastic_worlds.tables import STORAGE
from cliffhanger.games.fantastic_worlds.views.episodes import report_of, written_episode
from cliffhanger.schemas.fantastic_worlds.campaigns import HouseRules, Setup
from cliffhanger.schemas.fantastic_worlds.episodes import Result


def _draft_has_content(draft: str) -> bool:
    """Return whether an unfinished result says more than which teams and models took part."""
    teams = Result.model_validate_json(draft).teams
    claims = (team.model_dump(exclude={"team_id", "characters"}, exclude_defaults=True) for team in teams)
    return any(claims) or any(model.state != "standing" or model.lost for team in teams for model in team.characters)


def _allegiance(state: State, team: int) -> str:
    return "heroes" if state.need(Roster, team).alignment == "heroic" else "villains"


def _restate(campaign: CampaignIds, episode: int, result: Result, amended: ParsedEntry) -> RestateResult:
    """Return the command that an amendment puts in the place of a recorded result.

    It keeps what was already waived, and is judged by the amended entry's day unless it gives the game another date.
    """
    report = report_of(campaign, result)
    inherited = amended.command.model_dump(include=set(ResultCommand.model_fields) - {"kind"})
    if report.played_on not in (None, only(EpisodePlayed, amended.facts).played_on):
        inherited["entered_on"] = today()
    return RestateResult(**inherited | {"episode": episode}, result=report)


FANTASTIC_WORLDS = Game(
    name="Fantastic Worlds",
    engine=ENGINE,
    storage=STORAGE,
    routers=(
        reference.router,
        teams.router,
        characters.router,
        appraisals.router,
        episodes.router,
        drafts.router,
        live.router,
        injuries.router,
        spending.router,
        equipment.router,
        odds.router,
        carry_overs.router,
        rosters.router,
    ),
    house_rules=HouseRules,
    ruleset=RULESET,
    waiting=waiting,
    strength=strength,
    episodes=Episodes(
        amending=Amending(Result, _restate),
        deaths=deaths,
        forfeiting=Forfeiting(ForfeitEpisode, written_episode, episodes.dated_fields),
        carrying=Carrying(CarryOver.of, living),
        sides=sides,
        allegiance=_allegiance,
        showings=showings,
        draft_has_content=_draft_has_content,
    ),
    testing=Testing(Attempt, taken_test),
    setup=Setup,
)
