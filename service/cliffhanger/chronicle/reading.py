"""Reading a `Season`. It holds things that change without the journal's head moving, so it is never cached."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import in_thread
from cliffhanger.api.paging import AnyRow
from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.read.fallen import read_fallen
from cliffhanger.campaigns.read.finales import read_finale
from cliffhanger.campaigns.read.notes import read_notes, read_text, read_write_ups
from cliffhanger.campaigns.read.pictures import read_jpegs
from cliffhanger.campaigns.read.played import played_games
from cliffhanger.campaigns.read.prizes import read_prizes
from cliffhanger.campaigns.read.standings import cached_standings, with_player_names
from cliffhanger.campaigns.read.story import read_story
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules import records
from cliffhanger.campaigns.rules.command import EVERY_TEAM
from cliffhanger.campaigns.rules.records import Settings, Storyline, Team
from cliffhanger.campaigns.rules.settings import ranking_of
from cliffhanger.campaigns.rules.state import CAMPAIGN, RecordT, State
from cliffhanger.campaigns.tables import APPEARANCE, DESCRIPTION, EPISODE, STORYLINE, NoteKey
from cliffhanger.chronicle.season import CastEntry, Chapter, Model, Season, StorylineEntry
from cliffhanger.schemas.careers import Fallen
from cliffhanger.schemas.prizes import Prize
from cliffhanger.schemas.ranking import order_in_words
from cliffhanger.schemas.standings import Standing
from cliffhanger.web.chart import MOST_LINES, Chart


async def read_season(access: CampaignAccess, *, with_photographs: bool) -> Season:
    """Return the campaign's season, with its players' names unless the caller holds a share token."""
    campaign = access.campaign
    standings = await with_player_names(access, await cached_standings(access))
    fallen, chart = await read_fallen(access), await _chart(access, standings)
    async with access.database.snapshot() as connection:
        state = await access.load(connection, [EVERY_TEAM])
        settings = state.need(Settings)
        finale = await read_finale(connection, campaign, settings, access.head_hash)
        description, notes = await read_text(connection, campaign, DESCRIPTION), await read_notes(connection, campaign)
        storylines = await _storylines(connection, access)
        prizes = await read_prizes(connection, campaign, await _every(connection, campaign, records.Prize))
        played = await _Played.read(connection, campaign)
        jpegs = await read_jpegs(connection, campaign) if with_photographs else {}
    return Season(
        name=settings.name,
        game=campaign.game.name,
        description=description,
        finale=finale,
        standings=standings,
        order=order_in_words(finale.ranking if finale else ranking_of(settings), campaign.game.engine.ledgers),
        chart=chart,
        prizes=prizes,
        storylines=storylines,
        chapters=await in_thread(list, _chapters(campaign, state, played, prizes, fallen)),
        cast=await in_thread(list, _cast(campaign, state, standings)),
        fallen=fallen,
        notes={campaign.public_id(number): text for number, text in notes.items()},
        photographs={campaign.public_id(number): jpeg for number, jpeg in jpegs.items()},
    )


async def _chart(access: CampaignAccess, standings: Sequence[Standing]) -> Chart | None:
    """Return the chart of what the leaders earned, once there has been a game."""
    leaders = {row.team_id: row.name for row in [row for row in standings if row.played][:MOST_LINES]}
    earners = [access.campaign.number(team_id) for team_id in leaders]
    story = await read_story(access, 1, storyline=None, team=None, earners=earners)
    return Chart(story.milestones, leaders) if story.length and leaders else None


async def _every(connection: AsyncConnection, campaign: CampaignRef, kind: type[RecordT]) -> list[RecordT]:
    """Return all of the campaign's records of a kind, the oldest first."""
    mapping = campaign.game.storage.mapping_of(kind)
    rows = await connection.execute(mapping.rows_of(campaign.id).order_by(mapping.table.c.number))
    return [cast(RecordT, mapping.record_from(row)) for row in rows]


async def _storylines(connection: AsyncConnection, access: CampaignAccess) -> list[StorylineEntry]:
    campaign = access.campaign
    return [
        StorylineEntry(
            name=each.name,
            synopsis=each.synopsis,
            finale=await read_finale(connection, campaign, each, access.head_hash),
        )
        for each in await _every(connection, campaign, Storyline)
    ]


@dataclass(frozen=True)
class _Played:
    """The rows that chapters are made from: the played `games` in order, the teams' `parts`, and their write-ups."""

    games: Sequence[AnyRow]
    parts: Sequence[AnyRow]
    write_ups: Mapping[NoteKey, str]

    @classmethod
    async def read(cls, connection: AsyncConnection, campaign: CampaignRef) -> "_Played":
        storyline = select(STORYLINE.c.name).filter_by(campaign_id=campaign.id, number=EPISODE.c.storyline)
        rows = await connection.execute(
            select(*EPISODE.c["number", "title", "played_on", "write_up", "forfeited_by"])
            .add_columns(storyline.scalar_subquery().label("storyline"))
            .where(EPISODE.c.campaign_id == campaign.id)
        )
        episodes = {row.number: row for row in rows}
        games = [episodes[game.episode] for game in await played_games(connection, campaign)]
        query = select(*APPEARANCE.c["episode", "team", "victory"]).filter_by(campaign_id=campaign.id)
        parts = await connection.execute(query.order_by(APPEARANCE.c.position))
        return cls(games, parts.all(), await read_write_ups(connection, campaign))


def _chapters(
    campaign: CampaignRef, state: State, played: _Played, prizes: Sequence[Prize], fallen: Sequence[Fallen]
) -> Iterator[Chapter]:
    names = {team.number: team.name for team in state.of(Team, CAMPAIGN)}
    parts_in, stakes_in, fallen_in = defaultdict(list), defaultdict(list), defaultdict(list)
    for part in played.parts:
        parts_in[part.episode].append(part)
    for prize in prizes:
        for stake in prize.stakes:
            stakes_in[stake.episode_id].append((prize.name, [team.name for team in stake.winners]))
    for dead in fallen:
        fallen_in[dead.episode_id].append(dead)
    for number, game in enumerate(played.games, start=1):
        present = [part for part in parts_in[game.number] if part.team != game.forfeited_by]
        keys = [NoteKey(game.number, part.team) for part in parts_in[game.number]]
        yield Chapter(
            number=number,
            title=game.title,
            played_on=game.played_on,
            storyline=game.storyline,
            teams=[names[part.team] for part in present],
            victors=[names[part.team] for part in present if part.victory],
            absent=names.get(game.forfeited_by),
            write_up=game.write_up,
            accounts=[(names[key.team], played.write_ups[key]) for key in keys if key in played.write_ups],
            stakes=stakes_in[campaign.public_id(game.number)],
            fallen=fallen_in[campaign.public_id(game.number)],
        )


def _cast(campaign: CampaignRef, state: State, standings: Sequence[Standing]) -> Iterator[CastEntry]:
    """Yield the teams in the order of the standings, and then any others."""
    players = {campaign.number(row.team_id): row.player_name for row in standings}
    places, kind = {team: place for place, team in enumerate(players)}, campaign.game.engine.model
    for team in sorted(state.of(Team, CAMPAIGN), key=lambda team: places.get(team.number, len(places))):
        models: Sequence[Any] = state.of(kind, team.number) if kind else ()
        yield CastEntry(
            id=campaign.public_id(team.number),
            name=team.name,
            player=players.get(team.number),
            models=[Model(id=campaign.public_id(model.number), name=model.name) for model in models],
        )
