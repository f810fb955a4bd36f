"""Reversals and amendments."""

from typing import Literal

from pydantic import Field, JsonValue

from cliffhanger.schemas.common import Output, Reason, Receipt, WriteIn, example
from cliffhanger.schemas.ledgers import LedgerLine

Policy = Literal["refuse", "keep", "reverse", "redo"]


class CorrectionIn(WriteIn):
    """A request to correct a journal entry."""

    model_config = example({"reason": "Recorded for the wrong team", "dependants": "refuse"})

    reason: Reason
    dependants: Policy = Field(
        default="refuse",
        description="For later entries that relied on this one: `refuse` the correction, `reverse` them too, "
        "`keep` all that a waiver could have allowed and undo the rest, or `redo` each with the dice that it had, "
        "which undoes a spend that is now refused but never a played game.",
    )
    seen: str | None = Field(
        default=None,
        pattern="^[0-9a-f]{0,64}$",
        description="The `seen` of a preview. If the correction would now do something else, 409 `changed-since`.",
    )


class AffectedEntry(Output):
    """A journal entry whose standing a correction changes."""

    seq: int
    summary: str
    fate: Literal["undone", "kept", "restored", "amended"]
    why: str | None = Field(description="How it relied on the corrected entry, if it did.")


class BalanceChange(Output):
    """A team's balance in one ledger, before and after a correction."""

    team_id: str
    ledger: str
    before: int
    after: int


class RowChange(Output):
    """A stored row, before and after a correction. Things appear by their numbers, as in the journal."""

    table: str
    before: dict[str, JsonValue] | None
    after: dict[str, JsonValue] | None


class WrittenCorrection(Receipt):
    """Everything that a correction changed or, in a preview, would change."""

    corrects_seq: int
    summary: str
    effects: list[str] = Field(default=[], description="All that changes, as sentences for people to read.")
    seen: str = Field(default="", description="A mark of these effects, to send back when confirming a preview.")
    dependants: list[int] = Field(description="The entries that relied on the corrected one.")
    entries: list[AffectedEntry] = Field(description="Every entry whose standing changes, oldest first.")
    ledger: list[LedgerLine]
    balances: list[BalanceChange]
    changes: list[RowChange]
