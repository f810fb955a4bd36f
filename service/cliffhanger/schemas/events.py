"""Following a campaign's journal as server-sent events. Each event's `data` is a `JournalEntry`."""

from datetime import datetime

from pydantic import Field

from cliffhanger.schemas.common import Output


class EventTicket(Output):
    ticket: str = Field(description="Send as `?ticket=` to this campaign's event stream. It opens nothing else.")
    expires_at: datetime = Field(description="The last moment to connect. A stream that is open by then stays open.")
