import os
import tempfile
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

from destino.server import environment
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
def make_database():
    """The test run's own Postgres stands in for somebody else's."""
    entry = environment.database()
    with ExitStack() as stack:
        admin = psycopg.connect(host=entry["HOST"], port=entry["PORT"], user=entry["USER"], autocommit=True)
        stack.enter_context(admin)

        def make(options=""):
            name = f"outside_{uuid.uuid4().hex}"
            admin.execute(f"CREATE DATABASE {name} TEMPLATE template0 {options}")
            stack.callback(admin.execute, f"DROP DATABASE {name} WITH (FORCE)")
            return f"postgres://{entry['USER']}@{quote(entry['HOST'], safe='')}/{name}"

        yield make


@pytest.fixture
def as_root():
    if os.geteuid() != 0:
        pytest.skip("Only root can show what Destino does as root.")
