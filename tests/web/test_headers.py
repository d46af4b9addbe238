import re

import pytest
from django.test import Client

from tests.cast import page_of, refusal


def test_the_content_security_policy_allows_nothing_inline_or_foreign(client, db):
    policy = client.get("/sign-in/")["Content-Security-Policy"]
    directives = dict(each.split(" ", 1) for each in policy.split("; "))
    assert directives["default-src"] == directives["frame-ancestors"] == directives["base-uri"] == "'none'"
    assert set(directives.values()) == {"'none'", "'self'"}


def test_pages_hold_nothing_that_the_policy_would_block(cast):
    for path in ("/", cast.table, f"{cast.table}settings/", f"{cast.table}people/", page_of(cast.pc)):
        page = cast.gm.pages.get(path).text
        assert not re.search(r"<style|<script(?![^>]*\ssrc=)|\s(style|hx-on[\w:-]*|on[a-z]+)=", page), path


def test_a_page_is_kept_in_no_cache(cast):
    assert cast.gm.pages.get(cast.table)["Cache-Control"] == "no-store"


def test_a_click_without_the_csrf_token_is_refused(cast):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = cast.owner.pages.cookies
    assert browser.post(page_of(cast.pc, "pools/fate_points/"), {"by": -1}).status_code == 403
    assert cast.sheet(cast.pc)["fate_points"] == 10


def test_the_api_takes_no_cookie_and_pages_take_no_token(cast):
    assert cast.gm.pages.get(cast.route()).status_code == 401
    assert cast.gm.api.get(cast.table).status_code == 302


@pytest.mark.parametrize(
    ("method", "path", "expected"),
    [("get", "nowhere/", (404, "not_found")), ("put", "me/", (405, "method_not_allowed"))],
)
def test_a_wrong_address_or_method_has_the_one_error_shape(cast, method, path, expected):
    assert refusal(getattr(cast.gm.api, method)(f"/api/v1/{path}")) == expected
