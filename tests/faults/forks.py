"""Servers forked from a process that has already imported the application, which saves two seconds on each."""

import multiprocessing
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from pathlib import Path

from uvicorn import _subprocess

from cliffhanger.server.serving import serve
from cliffhanger.store import engines
from tests.support.server import address_once_ready, serving_environment

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.faults.preloaded"])


@dataclass(frozen=True)
class Fork:
    url: str
    process: BaseProcess
    log: Path

    def output(self) -> str:
        return self.log.read_text()


@contextmanager
def forked_server(
    database_url: str, prepare: Callable[[], None] | None = None, workers: int = 1, **settings: str
) -> Iterator[Fork]:
    """`cliffhanger serve`, once it is ready. `prepare` runs first, in the server's process."""
    with tempfile.NamedTemporaryFile() as file:
        log = Path(file.name)
        process = _FORKS.Process(
            target=_serve, args=(serving_environment(database_url, **settings), log, prepare, workers)
        )
        process.start()
        try:
            yield Fork(address_once_ready(log, process.is_alive), process, log)
        finally:
            # A supervisor must be left to stop its workers.
            (process.kill if workers == 1 else process.terminate)()
            process.join()


def impatient() -> None:
    """For `prepare`: a 503 after one second, not ten."""
    engines.PATIENCE_SECONDS = 1


def _serve(environment: dict[str, str], log: Path, prepare: Callable[[], None] | None, workers: int) -> None:
    os.environ.clear()
    os.environ.update(environment)
    with log.open("a") as output:
        for stream in (1, 2):
            os.dup2(output.fileno(), stream)
    if prepare:
        prepare()
    # Workers are forked too, where uvicorn would spawn them.
    _subprocess.spawn = multiprocessing.get_context("fork")
    serve("127.0.0.1", 0, lan=False, workers=workers)
