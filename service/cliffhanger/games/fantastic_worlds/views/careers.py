"""The reply for a model's career. It takes a fixed number of queries, and reads only one page in full."""

from collections.abc import Sequence
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import and_, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.paging import AnyRow, Paginator
from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.read.fallen import foe_view
from cliffhanger.campaigns.read.played import played_games
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.tables import LEDGER
from cliffhanger.games.fantastic_worlds.rules.careers import Outing, nemesis, outings
from cliffhanger.games.fantastic_worlds.rules.records import HEROIC, Attempt, Character, Injury
from cliffhanger.games.fantastic_worlds.tables import ATTEMPT, INJURY
from cliffhanger.games.fantastic_worlds.views.injury_dice import recorded_injuries
from cliffhanger.games.fantastic_worlds.views.spending import attempt_view
from cliffhanger.schemas.fantastic_worlds.careers import Career, CareerGame, Nemesis
from cliffhanger.schemas.fantastic_worlds.injuries import RecordedInjury


class _Game(NamedTuple):
    """A model's part in a game. `seq` is where the game stands among the model's tests."""

    seq: int
    episode: int
    number: int
    title: str
    played_on: str | None
    outing: Outing


class _Test(NamedTuple):
    """A test that a model took, by its journal entry."""

    seq: int


async def read_career(access: CampaignAccess, page: int, per_page: int) -> Career:
    """Return the career of the model in the request's path, with `per_page` events a page."""
    campaign = access.campaign
    async with access.database.snapshot() as connection:
        ctx = await access.load_rule_context(connection, [access.path_number])
        model = ctx.state.need(Character, access.path_number)
        games = await _games_of(connection, campaign, model)
        taken = select(ATTEMPT.c.seq).filter_by(campaign_id=campaign.id, team=model.team, character=model.number)
        events: list[_Game | _Test] = [*games, *map(_Test, await connection.scalars(taken))]
        end = max(len(events) - (page - 1) * per_page, 0)
        shown = sorted(events, key=attrgetter("seq"))[:end][-per_page:]
        totals = await _totals(connection, campaign.id, model)

        seqs = [event.seq for event in shown if isinstance(event, _Test)]
        attempts, _ = await access.records(connection, Attempt, Paginator(per_page), ATTEMPT.c.seq.in_(seqs))
        episodes = [event.episode for event in shown if isinstance(event, _Game)]
        own = and_(INJURY.c.team == model.team, INJURY.c.character == model.number)
        wanted = or_(INJURY.c.origin.in_(episodes), INJURY.c.ordinal.is_(None))
        hurts, _ = await access.records(connection, Injury, Paginator(totals.injuries), own, wanted)
        injuries = await recorded_injuries(connection, campaign, ctx, hurts)
    career = [game.outing for game in games]
    tests = {attempt.seq: attempt_view(campaign, attempt) for attempt in attempts}
    return Career(
        games=len(games),
        victories=sum(outing.victory for outing in career),
        takedowns=sum(len(outing.victims) for outing in career),
        times_downed=sum(outing.was_downed for outing in career),
        injuries=totals.injuries,
        upgrades=totals.upgrades,
        heroic_spent=totals.heroic_spent,
        nemesis=_nemesis_view(campaign, career),
        events=[_game_view(campaign, each, injuries) if isinstance(each, _Game) else tests[each.seq] for each in shown],
        has_earlier=end > per_page,
        other_injuries=[injury for injury in injuries if injury.episode_id is None],
    )


async def _games_of(connection: AsyncConnection, campaign: CampaignRef, model: Character) -> list[_Game]:
    """Return the games in which a model was fielded, in the order in which they were played."""
    story = enumerate(await played_games(connection, campaign), 1)
    newest_first = [(number, game) for number, game in story if model.team in game.teams][::-1]
    # A game that was entered late takes its place in the journal's order just before the game that followed it.
    places = accumulate((game.result_seq for _, game in newest_first), min)
    games = [
        _Game(seq, game.episode, number, game.title, game.played_on, outing)
        for (number, game), seq in zip(newest_first, places, strict=True)
        for outing in outings(game.result)
        if outing.model == model.number
    ]
    return games[::-1]


async def _totals(connection: AsyncConnection, campaign_id: str, model: Character) -> AnyRow:
    """Return a model's `injuries`, `upgrades` and `heroic_spent`."""
    own = {"campaign_id": campaign_id, "team": model.team, "character": model.number}
    injuries = select(func.count()).select_from(INJURY).filter_by(**own)
    gained = and_(ATTEMPT.c.passed, ATTEMPT.c.kind != "recruit")
    upgrades = select(func.count()).select_from(ATTEMPT).filter_by(**own).where(gained)
    spent = select(func.coalesce(-func.sum(LEDGER.c.points), 0)).filter_by(**own, ledger=HEROIC, category="spent")
    query = select(injuries.label("injuries"), upgrades.label("upgrades"), spent.label("heroic_spent"))
    return (await connection.execute(query)).one()


def _nemesis_view(campaign: CampaignRef, career: Sequence[Outing]) -> Nemesis | None:
    if (found := nemesis(career)) is None:
        return None
    credit, times = found
    return Nemesis(**dict(foe_view(campaign, credit)), times=times)


def _game_view(campaign: CampaignRef, game: _Game, injuries: Sequence[RecordedInjury]) -> CareerGame:
    episode_id = campaign.public_id(game.episode)
    return CareerGame(
        episode_id=episode_id,
        number=game.number,
        title=game.title,
        played_on=game.played_on,
        victory=game.outing.victory,
        state=game.outing.state,
        victims=[campaign.public_id(victim) for victim in game.outing.victims],
        felled_by=[foe_view(campaign, credit) for credit in game.outing.felled_by],
        injuries=[injury for injury in injuries if injury.episode_id == episode_id],
    )
