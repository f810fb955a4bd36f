"""The page that shows a finale, and those on which an organiser finishes a story and adds to its honours."""

from dataclasses import dataclass
from typing import Any, Self

from fastapi import Response

from cliffhanger.schemas.campaigns import Storyline, WrittenStoryline
from cliffhanger.schemas.finales import Finale
from cliffhanger.schemas.games import Campaign, WrittenCampaign
from cliffhanger.web.dependencies import Organiser, Reader
from cliffhanger.web.errors import no_such_page, refused_because
from cliffhanger.web.forms import digest_of, fingerprint
from cliffhanger.web.pages.players import own_teams
from cliffhanger.web.questions import Write, write_or_ask
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router("/campaigns/{campaign_id}")


@dataclass(frozen=True)
class _Story:
    """A campaign, or one of its storylines, as a visitor's request names it."""

    visitor: Visitor
    campaign: Campaign
    storyline: Storyline | None

    @classmethod
    async def load(cls, visitor: Visitor, campaign_id: str, storyline_id: str) -> Self:
        campaign = await visitor.api.get_campaign(campaign_id)
        storyline = await visitor.api.get_storyline(storyline_id) if storyline_id else None
        if visitor.game_pages(campaign.game).episode is None or (storyline and storyline.campaign_id != campaign.id):
            raise no_such_page()
        return cls(visitor, campaign, storyline)

    @property
    def subject(self) -> Campaign | Storyline:
        return self.storyline or self.campaign

    @property
    def finish(self) -> Write[WrittenCampaign | WrittenStoryline]:
        return self.visitor.api.finish_storyline if self.storyline else self.visitor.api.finish_campaign

    def url(self, path: str = "") -> str:
        return f"/campaigns/{self.campaign.id}{path}" + (f"?storyline={self.storyline.id}" if self.storyline else "")

    def page(self, template: str, **context: Any) -> Response:
        own = {team.id for team in own_teams(self.visitor.me, self.campaign.id)}
        return self.visitor.page(f"finales/{template}.html", campaign=self.campaign, story=self, own=own, **context)


@router.get("/finale")
async def finale_page(campaign_id: str, visitor: Reader, storyline: str = "") -> Response:
    story = await _Story.load(visitor, campaign_id, storyline)
    if story.subject.finale is None:
        return visitor.redirect(story.url(), f"{story.subject.name} has not finished yet.", good_news=False)
    recipients = await _recipients(story) if visitor.organises else []
    return story.page("finale", finale=story.subject.finale, recipients=recipients)


async def _recipients(story: _Story) -> list[tuple[str, str]]:
    """Return the id and name of each team, followed by those of its models."""
    operations, recipients = story.visitor.operations(story.campaign), []
    models_of = story.visitor.game_pages(story.campaign.game).models_of
    for team in await operations.list_teams(story.campaign.id):
        recipients.append((team.id, team.name))
        if models_of:
            recipients += ((model.id, f"{team.name}: {model.name}") for model in models_of(team))
    return recipients


@router.get("/finish")
async def finish_page(campaign_id: str, visitor: Organiser, storyline: str = "") -> Response:
    """Show the finale as it would be, with the games that it would leave out."""
    story = await _Story.load(visitor, campaign_id, storyline)
    if story.subject.finale:
        return visitor.redirect(story.url("/finale"), f"{story.subject.name} has already finished.", good_news=False)
    preview = await story.finish(story.subject.id, {}, preview=True)
    shown = [("seen", _table_digest(preview.finale)), *(("_answered", fingerprint(each)) for each in preview.warnings)]
    return story.page("finish", finale=preview.finale, warnings=preview.warnings, shown=shown)


def _table_digest(finale: Finale | None) -> str:
    """Return a hash of each team's place and record. Points spent in the meantime do not change it."""
    return digest_of(finale and [(row.team_id, row.rank, row.wins, row.draws, row.losses) for row in finale.standings])


@router.post("/finish")
async def finish(campaign_id: str, visitor: Organiser, storyline: str = "") -> Response:
    """Finish the story, unless its table is no longer the one that the page showed."""
    story = await _Story.load(visitor, campaign_id, storyline)
    async with visitor.show_again_if_refused(lambda visitor: finish_page(campaign_id, visitor, storyline)):
        preview = await story.finish(story.subject.id, {}, preview=True)
        if _table_digest(preview.finale) != visitor.form.text("seen"):
            detail = "Nothing has been finished: the table has changed since you opened this page. Check it again."
            raise refused_because(detail, status=409, code="changed-since")
        await write_or_ask(visitor.form, story.finish, story.subject.id, {}, asks_about=lambda _: True)
    return visitor.redirect(story.url("/finale"), f"{story.subject.name} has finished.")


@router.post("/honours")
async def award_honour(campaign_id: str, visitor: Organiser, storyline: str = "") -> Response:
    story, form = await _Story.load(visitor, campaign_id, storyline), visitor.form
    if story.subject.finale is None:
        detail = f"The honour was not awarded, because the finish of {story.subject.name} has been undone."
        raise refused_because(detail, status=409, code="not-finished")
    body = {
        "title": form.text("title"),
        "recipient_id": form.text("recipient_id"),
        "detail": form.text("detail") or None,
        "storyline_id": storyline or None,
    }
    async with visitor.show_again_if_refused(lambda visitor: finale_page(campaign_id, visitor, storyline)):
        honour = await write_or_ask(form, visitor.api.award_honour, campaign_id, body)
    return visitor.redirect(story.url("/finale"), f"{honour.title} goes to {honour.recipient}.")
