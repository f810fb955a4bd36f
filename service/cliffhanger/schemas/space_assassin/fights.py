"""Fights, and their odds."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.common import Flag, Input, Name, Output, example
from cliffhanger.schemas.space_assassin.book import FightWeapon, Gun, Score
from cliffhanger.schemas.space_assassin.rolls import AssassinRollingIn, FightRollName, ManyDice

MAX_OPPONENTS = 10

FightKind = Literal["hand-to-hand", "gunfire"]
FightStatus = Literal["fighting", "won", "lost", "broken-off"]
Stamina = Annotated[int, Field(strict=True, ge=1, le=100)]
Points = Annotated[int, Field(strict=True, ge=1, le=6)]

_GUARD = {"name": "Guard", "skill": 8, "stamina": 10}


class AssassinOpponentIn(Input):
    name: Name | None = None
    skill: Score
    stamina: Stamina
    weapon: FightWeapon = Field(default="assault-blaster", description="It counts only in gunfire.")


class AssassinEncounter(Input):
    model_config = example({"kind": "gunfire", "opponents": [_GUARD], "grenade": True})

    kind: FightKind
    opponents: list[AssassinOpponentIn] = Field(
        min_length=1, max_length=MAX_OPPONENTS, description="In the book's order, in which they are fought."
    )
    grenade: Flag = Field(default=False, description="A grenade is thrown first. The section must allow it.")


class AssassinArmedEncounter(AssassinEncounter):
    weapon: FightWeapon | None = Field(default=None, description="By default the best that the hero has.")


class AssassinFightIn(AssassinArmedEncounter, AssassinRollingIn):
    dice: dict[Literal["grenade"], ManyDice] = Field(default={}, description="One for each opponent.")


class AssassinRoundsIn(AssassinRollingIn):
    model_config = example({"to_the_end": True, "use_pep_pills": True})

    to_the_end: Flag = Field(default=False, description="Otherwise one round. A request fights 100 at most.")
    use_pep_pills: Flag = Field(default=False, description="Take one whenever none of it would be wasted.")
    dice: dict[FightRollName, ManyDice] = Field(default={}, description="By name, each in the order of rolling.")


class AssassinOpponent(Output):
    name: str
    skill: int
    stamina: int
    initial_stamina: int
    weapon: FightWeapon


class AssassinFight(Output):
    number: int = Field(description="Which of the hero's fights it is, from 1.")
    kind: FightKind
    status: FightStatus
    section: int | None
    weapon: FightWeapon
    rounds: int
    opponents: list[AssassinOpponent]


class AssassinScoresIn(Input):
    skill: Score
    stamina: Stamina
    armor: Score = 0


class AssassinHeroIn(AssassinScoresIn):
    weapon: FightWeapon = "unarmed"


class AssassinOddsIn(AssassinEncounter):
    model_config = example({"kind": "hand-to-hand", "hero": {"skill": 7, "stamina": 19}, "opponents": [_GUARD]})

    hero: AssassinHeroIn


class OutfitOddsIn(AssassinEncounter):
    model_config = example(
        {"kind": "gunfire", "hero": {"skill": 7, "stamina": 19, "armor": 8}, "points": 5, "opponents": [_GUARD]}
    )

    hero: AssassinScoresIn
    points: Points


class AssassinOdds(Output):
    win: float = Field(description="The chance of winning a fight to the end, with no pep pill.")


class AdventureOdds(AssassinOdds):
    win_with_pep_pills: float = Field(description="The same for a fight with `use_pep_pills`.")


class OutfitChoice(AssassinOdds):
    weapons: list[Gun]
    grenades: int
    armor: int = Field(description="The ARMOR bought.")


class OutfitOdds(Output):
    items: list[OutfitChoice] = Field(description="Best first. No other purchase does better than the first.")
