"""A throwaway Postgres server, reached through a socket in its own private folder."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit
from uuid import uuid4

import asyncpg

_START_SECONDS = 60
_OPTIONS = ("listen_addresses=", "max_connections=200")
_NO_FSYNC = ("fsync=off", "synchronous_commit=off", "full_page_writes=off")
# Postgres will not run as root.
USER = "nobody" if os.geteuid() == 0 else None


@dataclass
class Postgres:
    folder: Path
    binaries: Path
    options: Sequence[str]
    _process: subprocess.Popen[bytes] | None = None

    def url(self, name: str) -> str:
        return f"postgresql://postgres@/{name}?host={quote(str(self.folder))}&port=5432"

    async def create_database(self, template: str = "template1") -> str:
        name = f"test_{uuid4().hex}"
        await self._execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    async def drop_database(self, url: str) -> None:
        await self._execute(f"DROP DATABASE {urlsplit(url).path[1:]} WITH (FORCE)")

    async def _execute(self, statement: str) -> None:
        connection = await asyncpg.connect(self.url("postgres"))
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    def start(self) -> None:
        folder, log = self.folder, self.folder / "log"
        command = [self.binaries / "postgres", "-D", folder / "data", "-k", folder, "-p", "5432"]
        with log.open("a") as output:
            self._process = subprocess.Popen(
                [*command, *(f"--{each}" for each in self.options)], user=USER, cwd=folder, stderr=output
            )
        wait_until_ready([self.binaries / "pg_isready", "-q", "-h", folder, "-p", "5432"], self._process, log)

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        """SIGINT is an orderly shutdown. SIGQUIT is a crash, from which the next start must recover."""
        if self._process:
            self._process.send_signal(how)
            self._process.wait()


def find_binaries() -> Path | None:
    """The folder of the server on PATH, or else of Debian's newest."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    installed = [initdb.parent for initdb in Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    return max(installed, key=lambda folder: float(folder.parent.name), default=None)


@contextmanager
def running_postgres(binaries: Path, *, durable: bool = False) -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory(prefix="cliffhanger-pg-") as folder:
        if USER:
            shutil.chown(folder, USER)
        data = Path(folder, "data")
        initdb = [binaries / "initdb", data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(initdb, user=USER, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        server = Postgres(Path(folder), binaries, _OPTIONS if durable else (*_OPTIONS, *_NO_FSYNC))
        try:
            server.start()
            yield server
        finally:
            server.stop()


def wait_until_ready(probe: list[str | Path], server: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while subprocess.run(probe, check=False).returncode:
        if server.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"{server.args[0]} did not start:\n{log.read_text()}")
        time.sleep(0.05)
