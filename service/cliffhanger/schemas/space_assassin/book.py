"""The numbers in the rules of Space Assassin, and the values that its requests are made of."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from cliffhanger.schemas.common import Output

MAX_SCORE = 30
"""For all that a sheet counts, but for STAMINA."""

Gun = Literal["electric-lash", "assault-blaster"]
FightWeapon = Literal[Gun, "unarmed"]
Ware = Literal[Gun, "grenade", "gravity-bomb", "armor"]
RolledScore = Literal["skill", "stamina", "luck", "armor", "points"]
Damage = Annotated[int, Field(ge=1, le=MAX_SCORE)] | Literal["d6"]
Score = Annotated[int, Field(strict=True, ge=0, le=MAX_SCORE)]


class AssassinScoreRoll(Output):
    dice: int = Field(ge=1, le=4)
    plus: Score


class AssassinWare(Output):
    name: str
    cost: float = Field(gt=0, le=MAX_SCORE, multiple_of=0.5, description="In points.")


class AssassinBook(Output):
    # An import brings an edition of its own, so each must be whole and within bounds.
    scores: dict[RolledScore, AssassinScoreRoll] = Field(min_length=len(get_args(RolledScore)))
    wares: dict[Ware, AssassinWare] = Field(min_length=len(get_args(Ware)))
    damage: dict[FightWeapon, Damage] = Field(
        min_length=len(get_args(FightWeapon)), description="Of one hit in gunfire."
    )
    hand_to_hand_damage: int = Field(ge=1, le=MAX_SCORE)
    pep_pills: Score = Field(description="How many a hero starts with.")
    pep_pill_stamina: Score
    item_limit: Score
