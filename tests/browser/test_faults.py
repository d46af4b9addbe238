"""Real server processes and a real Postgres are killed, stopped and starved under open pages."""

import os
import re
import secrets
import signal
import socket
import subprocess
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from destino.server.locks import locked
from destino.server.postgres.cluster import Cluster
from tests.browser.pages import button, log, until_live
from tests.server.hosts import Host, copy_installation, is_running, open_folder, wait_until
from tests.server.seating import all_said, chatter, say, seat_the_cast
from tests.table.sockets import messages_until
from tests.table.wire import call

OUTAGE_SECONDS = 10


def install(stack, folder, started_once):
    host = Host(folder / "data")
    copy_installation(started_once, host.data)
    stack.callback(host.clean_up)
    server = host.serve()
    return SimpleNamespace(host=host, server=server, seats=seat_the_cast(host))


@pytest.fixture(scope="module")
def site(started_once):
    with ExitStack() as stack:
        yield install(stack, stack.enter_context(open_folder()), started_once)


@pytest.fixture
def sit(chromium, errors):
    errors.allow_lost_connection()
    errors.allow_status(503, 507)
    with ExitStack() as stack:

        def sit(server, seats, role):
            context = stack.enter_context(chromium.new_context(locale="en"))
            stack.enter_context(errors.watching(context))
            context.add_cookies(
                [{"name": "destino_session", "value": seats.sessions[role], "url": server.url}]
            )
            page = context.new_page()
            page.goto(server.url + seats.table)
            return until_live(page)

        yield sit


def coin(page):
    return page.locator("#me .coin").first


def kill_the_app(site):
    port = site.server.port
    site.server.stop(signal.SIGKILL)
    site.server = site.host.serve("--port", str(port))


def kill_postgres(site):
    postmaster = site.host.postgres_pid()
    listed = subprocess.run(["ps", "-o", "pid=", "--ppid", str(postmaster)], capture_output=True, check=True)
    for pid in postmaster, *map(int, listed.stdout.split()):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


@pytest.mark.parametrize("kill", [kill_the_app, kill_postgres])
def test_after_a_kill_under_load_all_that_was_acknowledged_is_there_once(site, sit, kill):
    page = sit(site.server, site.seats, "owner")
    with chatter(site.server, site.seats, kill.__name__) as acknowledged:
        wait_until(lambda: len(acknowledged) >= 15)
        kill(site)
        before = len(acknowledged)
        wait_until(lambda: len(acknowledged) >= before + 15)
    said = [text for text in all_said(site.server, site.seats) if text.startswith(kill.__name__)]
    assert set(acknowledged) <= set(said)
    assert set(Counter(said).values()) == {1}
    expect(log(until_live(page))).to_contain_text(said[-1])
    shown = re.findall(rf"{kill.__name__}-\d+-\d+", log(page).inner_text())
    assert len(shown) >= 30
    assert shown == said[-len(shown) :]


def test_while_postgres_is_away_everyone_is_told_and_afterwards_play_goes_on(site, sit):
    player, gm = (sit(site.server, site.seats, role) for role in ("owner", "gm"))
    points, postgres = int(coin(player).inner_text()), site.host.postgres_pid()
    notice = gm.get_by_text("cannot reach its database")
    with locked(Cluster(site.host.data).start_stop_lock):  # which keeps the server from starting it again
        os.kill(postgres, signal.SIGINT)
        wait_until(lambda: not is_running(postgres))
        back_at = time.monotonic() + OUTAGE_SECONDS
        expect(notice).to_be_visible()
        status, error = say(site.server, site.seats, "Unheard")
        assert (status, error["code"]) == (503, "database_away")
        page = site.server.get(site.seats.table)
        assert (page.status, page.headers["Retry-After"]) == (503, "2")
        assert b"cannot reach its database" in page.body
        button(player, "Spend one").click()
        expect(player.get_by_text("Not sent yet")).to_be_visible()
        time.sleep(max(back_at - time.monotonic(), 0))
    for page in player, gm:
        expect(coin(until_live(page))).to_have_text(str(points - 1))
    expect(notice).to_be_hidden()
    assert site.server.process.poll() is None
    assert "Unheard" not in all_said(site.server, site.seats)


def test_a_click_on_one_server_reaches_a_browser_on_another(site, sit):
    second = site.host.serve()
    player, gm = sit(site.server, site.seats, "owner"), sit(second, site.seats, "gm")
    points = int(coin(player).inner_text())
    button(player, "Gain one").click()
    expect(coin(gm)).to_have_text(str(points + 1))
    expect(gm.locator("#here .person.here", has_text="Olga")).to_be_visible()
    second.stop()


def server_holds(client):
    """Whether the system still has the other end of this connection, in any state."""
    ends = f":{client.getpeername()[1]:04X} 0100007F:{client.getsockname()[1]:04X} "
    return ends in Path("/proc/net/tcp").read_text()


def test_a_reader_that_has_stalled_is_dropped_while_its_table_goes_on(site):
    server, seats = site.server, site.seats
    after = call(server, seats.tokens["gm"], "GET", seats.api)[1]["last_event"]

    def listen(role, **options):
        address = f"ws://127.0.0.1:{server.port}{seats.table}live/table/?after={after}"
        cookie = {"Cookie": f"destino_session={seats.sessions[role]}"}
        return connect(address, origin=server.url, additional_headers=cookie, close_timeout=0, **options)

    def is_here():
        members = call(server, seats.tokens["gm"], "GET", f"{seats.api}members/")[1]["results"]
        return next(each["here"] for each in members if each["name"] == "Otto")

    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    # With its queue full, the client library stops reading.
    with listen("other", sock=narrow, max_queue=1, ping_interval=None), listen("gm", proxy=None) as keen:
        wait_until(is_here)
        for number in range(30):
            assert say(server, seats, f"{'ж' * 9000} line {number}.")[0] == 201
            messages_until(keen, f"line {number}.")
        wait_until(lambda: time.sleep(0.5) or not is_here())
        wait_until(lambda: not server_holds(narrow), 20)  # well short of the minute that a download gets
        say(server, seats, "Still here")
        messages_until(keen, "Still here")


def test_a_fault_is_logged_without_the_secrets_of_its_request(site):
    server, token = site.server, site.seats.tokens["gm"]
    code = server.post(f"{site.seats.api}invites/", {}, token)["code"]
    with psycopg.connect(host=str(site.host.data / "postgres"), user="destino", autocommit=True) as database:
        database.execute("ALTER TABLE campaigns_invite RENAME TO broken")
        try:
            assert call(server, token, "POST", f"/api/v1/invites/{code}/accept/")[0] == 500
        finally:
            database.execute("ALTER TABLE broken RENAME TO campaigns_invite")
    logs = server.output + (site.host.data / "postgres.log").read_text()
    assert "500 from POST /api/v1/invites/<slug:code>/accept/" in logs
    assert [secret for secret in (code, token, *site.seats.sessions.values()) if secret in logs] == []


def test_a_full_disk_gives_an_error_and_no_damage(sit, started_once):
    with ExitStack() as stack:
        disk = stack.enter_context(open_folder())
        mount = ["mount", "-t", "tmpfs", "-o", "size=128m,mode=755", "tmpfs", disk]
        if subprocess.run(mount, capture_output=True, check=False).returncode:
            pytest.xfail("This user may not mount a small disk.")
        stack.callback(subprocess.run, ["umount", "--lazy", disk], check=True)
        site = install(stack, disk, started_once)
        page, ballast = sit(site.server, site.seats, "owner"), disk / "ballast"
        with suppress(OSError):
            ballast.write_bytes(bytes(128 * 2**20))

        taken = []
        while (answer := say(site.server, site.seats, text := secrets.token_hex(4000)))[0] == 201:
            taken.append(text)
        assert (answer[0], answer[1]["code"]) == (507, "disk_full")

        ballast.unlink()
        assert say(site.server, site.seats, "Room again")[0] == 201
        assert all_said(site.server, site.seats) == [*taken, "Room again"]
        expect(log(page)).to_contain_text("Room again")
