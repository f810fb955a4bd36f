"""What a team builder needs to know about builds that may not yet be legal."""

from pydantic import Field

from cliffhanger.core.faults import Advice
from cliffhanger.schemas.common import Count, Input, Output, example
from cliffhanger.schemas.fantastic_worlds.book import Source
from cliffhanger.schemas.fantastic_worlds.builds import CharacterIn
from cliffhanger.schemas.fantastic_worlds.teams import MAX_MODELS, Character, RosterEntry


class AppraisalsIn(Input):
    model_config = example({"characters": [{"name": "Pike", "archetype": "soldier"}], "offers_for": 0})

    characters: list[CharacterIn] = Field(max_length=MAX_MODELS)
    offers_for: Count | None = Field(default=None, description="The index of the model whose `offers` are wanted.")


class Tally(Output):
    used: int
    limit: int | None
    source: Source = Field(description="Of the limit.")
    breaches: list[Advice] = Field(default=[], description="For an area: how it passes its maximum.")


class Offer(Output):
    """A line that a build might have. An upgrade has one for each weapon that it fits."""

    id: str
    weapon: str | None
    name: str
    effect: str
    area: str
    cost: int = Field(description="Of one step.")
    levels: list[int] = Field(description="Those worth offering, the first step first.")
    choices: list[str]
    one_choice: bool
    listed: bool = Field(description="If false, it must be vouched for.")
    opened_by: str | None = Field(description="The name of the feature that it needs.")
    assumed: bool = Field(description="Whether its place on the list, its price or its highest level is a guess.")


class Appraisal(Output):
    character: Character = Field(description="Its ids are empty.")
    may_lead: bool
    points: Tally | None = Field(description="Null for a printed or written sheet.")
    areas: dict[str, Tally] = Field(description="Points in each area of the list; under `virtue-flaw`, a count.")
    may_vouch: bool
    offers: list[Offer]


class Appraisals(Output):
    items: list[Appraisal]


class Builds(Output):
    items: list[RosterEntry]
