"""Fetches conda-forge's Postgres, once, for a computer that has none."""

import asyncio
import os
import shutil
import sys
import tempfile
from pathlib import Path

import platformdirs

from destino.server.errors import CannotRun
from destino.server.locks import locked

MAJOR = 17


def prefix(major: int) -> Path:
    """Outside the data folder, so that every installation and test run shares one copy."""
    cache = Path("/var/cache/destino") if os.geteuid() == 0 else platformdirs.user_cache_path("destino")
    return cache / f"conda-postgresql-{major}"


def fetch(major: int) -> Path:
    """The folder of programs, downloaded if it is not there yet."""
    target = prefix(major)
    receipt = target / "complete"
    umask = os.umask(0o022)  # Root's download is run by another user.
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with locked(target.with_suffix(".lock")):
            if not receipt.exists():
                sys.stderr.write(f"Postgres is not installed, so version {major} is being downloaded.\n")
                shutil.rmtree(target, ignore_errors=True)
                with tempfile.TemporaryDirectory(dir=target.parent) as downloads:
                    asyncio.run(_install(major, target, Path(downloads)))
                receipt.touch()
    except Exception as error:  # rattler's errors share no base class.
        reason = str(error).partition("\n")[0].rstrip(".")
        raise CannotRun(
            f"Postgres could not be downloaded ({reason}): "
            "install your system's Postgres package, or set DATABASE_URL."
        ) from error
    finally:
        os.umask(umask)
    return target / "bin"


async def _install(major: int, target: Path, downloads: Path) -> None:
    import rattler  # noqa: PLC0415 - slow to import, and almost no start needs it.

    records = await rattler.solve(
        ["conda-forge"],
        [f"postgresql {major}.*"],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, target, cache_dir=downloads / "packages", show_progress=True)
