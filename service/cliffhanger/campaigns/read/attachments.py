"""Reading what a campaign keeps beside its journal, for an export."""

from base64 import b64encode

from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import in_thread
from cliffhanger.campaigns.read.notes import read_notes, read_text, read_write_ups
from cliffhanger.campaigns.read.pictures import read_jpegs
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.tables import DESCRIPTION
from cliffhanger.schemas.exports import Attachments, ExportedNote, ExportedPicture, ExportedWriteUp


async def read_attachments(connection: AsyncConnection, campaign: CampaignRef) -> Attachments:
    jpegs = await read_jpegs(connection, campaign)
    notes, write_ups = await read_notes(connection, campaign), await read_write_ups(connection, campaign)
    pictures = (ExportedPicture(number=number, jpeg=b64encode(jpeg).decode()) for number, jpeg in jpegs.items())
    return Attachments(
        pictures=await in_thread(list, pictures),
        description=await read_text(connection, campaign, DESCRIPTION),
        notes=[ExportedNote(number=number, text=text) for number, text in notes.items()],
        write_ups=[ExportedWriteUp(episode=key.number, team=key.team, text=text) for key, text in write_ups.items()],
    )
