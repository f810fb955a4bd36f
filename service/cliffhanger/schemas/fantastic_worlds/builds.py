"""How a player describes a model."""

from typing import Self

from pydantic import Field, model_validator

from cliffhanger.schemas.common import Flag, Input, Name, RuleId
from cliffhanger.schemas.fantastic_worlds.book import Archetype, PrintedSheet
from cliffhanger.schemas.fantastic_worlds.values import Level

LEADER_GRADE = 3


class AbilityIn(Input):
    """A skill, weapon, piece of equipment, size, alien feature, virtue, flaw or mount."""

    id: RuleId
    level: Level = Field(default=1, description="The levels taken: for armor, points of DR; for a weapon, how many.")
    weapon: RuleId | None = Field(
        default=None, description="The weapon that an upgrade is for; by default the first that it fits."
    )
    choices: list[RuleId] = Field(
        default=[], max_length=10, description="The choices made, from among the ability's own `choices`."
    )
    vouched: Flag = Field(
        default=False, description="Whether your book has it on this archetype's list, though our data does not."
    )


class CharacterIn(Input):
    """The build of one model. Give one of `archetype`, `pregen` and, on a gamemaster's team, `sheet`."""

    name: Name | None = Field(default=None, description="The model's name. Only a pregen may leave it out.")
    archetype: RuleId | None = None
    pregen: RuleId | None = None
    sheet: PrintedSheet | None = None
    leader: Flag = False
    abilities: list[AbilityIn] = Field(default=[], max_length=60)

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if [self.archetype, self.pregen, self.sheet].count(None) != 2:
            raise ValueError("give exactly one of archetype, pregen and sheet")
        if self.pregen and self.abilities:
            raise ValueError("a pregen keeps its printed sheet, so it takes no abilities")
        if not self.pregen and self.name is None:
            raise ValueError("name is required")
        return self


def plainest_build(archetype: Archetype) -> CharacterIn:
    """Return a legal build to start from, with only the skills that the archetype must take."""
    sure = (
        [name for name, option in area.options.items() if option.source != "assumed"][: area.must_choose]
        for area in archetype.areas.values()
    )
    return CharacterIn(
        name=archetype.name, archetype=archetype.id, abilities=[AbilityIn(id=name) for names in sure for name in names]
    )
