"""The key of something that is numbered within a club: a member, an invite or a token."""

from dataclasses import dataclass
from typing import Self

from sqlalchemy import ColumnElement, Table, and_

from cliffhanger.clubs.caller import Caller
from cliffhanger.core.faults import not_found
from cliffhanger.core.ids import NOTHING, is_id, number_in, parent_of


@dataclass(frozen=True, slots=True)
class Key:
    club_id: str
    number: int

    @classmethod
    def of(cls, public_id: str) -> Self:
        club_id = parent_of(public_id)
        return cls(club_id, number_in(club_id, public_id))

    @classmethod
    def requested(cls, public_id: str, caller: Caller, noun: str) -> Self:
        """Refuses an id that is malformed, or not the caller's to look up, without asking the database."""
        key = cls.of(public_id)
        if not is_id(key.club_id) or key.number == NOTHING:
            raise not_found(noun)
        caller.require_membership(key.club_id, noun)
        return key

    def matches(self, table: Table) -> ColumnElement[bool]:
        return and_(table.c.club_id == self.club_id, table.c.number == self.number)
