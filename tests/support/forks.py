"""The `cliffhanger` command, forked from a process that has already imported the application.

That saves seconds on each run. A test of what happens while Python starts uses `tests.support.server` instead.
"""

import multiprocessing
import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from pathlib import Path
from subprocess import CompletedProcess

from cliffhanger.cli import main
from tests.support.server import TIMEOUT_SECONDS, address_once_ready, environment, serving_environment

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.preloaded"])

Program = Callable[[Sequence[str]], int | None]


@dataclass(frozen=True)
class ForkedServer:
    url: str
    process: BaseProcess
    log: Path

    def output(self) -> str:
        return self.log.read_text()


def forked_command(*arguments: str, program: Program = main, **settings: str | None) -> CompletedProcess[str]:
    """Run a command to its end. `program` is the `main` function of a command other than `cliffhanger`."""
    with tempfile.TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        process = _FORKS.Process(target=_run, args=(program, arguments, environment(**settings), stdout, stderr))
        process.start()
        process.join(TIMEOUT_SECONDS)
        process.kill()
        process.join()
        return CompletedProcess(arguments, process.exitcode, stdout.read_text(), stderr.read_text())


@contextmanager
def forked_server(
    database_url: str, prepare: Callable[[], None] | None = None, **settings: str | None
) -> Iterator[ForkedServer]:
    """Run `cliffhanger serve` on a free loopback port. `prepare` runs first, in the server's process.

    It has one worker. For several use `running_server`: one forked during the first backup would hang in SQLite.
    """
    arguments = ["serve", "--port", "0"]
    with tempfile.NamedTemporaryFile() as file:
        log = Path(file.name)
        process = _FORKS.Process(
            target=_run, args=(main, arguments, serving_environment(database_url, **settings), log, log, prepare)
        )
        process.start()
        try:
            yield ForkedServer(address_once_ready(log, process.is_alive), process, log)
        finally:
            process.kill()
            process.join()


def _run(
    program: Program,
    arguments: Sequence[str],
    variables: dict[str, str],
    stdout: Path,
    stderr: Path,
    prepare: Callable[[], None] | None = None,
) -> None:
    os.environ.clear()
    os.environ.update(variables)
    for descriptor, path in ((1, stdout), (2, stderr)):
        with path.open("a") as output:
            os.dup2(output.fileno(), descriptor)
    if prepare:
        prepare()
    sys.exit(program(list(arguments)))
