"""A campaign's played games, numbered in the order in which they were played."""

from pydantic import Field

from cliffhanger.schemas.common import Output

CHAPTERS_A_PAGE = 12
MOST_MILESTONES = 12
MOST_EARNERS = 200


class Chapter(Output):
    """A played episode or battle, with its place in the story."""

    episode_id: str
    number: int = Field(description="Its place among all the campaign's played games, from 1.")
    position: int = Field(description="Its place among those that the filters leave, from 1.")
    earned: dict[str, int] = Field(
        description="For each team in `earnings_of`, its earnings in all ledgers from those games, up to this one."
    )


class Story(Output):
    """One page of a campaign's played games."""

    length: int = Field(description="How many played games the filters leave.")
    chapters: list[Chapter] = Field(description=f"At most {CHAPTERS_A_PAGE}, newest first.")
    has_earlier: bool = Field(description="Whether the next page has any chapters.")
    milestones: list[Chapter] = Field(
        description=f"For a chart: at most {MOST_MILESTONES}, evenly spread, oldest first and ending with the newest."
    )
