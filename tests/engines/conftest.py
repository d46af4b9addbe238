"""Firefox and WebKitGTK, from the system's packages. Each runs in a throw-away home."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import closing, contextmanager, suppress

import pytest

from tests.cast import gather
from tests.engines.webdriver import Browser, Http, Marionette, until
from tests.live import reserve_port

FIREFOX_PREFERENCES = {
    "marionette.port": 0,  # any, which it then writes in the profile
    "network.dns.disabled": True,  # it has nothing to ask of the internet
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.primaryPointerCapabilities": 6,  # a mouse, which is fine and hovers; headless, it has none
    "ui.allPointerCapabilities": 6,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed.")


@contextmanager
def running(command, home, stdout=None, **variables):
    """With all that it starts in turn."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **variables}
    with subprocess.Popen(command, env=environment, stdout=stdout, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(home):
    lines = (
        f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in FIREFOX_PREFERENCES.items()
    )
    (home / "user.js").write_text("".join(lines))
    command = [
        program("firefox-esr", "firefox"),
        "--headless",
        "--marionette",
        "--no-remote",
        "--profile",
        home,
    ]
    with running(command, home):
        announced = home / "MarionetteActivePort"
        port = until(lambda: announced.exists() and announced.read_text(), "Firefox")
        with closing(Marionette(int(port))) as driver:
            yield driver


@contextmanager
def webkit(home):
    driver_program = program("WebKitWebDriver")
    screen = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1100x24", "-nolisten", "tcp"]
    with reserve_port() as holder:
        port = holder.getsockname()[1]
    with running(screen, home, stdout=subprocess.PIPE) as xvfb:
        variables = {
            "DISPLAY": f":{int(xvfb.stdout.readline())}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # which would only be emulated
            "NO_AT_BRIDGE": "1",
        }
        with running([driver_program, f"--port={port}"], home, **variables), closing(Http(port)) as driver:
            yield driver


@pytest.fixture(params=[firefox, webkit])
def browser(request, tmp_path, live):
    with request.param(tmp_path) as driver:
        browser = Browser(driver)
        browser.resize(1440, 900)
        yield browser


@pytest.fixture
def cast(live):
    """The usual cast, committed so that the server sees it."""
    return gather()
