"""Going behind the server's back, as someone with the database's password could."""

import json
from contextlib import asynccontextmanager
from hashlib import sha256

from sqlalchemy import select

from cliffhanger.campaigns.tables import CAMPAIGN, DIE, JOURNAL, LEDGER, RULESET

APPEND_ONLY = (JOURNAL, LEDGER, DIE, RULESET)


async def drop_guards(database):
    async with database.writing("") as connection:
        for table in (each.name for each in APPEND_ONLY):
            if connection.dialect.name == "sqlite":
                for change in ("update", "delete"):
                    await connection.exec_driver_sql(f"DROP TRIGGER {table}_refuses_{change}")
            else:
                await connection.exec_driver_sql(f"DROP TRIGGER append_only ON {table}")


@asynccontextmanager
async def unchecked(database):
    """A transaction in which foreign keys are not enforced."""
    async with database.engines.writer.connect() as connection:
        if connection.dialect.name == "sqlite":
            # SQLite ignores this inside a transaction, which any statement through SQLAlchemy would begin.
            await (await connection.get_raw_connection()).driver_connection.execute("PRAGMA foreign_keys = OFF")
        else:
            await connection.exec_driver_sql("SET LOCAL session_replication_role = replica")
        yield connection
        await connection.commit()


def text_of(entry):
    return json.dumps(entry, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


async def forge(database, campaign, seq, change):
    """Lets `change` edit one entry, then mends every hash."""
    own, previous = JOURNAL.c.campaign_id == campaign.id, ""
    async with unchecked(database) as connection:
        for row in (await connection.execute(select(JOURNAL).where(own).order_by(JOURNAL.c.seq))).all():
            entry = json.loads(row.body)
            if row.seq == seq:
                change(entry)
            previous = sha256((text_of(entry) + previous).encode()).hexdigest()
            mended = JOURNAL.update().values(body=text_of(entry), hash=previous)
            await connection.execute(mended.where(own, JOURNAL.c.seq == row.seq))
        await connection.execute(CAMPAIGN.update().where(CAMPAIGN.c.id == campaign.id).values(head_hash=previous))
