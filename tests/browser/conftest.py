"""Real Chromium against the real server.

def test_talk(cast, visit):
    gm, player = visit(cast.gm, cast.table), visit(cast.owner, cast.table, phone=True)
"""

import os
import re
import shutil
from contextlib import ExitStack, contextmanager

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import HOME_NETWORK, until_live
from tests.browser.windows import Windows
from tests.cast import gather

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
PATIENCE = 15_000  # milliseconds; only a failing test waits this long
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]  # the lightest first

expect.set_options(timeout=PATIENCE)


# For the package only: while Playwright is open, this thread has a running event loop, which other tests
# do not expect. Django takes that loop for async code too, and would refuse to query.
@pytest.fixture(scope="package")
def chromium():
    program = os.environ.get("DESTINO_CHROMIUM") or next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        pytest.skip("No browser: install Chromium, or set DESTINO_CHROMIUM to its path.")
    flags = [
        "--disable-background-networking",
        "--no-proxy-server",
        "--disable-gpu",  # which would only be emulated
        # Fewer collections while a page starts, and no optimising of code that will be gone in a second.
        "--js-flags=--min-semi-space-size=16 --no-maglev --no-turbofan",
        f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1",
    ]
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def windows(chromium):
    return Windows(chromium)


@pytest.fixture
def cast(live):
    """The usual cast, committed so that the server sees it."""
    return gather()


class Errors:
    """What the browsers complain of: console errors, uncaught exceptions and CSP violations."""

    def __init__(self):
        self.seen = []
        self.allowed = []

    @contextmanager
    def watching(self, context):
        listeners = {
            # Chromium reports a CSP violation as a console error.
            "console": lambda message: message.type == "error" and self.seen.append(message.text),
            "weberror": lambda failure: self.seen.append(f"Uncaught {failure.error.stack}"),
        }
        for event, listener in listeners.items():
            context.on(event, listener)
        yield
        for event, listener in listeners.items():
            context.remove_listener(event, listener)

    def allow(self, pattern):
        self.allowed.append(pattern)

    def allow_status(self, *statuses):
        """Chromium and htmx both log every refusal."""
        self.allowed += [f"(status of|Status Error Code) {status}" for status in statuses]

    def allow_lost_connection(self):
        self.allow(r"net::ERR_|^WebSocket connection to|^htmx:(sendError|afterRequest)|^\[object Event\]$")

    @property
    def unexpected(self):
        return [text for text in self.seen if not any(re.search(each, text) for each in self.allowed)]


@pytest.fixture
def errors():
    return Errors()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Here rather than in a fixture's teardown, so that it is the test that fails."""
    yield
    if errors := item.funcargs.get("errors"):
        assert not errors.unexpected, "\n".join(errors.unexpected)


@pytest.fixture
def visit(windows, live, errors):
    """Opens a path or a link in a browser of its own, as a person of the cast or as nobody (None).

    Other keywords go to Playwright's new_context: color_scheme="dark", locale="ru".
    """
    usual = {"base_url": live.url, "locale": "en", "color_scheme": "light", "reduced_motion": "reduce"}
    with ExitStack() as stack:

        def visit(person, path, *, phone=False, **options):
            window = windows.lend(usual | (PHONE if phone else DESKTOP) | options)
            stack.callback(lambda: windows.take_back(window, keep=live.is_running and not options))
            stack.enter_context(errors.watching(window.context))
            window.context.set_default_timeout(PATIENCE)
            if person:
                name = settings.SESSION_COOKIE_NAME
                value = person.pages.cookies[name].value
                window.context.add_cookies(
                    [{"name": name, "value": value, "url": window.options["base_url"]}]
                )
            page = window.page
            page.goto(path)
            return until_live(page) if page.locator("#socket").count() else page

        yield visit
