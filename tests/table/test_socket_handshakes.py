"""Who may open a socket, and when it is closed on them."""

import re
from string import Template
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus

from campaigns.live.sockets import SHUT_OUT
from destino.web import site
from journal.actions import say
from tests.server.hosts import wait_until
from tests.table.sockets import from_now, last_words, messages_until, open_socket
from tests.web.routes import ROLES, SOCKETS


def handshake(live, person, path, **options):
    try:
        with open_socket(live, person, path, **options) as socket:
            return socket.response.status_code
    except InvalidStatus as refused:
        return refused.response.status_code


def test_every_socket_has_a_row():
    paths = [urlsplit(row.path).path.replace("$c", "1") for row in SOCKETS]
    assert [pattern for pattern in site.SOCKETS if not any(re.fullmatch(pattern, p) for p in paths)] == []


def test_each_role_gets_its_status(live, cast):
    for row in SOCKETS:
        path = Template(row.path).substitute(c=cast.campaign.pk, owner=cast.owner.member.pk)
        statuses = {role: handshake(live, getattr(cast, role, None), path) for role in ROLES}
        assert statuses == row.statuses, row.path


def test_an_account_has_only_so_many_sockets_of_all_kinds(live, cast, monkeypatch):
    monkeypatch.setattr("campaigns.live.sockets.SOCKETS_EACH", 2)
    with from_now(live, cast, cast.owner, "table"):
        with open_socket(live, cast.owner, site.INBOX_SOCKET):
            statuses = [handshake(live, each, cast.route("live/")) for each in (cast.owner, cast.other)]
        assert statuses == [429, 101]
        wait_until(lambda: handshake(live, cast.owner, cast.route("live/")) == 101)


def test_a_page_of_another_site_cannot_open_a_socket_with_our_cookie(live, cast):
    for screen in ("table", "page"):
        for origin in (None, "null", "http://elsewhere.test", "http://127.0.0.1:1", f"{live.url}0"):
            assert handshake(live, cast.gm, f"{cast.table}live/{screen}/", origin=origin) == 403, origin
    assert handshake(live, cast.gm, cast.route("live/"), origin=None) == 101


def test_a_strange_address_is_turned_away(live, cast):
    for after in ("x", "-1", "9" * 30, "%00"):
        assert handshake(live, cast.gm, cast.route(f"live/?after={after}")) == 400
    for path in (cast.route("live/?as=%00"), cast.route("dead/"), f"/api/v1/campaigns/{10**30}/live/"):
        assert handshake(live, cast.gm, path) == 404


ENDINGS = {
    "sign-out": ("table", lambda cast: cast.owner.click("/sign-out/")),
    "password": (
        "page",
        lambda cast: cast.owner.api.post("/api/v1/me/password/", {"password": "a new phrase"}),
    ),
    "token": (
        "api",
        lambda cast: cast.owner.click(f"/profile/tokens/{cast.owner.user.tokens.get().pk}/revoke/"),
    ),
    "removal": ("api", lambda cast: cast.gm.api.delete(cast.route(f"members/{cast.owner.member.pk}/"))),
    "deletion": ("table", lambda cast: cast.gm.api.delete(cast.route())),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_socket_is_closed_when_its_right_to_listen_ends(live, cast, ending):
    screen, end = ENDINGS[ending]
    with from_now(live, cast, cast.owner, screen) as socket:
        cast.gm.api.patch(cast.route(), {"name": "Still listening"})
        messages_until(socket, "campaign.changed" if screen == "api" else f'value="{cast.last_event}"')
        assert end(cast).status_code < 400
        assert last_words(socket)[1] == SHUT_OUT


def test_signing_out_of_a_browser_leaves_a_programs_socket_open(live, cast):
    with from_now(live, cast, cast.owner) as program, from_now(live, cast, cast.owner, "page") as page:
        cast.owner.click("/sign-out/")
        last_words(page)
        say(cast.gm.member, "Carry on")
        assert len(messages_until(program, "Carry on")) == 1


def test_a_preview_is_closed_when_its_gm_is_demoted(live, cast):
    cast.gm.api.patch(cast.route(f"members/{cast.other.member.pk}/"), {"role": "gm"})
    with open_socket(live, cast.other, cast.route(f"live/?as={cast.owner.member.pk}")) as socket:
        cast.gm.api.patch(cast.route(f"members/{cast.other.member.pk}/"), {"role": "player"})
        assert last_words(socket)[1] == SHUT_OUT
