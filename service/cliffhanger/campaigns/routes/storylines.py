"""Storylines: named runs of episodes."""

from typing import Annotated, Any, cast

from fastapi import Depends, Response

from cliffhanger.api.paging import Paging
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.access import CampaignVisit, Header, Visit, entrance, where_given
from cliffhanger.campaigns.desk import Written
from cliffhanger.campaigns.rules import records
from cliffhanger.campaigns.rules.command import first, only
from cliffhanger.campaigns.rules.storylines import (
    BeginStoryline,
    StorylineChanged,
    StorylineChanges,
    StorylineOpened,
    UpdateStoryline,
)
from cliffhanger.campaigns.tables import STORYLINE
from cliffhanger.campaigns.writing import CampaignOrganiser, Writer, writing
from cliffhanger.schemas.campaigns import Storyline, StorylineIn, StorylinePatch, WrittenStoryline
from cliffhanger.schemas.clubs import Status
from cliffhanger.schemas.common import Page

router = api_router("Episodes")

StorylineVisit = Annotated[Visit, Depends(entrance("storyline"))]
StorylineOrganiser = Annotated[Writer, Depends(writing("storyline", organisers=True))]


def _view(campaign: Header, storyline: records.Storyline) -> Storyline:
    return Storyline(
        id=campaign.public(storyline.number),
        campaign_id=campaign.id,
        name=storyline.name,
        status=storyline.status,
        synopsis=storyline.synopsis,
    )


def _written(written: Written[Any]) -> WrittenStoryline:
    changed = first(StorylineOpened, written.facts) or only(StorylineChanged, written.facts)
    storyline = written.after.state.need(records.Storyline, changed.storyline)
    return written.reply(WrittenStoryline, _view(written.campaign, storyline))


@router.post("/campaigns/{campaign_id}/storylines", status_code=201, response_model=WrittenStoryline)
async def create_storyline(body: StorylineIn, writer: CampaignOrganiser) -> Response:
    """Organisers only. Teams carry on from one storyline to the next."""
    return await writer.create(BeginStoryline(name=body.name, synopsis=body.synopsis), _written, body)


@router.get("/campaigns/{campaign_id}/storylines")
async def list_storylines(visit: CampaignVisit, window: Paging, status: Status | None = None) -> Page[Storyline]:
    wanted = where_given(STORYLINE, status=status)
    async with visit.database.reading() as connection:
        storylines, following = await visit.records(connection, records.Storyline, window, *wanted)
    return Page(items=[_view(visit.campaign, storyline) for storyline in storylines], next=following)


@router.get("/storylines/{storyline_id}")
async def get_storyline(visit: StorylineVisit) -> Storyline:
    return _view(visit.campaign, (await visit.state(visit.number)).need(records.Storyline, visit.number))


@router.patch("/storylines/{storyline_id}", response_model=WrittenStoryline)
async def update_storyline(body: StorylinePatch, writer: StorylineOrganiser) -> Response:
    """Organisers only."""
    changes = cast(StorylineChanges, body.model_dump(exclude={"waive"}, exclude_none=True))
    return await writer.run(UpdateStoryline(storyline=writer.number, changes=changes), _written, body)
