"""Translating between the ids that the API shows and the numbers that a campaign stores."""

from dataclasses import dataclass

from cliffhanger.core import ids


@dataclass(frozen=True, slots=True)
class CampaignIds:
    """The ids of one campaign's things and people.

    A team, model or episode has a number within its campaign, and its public id joins the campaign's id to that.
    A person appears in the journal as a seat: their number in the club plus `first_seat`. The seats below
    `first_seat` are those of an imported history.
    """

    id: str
    club_id: str
    first_seat: int

    def public_id(self, *key: int | str) -> str:
        return ids.public_id(self.id, *key)

    def public_id_or_none(self, number: int | None) -> str | None:
        return None if number is None else self.public_id(number)

    def number(self, public_id: str) -> int:
        """Return the number in a public id. For an id from elsewhere it is `ids.NOTHING`, which no record has."""
        return ids.number_in(self.id, public_id)

    def number_or_none(self, public_id: str | None) -> int | None:
        return None if public_id is None else self.number(public_id)

    def seat(self, member: int) -> int:
        """Return the seat of the member who has this number in the club."""
        return self.first_seat + member

    def seat_of(self, member_id: str) -> int:
        """Return the seat of the member with this public id, or `ids.NOTHING` for an id from another club."""
        number = ids.number_in(self.club_id, member_id)
        return ids.NOTHING if number == ids.NOTHING else self.seat(number)

    def member(self, seat: int) -> int | None:
        """Return the club's number for the member in a seat, or None for the site admin or an imported history's."""
        return seat - self.first_seat if seat > self.first_seat else None

    def member_id(self, seat: int) -> str | None:
        """Return the public id of the `member` in a seat."""
        return None if (member := self.member(seat)) is None else ids.public_id(self.club_id, member)
