"""Reads the settings and migrates the database, and reports each failure in the operator's terms."""

import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import partial
from urllib.parse import urlsplit

from pydantic import ValidationError

from cliffhanger.clubs.admin import ensure_admin_token, reset_admin_token
from cliffhanger.core.environment import ENV_PREFIX
from cliffhanger.server import CannotRun
from cliffhanger.settings import Settings
from cliffhanger.store.backups import BackupFolder
from cliffhanger.store.database import Database
from cliffhanger.store.migrations import MigrationRefused, migrate
from cliffhanger.store.postgres_url import UnusableUrl
from cliffhanger.store.sqlite_file import CopyFailed, sqlite_path, why_unusable


def read_settings() -> Settings:
    """Read the settings from the environment, or raise `CannotRun` naming each variable that is wrong."""
    try:
        return Settings()
    except ValidationError as error:
        faults = (
            f"{ENV_PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}."
            for fault in error.errors()
        )
        raise CannotRun(" ".join(faults)) from error


def warnings_about(settings: Settings) -> Iterator[str]:
    """Yield a line for each setting that lets the server start, but will not do what was meant."""
    if settings.public_url and (path := urlsplit(settings.public_url).path):
        yield (
            f"{ENV_PREFIX}PUBLIC_URL ends in {path}, but the pages work only at the root of a host, so links to them "
            "will fail. Give the server a host name or a port of its own."
        )


async def prepare_database(settings: Settings) -> str | None:
    """Migrate the database. Return the site admin's token if this call created it, and otherwise None."""
    async with _migrated(settings) as database:
        return None if settings.admin_token else await ensure_admin_token(database)


async def replace_admin_token(settings: Settings) -> str:
    """Replace the site admin's stored token, and return the new one."""
    if settings.admin_token:
        raise CannotRun(f"{ENV_PREFIX}ADMIN_TOKEN is set, and overrides any stored token. Change it, or unset it.")
    async with _migrated(settings) as database:
        return await reset_admin_token(database)


@asynccontextmanager
async def open_database(url: str, origin: str = f"{ENV_PREFIX}DATABASE_URL") -> AsyncIterator[Database]:
    """Open a database, yield it, and close it afterwards. `origin` says in messages where the URL was given."""
    try:
        database = Database(url)
    except (UnusableUrl, OSError) as error:
        raise CannotRun(f"{origin}: {error}") from error
    for notice in database.engines.notices:
        print(f"cliffhanger: {notice}", file=sys.stderr)
    try:
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def _migrated(settings: Settings) -> AsyncIterator[Database]:
    """Open and migrate the database, yield it, and close it afterwards."""
    if (file := sqlite_path(settings.database_url.get_secret_value())) and (why := why_unusable(file)):
        raise CannotRun(why)
    async with open_database(settings.database_url.get_secret_value()) as database:
        try:
            await migrate(database, partial(_back_up_before_upgrade, settings))
        except MigrationRefused as error:
            raise CannotRun(str(error)) from error
        yield database


def _back_up_before_upgrade(settings: Settings) -> None:
    try:
        if folder := BackupFolder.of(settings):
            backup = folder.take("upgrade")
            print(f"Upgrading the database. It is backed up as {folder.path / backup.filename}", file=sys.stderr)
    except CopyFailed as failure:
        raise CannotRun(
            f"The database was not upgraded, because it could not be backed up first. {failure} "
            f"Mend that, set {ENV_PREFIX}BACKUP_FOLDER, or set {ENV_PREFIX}BACKUPS_KEPT to 0 to go without."
        ) from None
