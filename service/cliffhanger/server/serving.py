"""`cliffhanger serve`: take the port, prepare the database, and run the workers."""

import asyncio
import os
import socket
import sys
from tempfile import TemporaryDirectory

import ifaddr
import uvicorn

from cliffhanger.api.internals import run_worker_processes
from cliffhanger.api.metrics import SHARED_FOLDER, forget_worker
from cliffhanger.core.environment import ENV_PREFIX
from cliffhanger.server import logs, systems
from cliffhanger.server.backup import daily_backups
from cliffhanger.server.network import EVERY_INTERFACE, http_url, lan_addresses, link_host, listen
from cliffhanger.server.preparation import prepare_database, read_settings, warnings_about

_SHUTDOWN_SECONDS = 8


def serve(host: str, port: int, *, lan: bool, workers: int) -> None:
    """Serve until stopped. With `lan`, listen on every interface, and link to this machine's address."""
    settings = read_settings()
    for warning in warnings_about(settings):
        print(f"cliffhanger: warning: {warning}", file=sys.stderr)
    shown_host, *other_hosts = lan_addresses(ifaddr.get_adapters()) if lan else [link_host(host)]
    systems.raise_open_file_limit()
    # The port comes first, so that a second server started by mistake does not migrate under the first.
    with listen(EVERY_INTERFACE if lan else host, port) as listener:
        url = http_url(shown_host, listener.getsockname()[1])
        if token := asyncio.run(prepare_database(settings)):
            print(f"The site admin's token, shown only this once: {token}")
            print(f"Open this link to name your club: {settings.public_url or url}/card/{token}")
        if lan and settings.public_url is None:
            # Each worker reads its own settings, from the environment that it inherits.
            os.environ[f"{ENV_PREFIX}PUBLIC_URL"] = url
            if other_hosts:
                print(f"If phones cannot connect, use --host in place of --lan, with {' or '.join(other_hosts)}.")
        print(f"Serving on {url} (the API's reference is at {url}/docs)", flush=True)
        with daily_backups(settings):
            _run_workers(listener, workers, settings.log_level)


def _run_workers(listener: socket.socket, workers: int, log_level: str) -> None:
    config = uvicorn.Config(
        "cliffhanger.server.worker:create_worker_app",
        factory=True,
        workers=workers,
        loop=systems.event_loop(),
        http="cliffhanger.server.protocol:BoundedProtocol",
        log_config=logs.configuration(log_level),
        # Both of these log paths and query strings, which can hold secrets.
        access_log=False,
        ws="none",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        # Windows cannot delete a file that a replay process, still on its way out, has open.
        with TemporaryDirectory(prefix="cliffhanger-metrics-", ignore_cleanup_errors=True) as folder:
            os.environ[SHARED_FOLDER] = folder
            run_worker_processes(config, listener, on_exit=forget_worker)
