"""Spending experience: upgrades, jumps, recruits and equipment; and what an organiser gives for nothing."""

from typing import Literal, Self

from pydantic import Field, JsonValue, model_validator

from cliffhanger.core.dice import DieSource
from cliffhanger.core.faults import Rule
from cliffhanger.schemas.common import Flag, Id, Input, Output, Reason, Receipt, RuleId, WriteIn, example
from cliffhanger.schemas.fantastic_worlds.builds import AbilityIn, CharacterIn
from cliffhanger.schemas.fantastic_worlds.teams import Character
from cliffhanger.schemas.fantastic_worlds.values import D10, Location

TestKind = Literal["upgrade", "jump", "recruit"]
OptionKind = Literal[TestKind, "purchase"]
TestStat = Literal["brains", "ray-gun", "blade"]


class UpgradeIn(WriteIn):
    model_config = example({"ability": "sharpshooter"})

    ability: RuleId
    weapon: RuleId | None = None
    choices: list[RuleId] = Field(default=[], max_length=10)
    vouched: Flag = False
    test_stat: TestStat | None = Field(
        default=None, description="The stat to test, where there is a choice; by default the better one."
    )
    die: D10 | None = None


class JumpIn(WriteIn):
    model_config = example({"archetype": "first-officer"})

    archetype: RuleId
    die: D10 | None = None


class RecruitIn(WriteIn):
    model_config = example({"character": {"name": "Private Pike", "archetype": "soldier"}})

    character: CharacterIn
    die: D10 | None = None


class PurchaseIn(WriteIn):
    model_config = example({"item": "medkit"})

    item: RuleId


class EquipmentPatch(WriteIn):
    model_config = example({"status": "used"})

    status: Literal["used", "discarded"]


class GrantedInjury(Input):
    """An injury that an organiser gives a model."""

    location: Location
    roll: D10 | None = Field(
        default=None, description="A result on the location's table. Without it, it is rolled for."
    )


class GrantIn(WriteIn):
    """A gift from an organiser to a team.

    Give one of `character`, `item`, `ability` and `injury`. The last two need a `character_id`.
    """

    model_config = example({"item": "scanner", "reason": "Salvaged from the wreck"})

    reason: Reason
    character: CharacterIn | None = None
    item: RuleId | None = None
    character_id: Id | None = None
    ability: AbilityIn | RuleId | None = None
    injury: GrantedInjury | None = None

    @model_validator(mode="after")
    def _is_one_gift(self) -> Self:
        if [self.character, self.item, self.ability, self.injury].count(None) != 3:
            raise ValueError("give exactly one of character, item, ability and injury")
        if bool(self.ability or self.injury) != bool(self.character_id):
            raise ValueError("character_id goes with an ability or an injury, and with nothing else")
        return self


class Roll(Output):
    """The roll of a test, which passes on a `total` of 10. What depends on the die is null in a preview."""

    die: int | None
    stat: TestStat
    value: int
    total: int | None
    source: DieSource | None


class Attempt(Output):
    """A test for an upgrade, a jump or a recruit."""

    kind: TestKind
    team_id: str
    character_id: str = Field(description="The model that took the test: for a recruit, the leader.")
    target: str = Field(description="The ability or archetype tried for.")
    passed: bool | None
    cost: int | None = Field(description="What was paid.")
    chance: float
    roll: Roll


class PastAttempt(Attempt):
    """A test that was taken, with the number of its journal entry."""

    seq: int


class WrittenAttempt(Attempt, Receipt):
    """A test just taken or previewed, with the write's receipt."""

    price: int = Field(description="What a pass costs.")
    character: Character | None = Field(description="The model as it now is; for a recruit, null unless passed.")


class SpendingOption(Output):
    """One thing that a team might spend on: its cost and chance, the request to send, and any reason against it."""

    kind: OptionKind
    character_id: str | None
    target: str
    name: str
    ledger: str
    cost: int
    chance: float
    path: str
    body: dict[str, JsonValue] = Field(description="The body to POST to `path`. Add a `die` if one was thrown.")
    allowed: bool
    code: str | None
    detail: str | None
    rule: Rule | None
    warnings: list[str] = Field(description="The details of the warnings that it would give.")


class SpendingOptions(Output):
    items: list[SpendingOption]
