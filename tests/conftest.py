import gc
import socket
import threading
import time

import pytest
import uvicorn
from django.db import connections
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from destino.server.static import with_static
from destino.web.site import Site
from rules.dice import GivenDice
from tests.cast import gather

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    """The collector would otherwise walk every module and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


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


class LiveServer:
    """The real ASGI application under uvicorn, in a thread, on a loopback port that it keeps."""

    def __init__(self):
        self.port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        config = uvicorn.Config(
            with_static(Site()), lifespan="on", log_config=None, timeout_graceful_shutdown=2
        )
        self.server = uvicorn.Server(config)
        self.thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()
        while not self.server.started:
            assert self.thread.is_alive(), "the server did not start"
            time.sleep(0.01)

    def stop(self):
        self.server.should_exit = True
        self.thread.join()


@pytest.fixture
def live(transactional_db, settings):
    server = LiveServer()
    server.start()
    settings.SITE_URL = server.url
    yield server
    server.stop()
    connections.close_all()
