import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.server.hosts import Host


@contextmanager
def open_folder():
    """Unlike pytest's own folders, one that the user who runs Postgres for root can enter."""
    with tempfile.TemporaryDirectory(prefix="destino test ", dir="/tmp") as name:
        Path(name).chmod(0o755)
        yield Path(name).resolve()


@pytest.fixture
def folder():
    with open_folder() as path:
        yield path


@pytest.fixture(scope="module")
def module_folder():
    with open_folder() as path:
        yield path


@pytest.fixture
def host(folder):
    host = Host(folder / "data")
    yield host
    host.clean_up()


@pytest.fixture
def as_root():
    if os.geteuid() != 0:
        pytest.skip("Only root can show what Destino does as root.")
