"""The numbers in the rules of Space Assassin, and the values that its requests are made of."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.common import Output

MAX_SCORE = 30
"""For all that a sheet counts, but for STAMINA."""

Gun = Literal["electric-lash", "assault-blaster"]
FightWeapon = Literal[Gun, "unarmed"]
Ware = Literal[Gun, "grenade", "gravity-bomb", "armor"]
RolledScore = Literal["skill", "stamina", "luck", "armor", "points"]
Damage = Annotated[int, Field(ge=1)] | Literal["d6"]
Score = Annotated[int, Field(strict=True, ge=0, le=MAX_SCORE)]


class AssassinScoreRoll(Output):
    dice: int
    plus: int


class AssassinWare(Output):
    name: str
    cost: float = Field(multiple_of=0.5, description="In points.")


class AssassinBook(Output):
    scores: dict[RolledScore, AssassinScoreRoll]
    wares: dict[Ware, AssassinWare]
    damage: dict[FightWeapon, Damage] = Field(description="Of one hit in gunfire.")
    hand_to_hand_damage: int
    pep_pills: int = Field(description="How many a hero starts with.")
    pep_pill_stamina: int
    item_limit: int
