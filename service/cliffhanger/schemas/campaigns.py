"""Campaigns and storylines, whatever the game."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from cliffhanger.core.dice import DiceMode
from cliffhanger.schemas.clubs import Club, Member, Status
from cliffhanger.schemas.common import Id, Input, Name, Output, Prose, Reason, Receipt, WriteIn, example
from cliffhanger.schemas.finales import Finale
from cliffhanger.schemas.ranking import Ranking

TeamKind = Literal["player", "gamemaster"]
EpisodeStatus = Literal["planned", "pending", "played", "retired"]
EpisodeSort = Literal["entry", "date"]
_ChosenRanking = Annotated[
    Ranking | None, Field(description="How the standings are ordered. Null orders them by victories, with no points.")
]
_Finale = Annotated[Finale | None, Field(description="How it ended, once an organiser has finished it.")]


class GameInfo(Output):
    """A game that this server can run campaigns of."""

    id: str
    name: str
    ledgers: list[str]
    ruleset: str = Field(description="The hash of the game's data in this release.")


class BaseCampaignIn(WriteIn):
    """The fields that create a campaign of any game."""

    name: Name
    dice: DiceMode = Field(
        default="either", description="Who rolls the dice. With `either`, the server rolls when no `die` is sent."
    )
    ranking: _ChosenRanking = None


class BaseCampaignPatch(WriteIn):
    """The changes that can be made to a campaign of any game."""

    name: Name | None = None
    status: Status | None = None
    dice: DiceMode | None = None
    ranking: _ChosenRanking = None


class BaseCampaign(Output):
    """What a reply says of a campaign of any game."""

    id: str
    club_id: str
    name: str
    game: str
    status: Status
    dice: DiceMode
    commitment: str = Field(description="The SHA-256 of the secret dice seed.")
    ruleset: str = Field(description="The hash of the game's data that this campaign is pinned to.")
    created_at: datetime
    ranking: _ChosenRanking = None
    finale: _Finale = None

    @property
    def is_running(self) -> bool:
        """Whether it is neither retired nor finished."""
        return self.status == "active" and self.finale is None


class TeamDetails(BaseModel):
    """What a player says about a team, in any game.

    The requests that found a team, their commands and fact, and the replies all inherit these fields. They are
    written to the journal, so a new one needs a default, and its validation may never become stricter.
    """

    name: Name


class TeamDetailsPatch(BaseModel):
    """The fields of `TeamDetails` as a PATCH sends them. One that is left out, or null, stays as it is."""

    name: Name | None = None


class BaseTeamPatch(TeamDetailsPatch, WriteIn):
    """The changes that can be made to a team of any game."""

    status: Status | None = None
    player_id: Id | None = Field(default=None, description="The member to hand the team over to.")


class BaseTeam(TeamDetails, Output):
    """What a reply says of a team of any game."""

    name: str
    campaign_id: str
    status: Status
    player_id: str | None = Field(description="The member who owns the team; null when the site admin does.")


class StorylineIn(WriteIn):
    model_config = example({"name": "The Crystal Moons"})

    name: Name
    synopsis: Prose = ""


class StorylinePatch(WriteIn):
    name: Name | None = None
    status: Status | None = None
    synopsis: Prose | None = None


class Storyline(Output):
    """A named group of a campaign's episodes."""

    id: str
    campaign_id: str
    name: str
    status: Status
    synopsis: str
    finale: _Finale = None

    @property
    def is_running(self) -> bool:
        """Whether it is neither retired nor finished."""
        return self.status == "active" and self.finale is None


class WrittenStoryline(Storyline, Receipt):
    """A storyline after a write, with the write's receipt."""


PossibleDuplicateIds = Annotated[
    list[str], Field(description="The games that the `possible-duplicate` warnings name, in the same order.")
]
_SeenResult = Annotated[
    int | None,
    Field(
        strict=True,
        ge=1,
        le=100_000_000,
        description="The episode's `result_seq` as you saw it. If it has another result now, 409 `result-changed`.",
    ),
]


class ConfirmIn(WriteIn):
    """Which pending result is being confirmed."""

    model_config = example({"result_seq": 12})

    result_seq: _SeenResult = None


class DisputeIn(WriteIn):
    """The reason for disputing a pending result."""

    model_config = example({"reason": "The guard was only stunned."})

    reason: Reason = "No reason given."
    result_seq: _SeenResult = None


class ChannelIn(Input):
    """The campaign to link a Discord channel to."""

    model_config = example({"campaign_id": "k3f79xqam2wd"})

    campaign_id: Id


class Channel(Output):
    """A Discord channel that is linked to a campaign."""

    id: str = Field(description="Discord's id for the channel.")
    campaign_id: str


class OwnTeam(Output):
    """A team that the caller owns."""

    id: str
    campaign_id: str
    name: str
    status: Status
    game: str | None = Field(default=None, description="The id of the campaign's game, such as `fantastic-worlds`.")


class Waiting(Output):
    """Something that one of the caller's teams has still to do."""

    kind: str = Field(
        description="What is waiting: `result`, `confirmation`, or one of the game's own, such as `injury`."
    )
    campaign_id: str
    team_id: str
    id: str = Field(description="The episode, injury or team to act on.")
    detail: str


class Me(Output):
    """The caller, with their club, their teams and what those teams have still to do."""

    id: str | None = Field(description="The member's id; null for the site admin and for a share token.")
    name: str
    role: Literal["admin", "organiser", "player", "bot", "spectator"]
    club_id: str | None
    member: Member | None
    club: Club | None
    campaign_id: str | None = Field(description="The campaign that a share token reads.")
    teams: list[OwnTeam]
    waiting: list[Waiting]
    token_id: str | None = Field(default=None, description="The token that was sent; null for the site admin's.")
