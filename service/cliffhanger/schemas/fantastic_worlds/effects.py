"""How an ability's data says what it does, to a sheet and in a live game."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from cliffhanger.schemas.common import Count, Flag, Input, Name, Prose, RuleId
from cliffhanger.schemas.fantastic_worlds.values import (
    D10,
    Ids,
    Level,
    Location,
    Modifier,
    Score,
    Stat,
    Track,
)

Declared = Literal[
    "animal",
    "climbing",
    "mountain-hazard",
    "outdoors",
    "piloting",
    "repairing",
    "same-target",
    "spotting",
    "trap",
]
"""The circumstances that only the players can see, and that a step must therefore state."""

Circumstance = Literal[
    Declared,
    "shooting",
    "fighting",
    "armed",
    "unarmed",
    "target-moved",
    "target-still",
    "target-lying-low",
    "target-camouflaged",
    "waking",
    "rallying",
    "out-of-control",
]

Knack = Literal[
    "aims-blows",
    "aims-shots",
    "club-fists",
    "dives-prone",
    "dodges-twice",
    "doubles-ws",
    "entangles",
    "fights-prone",
    "frightens-on-charge",
    "guts-instead",
    "heals",
    "ignores-pain",
    "loyal",
    "needs-no-orders",
    "never-fights",
    "poisons",
    "re-rolls-dodge",
    "remote-control",
    "repairs-robots",
    "stands-freely",
    "stays-aloft",
    "steady-flight",
    "throws-with-blade",
    "two-weapons",
]
"""A change that an ability makes to a rule, other than adding a number."""

Ray = Literal["demoralizing", "disruptor", "graviton", "stun"]
Action = Literal["shoot", "fight"]
Moment = Literal[Action, "targeted", "defended", "wounded", "friend-wounded", "friend-panics", "activation", "any"]
"""When a live game reminds the players of an ability. With `any`, the ability is only listed on the model."""

CueMoment = Literal[
    Action,
    "targeted",
    "unmeasured-shot",
    "defended",
    "wounded",
    "wounded-by-hand",
    "friend-wounded",
    "friend-wounded-by-hand",
    "friend-panics",
    "begin",
    "turn",
    "activation",
    "climb",
    "fly",
    "encounter",
    "friend-encounter",
    "clue",
    "used",
    "failed",
]
"""When a live game tells an ability's cue. The API sends these as open strings, so that more can be added."""


class Situational(Input):
    """A modifier that applies only in some circumstances.

    The target `to-be-hit` is added to an attack on the model, and `roll` to a roll that has no stat.
    """

    target: Literal[Stat, "ws", "to-hit", "to-be-hit", "roll"]
    add: Modifier
    when: Name
    needs: Annotated[list[Circumstance], Field(max_length=5)] | None = Field(
        default=None, description="The circumstances that must all hold for it to apply. Null leaves it to the players."
    )
    weapons: Ids = Field(
        default=[], description="The weapons whose attacks it applies to. If none is named, it applies to any."
    )


class OptIn(Input):
    """The terms of an ability that counts only in an attack that names it."""

    when: Literal[Action, "shot-at"]
    hero_points: Score = 0


class Mishap(Input):
    """An attack die that goes wrong. A shot is lost with it."""

    action: Action
    die: D10
    outcome: Literal["hurts", "drops"]
    ws: Score | None = Field(default=None, description="The WS of the hit on the attacker; null for the weapon's own.")
    lucky: Flag = Field(default=False, description="Whether a Hero Point of the model's own saves the shot.")


class Hindrance(Input):
    """Changes to a model's stats, and actions barred to it, which last until its turn is over."""

    adds: dict[Stat, Modifier] = {}
    sets: dict[Stat, Score] = {}
    bars: list[Action] = Field(default=[], max_length=2)


class Quirk(Hindrance):
    """A hindrance that a model suffers when a d10 falls within `rolls`."""

    rolls: tuple[D10, D10]
    text: Name


class Use(Input):
    """The roll for using an ability: the model's own test, the target's, or an opposed roll."""

    roll: Literal["own", "target", "opposed"]
    stat: Stat
    action: Flag = Field(default=False, description="Whether using it is the model's action for the turn.")
    with_move: Flag = Field(default=False, description="Whether that action may be combined with a move.")
    circumstances: list[Circumstance] = Field(default=[], max_length=5)
    panics: Flag = Field(default=False, description="Whether the target's test is one against panic.")
    ws: Score | None = Field(default=None, description="The WS of a hit on a target that fails.")
    up_to_grade: Flag = Field(default=False, description="Whether it works only on grades up to the ability's level.")
    takes_hero_points: Flag = Field(
        default=False, description="Whether Hero Points may be spent, each lowering the target's roll by 1."
    )


class Power(Input):
    """What follows from using an ability, and what that costs. Without a `use`, it needs no roll."""

    effect: RuleId | None = Field(
        default=None, description="What follows, such as `hide` or `swap-places`. Null leaves it to the players."
    )
    action: Flag = Field(default=False, description="For an ability with no roll, whether it is the model's action.")
    hero_points: Score = 0
    once: Flag = Field(default=False, description="Whether it may be used only once in a game.")
    recharge: Score = Field(default=0, description="The turns that must pass between two uses.")


class Cue(Input):
    """A sentence that tells the players what they must apply, and the moments at which a live game says it."""

    at: list[RuleId] = Field(
        min_length=1, max_length=10, description=f"The moments. So far: {', '.join(get_args(CueMoment))}."
    )
    text: Prose


class StandIn(Input):
    """Skills that an item or ability lends at a fixed BRAINS. A model that has the skill gains `add` instead."""

    skills: Ids
    brains: Score
    add: Modifier = 0


class WeaponChange(Input):
    """What each level of an upgrade adds to its weapon."""

    ws: Modifier = 0
    range: Modifier = 0


class Shell(Input):
    """An exo-skeleton, which adds `dr` to each chosen location.

    Each `dr_per_penalty` points of that DR, or part of them, cost 1 DODGE or SPEED.
    """

    dr: Level
    dr_per_penalty: Level


class Wings(Input):
    """The FLIGHT that wings give. `trade` inches of SPEED may be given up for as many more of FLIGHT."""

    flight: Level
    trade: Level
    later_boxes: list[Score] = Field(default=[], max_length=19, description="FLIGHT after each wound to the wings.")


class Mount(Input):
    """The DR and wound tracks of a model's mount."""

    dr: Score
    tracks: dict[Stat, Track]


class Modifies(Input):
    """What each level of an ability changes. Nothing `situational` ever goes on a track."""

    tracks: dict[Stat, Modifier] = {}
    dr: dict[Location, Modifier] = {}
    dr_vs_energy: dict[Location, Modifier] = {}
    weapon: WeaponChange | None = None
    situational: list[Situational] = Field(default=[], max_length=10)
    restores_last_box: Flag = False
    shell: Shell | None = None
    wings: Wings | None = None
    mount: Mount | None = None
    sentient: Flag = False
    controls_robots: Flag = False
    initiative: Modifier = 0
    activation: Modifier = Field(default=0, description="What is added to DODGE for the order of activation.")
    attacks: Count = Field(default=0, description="Further attacks in close combat, in each turn.")
    reach: Count = Field(default=0, description="How many levels away a flyer can be struck from the ground.")
    close_range: Count = Field(default=0, description="The inches added to the range of an attack in close combat.")
    unarmed_range: Count = Field(default=0, description="The least range of an unarmed attack, at any level.")
    counters: Flag = Field(default=False, description="Whether a Hero Point buys an attack after a defence in melee.")
    hero_points_a_turn: Count = Field(
        default=0, description="Hero Points for this model only, which are lost when the turn ends."
    )
    knacks: list[Knack] = Field(default=[], max_length=10)
    opt_in: OptIn | None = None
    ray: Ray | None = None
    mishap: Mishap | None = None
    each_turn: list[Quirk] = Field(
        default=[], max_length=10, description="The quirks that a d10 is rolled on every turn."
    )
    use: Use | None = None
    power: Power | None = None
    breather: Score = Field(default=0, description="The highest d10 on which a head wound breaks its breather.")
    takes_wounds: Flag = Field(default=False, description="Whether it may take a wound in place of a team-mate.")
    passes_wounds: Flag = Field(
        default=False, description="Whether a Hero Point of its own passes a wound in close combat to a bystander."
    )
    disdains: Flag = Field(default=False, description="Whether it may start no fight with a lower grade.")
    stands_in: StandIn | None = None
    immune_to: Ids = []
    flies: Score = Field(default=0, description="The top speed of a flying device.")
    carries: Count = Field(
        default=0, description="How many models may hang on to it in flight, without dragging it down."
    )
    guides: Modifier = Field(default=0, description="What friends within 6 inches add against a trap outdoors.")
    sees_in_dark: Flag = False
