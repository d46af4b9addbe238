"""Finds a folder of Postgres programs that suits a cluster."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from destino.server.errors import CannotRun
from destino.server.postgres import download
from destino.server.postgres.account import Account

OLDEST_MAJOR = 14  # The oldest that Django supports.
# Where packagers keep them off PATH: Debian, Red Hat, Homebrew (two prefixes) and Postgres.app.
SYSTEM_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def for_new_cluster(account: Account) -> Path:
    for folder in _system_folders():
        if _major(folder, account) >= OLDEST_MAJOR:
            return folder
    return _downloaded(download.MAJOR, account)


def for_cluster(cluster: Path, made_with: Path | None, account: Account) -> Path:
    """Only the major version that made a cluster can read it."""
    major = int((cluster / "PG_VERSION").read_text().partition(".")[0])
    for folder in filter(None, [made_with, *_system_folders()]):
        if _major(folder, account) == major:
            return folder
    if made_with and made_with.parent.name == download.prefix(major).name:
        return _downloaded(major, account)  # The cache was emptied, or the data moved to another computer.
    raise CannotRun(
        f"The database in {cluster} belongs to Postgres {major}, which is not installed: install it again, "
        "and then, to move to a newer version, follow 'Upgrading Postgres' in docs/hosting.md."
    )


def _downloaded(major: int, account: Account) -> Path:
    folder = download.fetch(major)
    if _major(folder, account) != major:
        raise CannotRun(
            f"The Postgres downloaded to {folder} does not run here: install your system's Postgres package."
        )
    return folder


def _system_folders() -> Iterator[Path]:
    for entry in os.get_exec_path():
        if os.access(program := Path(entry, "postgres"), os.X_OK):
            # Its real home, where its own initdb and pg_ctl are.
            yield program.resolve().parent
    for pattern in SYSTEM_FOLDERS:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def _major(folder: Path, account: Account) -> int:
    """The version of the server in this folder, or 0 if the account can run none there."""
    try:
        output = account.run(folder / "postgres", "--version").stdout
    except OSError:
        return 0
    version = re.search(r"\(PostgreSQL\) (\d+)", output)
    return int(version[1]) if version and (folder / "initdb").exists() else 0
