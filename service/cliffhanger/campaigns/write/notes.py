"""Replacing descriptions, notes and teams' write-ups. They are kept beside the journal, so that one can be erased."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Generic

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.etags import Precondition
from cliffhanger.campaigns.access import CampaignAccess, ModelT, where_given
from cliffhanger.campaigns.read.notes import IS_WRITE_UP, KEY_COLUMNS, note_view, read_text, row_with, write_up_view
from cliffhanger.campaigns.read.pictures import of_the_present
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.command import refuse
from cliffhanger.campaigns.rules.records import Episode, Settings, Team, teams_in
from cliffhanger.campaigns.tables import DESCRIPTION, NOTE, NoteKey
from cliffhanger.campaigns.write.unjournalled import locked, rights_of
from cliffhanger.core.faults import not_found
from cliffhanger.schemas.notes import MAX_CAMPAIGN_CHARACTERS, Description, Note, TeamWriteUp


@dataclass(frozen=True)
class Text(Generic[ModelT]):
    """One of a campaign's texts, written or not, for a caller who may read it. `view` makes the API's model of it."""

    access: CampaignAccess
    key: NoteKey
    view: Callable[[str], ModelT]

    async def read(self) -> ModelT:
        async with self.access.database.reading() as connection:
            return self.view(await read_text(connection, self.access.campaign, self.key))

    async def replace(self, text: str, if_match: Precondition) -> ModelT:
        """Store `text` or, if it is blank, erase what was there. A retired campaign allows only erasing."""
        campaign, text = self.access.campaign, text.replace("\r\n", "\n").replace("\r", "\n").strip()
        async with locked(self.access) as connection:
            state = await self.access.load(connection, [self.key.team])
            ctx = rights_of(self.access, state)
            if self.key == DESCRIPTION:
                ctx.require_organiser("Only an organiser may describe the campaign.")
            elif text or not ctx.actor.organises:
                ctx.require_owner(self.key.team)
            if text and (settings := state.need(Settings)).status == "retired":
                raise refuse("campaign-retired", f"{settings.name} has been retired, so its words can only be erased.")
            if_match.require(self.view(await read_text(connection, campaign, self.key)))
            await connection.execute(NOTE.delete().where(row_with(campaign, self.key)))
            if text:
                team = state.get(Team, self.key.team)
                row = {"campaign_id": campaign.id, "text": text, "member": campaign.member(team.seat) if team else None}
                await connection.execute(NOTE.insert(), row | self.key._asdict())
                await require_room_for_texts(connection, campaign)
        return self.view(text)


def description_of(access: CampaignAccess) -> Text[Description]:
    return Text(access, DESCRIPTION, lambda text: Description(campaign_id=access.campaign.id, text=text))


async def note_on(access: CampaignAccess, *, erasing: bool = False) -> Text[Note]:
    """Return the note on the team or model in the path. An organiser who is `erasing` reaches a hidden one too."""
    access.require_episodes()
    number = access.path_number
    if (team := access.campaign.game.engine.team_of(await access.state(number), number)) is not None:
        key = NoteKey(number, team)
    elif erasing and (hidden := await _find_hidden(access, number)):
        key = hidden
    else:
        raise not_found("team or model")
    return Text(access, key, partial(note_view, access.campaign, key))


async def write_up_by(access: CampaignAccess, team_id: str, *, erasing: bool = False) -> Text[TeamWriteUp]:
    """Return a team's write-up of the episode in the path. An organiser who is `erasing` reaches a hidden one too."""
    key = NoteKey(access.path_number, access.campaign.number(team_id))
    if not (erasing and await _find_hidden(access, key.number, key.team)):
        state = await access.state(key.number)
        if key.team not in teams_in(state, state.need(Episode, key.number).number):
            raise not_found("team in this episode")
    return Text(access, key, partial(write_up_view, access.campaign, key))


def _is_hidden(campaign: CampaignRef) -> ColumnElement[bool]:
    """Return the condition for the campaign's texts about something that was undone, or by a team that left a game."""
    shown = row_with(campaign, DESCRIPTION) | of_the_present(campaign, NOTE.c.number) | IS_WRITE_UP
    return (NOTE.c.campaign_id == campaign.id) & ~shown


async def _find_hidden(access: CampaignAccess, number: int, team: int | None = None) -> NoteKey | None:
    """Return the key of a hidden text, if there is one and the caller is an organiser."""
    if not access.caller.organises:
        return None
    query = select(*KEY_COLUMNS).where(_is_hidden(access.campaign), *where_given(NOTE, number=number, team=team))
    async with access.database.reading() as connection:
        row = (await connection.execute(query)).first()
    return NoteKey(*row) if row else None


async def require_room_for_texts(connection: AsyncConnection, campaign: CampaignRef) -> None:
    """Refuse if the campaign's texts are now over the limit.

    A text about something that was undone is kept in case that is restored, but only until its room is needed.
    """
    here = NOTE.c.campaign_id == campaign.id

    async def is_over() -> bool:
        total = await connection.scalar(select(func.sum(func.length(NOTE.c.text))).where(here))
        return bool(total > MAX_CAMPAIGN_CHARACTERS)

    if await is_over():
        await connection.execute(NOTE.delete().where(_is_hidden(campaign)))
        if await is_over():
            detail = f"A campaign holds {MAX_CAMPAIGN_CHARACTERS:,} characters of notes and teams' write-ups at most."
            raise refuse("limit-reached", f"{detail} Shorten or erase some first.")
