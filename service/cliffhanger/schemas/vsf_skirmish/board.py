"""What a live battle remembers, and how it is read."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.core.faults import Advice
from cliffhanger.schemas.campaigns import EpisodeStatus
from cliffhanger.schemas.common import Input, Output, WriteIn, example
from cliffhanger.schemas.live import Board, Ref, TakenStep
from cliffhanger.schemas.vsf_skirmish.battles import MOST_PARTIES
from cliffhanger.schemas.vsf_skirmish.book import WITH_CLASS, ClassOrCreature, Location, Pace, Severity, WeaponId

FighterState = Literal["standing", "out-of-action", "dead", "fled", "absent"]


class VsfWound(Input):
    location: Location
    severity: Severity


class Fighter(Output):
    """A figure on the table."""

    model_config = WITH_CLASS

    id: Ref = Field(description="That of the party's figure, if it is one.")
    name: str
    class_: ClassOrCreature = None
    party_id: Ref | None = None
    position: int = 0
    weapons: list[WeaponId] = []
    penalty: int = Field(default=0, description="Lasting, from earlier battles.")
    big_game: bool = False
    venomous: bool = False
    guards_id: Ref | None = Field(default=None, description="The character that a sidekick looks out for.")
    state: FighterState = "standing"
    wounds: list[VsfWound] = []
    poison_turns: int = 0
    booty: int = Field(default=0, description="What it carries.")
    burdened: bool = Field(default=False, description="With a prisoner, or one of the wounded.")
    prone: bool = False
    hidden: bool = False
    pace: Pace = Field(default="stationary", description="This turn's.")
    fought: bool = Field(default=False, description="This turn.")
    fired_at: bool = Field(default=False, description="This turn.")
    resting: bool = Field(default=False, description="It has healed, or been healed, in this turn.")
    oration_turns: int = Field(default=0, description="For how many turns, this one included, it goes on orating.")
    rushed_on: int | None = Field(default=None, description="The turn of its last rush.")
    roused: bool = Field(default=False, description="A creature that has made its first move.")
    healed: bool = False
    sidekick_rolled: bool = False


class Battlefield(Board):
    turn: int = 0
    parties: list[str] = []
    figures: dict[str, Fighter] = {}

    def name_of(self, roller: str) -> str | None:
        return self.figures[roller].name if roller in self.figures else None


class VsfLiveFigure(Fighter):
    light_wounds: int = Field(description="0 or 1, since two count as a severe one.")
    severe_wounds: int
    arm_penalty: int
    leg_penalty: int
    encumbered: bool
    numbers: dict[str, int] = Field(description="Its class's, less its lasting penalty. Empty for a creature.")


class VsfLiveParty(Output):
    id: Ref
    name: str
    booty: int = Field(description="What its standing figures carry, which is what it would take home.")


class VsfLiveBattle(Output):
    battle_id: Ref
    status: EpisodeStatus = Field(description="Steps can be taken only while it is `planned`.")
    begun: bool
    seq: int | None = Field(description="The newest entry of the battle's own stream; null in a preview.")
    turn: int
    parties: list[VsfLiveParty]
    figures: list[VsfLiveFigure]
    step: TakenStep | None = Field(description="The one just taken or, in a read, the last that stands.")
    warnings: list[Advice]


class VsfFinishIn(WriteIn):
    model_config = example({"victor_ids": ["k3f79xqam2wd-1"], "after": 40})

    victor_ids: list[Ref] = Field(default=[], max_length=MOST_PARTIES, description="The parties that won, if any did.")
    after: Annotated[int, Field(strict=True, ge=0, le=999_999_999)] | None = Field(
        default=None, description="The battle's `seq` as last seen."
    )
