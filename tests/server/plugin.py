"""Gives every pytest run its own throw-away installation, and makes a skipped test fail CI.

pyproject.toml loads it with -p: a conftest.py would come after pytest-django has read the settings.
"""

import os
import signal
from contextlib import ExitStack

import pytest

from destino.server import environment, installation
from destino.server.catalogues import compile_catalogues
from destino.server.errors import CannotRun
from destino.server.signals import stop_on_termination
from tests.server.hosts import scratch


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    if "PYTEST_XDIST_WORKER" in os.environ:
        return  # It inherits the controller's installation, and pytest-django gives it a database there.
    for name in list(os.environ):
        if name.startswith("DESTINO_") and name != "DESTINO_CHROMIUM":
            del os.environ[name]
    stop_on_termination()
    hear_every_signal()
    compile_catalogues(environment.ASSETS / "locale")
    stack = ExitStack()
    early_config.add_cleanup(stack.close)
    try:
        stack.enter_context(installation.throwaway(parent=scratch()))
    except CannotRun as problem:
        raise pytest.UsageError(str(problem)) from problem


def hear_every_signal():
    """Under nohup or `&` these are ignored, and the servers that tests start would inherit that."""
    for number in signal.SIGINT, signal.SIGHUP:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    in_ci = os.environ.get("CI", "").lower() in {"true", "1"}
    if in_ci and reporter and reporter.stats.get("skipped") and session.exitstatus == pytest.ExitCode.OK:
        reporter.write_line("\nIn CI, a skipped test fails the run.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
