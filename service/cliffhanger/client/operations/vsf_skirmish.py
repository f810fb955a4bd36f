"""The operations on a Fast VSF Party Skirmish campaign."""

from collections.abc import Sequence
from datetime import date
from typing import Unpack

from cliffhanger.client.binding import operation
from cliffhanger.client.calls import Call, Paging, Writing, ask, listing, read, write
from cliffhanger.client.requests import Json, Query, at
from cliffhanger.schemas.campaigns import EpisodeSort, EpisodeStatus
from cliffhanger.schemas.clubs import Status
from cliffhanger.schemas.common import Page
from cliffhanger.schemas.vsf_skirmish.battles import (
    VsfBattle,
    VsfBattleIn,
    VsfBattlePatch,
    VsfResultIn,
    WrittenVsfBattle,
)
from cliffhanger.schemas.vsf_skirmish.board import VsfFinishIn, VsfLiveBattle
from cliffhanger.schemas.vsf_skirmish.book import VsfClass, VsfTables, VsfWeapon
from cliffhanger.schemas.vsf_skirmish.odds import VsfMeleeOddsIn, VsfOdds, VsfShotOddsIn
from cliffhanger.schemas.vsf_skirmish.parties import (
    FigureStatus,
    VsfFigure,
    VsfFigurePatch,
    VsfParty,
    VsfPartyIn,
    VsfPartyPatch,
    VsfRecovery,
    VsfRecoveryIn,
    VsfReplacementIn,
    WrittenVsfFigure,
    WrittenVsfParty,
)
from cliffhanger.schemas.vsf_skirmish.steps import AnyVsfStep, VsfMelee, VsfShoot


class VsfSkirmish:
    @operation
    def list_vsf_classes(self, **paging: Unpack[Paging]) -> Call[list[VsfClass]]:
        return listing(Page[VsfClass], at("games/vsf-skirmish/classes"), **paging)

    @operation
    def list_vsf_weapons(self, **paging: Unpack[Paging]) -> Call[list[VsfWeapon]]:
        return listing(Page[VsfWeapon], at("games/vsf-skirmish/weapons"), **paging)

    @operation
    def get_vsf_tables(self) -> Call[VsfTables]:
        return read(VsfTables, at("games/vsf-skirmish/tables"))

    @operation
    def compute_vsf_odds(self, body: VsfShotOddsIn | VsfMeleeOddsIn | Json) -> Call[VsfOdds]:
        return ask(VsfOdds, at("games/vsf-skirmish/odds"), body)

    @operation
    def create_party(
        self, campaign_id: str, body: VsfPartyIn | Json, **options: Unpack[Writing]
    ) -> Call[WrittenVsfParty]:
        return write(WrittenVsfParty, "POST", at("campaigns/{}/parties", campaign_id), body, **options)

    @operation
    def list_parties(
        self, campaign_id: str, *, status: Status | None = None, player_id: str | None = None, **paging: Unpack[Paging]
    ) -> Call[list[VsfParty]]:
        filters = {"status": status, "player_id": player_id}
        return listing(Page[VsfParty], at("campaigns/{}/parties", campaign_id), filters, **paging)

    @operation
    def get_party(self, party_id: str) -> Call[VsfParty]:
        return read(VsfParty, at("parties/{}", party_id))

    @operation
    def update_party(
        self, party_id: str, body: VsfPartyPatch | Json, **options: Unpack[Writing]
    ) -> Call[WrittenVsfParty]:
        return write(WrittenVsfParty, "PATCH", at("parties/{}", party_id), body, **options)

    @operation
    def add_figure(
        self, party_id: str, body: VsfReplacementIn | Json, **options: Unpack[Writing]
    ) -> Call[WrittenVsfFigure]:
        return write(WrittenVsfFigure, "POST", at("parties/{}/figures", party_id), body, **options)

    @operation
    def list_figures(
        self,
        campaign_id: str,
        *,
        status: FigureStatus | None = None,
        party_id: str | None = None,
        **paging: Unpack[Paging],
    ) -> Call[list[VsfFigure]]:
        filters = {"status": status, "party_id": party_id}
        return listing(Page[VsfFigure], at("campaigns/{}/figures", campaign_id), filters, **paging)

    @operation
    def get_figure(self, figure_id: str) -> Call[VsfFigure]:
        return read(VsfFigure, at("figures/{}", figure_id))

    @operation
    def update_figure(
        self, figure_id: str, body: VsfFigurePatch | Json, **options: Unpack[Writing]
    ) -> Call[WrittenVsfFigure]:
        return write(WrittenVsfFigure, "PATCH", at("figures/{}", figure_id), body, **options)

    @operation
    def roll_recovery(
        self, figure_id: str, body: VsfRecoveryIn | Json | None = None, **options: Unpack[Writing]
    ) -> Call[VsfRecovery]:
        return write(VsfRecovery, "POST", at("figures/{}/recovery", figure_id), body, **options)

    @operation
    def create_battle(
        self, campaign_id: str, body: VsfBattleIn | Json, **options: Unpack[Writing]
    ) -> Call[WrittenVsfBattle]:
        return write(WrittenVsfBattle, "POST", at("campaigns/{}/battles", campaign_id), body, **options)

    @operation
    def list_battles(
        self,
        campaign_id: str,
        *,
        status: EpisodeStatus | None = None,
        party_id: str | None = None,
        round_id: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
        sort: EpisodeSort | None = None,
        id: Sequence[str] | None = None,
        **paging: Unpack[Paging],
    ) -> Call[list[VsfBattle]]:
        filters: Query = {
            "status": status,
            "party_id": party_id,
            "round_id": round_id,
            "since": since,
            "until": until,
            "sort": sort,
            "id": id,
        }
        return listing(Page[VsfBattle], at("campaigns/{}/battles", campaign_id), filters, **paging)

    @operation
    def get_battle(self, battle_id: str) -> Call[VsfBattle]:
        return read(VsfBattle, at("battles/{}", battle_id))

    @operation
    def list_battle_parties(self, battle_id: str, **paging: Unpack[Paging]) -> Call[list[VsfParty]]:
        return listing(Page[VsfParty], at("battles/{}/parties", battle_id), **paging)

    @operation
    def update_battle(
        self, battle_id: str, body: VsfBattlePatch | Json, **options: Unpack[Writing]
    ) -> Call[WrittenVsfBattle]:
        return write(WrittenVsfBattle, "PATCH", at("battles/{}", battle_id), body, **options)

    @operation
    def record_battle_result(
        self, battle_id: str, body: VsfResultIn | Json, **options: Unpack[Writing]
    ) -> Call[WrittenVsfBattle]:
        return write(WrittenVsfBattle, "PUT", at("battles/{}/result", battle_id), body, **options)

    @operation
    def get_live_battle(self, battle_id: str) -> Call[VsfLiveBattle]:
        return read(VsfLiveBattle, at("battles/{}/live", battle_id))

    @operation
    def take_battle_step(
        self, battle_id: str, body: AnyVsfStep | Json, **options: Unpack[Writing]
    ) -> Call[VsfLiveBattle]:
        return write(VsfLiveBattle, "POST", at("battles/{}/steps", battle_id), body, **options)

    @operation
    def finish_battle(
        self, battle_id: str, body: VsfFinishIn | Json | None = None, **options: Unpack[Writing]
    ) -> Call[WrittenVsfBattle]:
        return write(WrittenVsfBattle, "POST", at("battles/{}/finish", battle_id), body, **options)

    @operation
    def compute_battle_odds(self, battle_id: str, body: VsfShoot | VsfMelee | Json) -> Call[VsfOdds]:
        return ask(VsfOdds, at("battles/{}/odds", battle_id), body)
