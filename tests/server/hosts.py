"""Runs the real command line in real processes, as a host would."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120


def wait_until(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.05)
    return result


@cache
def scratch():
    """Memory, if there is room: on a disk, flushing and deleting one Postgres's files takes seconds."""
    with suppress(OSError):
        memory = os.statvfs("/dev/shm")
        if memory.f_bavail * memory.f_frsize > 4 * 2**30 and not memory.f_flag & os.ST_NOEXEC:
            return "/dev/shm"
    return "/tmp"


@contextmanager
def open_folder():
    """Unlike pytest's own folders, one that the user who runs Postgres for root can enter."""
    with tempfile.TemporaryDirectory(prefix="destino test ", dir=scratch()) as name:
        Path(name).chmod(0o755)
        yield Path(name).resolve()


def copy_installation(data, to):
    subprocess.run(["cp", "-a", data, to], check=True)  # unlike shutil, it keeps Postgres the owner


def links(text):
    """The addresses in a text that lead to a page, as opposed to a bare server."""
    return re.findall(r"https?://[^\s/]+/\S+", text)


def complaint(result):
    """The one line that a refused command printed."""
    assert result.returncode == 1
    assert result.stdout == ""
    [line] = result.stderr.splitlines()
    return line


def is_running(pid):
    """A zombie does not count: in a container, nothing may ever collect it."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True, check=False)
    return state.stdout.strip()[:1] not in {"", "Z"}


@dataclass
class Host:
    """Somebody with a data folder and a way of running Destino."""

    data: Path
    command: tuple = (sys.executable, ROOT / "manage.py")
    env: dict = field(default_factory=dict)
    identity: dict = field(default_factory=dict)
    servers: list = field(default_factory=list)

    def run(self, *arguments, stdin=""):
        return subprocess.run(
            [*self.command, *arguments],
            input=stdin,
            capture_output=True,
            timeout=PATIENCE,
            check=False,
            **self._options(),
        )

    def output(self, *arguments, stdin=""):
        result = self.run(*arguments, stdin=stdin)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    def start(self, *arguments):
        server = Server([*self.command, "serve", "--port", "0", *arguments], self._options())
        self.servers.append(server)
        return server

    def serve(self, *arguments):
        return self.start(*arguments).wait_until_ready()

    def postgres_pid(self):
        with suppress(FileNotFoundError, NotADirectoryError):
            return int((self.data / "postgres/postmaster.pid").read_text().split()[0])
        return None

    def clean_up(self):
        for server in self.servers:
            server.close()
        if pid := self.postgres_pid():
            os.kill(pid, signal.SIGQUIT)
            wait_until(lambda: not is_running(pid))

    def _options(self):
        env = {"PATH": os.environ["PATH"], "HOME": str(Path.home()), "DESTINO_DATA": str(self.data)}
        return {"env": env | self.env, "cwd": "/", "encoding": "utf-8", **self.identity}


class Server:
    def __init__(self, command, options):
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115 - it lives until close().
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            **options,
        )

    @property
    def output(self):
        return Path(self._log.name).read_text(encoding="utf-8")

    @property
    def port(self):
        return int(re.search(r"http://127\.0\.0\.1:(\d+)", self.output)[1])

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def wait_until_ready(self):
        wait_until(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        assert self.get("/healthz").status == 200, self.output
        return self

    def get(self, link, headers=None):
        return self._request("GET", link, None, headers or {})

    def post(self, path, body, token):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        response = self._request("POST", path, json.dumps(body), headers)
        assert response.status == 201, response.body
        return json.loads(response.body)

    def stop(self, number=signal.SIGINT):
        """Signal the whole process group, as a terminal does."""
        os.killpg(self.process.pid, number)
        return self.process.wait(PATIENCE)

    def close(self):
        if self.process.poll() is None:
            self.stop(signal.SIGTERM)
        self._log.close()

    def _request(self, method, link, body, headers):
        """Always over loopback, whatever host the link names."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, urlsplit(link)._replace(scheme="", netloc="").geturl(), body, headers)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()
