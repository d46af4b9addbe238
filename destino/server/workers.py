"""Runs uvicorn on a socket that is already listening."""

import multiprocessing
import resource
import signal
import socket
from contextlib import suppress

from uvicorn import Config, Server
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from campaigns.live import STALL_SECONDS
from destino.server.connections import SocketConnection
from destino.server.errors import CannotRun

# What the private Postgres has connections for.
MAX_WORKERS = 16


def run(listener: socket.socket, workers: int) -> None:
    """Serve until told to stop."""
    allow_many_sockets()
    config = Config(
        "destino.server.asgi:application",
        workers=workers,
        loop="uvloop",
        http="httptools",
        ws=SocketConnection,
        lifespan="on",
        ws_per_message_deflate=False,  # It costs 34 KB a socket.
        ws_ping_timeout=STALL_SECONDS,
        ws_max_size=1024,  # Browsers only listen.
        access_log=False,  # Invitations and password links are secrets in a path.
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=3,
        timeout_worker_healthcheck=30,  # Loading Django is slow on a small, busy computer.
        callback_notify=stop_if_orphaned,
        timeout_notify=0,
    )
    if workers == 1:
        Server(config).run([listener])
    else:
        _supervise(config, listener)


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is reached by 500 pages."""
    _usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):  # macOS names a limit that it does not grant
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


async def stop_if_orphaned() -> None:
    """A worker that outlived a killed supervisor would keep the port from the next server."""
    supervisor = multiprocessing.parent_process()
    if supervisor and not supervisor.is_alive():
        signal.raise_signal(signal.SIGTERM)


def _supervise(config: Config, listener: socket.socket) -> None:
    on_hangup = signal.getsignal(signal.SIGHUP)
    supervisor = Multiprocess(config, [listener])
    # uvicorn would answer a closed terminal by restarting the workers.
    signal.signal(signal.SIGHUP, on_hangup)
    supervisor.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes):
        raise CannotRun("The server could not start; the report above says why.")
