"""The system account that runs Postgres: our own, except that Postgres refuses to be root."""

import os
import pwd
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

from destino.server.errors import CannotRun

# Never the inherited one: under LC_ALL=C, Postgres does not know that Ё is the capital of ё.
LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def for_cluster(cls, cluster: Path) -> Self:
        if os.geteuid() != 0:
            return cls(os.geteuid(), os.getegid())
        if cluster.exists() and (status := cluster.stat()).st_uid != 0:
            return cls(status.st_uid, status.st_gid)
        for name in ("postgres", "nobody"):
            with suppress(KeyError):
                user = pwd.getpwnam(name)
                return cls(user.pw_uid, user.pw_gid)
        raise CannotRun("Postgres refuses to run as root: start Destino as an ordinary user.")

    @property
    def is_borrowed(self) -> bool:
        return self.uid != os.geteuid()

    def make_folder(self, path: Path) -> None:
        """Make a folder that only this account can enter."""
        path.mkdir(mode=0o700)
        if self.is_borrowed:
            os.chown(path, self.uid, self.gid)

    def can_enter(self, folder: Path) -> bool:
        return self.run("test", "-x", folder).returncode == 0

    def run(
        self,
        *command: str | Path,
        cluster: Path | None = None,
        script: str = "",
        log: IO[str] | None = None,
    ) -> subprocess.CompletedProcess[str]:
        identity: dict[str, Any] = {"user": self.uid, "group": self.gid, "extra_groups": []}
        return subprocess.run(
            command,
            # The folder goes in PGDATA because pg_ctl would paste an argument into a shell command.
            env={"PATH": os.defpath, "LC_ALL": LOCALE, "PGDATA": str(cluster or "")},
            cwd="/",
            input=script,
            stdout=log or subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
            # Out of reach of the terminal's Ctrl-C: we choose when Postgres stops.
            start_new_session=True,
            **(identity if self.is_borrowed else {}),
        )
