"""Reading games' periods through the journal's index, without a replay."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any, cast

from sqlalchemy import BindParameter, Integer, ScalarSelect, Select, and_, bindparam, column, func, select, values
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.read.activity import parsed_rows
from cliffhanger.campaigns.read.journal import journal_of
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.excerpts import CAMPAIGN_WIDE_KINDS, Excerpt, PlayedGame, background_of
from cliffhanger.campaigns.rules.history import ParsedEntry
from cliffhanger.campaigns.rules.periods import STILL_OPEN, GamePeriod, Side
from cliffhanger.campaigns.rules.records import Episode, Team
from cliffhanger.campaigns.rules.reports import report_behind
from cliffhanger.campaigns.storage import Storage
from cliffhanger.campaigns.tables import APPEARANCE, EPISODE, JOURNAL, LEDGER, SUBJECT, TEAM
from cliffhanger.schemas.activity import CORRECTION_KINDS
from cliffhanger.schemas.journal import Actor
from cliffhanger.store.damage import Damaged

_CAMPAIGN: BindParameter[str] = bindparam("campaign")
_ALL_TIME = range(STILL_OPEN)


async def read_periods(connection: AsyncConnection, campaign: CampaignRef, episodes: Iterable[int]) -> list[GamePeriod]:
    """Return the periods of those of these episodes that have been played, in the order given, in four queries at most.

    Use a snapshot, or hold the campaign's lock.
    """
    if not (games := await _played_games(connection, campaign, list(episodes))):
        return []
    engine, numbers = campaign.game.engine, {game.episode.number for game in games}
    spans = {(number, _ALL_TIME) for number in numbers} | {span for game in games for span in game.spans.items()}
    about = await _entries_about(connection, campaign, spans)
    if any(all(parsed.seq != game.result_seq for parsed in about[game.episode.number]) for game in games):
        raise Damaged("the journal or its index lacks an entry, and the campaign's audit says which")
    background = {background_of(engine, parsed) for entries in about.values() for parsed in entries} - numbers
    about |= await _entries_about(connection, campaign, [(number, _ALL_TIME) for number in background if number])
    since = min(entries[0].seq for entries in about.values())
    query = journal_of(campaign.id).where(JOURNAL.c.kind.in_([*CAMPAIGN_WIDE_KINDS, *CORRECTION_KINDS]))
    rows = await connection.execute(query.where(JOURNAL.c.seq > since))
    others = await parsed_rows(campaign, sorted(rows, key=lambda row: row.seq))
    excerpt = Excerpt(
        engine,
        about,
        campaign_wide=[parsed for parsed in others if parsed.entry.kind in CAMPAIGN_WIDE_KINDS],
        corrections=[parsed for parsed in others if parsed.entry.kind in CORRECTION_KINDS],
    )
    return [excerpt.period_of(game) for game in games]


async def credited_actors(
    connection: AsyncConnection, campaign: CampaignRef, entries: Collection[ParsedEntry]
) -> dict[int, Actor]:
    """Return, by `seq`, whom each entry's ledger lines are credited to, as in a statement. It takes a query at most."""
    episodes = {episode for parsed in entries if (episode := parsed.command.confirms())}
    about = await _entries_about(connection, campaign, [(episode, _ALL_TIME) for episode in episodes])
    return {each.seq: report_behind(each, about[each.command.confirms() or 0]).entry.actor for each in entries}


async def _entries_about(
    connection: AsyncConnection, campaign: CampaignRef, spans: Collection[tuple[int, range]]
) -> defaultdict[int, list[ParsedEntry]]:
    """Read the entries about each number within its spans, and return them by number, in order."""
    about = defaultdict[int, list[ParsedEntry]](list)
    if not spans:
        return about
    # Written into the statement, since both databases limit the number of parameters.
    wanted = values(*(column(name, Integer) for name in ("number", "start", "stop")), literal_binds=True)
    span = wanted.data([(number, seqs.start, seqs.stop) for number, seqs in spans]).cte("span")
    in_span = and_(SUBJECT.c.number == span.c.number, SUBJECT.c.seq >= span.c.start, SUBJECT.c.seq < span.c.stop)
    # A subquery, so that neither database is tempted to walk the journal and look each entry up in the index.
    body = journal_of(campaign.id).with_only_columns(JOURNAL.c.body).where(JOURNAL.c.seq == SUBJECT.c.seq)
    query = select(SUBJECT.c.number, SUBJECT.c.seq, func.coalesce(body.scalar_subquery(), "").label("body"))
    found = await connection.execute(
        query.join_from(span, SUBJECT, in_span).where(SUBJECT.c.campaign_id == campaign.id)
    )
    rows = sorted(found, key=lambda row: row.seq)
    distinct = {row.seq: row for row in rows}
    entries = dict(zip(distinct, await parsed_rows(campaign, distinct.values()), strict=True))
    for row in rows:
        about[row.number].append(entries[row.seq])
    return about


async def _played_games(connection: AsyncConnection, campaign: CampaignRef, episodes: list[int]) -> list[PlayedGame]:
    storage, ledgers = campaign.game.storage, tuple(campaign.game.engine.ledgers)
    episode_table, team_table = storage.mapping_of(Episode), storage.mapping_of(Team)
    games: dict[int, PlayedGame] = {}
    for row in await connection.execute(_sides(storage, ledgers), {"campaign": campaign.id, "episodes": episodes}):
        episode = cast(Episode, episode_table.record_from(row._mapping[each] for each in episode_table.columns))
        team = cast(Team, team_table.record_from(row._mapping[each] for each in team_table.columns))
        game = games.setdefault(episode.number, PlayedGame(episode, row.result_seq, [], {}))
        game.sides.append(Side(team, row.victory, range(row.result_seq, row.next_result_seq or STILL_OPEN)))
        game.balances[team.number] = {ledger: row._mapping[f"held_{ledger}"] or 0 for ledger in ledgers}
    return [games[number] for number in episodes if number in games]


@cache
def _sides(storage: Storage, ledgers: tuple[str, ...]) -> Select[*tuple[Any, ...]]:
    """Build the query for each team that came to some played episodes, with its next result and earlier balances."""
    episodes: BindParameter[Any] = bindparam("episodes", expanding=True, literal_execute=True, type_=Integer)
    return (
        select(*storage.mapping_of(Episode).columns, *storage.mapping_of(Team).columns, APPEARANCE.c.victory)
        .add_columns(next_result().label("next_result_seq"))
        .add_columns(*(_balance_before_result(ledger).label(f"held_{ledger}") for ledger in ledgers))
        .select_from(APPEARANCE.join(EPISODE))
        .join(TEAM, and_(TEAM.c.campaign_id == _CAMPAIGN, TEAM.c.number == APPEARANCE.c.team))
        .where(APPEARANCE.c.campaign_id == _CAMPAIGN, APPEARANCE.c.episode.in_(episodes))
        .where(EPISODE.c.status == "played", APPEARANCE.c.ordinal.is_not(None))
        .order_by(APPEARANCE.c.position)
    )


def next_result() -> ScalarSelect[int]:
    """Build the subquery for the entry that paid the next result of an appearance's team."""
    part, game = APPEARANCE.alias("next_part"), EPISODE.alias("next_game")
    return (
        select(game.c.result_seq)
        .join_from(part, game)
        .where(part.c.campaign_id == _CAMPAIGN, part.c.team == APPEARANCE.c.team)
        .where(part.c.ordinal == APPEARANCE.c.ordinal + 1)
        .scalar_subquery()
    )


def _balance_before_result(ledger: str) -> ScalarSelect[int]:
    return (
        select(LEDGER.c.balance)
        .where(LEDGER.c.campaign_id == _CAMPAIGN, LEDGER.c.team == APPEARANCE.c.team, LEDGER.c.ledger == ledger)
        .where(LEDGER.c.seq < EPISODE.c.result_seq)
        .order_by(LEDGER.c.seq.desc(), LEDGER.c.line.desc())
        .limit(1)
        .scalar_subquery()
    )
