"""What every game's sheet needs for the forms that rename or retire a team, or one of its models."""

from fastapi import Response

from cliffhanger.core.ids import parent_of
from cliffhanger.schemas.games import Campaign
from cliffhanger.web.errors import no_such_page, refused_because
from cliffhanger.web.forms import Body
from cliffhanger.web.game import AnyEpisode, AnyModel, AnyTeam
from cliffhanger.web.pages.chapters import by_date
from cliffhanger.web.visitor import Visitor


def posted_fields(visitor: Visitor, *names: str) -> Body:
    """Return the text of each of these fields that the form has."""
    return {name: visitor.form.text(name) for name in names if visitor.form.flag(name)}


def edit_notice(name: str, typed: Body) -> str:
    """Return the notice that the team or model which now has this name was renamed, retired or brought back."""
    if "status" in typed:
        return f"{name} has retired." if typed["status"] == "retired" else f"{name} is back."
    return f"The name is now {name}."


def is_unconfirmed_retirement(visitor: Visitor) -> bool:
    return visitor.form.text("status") == "retired" and not visitor.form.confirmed


def _coming(episode: AnyEpisode) -> str:
    if episode.status == "pending":
        return f"Its result is still to be confirmed: {episode.title}"
    return f"Still to be played: {episode.title}" + (f" ({episode.played_on})" if episode.played_on else "")


async def retirement_page(visitor: Visitor, team: AnyTeam, name: str, back: str | None = None) -> Response:
    """Ask whether to retire the team or model of this name, and list the team's games that are not yet over.

    Cancel leads to `back`, or else to the team's page.
    """
    campaign = await visitor.api.get_campaign(team.campaign_id)
    episodes = await visitor.operations(campaign).list_episodes_of_team(team)
    return visitor.confirmation_page(
        f"Retire {name}?",
        f"{name} will take no further part in the campaign. Only an organiser can undo this.",
        f"Retire {name}",
        back=back or f"/{visitor.game_pages(campaign.game).team.many}/{team.id}",
        details=[_coming(each) for each in by_date(episodes) if each.status in ("planned", "pending")],
        campaign=campaign,
    )


async def own_team_and_models(visitor: Visitor, team_id: str) -> tuple[Campaign, AnyTeam, list[AnyModel]]:
    """Return a team's campaign, the team, and a list of it and its models. The visitor must be able to change it."""
    campaign = await visitor.api.get_campaign(parent_of(team_id))
    if (models_of := visitor.game_pages(campaign.game).models_of) is None:
        raise no_such_page()
    team = await visitor.operations(campaign).get_team(team_id)
    if not visitor.may_change(team):
        raise refused_because(f"{team.name} is another player's team.", status=403, code="forbidden")
    return campaign, team, [team, *models_of(team)]
