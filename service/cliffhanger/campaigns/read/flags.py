"""Reading what the flags of some periods need, in a fixed number of queries and without a replay."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, cast

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import MANY_RECORDS, in_thread_if
from cliffhanger.campaigns.read.activity import parsed_rows
from cliffhanger.campaigns.read.journal import ENTRIES, journal_of, parse_each, step_in
from cliffhanger.campaigns.read.luck import read_tests
from cliffhanger.campaigns.read.nearby_games import read_nearby_games
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.codec import SHARED_COMMANDS
from cliffhanger.campaigns.rules.facts import Posted
from cliffhanger.campaigns.rules.flags.acts import Flag
from cliffhanger.campaigns.rules.flags.organisers import BONUS
from cliffhanger.campaigns.rules.flags.past import Past, changes_settings, settings_after, teams_after
from cliffhanger.campaigns.rules.flags.review import Background, flags_of
from cliffhanger.campaigns.rules.history import ParsedEntry
from cliffhanger.campaigns.rules.periods import GamePeriod
from cliffhanger.campaigns.rules.records import Settings, Team
from cliffhanger.campaigns.rules.resolver import RulesetResolver
from cliffhanger.campaigns.rules.settings import PINNING_KINDS
from cliffhanger.campaigns.rules.state import Record, State
from cliffhanger.campaigns.rulesets import resolver_for
from cliffhanger.campaigns.tables import JOURNAL
from cliffhanger.schemas.activity import CORRECTION_KINDS
from cliffhanger.schemas.live import LiveEntry

_SETTINGS_KINDS = (*PINNING_KINDS, "campaign.updated")


async def read_flags(
    connection: AsyncConnection, campaign: CampaignRef, periods: Sequence[GamePeriod]
) -> dict[int, list[Flag]]:
    """Return the flags of each period, by its episode's number."""
    if not periods:
        return {}
    with_bonus = [period.episode.number for period in periods if _pays_bonus(period)]
    settings = Past((), settings_after)
    if with_bonus or any(changes_settings(parsed) for period in periods for parsed in period.entries):
        settings = Past(await _entries_changing(connection, campaign, Settings, _SETTINGS_KINDS), settings_after)
    teams = campaign.game.storage.mapping_of(Team)
    rolled = {team for period in periods for team in _teams_that_rolled(period)}
    flagged = live.flagged if (live := campaign.game.engine.live) else ()
    background = Background(
        resolver=await _resolver(connection, campaign, settings.states if with_bonus else ()),
        teams=[cast(Team, teams.record_from(row)) for row in await connection.execute(teams.rows_of(campaign.id))],
        records=await _records_of(connection, campaign, with_bonus),
        settings=settings,
        holders=await _holders(connection, campaign),
        tests=await read_tests(connection, campaign, rolled) if rolled else [],
        nearby=await read_nearby_games(connection, campaign, periods),
        steps=await _telling_steps(connection, campaign.id, [period.episode.number for period in periods], flagged),
        flagged=flagged,
    )
    is_long = len(periods) * len(background.teams) > MANY_RECORDS
    return await in_thread_if(is_long, lambda: {each.episode.number: flags_of(each, background) for each in periods})


def _pays_bonus(period: GamePeriod) -> bool:
    return any(isinstance(fact, Posted) and fact.code == BONUS for parsed in period.entries for fact in parsed.facts)


def _teams_that_rolled(period: GamePeriod) -> Iterable[int]:
    return (team for parsed in period.entries if parsed.entry.dice for team in period.concerns.get(parsed.seq, ()))


async def _records_of(connection: AsyncConnection, campaign: CampaignRef, episodes: Sequence[int]) -> dict[int, State]:
    """Return, for each of these episodes, the game's own records that have its number for their key."""
    state = await campaign.game.storage.load(connection, campaign.id, episodes) if episodes else State()
    kinds = campaign.game.engine.records
    return {number: State.holding(filter(None, (state.get(kind, number) for kind in kinds))) for number in episodes}


async def _resolver(
    connection: AsyncConnection, campaign: CampaignRef, states: Iterable[State]
) -> RulesetResolver[Any]:
    """Return a resolver for every edition that these states are pinned to."""
    rulesets: dict[str, str] = {}
    for state in states:
        rulesets |= (await resolver_for(connection, campaign.game, state)).rulesets
    return RulesetResolver(campaign.game.engine, rulesets)


async def _entries_changing(
    connection: AsyncConnection, campaign: CampaignRef, record: type[Record], kinds: Collection[str]
) -> list[ParsedEntry]:
    """Return the entries of these kinds, and the corrections that replace such a record, oldest first."""
    rows = await connection.execute(
        journal_of(campaign.id).where(
            JOURNAL.c.kind.in_([*kinds, *CORRECTION_KINDS]),
            or_(JOURNAL.c.kind.in_(kinds), _holds(f'"table":"{record.TABLE}"')),
        )
    )
    return await parsed_rows(campaign, sorted(rows, key=lambda row: row.seq))


async def _holders(connection: AsyncConnection, campaign: CampaignRef) -> Past:
    """Return who held each team when. It is empty if none was ever handed over, since the tables then say."""
    commands = (*SHARED_COMMANDS, *campaign.game.engine.commands)
    kinds = [command.model_fields["kind"].default for command in commands if command.sets_holders]
    hands_over = or_(JOURNAL.c.body.like('%"changes":{%"seat":%'), _holds('"kind":"teams.handed-over"'))
    ever = await connection.execute(journal_of(campaign.id).where(JOURNAL.c.kind.in_(kinds), hands_over).limit(1))
    return Past(await _entries_changing(connection, campaign, Team, kinds) if ever.first() else (), teams_after)


async def _telling_steps(
    connection: AsyncConnection, campaign_id: str, episodes: Collection[int], flagged: Iterable[str]
) -> dict[int, list[LiveEntry]]:
    """Return, by episode, the live steps that undid, waived or had a `flagged` warning and, if any, those with dice."""
    signs = ['"kind":"step.undone"', '"waived":[{', *(f'"code":"{code}"' for code in flagged)]
    here, tells = JOURNAL.c.campaign_id == campaign_id, or_(*map(_holds, signs))
    games = await connection.scalars(select(JOURNAL.c.stream).where(here, JOURNAL.c.stream.in_(episodes), tells))
    steps = defaultdict[int, list[LiveEntry]](list)
    if streams := set(games):
        wanted = ENTRIES.where(here, JOURNAL.c.stream.in_(streams), or_(tells, _holds('"source":"')))
        for step in await parse_each(
            await connection.execute(wanted.order_by(JOURNAL.c.stream, JOURNAL.c.seq)), step_in
        ):
            steps[step.stream].append(step)
    return steps


def _holds(text: str) -> ColumnElement[bool]:
    """Match the entries whose JSON has this text. Users' words cannot, since the quotes in them are escaped."""
    return JOURNAL.c.body.contains(text)
