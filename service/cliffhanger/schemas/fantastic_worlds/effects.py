"""The words in which an ability's data says what it does in a live game."""

from typing import Literal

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
"""What only the players can see, and so a step says."""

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
"""A change to a rule that is not a number added."""

Ray = Literal["demoralizing", "disruptor", "graviton", "stun"]
Action = Literal["shoot", "fight"]
Moment = Literal[Action, "targeted", "defended", "wounded", "friend-wounded", "friend-panics", "activation", "any"]
"""When an ability that needs the board is called to mind. With `any`, it is only listed on the model."""
