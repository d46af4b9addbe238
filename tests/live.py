"""The server behind the `live` fixture."""

import socket
import threading
import time
from functools import cache
from pathlib import Path

import axe_playwright_python
import uvicorn
from django.contrib.staticfiles.finders import get_finders
from servestatic import ServeStaticASGI

from destino.web.site import Site


def reserve_port():
    """A socket that takes no connections, and keeps a loopback port from everyone but a LiveServer."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
    holder.bind(("127.0.0.1", 0))
    return holder


@cache
def assets():
    """Ours, and under /testing/ those that browser tests add."""
    finder = ServeStaticASGI(None, max_age=600)
    for folder in {storage.location for each in get_finders() for _name, storage in each.list([])}:
        finder.add_files(folder, "/static/")
    finder.add_files(Path(__file__).parent / "browser/static", "/testing/")
    finder.add_files(Path(axe_playwright_python.__file__).parent, "/testing/axe/")
    return finder.files


class LiveServer:
    """The real ASGI application under uvicorn, in a thread. Each start makes the application anew."""

    def __init__(self, port):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"

    @property
    def is_running(self):
        return self.thread.is_alive()

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port), reuse_port=True)
        config = uvicorn.Config(
            self.application(), lifespan="on", log_config=None, timeout_graceful_shutdown=2
        )
        self.server = uvicorn.Server(config)
        self.thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()
        while not self.server.started:
            assert self.thread.is_alive(), "the server did not start"
            time.sleep(0.01)

    def application(self):
        """Assets are looked for once and cached by the browser, as on a real server."""
        application = ServeStaticASGI(Site(), max_age=600)
        application.files = assets()
        return application

    def stop(self):
        self.server.should_exit = True
        self.thread.join()
