"""Prizes: the crown, the prototype or the territory that a story is about."""

from pydantic import Field

from cliffhanger.schemas.clubs import Status
from cliffhanger.schemas.common import Flag, Id, Name, Output, Prose, Receipt, WriteIn, example


class PrizeIn(WriteIn):
    """A new prize."""

    model_config = example({"name": "The Crown of Mars"})

    name: Name
    description: Prose = ""
    first_holder_id: Id | None = Field(default=None, description="The team that holds it until it is won.")


class PrizePatch(WriteIn):
    """Changes to a prize. Send only what changes."""

    model_config = example({"status": "retired"})

    name: Name | None = None
    description: Prose | None = None
    status: Status | None = Field(default=None, description="A retired prize keeps its past, and takes no new stake.")
    first_holder_id: Id | None = Field(default=None, description="Null says that nobody held it at first.")


class StakeIn(WriteIn):
    """A request to stake a prize on a game, or to withdraw it."""

    model_config = example({"episode_id": "k3f79xqam2wd-9", "staked": True})

    episode_id: Id = Field(description="An episode or a battle, played or not.")
    staked: Flag = True


class Holder(Output):
    """A team that holds a prize, or once won it."""

    team_id: str
    name: str


class Stake(Output):
    """A game that a prize is staked on."""

    episode_id: str
    title: str
    played: bool
    winners: list[Holder] = Field(description="Who took the prize in it. Empty if it is unplayed, or nobody won.")


class Prize(Output):
    """A prize, and who holds it. That is worked out on reading, so it follows a correction."""

    id: str
    campaign_id: str
    name: str
    description: str
    status: Status
    first_holder_id: str | None
    holders: list[Holder] = Field(
        description="The `winners` of the last stake that had any, or else the first holder. Allies share it."
    )
    stakes: list[Stake] = Field(
        description="The played games in the story's order, then those that can still be played."
    )


class WrittenPrize(Prize, Receipt):
    """A prize, with the write's receipt."""
