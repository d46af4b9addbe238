import os
import uuid
from contextlib import ExitStack
from urllib.parse import quote

import psycopg
import pytest

from destino.server import environment
from tests.server.hosts import Host, copy_installation, open_folder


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
def old_host(host, started_once):
    """For tests that are not about the first start, which is slow."""
    copy_installation(started_once, host.data)
    return host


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
