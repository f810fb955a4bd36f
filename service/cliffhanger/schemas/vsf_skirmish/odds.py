"""The exact odds of a shot and of a round of melee."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.common import Flag, Input, Output, example
from cliffhanger.schemas.vsf_skirmish.board import VsfWound
from cliffhanger.schemas.vsf_skirmish.book import WITH_CLASS, ClassOrCreature
from cliffhanger.schemas.vsf_skirmish.steps import Few, MeleeTerms, ShotTerms


class VsfProfile(Input):
    """It has its class's weapons, and any that the request names for it."""

    model_config = WITH_CLASS

    class_: ClassOrCreature = None
    wounds: list[VsfWound] = Field(default=[], max_length=3)
    penalty: Few = 0
    prone: Flag = False
    big_game: Flag = False


class _Pair(Input):
    figure: VsfProfile = VsfProfile()
    target: VsfProfile = VsfProfile()
    swap_damage_signs: Flag = Field(default=False, description="The house rule.")


class VsfShotOddsIn(ShotTerms, _Pair):
    model_config = example({"kind": "shot", "figure": {"class": "explorer"}, "target": {"class": "flunky"}, "range": 9})

    kind: Literal["shot"]
    group: Annotated[int, Field(strict=True, ge=1, le=20)] = Field(default=1, description="Counting the target.")


class VsfMeleeOddsIn(MeleeTerms, _Pair):
    model_config = example({"kind": "melee", "figure": {"class": "officer"}, "target_weapon": "large-claws"})

    kind: Literal["melee"]


VsfOddsIn = Annotated[VsfShotOddsIn | VsfMeleeOddsIn, Field(discriminator="kind")]


class VsfRisk(Output):
    """`wounded` (and still standing), `out_of_action` and `dead` exclude each other. The rest of `hit` is scratches."""

    hit: float
    wounded: float
    out_of_action: float
    dead: float


class VsfOdds(Output):
    needed: int | None = Field(description="For a shot: the d10 hits at or under this.")
    initiative: float | None = Field(description="For a melee: the chance that the figure strikes first.")
    target: VsfRisk
    figure: VsfRisk | None = Field(description="For a melee.")
