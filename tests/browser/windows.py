"""Keeps browser windows from one test to the next: a page loads in half the time in a window that is warm."""

import json
from collections import defaultdict
from contextlib import suppress

from playwright.sync_api import Error, Page

# What a test may do with a page and leave no trace that `Window.wipe` would miss. Anything else, such as a
# route, a listener, the clock or the context, is just as welcome, but that window is closed afterwards.
HARMLESS = (
    "add_script_tag",
    "content",
    "emulate_media",
    "evaluate",
    "expect_",
    "get_by_",
    "goto",
    "keyboard",
    "locator",
    "reload",
    "title",
    "url",
    "viewport_size",
    "wait_for_",
)


class WatchedPage(Page):
    is_altered = False

    def __getattribute__(self, name):
        if not name.startswith(("_", "is_", *HARMLESS)):
            self.is_altered = True
        return super().__getattribute__(name)


class Window:
    """One person's browser: a page, with cookies and storage that no other window shares."""

    def __init__(self, browser, options):
        self.options = options
        self.context = browser.new_context(**options)
        self.page = self.context.new_page()
        self.mouse = self.page.mouse
        self.addresses = []
        self.page.on("framenavigated", lambda frame: self.addresses.append(frame.url))
        self.page.__class__ = WatchedPage

    @property
    def can_be_wiped(self):
        """Storage is wiped for one origin only."""
        stayed_home = all(each.startswith(f"{self.options['base_url']}/") for each in self.addresses)
        return stayed_home and self.context.pages == [self.page] and not self.page.is_altered

    def wipe(self):
        """Leaving the page ends its sockets, requests and timers."""
        self.page.goto("/testing/wipe.html")
        self.page.emulate_media(**{name: self.options[name] for name in ("color_scheme", "reduced_motion")})
        if not self.options.get("has_touch"):
            self.mouse.move(0, 0)  # or it would hover over something on the next page
        self.context.clear_cookies()


class Windows:
    def __init__(self, browser):
        self.browser = browser
        self.idle = defaultdict(list)

    def lend(self, options):
        idle = self._idle_like(options)
        return idle.pop() if idle else Window(self.browser, options)

    def take_back(self, window, *, keep):
        if keep and window.can_be_wiped:
            with suppress(Error):  # the page may be on its own way somewhere else
                window.wipe()
                self._idle_like(window.options).append(window)
                return
        window.context.close()

    def _idle_like(self, options):
        return self.idle[json.dumps(options, sort_keys=True)]
