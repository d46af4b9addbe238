import os
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from destino.server.errors import CannotRun
from destino.server.postgres import download, programs
from destino.server.postgres.cluster import Cluster
from tests.server.hosts import complaint, is_running, wait_until


def ask(host, question):
    return host.output("dbshell", "--", "-At", stdin=question).strip()


@pytest.mark.parametrize("name", ["Фёдор's $HOME `mesa`", 'a,"b"', "long " * 30 + "name"])
def test_any_folder_name_will_do_even_in_the_c_locale(host, folder, name):
    host.data = folder / name
    host.env["LC_ALL"] = "C"

    assert ask(host, "SELECT lower('ЁÇ'), 'AÇÃO' ILIKE 'ação'") == "ёç|t"
    assert host.postgres_pid() is None


def test_a_socket_that_does_not_fit_gets_a_private_folder_for_as_long_as_it_runs(folder):
    cluster = Cluster(folder / ("long" * 30), durable=False)
    cluster.data_dir.mkdir()

    with cluster.in_use():
        assert stat.S_IMODE(cluster.socket_dir.stat().st_mode) == 0o700
        assert (cluster.socket_dir / ".s.PGSQL.5432").is_socket()

    assert not cluster.socket_dir.exists()


def test_a_socket_folder_that_others_can_enter_is_refused(folder):
    cluster = Cluster(folder / ("long" * 30))
    cluster.data_dir.mkdir()
    cluster.account.make_folder(cluster.socket_dir)
    cluster.socket_dir.chmod(0o755)

    with pytest.raises(CannotRun, match="open to another user"), cluster.in_use():
        pass


def test_data_survives_a_crash_of_postgres_itself(host, folder):
    host.data.mkdir()
    cluster = Cluster(host.data)
    with cluster.in_use():
        with psycopg.connect(host=str(cluster.socket_dir), port=5432, user="destino") as connection:
            connection.execute("CREATE TABLE kept AS SELECT 7")
        pid = host.postgres_pid()
        os.kill(pid, signal.SIGQUIT)  # No checkpoint: the next start has to replay the log.
        wait_until(lambda: not is_running(pid))

    assert ask(host, "TABLE kept") == "7"


def test_a_start_waits_for_what_is_left_of_a_postgres_that_was_killed(old_host):
    cluster = Cluster(old_host.data)
    with cluster.in_use(), closing(psycopg.connect(host=str(cluster.socket_dir), user="destino")) as busy:
        os.kill(straggler := busy.info.backend_pid, signal.SIGSTOP)
        os.kill(old_host.postgres_pid(), signal.SIGKILL)
        with ThreadPoolExecutor() as pool:
            answer = pool.submit(ask, old_host, "SELECT 1")
            try:
                wait_until(lambda: "pre-existing shared memory" in cluster.log.read_text() or answer.done())
            finally:
                os.kill(straggler, signal.SIGKILL)
            assert answer.result() == "1"


def test_a_cluster_of_another_major_version_is_left_untouched(old_host):
    (old_host.data / "postgres/PG_VERSION").write_text("9.6\n")

    sentence = complaint(old_host.run("serve", "--port", "0"))

    assert "belongs to Postgres 9" in sentence
    assert "Upgrading Postgres" in sentence
    assert (old_host.data / "postgres/PG_VERSION").read_text() == "9.6\n"


def test_a_postgres_that_will_not_start_is_quoted(old_host):
    (old_host.data / "postgres/postgresql.auto.conf").write_text("shared_buffers = plenty\n")

    sentence = complaint(old_host.run("migrate"))

    assert "contains errors" in sentence
    assert "plenty" in (old_host.data / "postgres.log").read_text()


def test_as_root_only_the_data_folder_is_opened_and_only_for_passing_through(as_root, host):
    assert ask(host, "SELECT 1") == "1"
    assert (host.data / "postgres").stat().st_uid != 0
    assert stat.S_IMODE(host.data.stat().st_mode) == 0o711


def test_as_root_a_closed_parent_is_reported_and_stays_closed(as_root, host, folder):
    folder.chmod(0o700)

    assert f"other users cannot reach {host.data}" in complaint(host.run("migrate"))
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


class TestChoosingPrograms:
    @pytest.fixture(autouse=True)
    def computer(self, folder, monkeypatch):
        """One with no Postgres, until a test installs some."""
        self.folder = folder
        self.account = Cluster(folder).account
        monkeypatch.setattr(programs, "_system_folders", lambda: sorted(folder.glob("system-*/bin")))
        monkeypatch.setattr(download, "fetch", lambda major: self.install(major, "downloaded"))

    def install(self, major, source="system"):
        programs = self.folder / f"{source}-{major}/bin"
        programs.mkdir(parents=True)
        (programs / "initdb").touch()
        (programs / "postgres").write_text(f"#!/bin/sh\necho 'postgres (PostgreSQL) {major}.1'\n")
        (programs / "postgres").chmod(0o755)
        return programs

    def for_cluster(self, major, made_with):
        (self.folder / "PG_VERSION").write_text(f"{major}\n")
        return programs.for_cluster(self.folder, made_with, self.account)

    def test_a_system_postgres_is_used_unless_it_is_too_old(self):
        self.install(13)
        assert programs.for_new_cluster(self.account).parent.name == f"downloaded-{download.MAJOR}"

        recent = self.install(16)
        assert programs.for_new_cluster(self.account) == recent

    def test_a_cluster_keeps_the_programs_that_made_it(self):
        self.install(16)
        original = self.install(16, "original")

        assert self.for_cluster(16, original) == original

    def test_programs_upgraded_in_place_give_way_to_the_right_version(self):
        right = self.install(16)

        assert self.for_cluster(16, self.install(18, "original")) == right

    def test_a_lost_download_is_fetched_again_in_the_same_version(self):
        self.install(18)
        lost = self.folder / download.prefix(15).name / "bin"

        assert self.for_cluster(15, lost).parent.name == "downloaded-15"


def test_a_failed_download_says_what_else_to_do_and_is_tried_again(folder, monkeypatch):
    async def offline(*_):
        raise ConnectionError("no route to host")

    monkeypatch.setattr(download, "prefix", lambda major: folder / "postgres")
    monkeypatch.setattr(download, "_install", offline)

    for _ in range(2):
        with pytest.raises(CannotRun, match=r"no route to host.*DATABASE_URL"):
            download.fetch(17)
