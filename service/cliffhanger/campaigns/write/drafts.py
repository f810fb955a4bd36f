"""A member's unfinished result for an episode. It is no part of the campaign's history, so it is not journalled."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, delete, insert, select

from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.rules.episodes import require_part_in
from cliffhanger.campaigns.tables import DRAFT
from cliffhanger.campaigns.write.unjournalled import locked, rights_of
from cliffhanger.core.faults import not_found


@dataclass(frozen=True)
class Draft:
    """One member's draft for one episode, stored as JSON."""

    access: CampaignAccess
    seat: int

    @classmethod
    async def of(cls, access: CampaignAccess) -> "Draft":
        """Return the caller's draft for the episode in the path. They must be allowed to record its result."""
        ctx = rights_of(access, await access.state(access.path_number))
        require_part_in(ctx, access.path_number)
        return cls(access, ctx.actor.seat)

    async def read(self) -> str:
        async with self.access.database.reading() as connection:
            return _found(await connection.scalar(select(DRAFT.c.body).where(self._row)))

    async def save(self, body: str) -> None:
        campaign = self.access.campaign
        async with locked(self.access) as connection:
            await connection.execute(delete(DRAFT).where(self._row))
            await connection.execute(
                insert(DRAFT).values(
                    campaign_id=campaign.id, episode=self.access.path_number, seat=self.seat, body=body
                )
            )

    async def discard(self) -> str:
        """Delete the draft, and return what it held."""
        async with self.access.database.writing(self.access.campaign.id) as connection:
            return _found(await connection.scalar(delete(DRAFT).where(self._row).returning(DRAFT.c.body)))

    @property
    def _row(self) -> ColumnElement[bool]:
        return and_(
            DRAFT.c.campaign_id == self.access.campaign.id,
            DRAFT.c.episode == self.access.path_number,
            DRAFT.c.seat == self.seat,
        )


def _found(body: str | None) -> str:
    if body is None:
        raise not_found("draft")
    return body
