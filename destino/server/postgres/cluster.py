"""The private Postgres in the data folder. It has no TCP port, and runs only while some command uses it."""

import fcntl
import hashlib
import os
import re
import shlex
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from psycopg import pq
from psycopg.conninfo import make_conninfo

from destino.server.errors import CannotRun
from destino.server.locks import is_last_holder, locked
from destino.server.postgres import programs
from destino.server.postgres.account import LOCALE, Account
from destino.server.signals import uninterrupted

NAME = "destino"
PORT = 5432  # Only a part of the socket's name.
MAX_SOCKET_PATH = 103  # Bytes, on macOS; Linux allows 107.
MAX_CONNECTIONS = 250
PATIENCE = 120  # Seconds, enough to recover from a crash on a slow disk.
# Why a start can fail after Postgres was killed, and yet succeed when it is tried again.
PASSING_FAULTS = re.compile(
    # Its old processes are still ending.
    r'lock file ".+" already exists|pre-existing shared memory block'
    # It died while taking back a transaction that had made an unlogged table, as a restore does. Recovery
    # then trips over that table's file, and leaves the marker by which the next recovery clears it away.
    r'|could not create file ".+": File exists'
)
RETRY_SECONDS = 30


class Cluster:
    def __init__(self, data_dir: Path, *, durable: bool = True) -> None:
        self.data_dir = data_dir
        self.durable = durable
        self.folder = data_dir / "postgres"
        self.log = data_dir / "postgres.log"
        self.programs_link = data_dir / "postgres-programs"
        # Held while coming and going, so that nobody joins a Postgres that is about to be stopped.
        self.start_stop_lock = data_dir / "postgres-door.lock"

    @cached_property
    def socket_dir(self) -> Path:
        """Postgres trusts whoever reaches the socket, so its folder is always closed to other users."""
        socket = bytes(self.folder / f".s.PGSQL.{PORT}")
        # libpq would read a comma as a list of hosts, and Postgres a quote as quoting.
        if len(socket) <= MAX_SOCKET_PATH and not set(socket) & set(b',"'):
            return self.folder
        # Not TMPDIR: it may be long too, and may differ between the commands that share the cluster.
        return Path("/tmp", f"destino-{hashlib.sha256(socket).hexdigest()[:16]}")

    @cached_property
    def account(self) -> Account:
        return Account.for_cluster(self.folder)

    def settings(self) -> dict[str, Any]:
        return {
            "ENGINE": "core.postgres",
            "NAME": NAME,
            "USER": NAME,
            "HOST": str(self.socket_dir),
            "PORT": PORT,
        }

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """The first process in starts Postgres, or adopts one left by a crash. The last one out stops it."""
        with ExitStack() as stack:
            with locked(self.start_stop_lock):
                users = stack.enter_context(locked(self.data_dir / "postgres-users.lock", fcntl.LOCK_SH))
                stack.callback(self._leave, users)
                self._ensure_running()
            # For `dbshell`, on a computer whose psql is not on PATH.
            os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), str(self.programs_link)])
            yield

    def revive(self) -> None:
        """Start Postgres again if its process is gone. It costs nothing to ask."""
        with suppress(OSError, ValueError, IndexError):
            os.kill(int((self.folder / "postmaster.pid").read_bytes().split()[0]), 0)
            return
        with locked(self.start_stop_lock):
            if not self._answers():
                self._start()

    def _ensure_running(self) -> None:
        self._make_socket_dir()
        if self._answers():
            return
        self._let_account_in()
        if self.folder.exists():
            made_with = self.programs_link.readlink() if self.programs_link.is_symlink() else None
            self._use_programs(programs.for_cluster(self.folder, made_with, self.account))
        else:
            self._use_programs(programs.for_new_cluster(self.account))
            self._create()
        self._start()

    def _leave(self, users: int) -> None:
        with uninterrupted(), locked(self.start_stop_lock):
            if is_last_holder(users):
                self._stop()
            fcntl.flock(users, fcntl.LOCK_UN)

    def _answers(self) -> bool:
        """Whether Postgres is up, once it is neither starting nor stopping."""
        address = make_conninfo(host=str(self.socket_dir), port=PORT, user=NAME, dbname=NAME).encode()
        deadline = time.monotonic() + PATIENCE
        while (state := pq.PGconn.ping(address)) == pq.Ping.REJECT and time.monotonic() < deadline:
            time.sleep(0.1)
        return state == pq.Ping.OK

    def _let_account_in(self) -> None:
        if not self.account.is_borrowed or self.account.can_enter(self.data_dir):
            return
        self.data_dir.chmod(self.data_dir.stat().st_mode | stat.S_IXGRP | stat.S_IXOTH)
        if not self.account.can_enter(self.data_dir):
            raise CannotRun(
                f"Postgres refuses to run as root, and other users cannot reach {self.data_dir}: "
                "set DESTINO_DATA to a folder such as /var/lib/destino, or run Destino as an ordinary user."
            )

    def _make_socket_dir(self) -> None:
        if self.socket_dir == self.folder:
            return
        with suppress(FileExistsError):
            self.account.make_folder(self.socket_dir)
        status = self.socket_dir.lstat()
        if status.st_uid != self.account.uid or status.st_mode & 0o077:
            raise CannotRun(f"{self.socket_dir} is open to another user: remove it, and start Destino again.")

    def _use_programs(self, folder: Path) -> None:
        self.programs_link.unlink(missing_ok=True)
        self.programs_link.symlink_to(folder)

    def _create(self) -> None:
        # Built aside, so that an interrupted first start leaves no half-made cluster.
        draft = self.folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        self.account.make_folder(draft)
        options = [f"--username={NAME}", "--auth=trust", "--encoding=UTF8", f"--locale={LOCALE}"]
        if not self.durable:
            options.append("--no-sync")
        with uninterrupted():
            self._run("initdb", *options, cluster=draft)
            create = f"CREATE DATABASE {NAME}"
            self._run("postgres", "--single", "--exit_on_error=on", "postgres", cluster=draft, script=create)
            draft.rename(self.folder)

    def _start(self) -> None:
        options = [
            "--listen_addresses=",
            f'--unix_socket_directories="{self.socket_dir}"',
            f"--port={PORT}",
            f"--max_connections={MAX_CONNECTIONS}",
            "--log_checkpoints=off",
            # A failed statement, and the detail of its error, may hold a session's key or a secret.
            "--log_min_error_statement=panic",
            "--log_error_verbosity=terse",
        ]
        if not self.durable:
            options += ["--fsync=off", "--synchronous_commit=off", "--full_page_writes=off"]
        deadline = time.monotonic() + RETRY_SECONDS
        while True:
            began = time.monotonic()
            try:
                with uninterrupted():
                    return self._run("pg_ctl", "start", f"--timeout={PATIENCE}", "-o", shlex.join(options))
            except CannotRun as failure:
                # By when it began, since one recovery may take longer than all the waiting.
                if began > deadline or not PASSING_FAULTS.search(str(failure)):
                    raise
            time.sleep(0.5)

    def _stop(self) -> None:
        # Asked first, because the process id in a stale postmaster.pid may be anybody's by now.
        if self._answers():
            self._run("pg_ctl", "stop", f"--timeout={PATIENCE}", "--mode=fast")
        if self.socket_dir != self.folder:
            with suppress(OSError):
                self.socket_dir.rmdir()

    def _run(self, program: str, *arguments: str, cluster: Path | None = None, script: str = "") -> None:
        self.log.touch(mode=0o600)
        with self.log.open("a+", encoding="utf-8", errors="replace") as log:
            start = log.tell()
            command = self.programs_link.readlink() / program
            result = self.account.run(
                command, *arguments, cluster=cluster or self.folder, script=script, log=log
            )
            if result.returncode != 0:
                log.seek(start)
                complaint = re.search(r"(?:FATAL|PANIC|error): +(.+)", log.read())
                reason = f" ({complaint[1]})" if complaint else ""
                raise CannotRun(f"Postgres failed{reason}; its full report is in {self.log}.")
