"""The operations on rounds, which are a club's nights."""

from collections.abc import Sequence
from datetime import date
from typing import Unpack

from cliffhanger.client.binding import operation
from cliffhanger.client.calls import Call, Paging, Writing, listing, read, write
from cliffhanger.client.requests import Json, Query, at
from cliffhanger.schemas.common import Page, WriteIn
from cliffhanger.schemas.rounds import (
    AttendanceIn,
    Round,
    RoundIn,
    RoundPatch,
    RoundTablesIn,
    WeeklyRoundsIn,
    WrittenRound,
    WrittenRounds,
)


class Rounds:
    @operation
    def create_round(self, campaign_id: str, body: RoundIn | Json, **options: Unpack[Writing]) -> Call[WrittenRound]:
        return write(WrittenRound, "POST", at("campaigns/{}/rounds", campaign_id), body, **options)

    @operation
    def create_weekly_rounds(
        self, campaign_id: str, body: WeeklyRoundsIn | Json, **options: Unpack[Writing]
    ) -> Call[WrittenRounds]:
        return write(WrittenRounds, "POST", at("campaigns/{}/weekly-rounds", campaign_id), body, **options)

    @operation
    def list_rounds(
        self,
        campaign_id: str,
        *,
        status: str | Sequence[str] | None = None,
        since: date | str | None = None,
        **paging: Unpack[Paging],
    ) -> Call[list[Round]]:
        filters: Query = {"status": status, "since": since}
        return listing(Page[Round], at("campaigns/{}/rounds", campaign_id), filters, **paging)

    @operation
    def get_round(self, round_id: str) -> Call[Round]:
        return read(Round, at("rounds/{}", round_id))

    @operation
    def update_round(self, round_id: str, body: RoundPatch | Json, **options: Unpack[Writing]) -> Call[WrittenRound]:
        return write(WrittenRound, "PATCH", at("rounds/{}", round_id), body, **options)

    @operation
    def set_attendance(
        self, round_id: str, body: AttendanceIn | Json, **options: Unpack[Writing]
    ) -> Call[WrittenRound]:
        return write(WrittenRound, "PUT", at("rounds/{}/attendance", round_id), body, **options)

    @operation
    def set_tables(self, round_id: str, body: RoundTablesIn | Json, **options: Unpack[Writing]) -> Call[WrittenRound]:
        path = at("rounds/{}", round_id)
        return write(WrittenRound, "PUT", f"{path}/tables", body, tagged_as=path, **options)

    @operation
    def close_round(
        self, round_id: str, body: WriteIn | Json | None = None, **options: Unpack[Writing]
    ) -> Call[WrittenRound]:
        return write(WrittenRound, "POST", at("rounds/{}/close", round_id), body, **options)
