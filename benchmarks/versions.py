"""The versions of Destino under test: this tree, and perhaps an earlier commit to compare it with."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.db import connection
from psycopg.conninfo import make_conninfo

from destino.server import environment
from destino.server.errors import CannotRun

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True, eq=False)
class Version:
    name: str
    root: Path
    database: str
    environment: dict[str, str] = field(default_factory=dict)

    def seed(self, name: str, *numbers: int) -> Any:
        """Calls a function of `benchmarks.seeds` with this version's own code, once it has been served."""
        command = [sys.executable, "-m", "benchmarks.seeds", name, *map(str, numbers)]
        return json.loads(subprocess.check_output(command, cwd=self.root, env=os.environ | self.environment))


@contextmanager
def checked_out(revision: str | None) -> Iterator[Path | None]:
    """In a temporary folder named after the commit, with today's benchmarks in place of its own."""
    if revision is None:
        yield None
        return
    commit = _git("rev-parse", "--verify", "--short", "--end-of-options", f"{revision}^{{commit}}")
    with TemporaryDirectory(prefix="destino-against-") as folder:
        root, packed = Path(folder, commit), Path(folder, "tree.tar")
        _git("archive", f"--output={packed}", commit, ".", ":!benchmarks")
        root.mkdir()
        subprocess.run(["tar", "-xf", packed, "-C", root], check=True)
        shutil.copytree(ROOT / "benchmarks", root / "benchmarks")
        yield root


def installed(earlier: Path | None) -> list[Version]:
    """This tree first. An earlier one gets a data folder of its own, and a database on the same Postgres."""
    entry = connection.settings_dict
    ours = Version("This tree", ROOT, entry["NAME"])
    if earlier is None:
        return [ours]
    with connection.cursor() as cursor:
        cursor.execute("CREATE DATABASE earlier")
    variables = {
        "DATABASE_URL": make_conninfo(
            host=entry["HOST"], port=entry["PORT"], user=entry["USER"], dbname="earlier"
        ),
        "DESTINO_DATA": str(environment.data_dir() / "earlier"),
    }
    return [ours, Version(earlier.name, earlier, "earlier", variables)]


def _git(*arguments: str) -> str:
    try:
        return subprocess.run(
            ["git", *arguments], cwd=ROOT, capture_output=True, text=True, check=True
        ).stdout.strip()
    except FileNotFoundError as error:
        raise CannotRun("--against needs git on PATH.") from error
    except subprocess.CalledProcessError as error:
        raise CannotRun(f"--against needs a commit of this repository ({error.stderr.strip()}).") from error
