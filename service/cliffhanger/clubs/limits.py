"""Ceilings that no real club meets, so that a leaked invite or a looping script has an end."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.core.faults import Fault, Refusal


@dataclass
class Limit:
    """As a rule only what is active counts, since history is never deleted and room could not otherwise be made."""

    most: int
    detail: str

    async def require_room(self, connection: AsyncConnection, *counted: ColumnElement[bool]) -> None:
        """Call with the club locked, or two requests could both take the last place."""
        if (await connection.execute(select(func.count()).where(*counted))).scalar_one() >= self.most:
            raise Refusal(Fault("limit-reached", self.detail.format(most=self.most)))


MEMBERS = Limit(10_000, "A club may have {most:,} active members. An organiser must retire one first.")
INVITES = Limit(1_000, "A club may have {most:,} active invites. Revoke one first.")
TOKENS = Limit(200, "A member may have {most:,} active tokens, and a campaign as many shares. Revoke one first.")
SIGN_INS = Limit(50, "A member may have {most:,} unused sign-in links. Use one, or wait until it expires.")
CAMPAIGNS = Limit(10_000, "A club may have {most:,} campaigns, the retired included.")
CHANNELS = Limit(1_000, "A club may link {most:,} channels. Unlink one first.")
