"""The tables that all games share. A key is (campaign, number), so the data shards by campaign."""

from dataclasses import fields
from datetime import datetime
from types import NoneType
from typing import Any, Literal, NamedTuple, get_args, get_origin

from sqlalchemy import (
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    PrimaryKeyConstraint,
    Table,
    UniqueConstraint,
)
from sqlalchemy.schema import SchemaItem
from sqlalchemy.types import TypeEngine
from sqlmodel import AutoString, Field, SQLModel

from cliffhanger.campaigns.rules.records import (
    Appearance,
    Attendance,
    Balance,
    Bye,
    Episode,
    Prize,
    Round,
    Settings,
    SignOff,
    Stake,
    Storyline,
    Team,
)
from cliffhanger.campaigns.rules.state import Record
from cliffhanger.clubs.tables import CLUB
from cliffhanger.store.tables import IsoDate, Row

_COLUMN_TYPES: dict[type, TypeEngine[Any]] = {bool: Boolean(), int: Integer(), str: AutoString()}


def record_table(record: type[Record], *constraints: SchemaItem, **column_types: TypeEngine[Any]) -> Table:
    """Declare the table that stores one kind of record, with `campaign_id` and a column for each of its fields.

    The table is named by the record's `TABLE`, and keyed by the campaign and the record's `KEY`. A column's type
    follows its field's annotation, unless `column_types` gives another under the field's name.
    """
    return Table(
        record.TABLE,
        SQLModel.metadata,
        Column("campaign_id", AutoString, ForeignKey("campaign.id")),
        *(_column(field.name, field.type, column_types.get(field.name)) for field in fields(record)),
        PrimaryKeyConstraint("campaign_id", *record.KEY),
        *constraints,
    )


def _column(name: str, annotation: Any, column_type: TypeEngine[Any] | None) -> Column[Any]:
    types = _types_in(annotation)
    (python_type,) = types - {NoneType}
    return Column(name, column_type or _COLUMN_TYPES[python_type], nullable=NoneType in types)


def _types_in(annotation: Any) -> set[type]:
    """Return the types of the values that an annotation allows: `Literal["a"] | None` gives `str` and `NoneType`."""
    if get_origin(annotation) is Literal:
        return {type(value) for value in get_args(annotation)}
    return {found for member in get_args(annotation) for found in _types_in(member)} or {annotation}


def refers(column: str, table: str, key: str = "number") -> ForeignKeyConstraint:
    """Return a foreign key from `column` to a row of `table` in the same campaign."""
    return ForeignKeyConstraint(["campaign_id", column], [f"{table}.campaign_id", f"{table}.{key}"])


def one_of(column: str, *values: str) -> CheckConstraint:
    """Return a check constraint that allows a column only these values."""
    return CheckConstraint(f"{column} IN ({', '.join(map(repr, values))})", name=column)


class CampaignRow(Row, table=True):
    """A campaign's identity and the head of its journal. Writers lock this row.

    What the journal decides about a campaign is in `campaign_settings`.
    """

    __tablename__ = "campaign"
    __table_args__ = (UniqueConstraint("club_id", "number"),)

    id: str = Field(primary_key=True)
    club_id: str = Field(foreign_key=f"{CLUB.name}.id")
    number: int
    game: str
    first_seat: int
    seed: str
    head_seq: int
    head_hash: str
    last_number: int
    created_at: datetime


class CampaignPart(Row):
    """The base of the tables whose key begins with their campaign's id."""

    campaign_id: str = Field(primary_key=True, foreign_key="campaign.id")


class RulesetRow(Row, table=True):
    """An edition of a game's data that some campaign is pinned to, keyed by the SHA-256 of `body`."""

    __tablename__ = "ruleset"

    hash: str = Field(primary_key=True)
    body: str


class JournalRow(CampaignPart, table=True):
    """One journal entry. `body` is the very text that was hashed; the other columns repeat parts of it, for queries."""

    __tablename__ = "journal_entry"
    __table_args__ = (Index(None, "campaign_id", "stream", "kind", "seq"),)

    stream: int = Field(primary_key=True)
    seq: int = Field(primary_key=True)
    kind: str
    body: str
    hash: str


class SubjectRow(CampaignPart, table=True):
    """Says that entry `seq` of a campaign's journal is about the team, model, episode or other thing with `number`."""

    __tablename__ = "journal_subject"
    __table_args__ = (Index(None, "campaign_id", "seq"),)

    number: int = Field(primary_key=True)
    seq: int = Field(primary_key=True)


class LedgerRow(CampaignPart, table=True):
    """One line of a team's ledger.

    It has no foreign key to its team, episode or model, because it outlives those that a correction undoes.
    """

    __tablename__ = "ledger_entry"
    __table_args__ = (
        ForeignKeyConstraint(
            ["campaign_id", "stream", "seq"], ["journal_entry.campaign_id", "journal_entry.stream", "journal_entry.seq"]
        ),
        one_of("category", "earned", "spent", "adjusted"),
        Index(None, "campaign_id", "team", "seq", "line"),
        Index("ix_ledger_entry_totals", "campaign_id", "category", "team", "ledger", "episode", "points"),
    )

    stream: int
    seq: int = Field(primary_key=True)
    line: int = Field(primary_key=True)
    team: int
    ledger: str
    points: int
    balance: int
    category: str
    code: str
    reason: str
    page: int | None
    episode: int | None
    character: int | None
    corrects_seq: int | None


class DieRow(CampaignPart, table=True):
    """A die that the server has rolled. No correction removes one.

    For a die of a live game, `seq` is the campaign's entry that its step followed.
    """

    __tablename__ = "die"

    purpose: str = Field(primary_key=True)
    value: int
    seq: int


class FormerSeatRow(CampaignPart, table=True):
    """The name of someone who appears in an imported journal."""

    __tablename__ = "former_seat"

    seat: int = Field(primary_key=True)
    name: str


class ChannelRow(Row, table=True):
    """The link from a club's Discord channel to one of its campaigns."""

    __tablename__ = "discord_channel"

    club_id: str = Field(primary_key=True, foreign_key="club.id")
    discord_id: str = Field(primary_key=True)
    number: int
    linked_campaign_id: str = Field(foreign_key="campaign.id")


class DraftRow(CampaignPart, table=True):
    """A player's unfinished result. It has no foreign key to its episode, which a correction may undo."""

    __tablename__ = "result_draft"

    episode: int = Field(primary_key=True)
    seat: int = Field(primary_key=True)
    body: str


class PictureRow(CampaignPart, table=True):
    """The photograph of the team or model with `number`. It has no foreign key to that, which a correction may undo."""

    __tablename__ = "picture"

    number: int = Field(primary_key=True)
    team: int
    width: int
    height: int
    sha256: str
    jpeg_bytes: bytes
    member: int | None = None
    """The club's number for the member who held the team when this was stored. Erasing that member erases it."""


class NoteKey(NamedTuple):
    """The number of the team, model or episode that a text is about, and the team that it belongs to."""

    number: int
    team: int


DESCRIPTION = NoteKey(0, 0)
"""The key of the campaign's description."""


class NoteRow(CampaignPart, table=True):
    """A text about the team, model or episode with `number`, which belongs to `team`.

    It has no foreign key to those, which a correction may undo.
    """

    __tablename__ = "note"

    number: int = Field(primary_key=True)
    team: int = Field(primary_key=True)
    text: str
    member: int | None = None
    """As for a photograph. The campaign's description has none."""


class LiveGameRow(CampaignPart, table=True):
    """A live game's board, and the head of its own journal stream.

    It has no foreign key to its episode, which a correction may undo.
    """

    __tablename__ = "live_game"

    episode: int = Field(primary_key=True)
    head_seq: int
    head_hash: str
    last_step: int | None
    board: str


CAMPAIGN = CampaignRow.table()
RULESET = RulesetRow.table()
JOURNAL = JournalRow.table()
SUBJECT = SubjectRow.table()
LEDGER = LedgerRow.table()
DIE = DieRow.table()
FORMER_SEAT = FormerSeatRow.table()
DRAFT = DraftRow.table()
PICTURE = PictureRow.table()
NOTE = NoteRow.table()
LIVE_GAME = LiveGameRow.table()

SETTINGS = record_table(
    Settings,
    one_of("status", "active", "retired"),
    one_of("dice", "server", "table", "either"),
    ForeignKeyConstraint(["ruleset"], ["ruleset.hash"]),
)
TEAM = record_table(Team, one_of("kind", "player", "gamemaster"), one_of("status", "active", "retired"))
BALANCE = record_table(Balance, refers("team", "team"))
STORYLINE = record_table(Storyline, one_of("status", "active", "retired"))
ROUND = record_table(
    Round,
    refers("storyline", "storyline"),
    one_of("status", "open", "paired", "closed", "cancelled"),
    Index(None, "campaign_id", "status", "date"),
    date=IsoDate(),
)
ATTENDANCE = record_table(Attendance, refers("round", "round"), refers("team", "team"))
BYE = record_table(Bye, refers("round", "round"), refers("team", "team"))
EPISODE = record_table(
    Episode,
    refers("storyline", "storyline"),
    refers("round", "round"),
    refers("forfeited_by", "team"),
    Index(None, "campaign_id", "round"),
    one_of("status", "planned", "pending", "played", "retired"),
    Index(None, "campaign_id", "played_on", "result_seq"),
    Index(None, "campaign_id", "status", "result_seq"),
    played_on=IsoDate(),
)
APPEARANCE = record_table(
    Appearance,
    refers("episode", "episode"),
    refers("team", "team"),
    Index(None, "campaign_id", "team", "upcoming"),
    Index(None, "campaign_id", "team", "ordinal"),
)
# No foreign key to its episode or team: once the result is reversed, the table can be dropped or its teams changed.
SIGN_OFF = record_table(SignOff, one_of("verdict", "approved", "queried"))
# No foreign key to a team or an episode, which a correction may undo.
PRIZE = record_table(Prize, one_of("status", "active", "retired"))
STAKE = record_table(Stake, refers("prize", "prize"))
