"""The steps for creatures, hordes (p. 26) and the episode's scenario."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from cliffhanger.schemas.common import Flag, Input, Name, RuleId, example
from cliffhanger.schemas.fantastic_worlds.builds import CharacterIn
from cliffhanger.schemas.fantastic_worlds.live.base import ActionStep, RollingStep, RollName
from cliffhanger.schemas.fantastic_worlds.live.tracking import MAX_LIVE_MODELS
from cliffhanger.schemas.fantastic_worlds.scenarios import MAX_CARDS, Several
from cliffhanger.schemas.fantastic_worlds.values import Modifier, Score
from cliffhanger.schemas.live import Faces, Ref, Step

Cards = Annotated[int, Field(strict=True, ge=0, le=MAX_CARDS)]


class BringOn(Step):
    """Brings on models for this game only. They bring no Hero Points, and are no part of the result."""

    model_config = example({"kind": "bring-on", "model": {"pregen": "kinniggi"}, "count": 12, "horde": True})

    kind: Literal["bring-on"]
    model: CharacterIn
    count: Several = 1
    team_id: Ref | None = Field(default=None, description="The team that they join; by default they belong to nobody.")
    horde: Flag = False


class BringStructure(Step):
    """Puts one of the scenario's structures on the table, as a target."""

    kind: Literal["bring-structure"]
    structure: RuleId = Field(description="One of the scenario's `structures`.")


class SetHorde(Step):
    """Sets whether these Grade 1 models take wounds as a horde does."""

    kind: Literal["set-horde"]
    model_ids: list[Ref] = Field(min_length=1, max_length=MAX_LIVE_MODELS)
    horde: Flag = True


class DrawCard(RollingStep):
    """Draws an encounter card, and does what it says. One that needs a victim, and has none, waits for `play-card`."""

    model_config = example({"kind": "draw", "deck": "encounters", "model_id": "k3f79xqam2wd-2"})

    kind: Literal["draw"]
    deck: RuleId
    model_id: Ref | None = Field(
        default=None, description="The model that the card happens to, at once. A deck drawn `at_marker` needs it."
    )
    team_id: Ref | None = Field(default=None, description="The team that draws, if no model is named.")
    redraw: Flag = Field(
        default=False, description="Whether the model pays a Hero Point to put back the deck's last card first."
    )
    card: RuleId | None = Field(default=None, description="The card, if it was drawn at the table.")
    dice: dict[RollName, Faces] = Field(
        default={},
        description="Dice thrown at the table, as in any step. The `card` die counts through the cards not yet seen, "
        "by id.",
    )

    @field_validator("dice")
    @classmethod
    def _are_d10(cls, dice: dict[RollName, list[int]]) -> dict[RollName, list[int]]:
        if any(face > 10 for name, faces in dice.items() if name != "card" for face in faces):
            raise ValueError("every die but the card's is a d10")
        return dice


class PlayCard(RollingStep):
    """Plays a card from the scenario's `hand`. A task stays there until its tests are passed."""

    kind: Literal["play-card"]
    deck: RuleId
    card: RuleId
    model_id: Ref | None = Field(default=None, description="The model that it happens to, if it `needs_model`.")
    helper_ids: list[Ref] = Field(default=[], max_length=10, description="The models that add their stat to its test.")
    slowly: Flag = Field(default=False, description="Whether to take its test unmodified, over its `slow_turns`.")


class DiscardCard(Step):
    """Puts aside a card from the scenario's `hand`, unplayed."""

    kind: Literal["discard-card"]
    deck: RuleId
    card: RuleId


class SlipFree(RollingStep):
    """Tests to get out of one of the model's `restraints`, or tears out of one that has no test, for a wound."""

    kind: Literal["slip-free"]
    model_id: Ref
    label: Name = Field(description="The restraint's name.")


class CutFree(ActionStep):
    """Spends the model's action to cut away one of its `restraints`."""

    kind: Literal["cut-free"]
    label: Name = Field(description="The restraint's name.")


class Rearm(Step):
    """Gives a model back its `confiscated` weapons."""

    kind: Literal["rearm"]
    model_id: Ref


class RepeatCard(RollingStep):
    """Repeats the hit and the tests of a card already drawn, for another try or another victim."""

    kind: Literal["repeat-card"]
    deck: RuleId
    card: RuleId
    model_id: Ref


class ShedCard(Step):
    """Rids a model of what a card left with it: its modifiers, a restraint, or something to throw."""

    kind: Literal["shed-card"]
    model_id: Ref
    label: Name = Field(description="The card's name, as in the model's `influences`, `restraints` or `missiles`.")


class Hurl(ActionStep):
    """Throws one of the model's `missiles`."""

    kind: Literal["hurl"]
    target_id: Ref
    label: Name
    inches: Score = Field(default=0, description="The range, rounded up.")
    modifier: Modifier = Field(default=0, description="The modifier for cover, movement and the like.")


class RollTable(RollingStep):
    """Rolls on one of the scenario's tables."""

    kind: Literal["roll-table"]
    table: RuleId = Field(description="One of the scenario's `tables`.")


class ClaimClue(Step):
    """Gives a team one of the scenario's clues."""

    kind: Literal["claim-clue"]
    team_id: Ref
    offer: RuleId = Field(description="One of the scenario's `clues`.")


class ClaimBonus(Step):
    """Gives a team one of the scenario's bonuses."""

    kind: Literal["claim-bonus"]
    team_id: Ref
    offer: RuleId = Field(description="One of the scenario's `bonuses`.")


class PileSetting(Input):
    """New values for the state of one of the scenario's decks."""

    drawn: list[RuleId] | None = Field(default=None, max_length=MAX_CARDS)
    discarded: Cards | None = None
    due: Cards | None = None
    called: Flag | None = None


class SetScenario(Step):
    """Sets the scenario's progress by hand. Only what is sent changes."""

    model_config = example({"kind": "set-scenario", "late_start": True})

    kind: Literal["set-scenario"]
    late_start: Flag | None = Field(
        default=None, description="Whether to play the shorter game. Set it before the first turn."
    )
    alarm: Flag | None = Field(default=None, description="Whether the alarm is raised. It counts from this turn.")
    decks: dict[RuleId, PileSetting] = Field(default={}, max_length=10)
    stop_waves: Flag = Field(default=False, description="Whether to stop the models that arrive each turn.")


EncounterStep = (
    BringOn
    | BringStructure
    | SetHorde
    | DrawCard
    | PlayCard
    | DiscardCard
    | SlipFree
    | CutFree
    | Rearm
    | RepeatCard
    | ShedCard
    | Hurl
    | RollTable
    | ClaimClue
    | ClaimBonus
    | SetScenario
)
