"""A campaign's played games, in the order of its story. Standings, rivalries, prizes and charts are made from these.

A worker keeps them from one request to the next. When the journal has moved on, it reads again only the games that the
new entries are about, so a long history is read once.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import String, bindparam, case, cast, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import MANY_RECORDS, in_thread_if
from cliffhanger.api.paging import AnyRow
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM
from cliffhanger.campaigns.rules.ranking import Match
from cliffhanger.campaigns.tables import APPEARANCE, CAMPAIGN, EPISODE, JOURNAL, LEDGER, SUBJECT


class Earning(NamedTuple):
    """Points that a game paid into one of a team's ledgers, or that a correction took back."""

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
class _Known:
    """The played games as of the journal's entry `seq`, which has this hash."""

    seq: int = 0
    hash: str | None = None
    games: Sequence[GameSummary] = ()
    earnings: Mapping[int, tuple[Earning, ...]] = field(default_factory=dict)
    """By episode, played or not. The ledger only grows, so later lines are simply added."""

    def size(self) -> int:
        return _GAME_BYTES + sum(_GAME_BYTES + len(game.result) for game in self.games)


_GAME_BYTES = 1500
_KNOWN = LRUCache[str, _Known](24_000_000, getsizeof=_Known.size)

_HASH_AT_SEQ = select(JOURNAL.c.hash).where(
    JOURNAL.c.campaign_id == bindparam("campaign"),
    JOURNAL.c.stream == CAMPAIGN_STREAM,
    JOURNAL.c.seq == bindparam("seq"),
)
_HEAD = select(CAMPAIGN.c.head_seq, CAMPAIGN.c.head_hash, _HASH_AT_SEQ.scalar_subquery()).where(
    CAMPAIGN.c.id == bindparam("campaign")
)
_TOUCHED = select(SUBJECT.c.number).where(
    SUBJECT.c.campaign_id == bindparam("campaign"), SUBJECT.c.seq > bindparam("seq")
)
_TEAM = cast(APPEARANCE.c.team, String)
_GAMES = (
    select(*EPISODE.c["number", "title", "storyline", "played_on", "result", "result_seq", "forfeited_by"])
    .add_columns(
        func.aggregate_strings(_TEAM, " ").label("teams"),
        func.aggregate_strings(case((APPEARANCE.c.victory, _TEAM)), " ").label("victors"),
    )
    .join_from(EPISODE, APPEARANCE)
    .where(EPISODE.c.campaign_id == bindparam("campaign"), EPISODE.c.status == "played", EPISODE.c.number.in_(_TOUCHED))
    .group_by(EPISODE.c.campaign_id, EPISODE.c.number)
)
_EARNINGS = (
    select(LEDGER.c.episode, LEDGER.c.team, LEDGER.c.ledger, func.sum(LEDGER.c.points))
    .where(LEDGER.c.campaign_id == bindparam("campaign"), LEDGER.c.category == "earned")
    .where(LEDGER.c.seq > bindparam("seq"), LEDGER.c.seq <= bindparam("head_seq"))
    .group_by(LEDGER.c.episode, LEDGER.c.team, LEDGER.c.ledger)
)


async def played_games(
    connection: AsyncConnection, campaign: CampaignRef, storyline: int | None = None
) -> Sequence[GameSummary]:
    """Return the played games of a campaign or of one storyline, in order. It takes four queries at most."""
    known = _KNOWN.get(campaign.id, _Known())
    seq, head, hash_at_seq = (await connection.execute(_HEAD, {"campaign": campaign.id, "seq": known.seq})).one()
    if head != known.hash:
        # After a restore or a rollback, the journal no longer has the entry that the games were known at.
        earlier = known if hash_at_seq == known.hash else _Known()
        known = await _brought_up_to_date(connection, campaign, earlier, seq, head)
        with suppress(ValueError):  # Too large to keep.
            _KNOWN[campaign.id] = known
    return known.games if storyline is None else [game for game in known.games if game.storyline == storyline]


def counted_matches(games: Iterable[GameSummary]) -> list[Match]:
    """Return the games' matches in no order, with one standing for all that are alike."""
    alike = defaultdict[object, list[GameSummary]](list)
    for game in games:
        alike[game.teams, game.victors, game.forfeited_by, game.named_sides].append(game)
    return [same[0].match(times=len(same)) for same in alike.values()]


async def _brought_up_to_date(
    connection: AsyncConnection, campaign: CampaignRef, known: _Known, head_seq: int, head_hash: str
) -> _Known:
    """Read again each game that an entry after those `known` is about. One that is no longer played is dropped."""
    since = {"campaign": campaign.id, "seq": known.seq}
    touched = set(await connection.scalars(_TOUCHED.distinct(), since))
    rows = (await connection.execute(_GAMES, since)).all()
    lines = (await connection.execute(_EARNINGS, since | {"head_seq": head_seq})).all()

    def update() -> _Known:
        earnings = dict(known.earnings)
        for episode, *earning in lines:
            earnings[episode] = (*earnings.get(episode, ()), Earning(*earning))
        games = [game for game in known.games if game.episode not in touched]
        games += (_game_from(campaign, row, earnings.get(row.number, ())) for row in rows)
        return _Known(head_seq, head_hash, _in_order(games), earnings)

    return await in_thread_if(len(rows) > MANY_RECORDS, update)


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


def _in_order(games: Iterable[GameSummary]) -> list[GameSummary]:
    """Sort games by date, and then by the order of their results. An undated one follows all recorded before it."""
    recorded = sorted(games, key=attrgetter("result_seq"))
    latest_days = accumulate((game.played_on or "" for game in recorded), max)
    days = {game.episode: game.played_on or latest for game, latest in zip(recorded, latest_days, strict=True)}
    return sorted(recorded, key=lambda game: days[game.episode])
