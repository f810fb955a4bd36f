"""A throwaway Postgres server, reached through a socket in its own private folder."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import asyncpg

_START_SECONDS = 60
_OPTIONS = ("listen_addresses=", "max_connections=200")
_CARELESS = ("fsync=off", "synchronous_commit=off", "full_page_writes=off")


@dataclass(frozen=True)
class Postgres:
    folder: Path

    def url(self, name: str) -> str:
        return f"postgresql://postgres@/{name}?host={quote(str(self.folder))}&port=5432"

    async def create_database(self) -> str:
        name = f"test_{uuid4().hex}"
        connection = await asyncpg.connect(self.url("postgres"))
        try:
            await connection.execute(f"CREATE DATABASE {name}")
        finally:
            await connection.close()
        return self.url(name)


def find_binaries() -> Path | None:
    """The folder of the server on PATH, or else of Debian's newest."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    installed = [initdb.parent for initdb in Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    return max(installed, key=lambda folder: float(folder.parent.name), default=None)


@contextmanager
def running_postgres(binaries: Path, *, durable: bool = False) -> Iterator[Postgres]:
    options = _OPTIONS if durable else (*_OPTIONS, *_CARELESS)
    # Postgres will not run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="cliffhanger-pg-") as folder:
        if user:
            shutil.chown(folder, user)
        data, log = Path(folder, "data"), Path(folder, "log")
        initdb = [binaries / "initdb", data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(initdb, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        postgres = [binaries / "postgres", "-D", data, "-k", folder, "-p", "5432", *(f"--{each}" for each in options)]
        with log.open("w") as output, subprocess.Popen(postgres, user=user, cwd=folder, stderr=output) as server:
            try:
                _wait_until_ready([binaries / "pg_isready", "-q", "-h", folder, "-p", "5432"], server, log)
                yield Postgres(Path(folder))
            finally:
                server.send_signal(signal.SIGINT)


def _wait_until_ready(probe: list[str | Path], server: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while subprocess.run(probe, check=False).returncode:
        if server.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"Postgres did not start:\n{log.read_text()}")
        time.sleep(0.05)
