"""Episodes and their results."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.campaigns import EpisodeStatus, PossibleDuplicateIds
from cliffhanger.schemas.common import (
    Count,
    Day,
    Flag,
    Id,
    Input,
    Name,
    Output,
    Positive,
    Prose,
    Reason,
    Receipt,
    RuleId,
    WriteIn,
    example,
)
from cliffhanger.schemas.fantastic_worlds.teams import MAX_MODELS
from cliffhanger.schemas.fantastic_worlds.values import Ids, Location
from cliffhanger.schemas.ledgers import Award as Award
from cliffhanger.schemas.ledgers import PaidAwards

MAX_TEAMS_IN_EPISODE = 20

EndState = Literal["standing", "unconscious", "killed", "captured"]
TeamIds = Annotated[list[Id], Field(min_length=1, max_length=MAX_TEAMS_IN_EPISODE)]


class EpisodeDetails(WriteIn):
    """The optional fields that planning an episode and changing one share."""

    played_on: Day | None = Field(
        default=None, description="The date of the game. A result dated before a team's latest game is a late entry."
    )
    storyline_id: Id | None = None
    write_up: Prose = ""
    scenario: Name | None = Field(
        default=None,
        description="A scenario's id, which sets whichever of `grade_limit`, `on_sale` and `recruiting` are not sent. "
        "Other text is only a label.",
    )
    grade_limit: Positive | None = Field(default=None, description="The most grades that a team may field.")
    on_sale: Ids | None = Field(default=None, description="The items on sale before the episode; null for all.")
    recruiting: Flag = Field(default=True, description="Whether its teams may recruit before it.")


class EpisodeIn(EpisodeDetails):
    model_config = example({"title": "The Crystal Trap", "team_ids": ["k3f79xqam2wd-1"], "played_on": "2027-01-14"})

    title: Name
    team_ids: TeamIds


class EpisodePatch(EpisodeDetails):
    """Changes to an episode. Only what is sent changes.

    Once there is a result, only `title`, `storyline_id` and `write_up` may change.
    """

    model_config = example({"write_up": "The bridge gave way with the Queen still on it."})

    title: Name | None = None
    team_ids: TeamIds | None = None
    status: Literal["planned", "retired"] | None = None


class Clue(Input):
    """A clue that a team holds, and the Heroic Experience that it is worth."""

    points: Count
    label: Name | None = None


class Bonus(Input):
    """Extra points for a team, from the scenario or from an organiser."""

    ledger: Literal["heroic", "reputation"]
    points: Positive
    reason: Reason
    # Left out when null, so that results which were journalled without it are written the same.
    offer: RuleId | None = Field(
        default=None,
        exclude_if=lambda offer: offer is None,
        description="Which of the scenario's `bonuses` this is. One that it does not offer needs an organiser.",
    )


class Fielded(Input):
    """A model that took part in a game, and how it ended the game."""

    id: Id
    state: EndState = "standing"
    lost: list[Location] = Field(default=[], max_length=5, description="Locations with no boxes left at the end.")


class Takedown(Input):
    """A model that this team took down, and optionally which of its own models did it."""

    id: Id = Field(description="Another team's model that this team killed or knocked out; or, for heroes, captured.")
    by: Id | None = None


class TeamResult(Input):
    """What one team fielded, achieved and lost in a game."""

    team_id: Id
    side: Name | None = Field(default=None, description="The name of the team's side. Teams of one side are allies.")
    victory: Flag = False
    acts: Annotated[int, Field(strict=True, ge=0, le=100)] = 0
    unused_hero_points: Count = 0
    clues: list[Clue] = Field(default=[], max_length=50)
    characters: list[Fielded] = Field(max_length=MAX_MODELS, description="The models fielded.")
    takedowns: list[Takedown] = Field(default=[], max_length=500)
    bonuses: list[Bonus] = Field(default=[], max_length=20)
    equipment_used: list[Id] = Field(
        default=[], max_length=100, description="The ids of the items used. Only one-use items are used up."
    )


class Result(Input):
    """The result of a game, team by team."""

    teams: list[TeamResult] = Field(min_length=1, max_length=MAX_TEAMS_IN_EPISODE)
    played_on: Day | None = Field(default=None, description="The date of the game; by default the episode's own date.")


class ResultIn(Result, WriteIn):
    model_config = example(
        {
            "teams": [
                {
                    "team_id": "k3f79xqam2wd-1",
                    "victory": True,
                    "acts": 1,
                    "unused_hero_points": 5,
                    "clues": [{"points": 2, "label": "The torn map"}],
                    "characters": [{"id": "k3f79xqam2wd-2", "state": "unconscious", "lost": ["torso"]}],
                }
            ]
        }
    )


class Episode(Output):
    """One game of a campaign, planned or played."""

    id: str
    campaign_id: str
    title: str
    status: EpisodeStatus
    team_ids: list[str]
    played_on: date | None
    storyline_id: str | None
    write_up: str
    scenario: str | None
    grade_limit: int | None
    on_sale: list[RuleId] | None
    recruiting: bool
    result: Result | None
    result_seq: int | None = Field(description="The journal entry that holds the result.")
    awaiting: list[str] = Field(description="The teams that have still to confirm a pending result.")
    dispute: str | None = Field(description="Why the last reported result was disputed.")
    disputed_result: Result | None = Field(
        default=None, description="The result that was disputed, until the next is reported."
    )
    round_id: str | None = Field(default=None, description="The round that it is a table of.")
    forfeited_by: str | None = Field(default=None, description="The team that did not come.")
    awards: PaidAwards = []


class WrittenEpisode(Episode, Receipt):
    """An episode after a write, with the write's receipt and any points awarded."""

    awards: list[Award] = Field(
        description="The points that this write posted or, for a report left pending, would post."
    )
    possible_duplicate_ids: PossibleDuplicateIds = []
