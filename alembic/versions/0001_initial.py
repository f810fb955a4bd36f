"""The first schema."""

import sqlalchemy as sa
from alembic import op

from cliffhanger.store.append_only import make_append_only

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "admin_token",
        sa.Column("slot", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("secret_hash", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.CheckConstraint("slot = 1", name=op.f("ck_admin_token_one_row")),
        sa.PrimaryKeyConstraint("slot", name=op.f("pk_admin_token")),
    )
    op.create_table(
        "club",
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("last_number", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.CheckConstraint("status IN ('active', 'retired')", name=op.f("ck_club_status")),
        sa.PrimaryKeyConstraint("position", name=op.f("pk_club")),
        sa.UniqueConstraint("id", name=op.f("uq_club_id")),
    )
    op.create_table(
        "idempotency_key",
        sa.Column("key_hash", sa.String(), nullable=False),
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("request_hash", sa.String(), nullable=False),
        sa.Column("status", sa.Integer(), nullable=False),
        sa.Column("reply", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("key_hash", name=op.f("pk_idempotency_key")),
    )
    op.create_index(
        op.f("ix_idempotency_key_scope_created_at"), "idempotency_key", ["scope", "created_at"], unique=False
    )
    op.create_table(
        "ruleset",
        sa.Column("hash", sa.String(), nullable=False),
        sa.Column("body", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name=op.f("pk_ruleset")),
    )
    op.create_table(
        "campaign",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("club_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("first_seat", sa.Integer(), nullable=False),
        sa.Column("seed", sa.String(), nullable=False),
        sa.Column("head_seq", sa.Integer(), nullable=False),
        sa.Column("head_hash", sa.String(), nullable=False),
        sa.Column("last_number", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["club.id"], name=op.f("fk_campaign_club_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_campaign")),
        sa.UniqueConstraint("club_id", "number", name=op.f("uq_campaign_club_id_number")),
    )
    op.create_table(
        "invite",
        sa.Column("club_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("code_hash", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=True),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("revoked_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["club.id"], name=op.f("fk_invite_club_id")),
        sa.PrimaryKeyConstraint("club_id", "number", name=op.f("pk_invite")),
        sa.UniqueConstraint("code_hash", name=op.f("uq_invite_code_hash")),
    )
    op.create_table(
        "member",
        sa.Column("club_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("discord_id", sa.String(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.CheckConstraint("role IN ('organiser', 'player', 'bot')", name=op.f("ck_member_role")),
        sa.CheckConstraint("status IN ('active', 'retired')", name=op.f("ck_member_status")),
        sa.ForeignKeyConstraint(["club_id"], ["club.id"], name=op.f("fk_member_club_id")),
        sa.PrimaryKeyConstraint("club_id", "number", name=op.f("pk_member")),
        sa.UniqueConstraint("club_id", "discord_id", name=op.f("uq_member_club_id_discord_id")),
    )
    op.create_table(
        "campaign_settings",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("dice", sa.String(), nullable=False),
        sa.Column("commitment", sa.String(), nullable=False),
        sa.Column("ruleset", sa.String(), nullable=False),
        sa.Column("setup", sa.String(), nullable=False),
        sa.Column("house_rules", sa.String(), nullable=False),
        sa.Column("former_rules", sa.String(), nullable=False),
        sa.CheckConstraint("dice IN ('server', 'table', 'either')", name=op.f("ck_campaign_settings_dice")),
        sa.CheckConstraint("status IN ('active', 'retired')", name=op.f("ck_campaign_settings_status")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_campaign_settings_campaign_id")),
        sa.ForeignKeyConstraint(["ruleset"], ["ruleset.hash"], name=op.f("fk_campaign_settings_ruleset")),
        sa.PrimaryKeyConstraint("campaign_id", name=op.f("pk_campaign_settings")),
    )
    op.create_table(
        "die",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("purpose", sa.String(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_die_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "purpose", name=op.f("pk_die")),
    )
    op.create_table(
        "former_seat",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_former_seat_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "seat", name=op.f("pk_former_seat")),
    )
    op.create_table(
        "journal_entry",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("stream", sa.Integer(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("body", sa.String(), nullable=False),
        sa.Column("hash", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_journal_entry_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "stream", "seq", name=op.f("pk_journal_entry")),
    )
    op.create_table(
        "storyline",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("synopsis", sa.String(), nullable=False),
        sa.CheckConstraint("status IN ('active', 'retired')", name=op.f("ck_storyline_status")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_storyline_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "number", name=op.f("pk_storyline")),
    )
    op.create_table(
        "team",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.CheckConstraint("kind IN ('player', 'gamemaster')", name=op.f("ck_team_kind")),
        sa.CheckConstraint("status IN ('active', 'retired')", name=op.f("ck_team_status")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_team_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "number", name=op.f("pk_team")),
    )
    op.create_table(
        "token",
        sa.Column("club_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("secret_hash", sa.String(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=True),
        sa.Column("campaign_id", sa.String(), nullable=True),
        sa.Column("name", sa.String(), nullable=True),
        sa.Column("revoked_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.CheckConstraint("(member IS NULL) <> (campaign_id IS NULL)", name=op.f("ck_token_one_holder")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_token_campaign_id")),
        sa.ForeignKeyConstraint(
            ["club_id", "member"], ["member.club_id", "member.number"], name=op.f("fk_token_club_id_member")
        ),
        sa.ForeignKeyConstraint(["club_id"], ["club.id"], name=op.f("fk_token_club_id")),
        sa.PrimaryKeyConstraint("club_id", "number", name=op.f("pk_token")),
        sa.UniqueConstraint("secret_hash", name=op.f("uq_token_secret_hash")),
    )
    op.create_index(op.f("ix_token_club_id_member"), "token", ["club_id", "member"], unique=False)
    op.create_table(
        "balance",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("ledger", sa.String(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"], ["team.campaign_id", "team.number"], name=op.f("fk_balance_campaign_id_team")
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_balance_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "team", "ledger", name=op.f("pk_balance")),
    )
    op.create_table(
        "episode",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("storyline", sa.Integer(), nullable=True),
        sa.Column("played_on", sa.Date(), nullable=True),
        sa.Column("write_up", sa.String(), nullable=False),
        sa.Column("result", sa.String(), nullable=True),
        sa.Column("result_seq", sa.Integer(), nullable=True),
        sa.Column("dispute", sa.String(), nullable=True),
        sa.CheckConstraint("status IN ('planned', 'pending', 'played', 'retired')", name=op.f("ck_episode_status")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "storyline"],
            ["storyline.campaign_id", "storyline.number"],
            name=op.f("fk_episode_campaign_id_storyline"),
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_episode_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "number", name=op.f("pk_episode")),
    )
    op.create_table(
        "ledger_entry",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("stream", sa.Integer(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("ledger", sa.String(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("balance", sa.Integer(), nullable=False),
        sa.Column("category", sa.String(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("page", sa.Integer(), nullable=True),
        sa.Column("episode", sa.Integer(), nullable=True),
        sa.Column("character", sa.Integer(), nullable=True),
        sa.Column("corrects_seq", sa.Integer(), nullable=True),
        sa.CheckConstraint("category IN ('earned', 'spent', 'adjusted')", name=op.f("ck_ledger_entry_category")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "stream", "seq"],
            ["journal_entry.campaign_id", "journal_entry.stream", "journal_entry.seq"],
            name=op.f("fk_ledger_entry_campaign_id_stream_seq"),
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_ledger_entry_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "seq", "line", name=op.f("pk_ledger_entry")),
    )
    op.create_index(
        op.f("ix_ledger_entry_campaign_id_team_seq_line"),
        "ledger_entry",
        ["campaign_id", "team", "seq", "line"],
        unique=False,
    )
    op.create_table(
        "roster",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("alignment", sa.String(), nullable=False),
        sa.Column("settled", sa.Boolean(), nullable=False),
        sa.Column("session_open", sa.Boolean(), nullable=False),
        sa.Column("latest_on", sa.Date(), nullable=True),
        sa.CheckConstraint("alignment IN ('heroic', 'villainous')", name=op.f("ck_roster_alignment")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"], ["team.campaign_id", "team.number"], name=op.f("fk_roster_campaign_id_team")
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_roster_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "team", name=op.f("pk_roster")),
    )
    op.create_table(
        "appearance",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("episode", sa.Integer(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("upcoming", sa.Boolean(), nullable=False),
        sa.Column("awaited", sa.Boolean(), nullable=False),
        sa.Column("victory", sa.Boolean(), nullable=False),
        sa.Column("ordinal", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "episode"],
            ["episode.campaign_id", "episode.number"],
            name=op.f("fk_appearance_campaign_id_episode"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"], ["team.campaign_id", "team.number"], name=op.f("fk_appearance_campaign_id_team")
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_appearance_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "episode", "team", name=op.f("pk_appearance")),
    )
    op.create_index(
        op.f("ix_appearance_campaign_id_team_upcoming"), "appearance", ["campaign_id", "team", "upcoming"], unique=False
    )
    op.create_table(
        "character",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("archetype", sa.String(), nullable=True),
        sa.Column("pregen", sa.String(), nullable=True),
        sa.Column("sheet", sa.String(), nullable=True),
        sa.Column("leader", sa.Boolean(), nullable=False),
        sa.Column("jumped", sa.Boolean(), nullable=False),
        sa.Column("fate", sa.String(), nullable=False),
        sa.Column("games_out", sa.Integer(), nullable=False),
        sa.CheckConstraint("fate IN ('alive', 'dead', 'retired')", name=op.f("ck_character_fate")),
        sa.CheckConstraint("games_out >= 0", name=op.f("ck_character_games_out")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"], ["roster.campaign_id", "roster.team"], name=op.f("fk_character_campaign_id_team")
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_character_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "number", name=op.f("pk_character")),
    )
    op.create_index(op.f("ix_character_campaign_id_team"), "character", ["campaign_id", "team"], unique=False)
    op.create_table(
        "episode_terms",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("episode", sa.Integer(), nullable=False),
        sa.Column("scenario", sa.String(), nullable=True),
        sa.Column("grade_limit", sa.Integer(), nullable=True),
        sa.Column("on_sale", sa.String(), nullable=True),
        sa.Column("recruiting", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "episode"],
            ["episode.campaign_id", "episode.number"],
            name=op.f("fk_episode_terms_campaign_id_episode"),
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_episode_terms_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "episode", name=op.f("pk_episode_terms")),
    )
    op.create_table(
        "equipment",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("item", sa.String(), nullable=False),
        sa.Column("lifespan", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.CheckConstraint("status IN ('held', 'used', 'expired', 'discarded')", name=op.f("ck_equipment_status")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"], ["roster.campaign_id", "roster.team"], name=op.f("fk_equipment_campaign_id_team")
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_equipment_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "number", name=op.f("pk_equipment")),
    )
    op.create_index(
        op.f("ix_equipment_campaign_id_team_status"), "equipment", ["campaign_id", "team", "status"], unique=False
    )
    op.create_table(
        "attempt",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("character", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("target", sa.String(), nullable=False),
        sa.Column("stat", sa.String(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.Column("die", sa.Integer(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("passed", sa.Boolean(), nullable=False),
        sa.Column("cost", sa.Integer(), nullable=False),
        sa.Column("current", sa.Boolean(), nullable=False),
        sa.CheckConstraint("kind IN ('upgrade', 'jump', 'recruit')", name=op.f("ck_attempt_kind")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character"],
            ["character.campaign_id", "character.number"],
            name=op.f("fk_attempt_campaign_id_character"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"], ["roster.campaign_id", "roster.team"], name=op.f("fk_attempt_campaign_id_team")
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_attempt_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "seq", name=op.f("pk_attempt")),
    )
    op.create_index(
        op.f("ix_attempt_campaign_id_team_current"), "attempt", ["campaign_id", "team", "current"], unique=False
    )
    op.create_table(
        "injury",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("origin", sa.Integer(), nullable=False),
        sa.Column("character", sa.Integer(), nullable=False),
        sa.Column("location", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("ordinal", sa.Integer(), nullable=True),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("disability_die", sa.Integer(), nullable=True),
        sa.Column("disability_modifier", sa.Integer(), nullable=True),
        sa.Column("permanent_die", sa.Integer(), nullable=True),
        sa.Column("permanent_modifier", sa.Integer(), nullable=True),
        sa.Column("effect", sa.String(), nullable=True),
        sa.Column("games_out", sa.Integer(), nullable=False),
        sa.CheckConstraint("status IN ('pending', 'settled')", name=op.f("ck_injury_status")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character"],
            ["character.campaign_id", "character.number"],
            name=op.f("fk_injury_campaign_id_character"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"], ["roster.campaign_id", "roster.team"], name=op.f("fk_injury_campaign_id_team")
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_injury_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "origin", "character", "location", name=op.f("pk_injury")),
    )
    op.create_index(
        op.f("ix_injury_campaign_id_team_status"), "injury", ["campaign_id", "team", "status"], unique=False
    )
    op.create_table(
        "trait",
        sa.Column("campaign_id", sa.String(), nullable=False),
        sa.Column("character", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("weapon", sa.String(), nullable=True),
        sa.Column("choices", sa.String(), nullable=False),
        sa.Column("vouched", sa.Boolean(), nullable=False),
        sa.CheckConstraint(
            "source IN ('build', 'feature', 'printed', 'upgrade', 'grant', 'injury')", name=op.f("ck_trait_source")
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character"],
            ["character.campaign_id", "character.number"],
            name=op.f("fk_trait_campaign_id_character"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "team"], ["roster.campaign_id", "roster.team"], name=op.f("fk_trait_campaign_id_team")
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_trait_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "character", "position", name=op.f("pk_trait")),
    )
    op.create_index(op.f("ix_trait_campaign_id_team"), "trait", ["campaign_id", "team"], unique=False)
    for table in ("ledger_entry", "journal_entry", "die", "ruleset"):
        make_append_only(op.get_bind(), table)


def downgrade() -> None:
    op.drop_table("trait")
    op.drop_table("injury")
    op.drop_table("attempt")
    op.drop_table("equipment")
    op.drop_table("episode_terms")
    op.drop_table("character")
    op.drop_table("appearance")
    op.drop_table("roster")
    op.drop_table("ledger_entry")
    op.drop_table("episode")
    op.drop_table("balance")
    op.drop_table("token")
    op.drop_table("team")
    op.drop_table("storyline")
    op.drop_table("journal_entry")
    op.drop_table("former_seat")
    op.drop_table("die")
    op.drop_table("campaign_settings")
    op.drop_table("member")
    op.drop_table("invite")
    op.drop_table("campaign")
    op.drop_table("ruleset")
    op.drop_table("idempotency_key")
    op.drop_table("club")
    op.drop_table("admin_token")
