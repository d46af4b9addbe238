import socket

import psycopg
import pytest

from tests.server.hosts import complaint


def test_database_url_replaces_the_private_cluster(make_database, host):
    host.env["DATABASE_URL"] = url = make_database()

    host.serve()
    host.output("adduser", "ana")

    with psycopg.connect(url) as connection:
        assert connection.execute("SELECT username FROM accounts_user").fetchall() == [("ana",)]
    assert not (host.data / "postgres").exists()


@pytest.mark.parametrize("options", ["LOCALE 'C'", "ENCODING 'SQL_ASCII' LOCALE 'C'"])
def test_a_database_that_mishandles_cyrillic_is_refused(make_database, host, options):
    host.env["DATABASE_URL"] = make_database(options)

    assert "--encoding=UTF8" in complaint(host.run("serve", "--port", "0"))


def test_an_unreachable_database_is_reported_without_its_password(host):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        host.env["DATABASE_URL"] = f"postgres://gm:hunter2@127.0.0.1:{silent.getsockname()[1]}/destino"

        sentence = complaint(host.run("serve", "--port", "0"))

    assert sentence.startswith("Cannot reach the database")
    assert "hunter2" not in sentence
