"""The operations on the journal, audits and corrections."""

from collections.abc import Sequence
from datetime import datetime
from typing import Unpack

from cliffhanger.client.binding import operation
from cliffhanger.client.calls import Call, Paging, Writing, listing, pages, read, write
from cliffhanger.client.operations.listings import SeatedListing
from cliffhanger.client.requests import Json, Query, at
from cliffhanger.schemas.activity import Activity
from cliffhanger.schemas.common import Page, WriteIn
from cliffhanger.schemas.corrections import CorrectionIn, WrittenCorrection
from cliffhanger.schemas.games import AmendmentIn
from cliffhanger.schemas.journal import Audit, Journal, JournalEntry, Revelation
from cliffhanger.schemas.live import LiveEntry, LiveJournal
from cliffhanger.schemas.reviews import Review


class Entries(SeatedListing[JournalEntry]):
    """A list of journal entries, with the `seats` of all their actors."""

    def __init__(self, found: Sequence[Journal]) -> None:
        super().__init__(found, [person for page in found for person in page.seats])


class Trust:
    @operation
    def get_journal(self, campaign_id: str, *, kind: str | None = None, **paging: Unpack[Paging]) -> Call[Entries]:
        return Entries((yield from pages(Journal, at("campaigns/{}/journal", campaign_id), {"kind": kind}, **paging)))

    @operation
    def get_journal_entry(self, campaign_id: str, seq: int) -> Call[JournalEntry]:
        return read(JournalEntry, at("campaigns/{}/journal/{}", campaign_id, seq))

    @operation
    def list_activity(
        self,
        campaign_id: str,
        *,
        team_id: str | None = None,
        episode_id: str | None = None,
        member_id: str | None = None,
        kind: str | Sequence[str] | None = None,
        since: datetime | str | None = None,
        until: datetime | str | None = None,
        **paging: Unpack[Paging],
    ) -> Call[list[Activity]]:
        filters: Query = {
            "team_id": team_id,
            "episode_id": episode_id,
            "member_id": member_id,
            "kind": kind,
            "since": since,
            "until": until,
        }
        return listing(Page[Activity], at("campaigns/{}/activity", campaign_id), filters, **paging)

    @operation
    def get_live_journal(self, episode_id: str, **paging: Unpack[Paging]) -> Call[SeatedListing[LiveEntry]]:
        found = yield from pages(LiveJournal, at("episodes/{}/live/journal", episode_id), **paging)
        return SeatedListing(found, [person for page in found for person in page.seats])

    @operation
    def reveal_seed(
        self, campaign_id: str, body: WriteIn | Json | None = None, **options: Unpack[Writing]
    ) -> Call[Revelation]:
        return write(Revelation, "POST", at("campaigns/{}/dice/reveal", campaign_id), body, **options)

    @operation
    def audit_campaign(self, campaign_id: str, *, hash: str | None = None) -> Call[Audit]:
        return read(Audit, at("campaigns/{}/audit", campaign_id), {"hash": hash})

    @operation
    def get_review(self, episode_id: str) -> Call[Review]:
        return read(Review, at("episodes/{}/review", episode_id))

    @operation
    def reverse_entry(
        self, campaign_id: str, seq: int, body: CorrectionIn | Json, **options: Unpack[Writing]
    ) -> Call[WrittenCorrection]:
        return write(
            WrittenCorrection, "POST", at("campaigns/{}/journal/{}/reversal", campaign_id, seq), body, **options
        )

    @operation
    def amend_result(
        self, episode_id: str, body: AmendmentIn | Json, **options: Unpack[Writing]
    ) -> Call[WrittenCorrection]:
        return write(WrittenCorrection, "POST", at("episodes/{}/amendments", episode_id), body, **options)
