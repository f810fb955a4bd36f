"""A campaign's played games, in the order of its story. Standings, rivalries, prizes and charts are made from these.

A worker keeps them from one request to the next. When the journal has moved on, it reads again only the games that the
new entries are about, so a long history is read once.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from sqlalchemy import String, bindparam, case, cast, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import MANY_RECORDS, in_thread_if
from cliffhanger.api.paging import AnyRow
from cliffhanger.campaigns.read.incremental import TOUCHED, IncrementalCache
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.ranking import Match
from cliffhanger.campaigns.tables import APPEARANCE, EPISODE, LEDGER
from cliffhanger.core.story import in_story_order


class Earning(NamedTuple):
    """What a game paid into one of a team's ledgers, after any corrections."""

    team: int
    ledger: str
    points: int


@dataclass(frozen=True, slots=True)
class GameSummary:
    """A played episode. `result` is JSON that only the game reads, and `teams` include one that forfeited."""

    episode: int
    title: str
    storyline: int | None
    played_on: str | None
    result: str
    result_seq: int
    teams: frozenset[int]
    victors: frozenset[int]
    forfeited_by: int | None
    named_sides: frozenset[tuple[int, str]]
    """Each team whose side the result names, with that name. Any other team is a side of its own."""
    earnings: Sequence[Earning]

    def match(self, times: int = 1) -> Match:
        named, absent = dict(self.named_sides), self.forfeited_by
        sides = {team: named.get(team, team) for team in self.teams - {absent}}
        return Match(sides, self.victors, absent, times)


@dataclass(frozen=True, slots=True)
class _History:
    """A campaign's played games in order, and the earnings from each episode by its number."""

    games: Sequence[GameSummary]
    earnings: Mapping[int, tuple[Earning, ...]]

    def size(self) -> int:
        return _GAME_BYTES + sum(_GAME_BYTES + len(game.result) for game in self.games)


_GAME_BYTES = 1500
_CACHE = IncrementalCache(_History((), {}), capacity=24_000_000, size_of=_History.size)

_TEAM = cast(APPEARANCE.c.team, String)
_TOUCHED_GAMES = (
    select(*EPISODE.c["number", "status", "title", "storyline", "played_on", "result", "result_seq", "forfeited_by"])
    .add_columns(
        func.aggregate_strings(_TEAM, " ").label("teams"),
        func.aggregate_strings(case((APPEARANCE.c.victory, _TEAM)), " ").label("victors"),
    )
    .outerjoin_from(EPISODE, APPEARANCE)
    .where(EPISODE.c.campaign_id == bindparam("campaign"), EPISODE.c.number.in_(TOUCHED))
    .group_by(EPISODE.c.campaign_id, EPISODE.c.number)
)
_NEW_EARNINGS = (
    select(LEDGER.c.episode, LEDGER.c.team, LEDGER.c.ledger, func.sum(LEDGER.c.points))
    .where(LEDGER.c.campaign_id == bindparam("campaign"), LEDGER.c.category == "earned")
    .where(LEDGER.c.seq > bindparam("after"), LEDGER.c.seq <= bindparam("until"))
    .group_by(LEDGER.c.episode, LEDGER.c.team, LEDGER.c.ledger)
)


async def played_games(
    connection: AsyncConnection, campaign: CampaignRef, storyline: int | None = None
) -> Sequence[GameSummary]:
    """Return the played games of a campaign or of one storyline, in order. It takes a few queries at most."""
    games = (await _CACHE.read(connection, campaign.id, partial(_updated, connection, campaign))).games
    return games if storyline is None else [game for game in games if game.storyline == storyline]


def counted_matches(games: Iterable[GameSummary]) -> list[Match]:
    """Return the games' matches in no order, with one standing for all that are alike."""
    alike = defaultdict[object, list[GameSummary]](list)
    for game in games:
        alike[game.teams, game.victors, game.forfeited_by, game.named_sides].append(game)
    return [same[0].match(times=len(same)) for same in alike.values()]


async def _updated(
    connection: AsyncConnection, campaign: CampaignRef, old: _History, after: int, until: int
) -> _History:
    """Read again each game that the new entries are about, and add their ledger lines."""
    parameters = {"campaign": campaign.id, "after": after, "until": until}
    touched = {row.number: row for row in await connection.execute(_TOUCHED_GAMES, parameters)}
    lines = (await connection.execute(_NEW_EARNINGS, parameters)).all()

    def update() -> _History:
        earnings = dict(old.earnings)
        for episode, *earning in lines:
            earnings[episode] = (*earnings.get(episode, ()), Earning(*earning))
        games = [game for game in old.games if game.episode not in touched]
        played = (row for row in touched.values() if row.status == "played")
        games += (_game_from(campaign, row, earnings.get(row.number, ())) for row in played)
        return _History(in_story_order(games), earnings)

    return await in_thread_if(len(touched) > MANY_RECORDS, update) if touched else old


def _game_from(campaign: CampaignRef, row: AnyRow, earnings: Sequence[Earning]) -> GameSummary:
    sides = campaign.game.require_episodes().sides
    return GameSummary(
        episode=row.number,
        title=row.title,
        storyline=row.storyline,
        played_on=row.played_on,
        result=row.result,
        result_seq=row.result_seq,
        teams=_numbers(row.teams),
        victors=_numbers(row.victors),
        forfeited_by=row.forfeited_by,
        named_sides=frozenset(sides(row.result).items() if sides else ()),
        earnings=earnings,
    )


def _numbers(listed: str | None) -> frozenset[int]:
    return frozenset(map(int, (listed or "").split()))
