import gc

import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.db import connections
from django.db.backends.postgresql.operations import DatabaseOperations
from django.db.models.signals import post_migrate
from django.template import Template
from django.test.utils import instrumented_test_render
from django.utils import translation
from hypothesis import settings as hypothesis_settings
from psycopg._preparing import PrepareManager

from core.stack import with_large_stack
from destino.server import environment
from destino.server.locks import locked
from rules.dice import GivenDice
from tests.cast import gather
from tests.live import LiveServer, reserve_port
from tests.server.hosts import Host, copy_installation, open_folder

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        item.setup, item.runtest = with_large_stack(item.setup), with_large_stack(item.runtest)


def pytest_collection_finish():
    """The collector would otherwise walk every module and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def less_bookkeeping(django_test_environment):
    """What Django and psycopg do in tests, which is slow and which ours do not need."""
    # Writing all its permissions again after each test that commits.
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    post_migrate.disconnect(create_contenttypes)
    # Emptying tables by TRUNCATE, which makes new files for each.
    DatabaseOperations.sql_flush = lambda _self, _style, tables, **_how: [
        f"DELETE FROM {each}" for each in tables
    ]
    # Forgetting every prepared statement at each rollback, in case a table was rolled back with it.
    PrepareManager.clear = lambda _self: False
    # Copying the context of every included template, where that of the page itself is enough.
    Template._render = lambda template, context: (
        instrumented_test_render(template, context)
        if context.template is template
        else template.nodelist.render(context)
    )


@pytest.fixture(autouse=True)
def quick_passwords(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active in the thread that made it."""
    translation.deactivate()


@pytest.fixture
def cast(db):
    return gather()


@pytest.fixture
def dice(monkeypatch):
    """Call it with the faces that the server is to roll next."""
    given = GivenDice([])
    monkeypatch.setattr("scenes.dice.source", given)
    return lambda *faces: given.left.extend(faces)


@pytest.fixture(scope="session")
def started_once():
    """A data folder as a first start leaves it. The first worker to ask makes it for all."""
    shared = environment.data_dir() / "started-once"
    with locked(shared.with_suffix(".lock")), open_folder() as path:
        if not shared.exists():
            first = Host(path / "data")
            try:
                first.serve().stop()
            finally:
                first.clean_up()
            copy_installation(first.data, shared)
    return shared


@pytest.fixture(scope="session")
def live_port():
    """The same for every test, so that browsers may keep what they have cached."""
    with reserve_port() as holder:
        yield holder.getsockname()[1]


@pytest.fixture
def live(transactional_db, settings, live_port):
    server = LiveServer(live_port)
    server.start()
    settings.SITE_URL = server.url
    yield server
    server.stop()
    connections.close_all()
