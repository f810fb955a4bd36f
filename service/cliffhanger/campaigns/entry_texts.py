"""The text of journal entries, for those who show it. The audit reads it unchecked, to say what is wrong with it."""

from typing import Any

from pydantic import ValidationError
from sqlalchemy import ColumnElement, Dialect, Text, TypeDecorator, type_coerce

from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM
from cliffhanger.campaigns.tables import JOURNAL
from cliffhanger.schemas.journal import UnhashedEntry
from cliffhanger.schemas.live import UnhashedLiveEntry
from cliffhanger.store.damage import Damaged


class _Checked(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def __init__(self, shape: type[UnhashedEntry]) -> None:
        super().__init__()
        self.shape = shape

    def process_result_value(self, value: Any, dialect: Dialect) -> str:
        try:
            self.shape.model_validate_json(value)
        except ValidationError:
            raise Damaged("a journal entry cannot be read, and the campaign's audit says which") from None
        return str(value)


ENTRY_TEXT = type_coerce(JOURNAL.c.body, _Checked(UnhashedEntry)).label("body")
STEP_TEXT = type_coerce(JOURNAL.c.body, _Checked(UnhashedLiveEntry)).label("body")


def text_in(stream: int) -> ColumnElement[str]:
    return ENTRY_TEXT if stream == CAMPAIGN_STREAM else STEP_TEXT
