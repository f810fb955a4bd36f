"""Finding the other games of a game's teams, for the warnings `possible-duplicate` and `double-booked`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import cast

from sqlalchemy import CompoundSelect, and_, exists, func, or_, select, true, union_all

from cliffhanger.campaigns.read.bylines import ENTRY_OPENING
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM
from cliffhanger.campaigns.rules.episodes import date_of
from cliffhanger.campaigns.rules.records import Episode, Team
from cliffhanger.campaigns.tables import APPEARANCE, EPISODE, JOURNAL
from cliffhanger.campaigns.write.warnings.change import Change
from cliffhanger.core.faults import Advice
from cliffhanger.core.words import listed_briefly

_PART = APPEARANCE.alias()
_MOST_NAMED = 5
_MOST_UNDATED = 50
"""How many of the campaign's latest undated results are looked at. No index has the day on which one was entered."""


@dataclass(frozen=True)
class OtherGame:
    """A stored game that shares a team with the one being entered. `day` is its date, as far as that is known."""

    episode: Episode
    teams: frozenset[int]
    day: str | None


def possible_duplicates(
    others: Iterable[OtherGame], teams: Sequence[int], day: str | None, today: str
) -> dict[int, Advice]:
    """Return a warning for each other game of exactly these teams that may be this one, by that game's number.

    Those of the same `day` come first, and then the planned ones that are undated or overdue.
    """
    same_day, unplayed = dict[int, str](), dict[int, str]()
    for other, its_day in ((game.episode, game.day) for game in others if game.teams == set(teams)):
        if day is not None and its_day == day:
            when = "planned for" if other.status == "planned" else "forfeited on" if other.forfeited_by else "played on"
            same_day[other.number] = f"{other.title}, {when} {day}"
        elif other.status == "planned" and its_day is None:
            unplayed[other.number] = f"{other.title}, planned with no date"
        elif other.status == "planned" and its_day is not None and its_day < today:
            unplayed[other.number] = f"{other.title}, planned for {its_day} and not yet reported"
    whose = "The same teams already have" if len(teams) > 1 else "The same team already has"
    return {
        number: Advice("possible-duplicate", f"{whose} another game: {described}.")
        for number, described in list((same_day | unplayed).items())[:_MOST_NAMED]
    }


def double_bookings(others: Sequence[OtherGame], teams: Iterable[Team], day: str) -> Iterator[Advice]:
    """Yield a warning for each of these teams that has another game dated `day`. A gamemaster's may play several."""
    for team in teams:
        titles = [game.episode.title for game in others if team.number in game.teams and date_of(game.episode) == day]
        if titles and team.kind == "player":
            yield Advice("double-booked", f"{team.name} already has a game on {day}: {listed_briefly(titles)}.")


async def other_games(change: Change, entered: Sequence[int], teams: Sequence[int], day: str | None) -> list[OtherGame]:
    """Return these teams' games that are unsettled or of this day, less those that the write has `entered` or drops."""
    campaign, mapping = change.campaign.id, change.campaign.game.storage.mapping_of(Episode)
    dropped = [old.number for old, new in change.of(Episode) if old and not new]
    shares_a_team = exists().where(
        _PART.c.campaign_id == campaign, _PART.c.episode == EPISODE.c.number, _PART.c.team.in_(teams)
    )
    its_report = and_(
        EPISODE.c.played_on.is_(None),
        JOURNAL.c.campaign_id == campaign,
        JOURNAL.c.stream == CAMPAIGN_STREAM,
        JOURNAL.c.seq == func.coalesce(EPISODE.c.reported_seq, EPISODE.c.result_seq),
    )
    entered_that_day = ENTRY_OPENING.contains(f'"at":"{day}T')
    of_that_day = [EPISODE.c.played_on == day, entered_that_day] if day else []
    rows = await change.connection.execute(
        mapping.rows_of(campaign)
        .add_columns(entered_that_day, APPEARANCE.c.team)
        .select_from(EPISODE.join(APPEARANCE).outerjoin(JOURNAL, its_report))
        .where(
            EPISODE.c.number.in_(_shortlist(campaign, teams, day)),
            EPISODE.c.number.not_in([*entered, *dropped]),
            EPISODE.c.status != "retired",
            or_(EPISODE.c.status != "played", *of_that_day),
            shares_a_team,
        )
        .order_by(EPISODE.c.number)
    )
    games = []
    for (*columns, entered_then), parts in groupby(rows, lambda row: row[:-1]):
        episode = cast(Episode, mapping.record_from(columns))
        its_day = date_of(episode) or (day if entered_then else None)
        games.append(OtherGame(episode, frozenset(part.team for part in parts), its_day))
    return games


def _shortlist(campaign: str, teams: Sequence[int], day: str | None) -> CompoundSelect[int]:
    """Build the query for the numbers of the teams' unsettled games, the day's games and the latest undated results.

    Each part is read from an index, so that a write takes no longer as the campaign grows.
    """
    unsettled = select(APPEARANCE.c.episode).where(
        APPEARANCE.c.campaign_id == campaign, APPEARANCE.c.team.in_(teams), APPEARANCE.c.upcoming == true()
    )
    if day is None:
        return union_all(unsettled)
    game = EPISODE.alias()
    games = select(game.c.number).where(game.c.campaign_id == campaign)
    undated = (
        games.where(game.c.played_on.is_(None), game.c.result_seq.is_not(None))
        .order_by(game.c.played_on.desc(), game.c.result_seq.desc())
        .limit(_MOST_UNDATED)
    )
    return union_all(unsettled, games.where(game.c.played_on == day), select(undated.subquery()))
