"""The request and reply models that every game played live shares."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, Field, ValidationInfo

from cliffhanger.schemas.common import Flag, Id, Output, Page, RuleId, WriteIn, example
from cliffhanger.schemas.journal import Seated, UnhashedEntry

ModelT = TypeVar("ModelT", bound=BaseModel)


def _relabel(ref: str, info: ValidationInfo) -> str:
    return str(info.context(ref)) if callable(info.context) else ref


Ref = Annotated[Id, AfterValidator(_relabel)]
"""An id in a live game. The journal and the board hold it without its campaign's part; see `relabelled`."""

StepSeq = Annotated[int, Field(strict=True, ge=0, le=999_999_999)]
Faces = Annotated[list[Annotated[int, Field(strict=True, ge=1, le=256)]], Field(max_length=200)]


def relabelled(model: ModelT, relabel: Callable[[str], str]) -> ModelT:
    """Return a copy of the model with `relabel` applied to every `Ref` in it."""
    return type(model).model_validate(model.model_dump(exclude_unset=True), context=relabel)


class Board(Output):
    """All that a live game remembers. It and its parts are stored without their defaults, so never change one.

    Its objects' keys come back sorted as text, so any other order must be kept in a list.
    """

    rolls: dict[str, int] = {}
    """How many dice of each purpose have been rolled. An undo winds it back, so a step done again rolls the same."""

    def name_of(self, roller: str) -> str | None:
        """Return whose die to ask the table for, or None for a die that is nobody's, such as the draw of a card."""
        return None


class Step(WriteIn):
    """One action in a live game. It is journalled without its defaults, so those are a stored format."""

    kind: str
    dice: dict[RuleId, Faces] = Field(default={}, description="Dice thrown at the table, by the name of the roll.")
    ask_for_dice: Flag = Field(
        default=False, description="Refuse with `die-required` and `needed`, rather than roll what `dice` lacks."
    )
    after: StepSeq | None = Field(
        default=None, description="Refuse with `game-moved-on` unless this is the game's `seq`."
    )
    replace_last: Flag = Field(
        default=False, description="Whether to undo the last step first. The server would roll the same dice again."
    )


class Undo(Step):
    """Takes back the last step that stands. Sent again, it takes back the one before."""

    model_config = example({"kind": "undo", "after": 12})

    kind: Literal["undo"]


class Term(Output):
    """One number in a sum."""

    label: str
    value: int
    page: int | None = None


class Happening(Output):
    """One line in the account of a step. A roll's `total` is its `die` plus its `terms`."""

    kind: Literal["happening"] = "happening"
    code: str
    text: str
    page: int | None = None
    subject: Ref | None = None
    die: int | None = None
    terms: list[Term] = []
    total: int | None = None
    passed: bool | None = None


class UnhashedLiveEntry(UnhashedEntry):
    """A live game's journal entry without its hash: the part that is hashed."""

    campaign_seq: int = Field(description="The campaign's newest entry when this step was taken.")


class LiveEntry(UnhashedLiveEntry):
    """One step in a live game's journal.

    Its `stream` is its episode's number. It is hashed as a campaign's entry is, in a chain of its own.
    """

    hash: str


class LiveJournal(Page[LiveEntry]):
    """One page of a live game's journal."""

    seats: list[Seated]


class TakenStep(Output):
    """The account of one step: its summary, and each thing that happened in it."""

    seq: int | None = Field(description="The step's entry in the game's journal; null in a preview.")
    kind: str
    summary: str
    happenings: list[Happening]
