import gzip
import re
import shutil
import signal
import socket
import stat

import pytest
from websockets import CloseCode, ConnectionClosedError
from websockets.sync.client import connect

from destino.server.network import interface_addresses
from tests.server.hosts import Host, complaint, is_running, links, wait_until


@pytest.fixture(scope="module")
def running(module_folder):
    host = Host(module_folder / "data")
    try:
        yield host, host.serve()
    finally:
        host.clean_up()


def new_campaign(host, server):
    token = host.output("adduser", "gm", "--token").splitlines()[-1]
    campaign = server.post("/api/v1/campaigns/", {"name": "Maré Alta", "system": "fatebr"}, token)
    return f"/api/v1/campaigns/{campaign['id']}/", token


def invitation(host, server):
    path, token = new_campaign(host, server)
    return server.post(f"{path}invites/", {"role": "player"}, token)["url"]


def port_is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def test_an_empty_folder_leads_to_the_first_account(running):
    _, server = running
    [link] = links(server.output)

    page = server.get(link)

    assert link.startswith(f"{server.url}/")
    assert page.status == 200
    assert b'type="password"' in page.body
    assert "Only this computer" in server.output


def test_requests_are_not_logged(running):
    _, server = running
    before = server.output

    assert server.get("/sign-in/").status == 200
    assert server.output == before


def test_styles_are_hashed_compressed_and_cached_for_good(running):
    _, server = running
    path = re.search(r"/static/css/[\w-]+\.[0-9a-f]{12}\.css", server.get("/sign-in/").body.decode())[0]

    styles = server.get(path, {"Accept-Encoding": "gzip"})

    assert "immutable" in styles.headers["Cache-Control"]
    assert gzip.decompress(styles.body) == server.get(path).body


def test_secrets_are_closed_to_other_users(running):
    host, _ = running

    assert stat.S_IMODE((host.data / "secret-key").stat().st_mode) == 0o600
    assert stat.S_IMODE((host.data / "postgres").stat().st_mode) == 0o700
    assert host.output("dbshell", "--", "-Atc", "SHOW listen_addresses") == "\n"


def test_adduser_joins_a_running_server_and_leaves_it_running(running):
    host, server = running
    postgres = host.postgres_pid()

    [link] = links(host.output("adduser", "ana"))

    assert link.startswith(f"{server.url}/")
    assert server.get(link).status in {200, 302}
    assert host.postgres_pid() == postgres


def test_a_second_server_on_the_port_is_refused_and_disturbs_nothing(running):
    host, server = running

    assert f"Port {server.port} is already in use" in complaint(host.run("serve", "--port", str(server.port)))
    assert server.get("/healthz").status == 200


@pytest.mark.parametrize("workers", ["1", "2"])
def test_every_way_of_stopping_leaves_no_postgres(old_host, workers):
    ways = {
        "Ctrl-C": lambda server: server.stop(signal.SIGINT),
        "a closed terminal": lambda server: server.stop(signal.SIGHUP),
        "kill": lambda server: server.process.terminate(),
    }
    for way, stop in ways.items():
        server = old_host.serve("--workers", workers)
        postgres, greeting = old_host.postgres_pid(), server.output

        stop(server)

        assert server.process.wait() == 0, way
        assert server.output == greeting, way
        assert old_host.postgres_pid() is None, way
        wait_until(lambda pid=postgres: not is_running(pid))


def test_open_sockets_are_told_to_come_back_and_do_not_spoil_the_stop(old_host):
    server = old_host.serve()
    path, token = new_campaign(old_host, server)
    greeting = server.output
    address = f"ws://127.0.0.1:{server.port}{path}live/"

    with connect(address, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None) as live:
        assert "Sec-WebSocket-Extensions" not in live.response.headers
        assert server.stop() == 0
        with pytest.raises(ConnectionClosedError) as closed:
            list(live)

    assert closed.value.rcvd.code == CloseCode.SERVICE_RESTART
    assert server.output == greeting


def test_ctrl_c_during_the_first_start_spoils_nothing(host):
    server = host.start()
    wait_until(lambda: any(host.data.glob("postgres*/PG_VERSION")))

    assert server.stop() == 0
    assert host.postgres_pid() is None
    assert links(host.serve().output)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_after_kill_9_the_next_server_takes_over_port_and_postgres(old_host, workers):
    killed = old_host.serve("--workers", workers)
    postgres = old_host.postgres_pid()
    killed.process.kill()
    wait_until(lambda: port_is_free(killed.port))

    server = old_host.serve("--port", str(killed.port))

    assert old_host.postgres_pid() == postgres
    assert server.stop() == 0
    assert old_host.postgres_pid() is None


def test_a_restart_keeps_the_key_and_the_collected_files(old_host):
    def kept():
        return (old_host.data / "secret-key").read_text(), (
            old_host.data / "static/staticfiles.json"
        ).stat().st_mtime_ns

    before = kept()
    old_host.output("adduser", "ana", "--owner")

    server = old_host.serve()

    assert kept() == before
    assert links(server.output) == []


def test_on_every_interface_invitations_carry_the_network_address(old_host):
    server = old_host.serve("--host", "0.0.0.0", "--workers", "2")
    address = f"http://{[*interface_addresses(), '127.0.0.1'][0]}:{server.port}"

    assert f"running at {address}\n" in server.output
    assert invitation(old_host, server).startswith(f"{address}/")


def test_destino_url_wins_over_the_listening_address(old_host):
    old_host.env["DESTINO_URL"] = "http://mesa.test/"
    server = old_host.serve()
    del old_host.env["DESTINO_URL"]

    assert invitation(old_host, server).startswith("http://mesa.test/")
    assert links(old_host.output("resetpassword", "gm"))[0].startswith("http://mesa.test/")


def test_the_demo_prints_a_link_for_each_seat(old_host):
    output = old_host.serve("--demo").output
    first_account, seats = output.split("private window")

    assert len(links(first_account)) == 1
    assert len(set(links(seats))) == len(links(seats)) >= 3


def test_debug_serves_styles_from_their_sources(old_host):
    shutil.rmtree(old_host.data / "static")
    old_host.env["DESTINO_DEBUG"] = "1"
    server = old_host.serve()
    path = re.search(r"/static/css/[\w-]+\.css", server.get("/sign-in/").body.decode())[0]

    assert server.get(path).status == 200
    assert not (old_host.data / "static").exists()
