"""The tables that all games share. A key is (campaign, number), so the data shards by campaign."""

from datetime import datetime

from sqlalchemy import CheckConstraint, ForeignKeyConstraint, Index, UniqueConstraint
from sqlmodel import Field

from cliffhanger.clubs.tables import CLUB
from cliffhanger.store.tables import IsoDate, Row


def refers(column: str, table: str, key: str = "number") -> ForeignKeyConstraint:
    """A foreign key to something in the same campaign."""
    return ForeignKeyConstraint(["campaign_id", column], [f"{table}.campaign_id", f"{table}.{key}"])


def one_of(column: str, *values: str) -> CheckConstraint:
    return CheckConstraint(f"{column} IN ({', '.join(map(repr, values))})", name=column)


class CampaignRow(Row, table=True):
    """The row that writers lock. What the journal decides about a campaign is in `campaign_settings`."""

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
    campaign_id: str = Field(primary_key=True, foreign_key="campaign.id")


class RulesetRow(Row, table=True):
    """A game's data as some campaign pinned it, by the SHA-256 of `body`."""

    __tablename__ = "ruleset"

    hash: str = Field(primary_key=True)
    body: str


class JournalRow(CampaignPart, table=True):
    """`body` is the very text that was hashed. The other columns repeat parts of it, for queries."""

    __tablename__ = "journal_entry"

    stream: int = Field(primary_key=True)
    seq: int = Field(primary_key=True)
    kind: str
    body: str
    hash: str


class LedgerRow(CampaignPart, table=True):
    """It has no key to its team, episode or model, because it outlives those that a correction undoes."""

    __tablename__ = "ledger_entry"
    __table_args__ = (
        ForeignKeyConstraint(
            ["campaign_id", "stream", "seq"], ["journal_entry.campaign_id", "journal_entry.stream", "journal_entry.seq"]
        ),
        one_of("category", "earned", "spent", "adjusted"),
        Index(None, "campaign_id", "team", "seq", "line"),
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
    """Every die that the server has rolled. No correction removes one.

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


class IdempotencyRow(Row, table=True):
    __tablename__ = "idempotency_key"
    __table_args__ = (Index(None, "scope", "created_at"),)

    key_hash: str = Field(primary_key=True)
    scope: str
    request_hash: str
    status: int
    reply: str
    created_at: datetime


class ChannelRow(Row, table=True):
    __tablename__ = "discord_channel"

    club_id: str = Field(primary_key=True, foreign_key="club.id")
    discord_id: str = Field(primary_key=True)
    number: int
    linked_campaign_id: str = Field(foreign_key="campaign.id")


class DraftRow(CampaignPart, table=True):
    """It has no key to its episode, which a correction may undo."""

    __tablename__ = "result_draft"

    episode: int = Field(primary_key=True)
    seat: int = Field(primary_key=True)
    body: str


class LiveGameRow(CampaignPart, table=True):
    """Where a stream other than the campaign's stands. It has no key to its episode, which a correction may undo."""

    __tablename__ = "live_game"

    episode: int = Field(primary_key=True)
    head_seq: int
    head_hash: str
    last_step: int | None
    board: str


class SettingsRow(CampaignPart, table=True):
    __tablename__ = "campaign_settings"
    __table_args__ = (one_of("status", "active", "retired"), one_of("dice", "server", "table", "either"))

    name: str
    status: str
    dice: str
    commitment: str
    ruleset: str = Field(foreign_key="ruleset.hash")
    setup: str
    house_rules: str
    former_rules: str


class TeamRow(CampaignPart, table=True):
    __tablename__ = "team"
    __table_args__ = (one_of("kind", "player", "gamemaster"), one_of("status", "active", "retired"))

    number: int = Field(primary_key=True)
    name: str
    kind: str
    status: str
    seat: int
    played: int


class BalanceRow(CampaignPart, table=True):
    """The sum of a team's entries in one ledger. A balance of zero has no row."""

    __tablename__ = "balance"
    __table_args__ = (refers("team", "team"),)

    team: int = Field(primary_key=True)
    ledger: str = Field(primary_key=True)
    points: int


class StorylineRow(CampaignPart, table=True):
    __tablename__ = "storyline"
    __table_args__ = (one_of("status", "active", "retired"),)

    number: int = Field(primary_key=True)
    name: str
    status: str
    synopsis: str


class EpisodeRow(CampaignPart, table=True):
    __tablename__ = "episode"
    __table_args__ = (refers("storyline", "storyline"), one_of("status", "planned", "pending", "played", "retired"))

    number: int = Field(primary_key=True)
    title: str
    status: str
    storyline: int | None
    played_on: str | None = Field(sa_type=IsoDate)
    write_up: str
    result: str | None
    result_seq: int | None
    dispute: str | None


class AppearanceRow(CampaignPart, table=True):
    """A team's part in an episode."""

    __tablename__ = "appearance"
    __table_args__ = (
        refers("episode", "episode"),
        refers("team", "team"),
        Index(None, "campaign_id", "team", "upcoming"),
    )

    episode: int = Field(primary_key=True)
    team: int = Field(primary_key=True)
    position: int
    upcoming: bool
    awaited: bool
    victory: bool
    ordinal: int | None


CAMPAIGN = CampaignRow.table()
RULESET = RulesetRow.table()
JOURNAL = JournalRow.table()
LEDGER = LedgerRow.table()
DIE = DieRow.table()
FORMER_SEAT = FormerSeatRow.table()
IDEMPOTENCY = IdempotencyRow.table()
CHANNEL = ChannelRow.table()
DRAFT = DraftRow.table()
LIVE_GAME = LiveGameRow.table()
SETTINGS = SettingsRow.table()
TEAM = TeamRow.table()
BALANCE = BalanceRow.table()
STORYLINE = StorylineRow.table()
EPISODE = EpisodeRow.table()
APPEARANCE = AppearanceRow.table()
