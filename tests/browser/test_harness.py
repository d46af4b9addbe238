"""The other browser tests rely on complaints being heard, and on windows being clean."""

import pytest

from tests.browser.accessibility import faults
from tests.browser.pages import HOME_NETWORK


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("console.error('out of dice')", "out of dice"),
        ("setTimeout(() => { throw new Error('out of dice') })", "out of dice"),
        ("document.body.setAttribute('style', 'color: red')", "Content Security Policy"),
    ],
)
def test_a_complaint_of_the_browser_is_noticed(cast, visit, errors, script, complaint):
    page = visit(cast.gm, cast.table)
    assert errors.unexpected == []
    with page.context.expect_event("weberror" if "throw" in script else "console"):
        page.evaluate(script)
    assert complaint in errors.unexpected[0]
    errors.allow(complaint)


def test_a_window_brings_nothing_from_one_test_to_the_next(windows, live):
    options = {"base_url": live.url, "color_scheme": "light", "reduced_motion": "reduce"}
    traces = """() => [
      "crumb" in localStorage, "crumb" in sessionStorage, document.cookie.includes("crumb"), !!history.state,
      matchMedia("(prefers-color-scheme: dark)").matches, !!document.querySelector("h1:hover"),
    ]"""
    window = windows.lend(options)
    page = window.page
    page.goto("/sign-in/")
    page.evaluate("localStorage.crumb = sessionStorage.crumb = document.cookie = 'crumb=1'")
    page.evaluate("history.replaceState('crumb', '')")
    page.emulate_media(color_scheme="dark")
    page.get_by_role("heading").hover()
    assert page.evaluate(traces) == [True] * 6

    windows.take_back(window, keep=True)

    assert windows.lend(options) is window
    page.goto("/sign-in/")
    assert page.evaluate(traces) == [False] * 6
    windows.take_back(window, keep=False)


@pytest.mark.parametrize(
    "alter",
    [
        lambda page, live: page.route("**/never", lambda route: route.abort()),
        lambda page, live: page.locator("body").page.context.set_offline(True),
        lambda page, live: page.goto(f"http://{HOME_NETWORK}:{live.port}/testing/wipe.html"),
    ],
    ids=["a route", "its context", "another origin"],
)
def test_a_window_that_wiping_would_not_clean_is_closed(windows, live, alter):
    window = windows.lend({"base_url": live.url})
    alter(window.page, live)
    windows.take_back(window, keep=True)
    assert window.page.is_closed()


def test_axe_sees_a_colour_that_is_too_faint_only_in_the_dark(visit):
    page = visit(None, "/sign-in/")
    assert faults(page, phone=False) == []
    page.get_by_role("heading").evaluate("heading => heading.style.color = '#222'")
    assert [fault.split(": ")[:2] for fault in faults(page, phone=False)] == [["dark", "color-contrast"]]
