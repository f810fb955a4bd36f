"""The steps that roll: tests, attacks, falls and recovery."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.common import Flag, RuleId, example
from cliffhanger.schemas.fantastic_worlds.effects import Declared
from cliffhanger.schemas.fantastic_worlds.live.base import ActionStep, Points, RollingStep
from cliffhanger.schemas.fantastic_worlds.values import Location, Modifier, Score, Stat
from cliffhanger.schemas.live import Ref, Step

RangeBand = Literal["short", "medium", "long"]
Inches = Annotated[int, Field(strict=True, ge=0, le=200, description="Rounded up.")]
Height = Annotated[int, Field(strict=True, ge=0, le=8)]
Circumstances = Annotated[list[Declared], Field(max_length=12, description="What abilities and items may depend on.")]
Chosen = Annotated[list[RuleId], Field(max_length=5, description="Ids from the model's `options`.")]
Items = Annotated[list[Ref], Field(max_length=5, description="The team's equipment that the model has to hand.")]
ArmorPoints = Annotated[dict[Location, Points], Field(description="Hero Points on DR, paid for each hit.")]

WoundTaker = Annotated[
    Ref | None, Field(description="The model that takes any wound instead, by Devotion or Inept Fighter.")
]


class StatTest(RollingStep):
    """Tests a stat: a d10 plus the stat must make 10 (p. 6)."""

    model_config = example({"kind": "test", "model_id": "k3f79xqam2wd-2", "stat": "dodge", "difficulty": 2})

    kind: Literal["test"]
    model_id: Ref
    stat: Stat
    difficulty: Annotated[int, Field(strict=True, ge=0, le=3)] = 0
    modifier: Modifier = 0
    circumstances: Circumstances = []
    equipment_ids: Items = []


class OpposedRoll(RollingStep):
    """Makes an opposed roll, in which the model must beat the target's total (p. 6)."""

    kind: Literal["opposed"]
    model_id: Ref
    target_id: Ref
    stat: Stat
    target_stat: Stat | None = Field(
        default=None, description="The stat that the target rolls on; by default the same as `stat`."
    )
    modifier: Modifier = 0
    target_modifier: Modifier = 0
    circumstances: Circumstances = []


class AttackStep(ActionStep):
    """The fields that shooting and close combat share."""

    target_id: Ref
    weapon: RuleId = Field(description="A key of the model's `weapons`.")
    modifier: Modifier = 0
    circumstances: Circumstances = []
    using: Chosen = []
    ws_points: Points = Field(default=0, description="Hero Points on WS, paid for each hit.")
    dr_points: ArmorPoints = {}
    wound_taken_by: WoundTaker = None


class Shoot(AttackStep):
    """Fires or throws a weapon (pp. 15-16). Height, flight, mounts and lying prone are read from the board."""

    model_config = example(
        {
            "kind": "shoot",
            "model_id": "k3f79xqam2wd-2",
            "target_id": "k3f79xqam2wd-9",
            "weapon": "pistol-energy",
            "inches": 12,
            "cover": "obscured",
        }
    )

    kind: Literal["shoot"]
    inches: Inches | None = Field(default=None, description="The range, rounded up. Send this or `band`.")
    band: RangeBand | None = Field(default=None, description="The range band; by default the weapon's nearest.")
    range_points: Points = Field(default=0, description="Hero Points on range, an inch each.")
    action: Literal["shoot", "snap", "move", "go-prone", "stand"] = "shoot"
    second_weapon: RuleId | None = Field(
        default=None, description="The other weapon, when two one-handed weapons are fired together."
    )
    suppressing: Flag = False
    sustained: Annotated[int, Field(strict=True, ge=0, le=20)] = Field(
        default=0, description="For how many turns before this one a Ray Gun has been held on the target."
    )
    cover: Literal["none", "obscured", "touching"] = "none"
    exposed: Flag = Field(
        default=False, description="Whether the target stands high with none of it hidden by the terrain."
    )
    target_moved: Inches = 0
    target_using: Chosen = []
    lucky_shot: Flag = Field(
        default=False, description="Whether a Lucky point fires the gun, if a Jumpy model drops it."
    )


class Fight(AttackStep):
    """Makes one attack in close combat (pp. 16-20)."""

    kind: Literal["fight"]
    intent: Literal["wound", "disarm", "throw", "lift"] = "wound"
    target_weapon: RuleId | None = Field(
        default=None, description="The weapon to knock away in a disarm; by default the target's first."
    )
    charge: Flag = Field(default=False, description="Whether the attacker moved 2 inches or more.")
    counter_charge: Flag = Field(
        default=False, description="Whether the target also moved 2 inches or more, from a Wait."
    )
    terrain: Flag = Field(default=False, description="Whether the fight is over or around terrain.")
    height: Literal["level", "above", "below"] = Field(default="level", description="Where the attacker stands.")
    against_wall: Flag = False
    target_against_wall: Flag = False
    knockdown: Flag = Field(
        default=True,
        description="Whether to knock down at once, on winning by 10 or more. If not, `knock-down` may follow.",
    )


class KnockDown(Step):
    """Chooses the knockdown, after an attack in close combat that won by 10 or more (p. 17)."""

    kind: Literal["knock-down"]
    model_id: Ref = Field(description="The attacker.")


class Withdraw(ActionStep):
    """Leaves close combat. Losing an opposed BRAWN roll gives the target a free attack (p. 18)."""

    kind: Literal["withdraw"]
    target_id: Ref
    target_weapon: RuleId | None = Field(
        default=None, description="The target's weapon for the free attack; by default its strongest."
    )
    ally_engaged: Flag = Field(
        default=False, description="Whether a friend is in the same fight, in which case nothing is rolled."
    )


class BreakFree(ActionStep):
    """Tries to break free from being held aloft (p. 19) or entangled (p. 69)."""

    kind: Literal["break-free"]


class BareHit(RollingStep):
    """Inflicts a hit that needs no attack roll, as from a trap."""

    kind: Literal["hit"]
    model_id: Ref
    ws: Score
    location: Location | None = Field(
        default=None, description="Where the hit lands; by default the location is rolled."
    )
    hits: Annotated[int, Field(strict=True, ge=1, le=10)] = 1
    by: Ref | None = Field(default=None, description="The model to credit with a takedown.")
    dr_points: ArmorPoints = {}
    wound_taken_by: WoundTaker = None


class Fall(RollingStep):
    """Makes a model fall."""

    kind: Literal["fall"]
    model_id: Ref
    levels: Annotated[Height, Field(ge=1)] | None = Field(
        default=None, description="How many levels it falls; by default, all the way to the ground."
    )


class Climb(ActionStep):
    """Climbs up one level. Above level 1 it takes a DODGE test (p. 12)."""

    kind: Literal["climb"]
    modifier: Modifier = 0
    equipment_ids: Items = []


class Fly(ActionStep):
    """Takes off, lands or changes level. Two levels while moving take a DODGE test (p. 13)."""

    kind: Literal["fly"]
    level: Height
    moving: Flag = Field(default=True, description="Whether it also moves across the table.")
    land: Flag = False


class Recover(RollingStep):
    """Rolls every test that a model owes as its turn begins: poison, waking, stun, panic, a robot's control."""

    model_config = example({"kind": "recover", "model_id": "k3f79xqam2wd-2"})

    kind: Literal["recover"]
    model_id: Ref
    far_from_master: Flag = Field(default=False, description="Whether a robot is more than 6 inches from its master.")


class Treat(ActionStep):
    """Tests BRAINS to restore one box, by Medical Knowledge, Robotics or a Medkit (pp. 73, 92)."""

    kind: Literal["treat"]
    target_id: Ref
    location: Location | None = Field(default=None, description="The location to heal. Leave it out to cure poison.")
    alien: Flag = Field(default=False, description="Whether the patient is of another species.")
    equipment_ids: Items = []


class UseAbility(ActionStep):
    """Uses an ability: rolls any test that its data names, and applies what follows."""

    kind: Literal["use-ability"]
    ability: RuleId
    target_id: Ref | None = None
    other_ids: list[Ref] = Field(
        default=[],
        max_length=50,
        description="Further targets, the friends who hear out Arrogance, or the creatures of an Information Dump.",
    )
    target_weapon: RuleId | None = Field(default=None, description="The weapon that a Hustler asks for.")
    modifier: Modifier = 0
    hero_points: Points = Field(
        default=0, description="Hero Points spent to lower the target's roll, as Baleful Gaze allows."
    )
    equipment_ids: Items = []


CombatStep = (
    StatTest
    | OpposedRoll
    | Shoot
    | Fight
    | KnockDown
    | Withdraw
    | BreakFree
    | BareHit
    | Fall
    | Climb
    | Fly
    | Recover
    | Treat
    | UseAbility
)
AttackIn = Annotated[Shoot | Fight, Field(discriminator="kind")]
