"""Turning journal entries into `Activity`, the journal as people read it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, and_, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.paging import AnyRow
from cliffhanger.campaigns.access import NOBODY
from cliffhanger.campaigns.read.journal import journal_of, parse_each
from cliffhanger.campaigns.read.people import seated
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.history import ParsedEntry
from cliffhanger.campaigns.rules.records import Episode, Team
from cliffhanger.campaigns.rules.retelling import Corrections
from cliffhanger.campaigns.rules.revisions import Correction
from cliffhanger.campaigns.rules.subjects import tables_named
from cliffhanger.campaigns.rulesets import resolver_for
from cliffhanger.campaigns.tables import EPISODE, JOURNAL, SUBJECT, TEAM
from cliffhanger.core.chain import digest
from cliffhanger.core.faults import Refusal
from cliffhanger.schemas.activity import CORRECTION_KINDS, Activity
from cliffhanger.schemas.journal import Seated
from cliffhanger.store.damage import Damaged

_Subjects = defaultdict[tuple[int, str], list[int]]
"""The numbers of what entries are about, by the entry's `seq` and the name of their table."""


async def parsed_rows(campaign: CampaignRef, rows: Iterable[AnyRow]) -> list[ParsedEntry]:
    """Parse rows of the campaign's own stream."""
    try:
        return await parse_each(rows, lambda row: ParsedEntry.read(campaign.game.engine, row.body))
    except (ValueError, Refusal):
        raise Damaged("a journal entry cannot be read, and the campaign's audit says which") from None


async def activity_of(
    connection: AsyncConnection, campaign: CampaignRef, entries: Sequence[ParsedEntry], *, with_names: bool
) -> list[Activity]:
    """Return the activity of these entries, which must be as they were journalled, in a fixed number of queries.

    It holds people's names, and changes with later corrections, so do not cache it.
    """
    if not entries:
        return []
    corrections = await _corrections_for(connection, campaign, entries)
    known = {each.seq: each for each in (*corrections.entries, *entries)}
    corrected = {each.command.seq for each in entries if isinstance(each.command, Correction)}
    if quoted := corrected.union(*(corrections.quoted_in(each.seq) for each in entries)) - known.keys():
        known |= {each.seq: each for each in await _read(connection, campaign, _among(JOURNAL.c.seq, quoted))}
    ctx = await _context_of(connection, campaign, corrections.amended_episodes(known.values()))
    told = {seq for each in entries for seq in (each.seq, corrections.subject_of(each.seq))}
    subjects = await _subjects(connection, campaign, told, known)
    seats = {each.entry.actor.seat for each in (*entries, *(known[seq] for seq in corrected))}
    people = {person.seat: person for person in await seated(connection, campaign, seats)} if with_names else {}
    teller = _Teller(campaign, corrections, known, ctx, subjects, people)
    hashes = await _hashes(connection, campaign, [each.seq for each in entries])
    return [teller.activity(each, hashes[each.seq]) for each in entries]


async def activity_after(
    connection: AsyncConnection, campaign: CampaignRef, seq: int, last_seq: int, *, with_names: bool
) -> list[Activity]:
    """Return the activity of the entries after `seq`, up to and including `last_seq`."""
    entries = await _read(connection, campaign, JOURNAL.c.seq.between(seq + 1, last_seq))
    return await activity_of(connection, campaign, entries, with_names=with_names)


def _among(column: ColumnElement[int], seqs: Iterable[int]) -> ColumnElement[bool]:
    # Written into the statement, since both databases limit the number of parameters.
    return column.in_(bindparam("seqs", sorted(seqs), expanding=True, literal_execute=True))


async def _read(connection: AsyncConnection, campaign: CampaignRef, which: ColumnElement[bool]) -> list[ParsedEntry]:
    # Sorted here, or SQLite would walk the whole journal in order rather than use the index of kinds.
    rows = await connection.execute(journal_of(campaign.id).where(which))
    return await parsed_rows(campaign, sorted(rows, key=lambda row: row.seq))


async def _hashes(connection: AsyncConnection, campaign: CampaignRef, seqs: Iterable[int]) -> dict[int, str]:
    query = journal_of(campaign.id).with_only_columns(JOURNAL.c.seq, JOURNAL.c.hash).where(_among(JOURNAL.c.seq, seqs))
    return {row.seq: row.hash for row in await connection.execute(query)}


async def _corrections_for(
    connection: AsyncConnection, campaign: CampaignRef, entries: Sequence[ParsedEntry]
) -> Corrections:
    """Read the corrections that can bear on these entries: the later ones, or all if a correction must be told."""
    after = min(0 if isinstance(each.command, Correction) else each.seq for each in entries)
    which = and_(JOURNAL.c.kind.in_(CORRECTION_KINDS), JOURNAL.c.seq > after)
    return Corrections(campaign.game.engine, await _read(connection, campaign, which))


async def _context_of(
    connection: AsyncConnection, campaign: CampaignRef, episodes: set[int]
) -> RuleContext[Any] | None:
    if not episodes:
        return None
    state = await campaign.game.storage.load(connection, campaign.id, episodes)
    return (await resolver_for(connection, campaign.game, state)).rule_context(state, NOBODY)


async def _subjects(
    connection: AsyncConnection, campaign: CampaignRef, told: Iterable[int], entries: Mapping[int, ParsedEntry]
) -> _Subjects:
    """Read what the `told` entries are about. What has been undone has no row, so `entries` must say what it was."""
    query = select(SUBJECT.c.seq, SUBJECT.c.number, TEAM.c.number, EPISODE.c.number).select_from(SUBJECT)
    for table in (TEAM, EPISODE):
        query = query.outerjoin(table, and_(table.c.campaign_id == campaign.id, table.c.number == SUBJECT.c.number))
    # The order leads SQLite to the index by `seq`. Without it, it reads all of the campaign's rows.
    query = query.where(SUBJECT.c.campaign_id == campaign.id, _among(SUBJECT.c.seq, told)).order_by(SUBJECT.c.seq)
    tables = tables_named(campaign.game.engine, [fact for each in entries.values() for fact in each.facts])
    subjects: _Subjects = defaultdict(list)
    for seq, number, team, episode in await connection.execute(query):
        subjects[seq, Team.TABLE if team else Episode.TABLE if episode else tables.get(number, "")].append(number)
    return subjects


@dataclass(frozen=True)
class _Teller:
    """Makes `Activity` from all that has been read about some entries."""

    campaign: CampaignRef
    corrections: Corrections
    known: Mapping[int, ParsedEntry]
    ctx: RuleContext[Any] | None
    subjects: _Subjects
    people: Mapping[int, Seated]

    def activity(self, parsed: ParsedEntry, entry_hash: str) -> Activity:
        entry, corrections = parsed.entry, self.corrections
        model, person = self.campaign.game.engine.model, self.people.get(entry.actor.seat)
        # A correction may reach into later games, but its own is that of the entry that it corrects.
        episodes = self._ids(corrections.subject_of(entry.seq), Episode.TABLE)
        corrected = self.known[parsed.command.seq].entry if isinstance(parsed.command, Correction) else None
        author = self.people.get(corrected.actor.seat) if corrected else None
        return Activity(
            seq=entry.seq,
            hash=entry_hash,
            kind=entry.kind,
            at=entry.at,
            by=person.name if person else None,
            member_id=person.member_id if person else None,
            summary=corrections.summary(entry.seq, self.known, self.ctx),
            team_ids=self._ids(entry.seq, Team.TABLE),
            character_ids=self._ids(entry.seq, model.TABLE) if model else [],
            episode_id=episodes[0] if len(episodes) == 1 else None,
            thread=digest(settled.model_dump_json())[:16] if (settled := parsed.command.settles()) else None,
            dice=entry.dice,
            corrects_seq=corrected.seq if corrected else None,
            corrects_member_id=author.member_id if author else None,
            waiver_reason=entry.waiver.reason if entry.waiver and entry.outcome.waived else None,
            amended_by=corrections.amended_by(entry.seq),
            undone_by=corrections.undone_by(entry.seq),
            can_undo=corrections.can_undo(parsed),
        )

    def _ids(self, seq: int, table: str) -> list[str]:
        return [self.campaign.public_id(number) for number in sorted(self.subjects[seq, table])]
