import os
import socket

import pytest
from ifaddr import IP, Adapter

from destino.server import environment, network
from destino.server.catalogues import compile_catalogues
from destino.server.errors import CannotRun
from tests.server.hosts import complaint


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("", "http://127.0.0.1:8000"),
        ("https://Mesa.Example.org:443/", "https://mesa.example.org"),
        (" http://192.168.0.7:9000 ", "http://192.168.0.7:9000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://пример.test", "https://xn--e1afmkfd.test"),
    ],
)
def test_the_site_url_is_an_origin(monkeypatch, tmp_path, given, url):
    monkeypatch.setenv("DESTINO_DATA", str(tmp_path))
    monkeypatch.setenv("DESTINO_URL", given)

    assert environment.site_url() == url


@pytest.mark.parametrize(
    "given",
    [
        "mesa.test",
        "ftp://mesa.test",
        "http://",
        "http://a/rpg",
        "http://a?b",
        "http://a:x",
        "http://u@a",
        "http://[",
    ],
)
def test_anything_else_is_refused(monkeypatch, given):
    monkeypatch.setenv("DESTINO_URL", given)

    with pytest.raises(CannotRun, match="DESTINO_URL"):
        environment.site_url()


@pytest.mark.parametrize(
    "given",
    [
        "destino",
        "sqlite:///destino.db",
        "postgres://a",
        "postgres://a:port/b",
        "postgres://u:p@ss@a/b",
        "postgres://u:1/x@a/b",
    ],
)
def test_database_url_must_name_a_postgres_database(monkeypatch, given):
    monkeypatch.setenv("DATABASE_URL", given)

    with pytest.raises(CannotRun, match="must look like"):
        environment.database()


def test_database_url_is_unescaped_and_keeps_its_options(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://gm:p%40ss@db.test:6432/mesa?sslmode=require")

    assert environment.database() == {
        "ENGINE": "core.postgres",
        "NAME": "mesa",
        "USER": "gm",
        "PASSWORD": "p@ss",
        "HOST": "db.test",
        "PORT": "6432",
        "OPTIONS": {"sslmode": "require"},
    }


def test_a_given_secret_key_wins_over_the_stored_one(monkeypatch):
    assert environment.secret_key() == (environment.data_dir() / "secret-key").read_text().strip()

    monkeypatch.setenv("DESTINO_SECRET_KEY", "given")
    assert environment.secret_key() == "given"


def test_a_data_folder_that_cannot_be_made_gets_one_sentence(host):
    host.data.write_text("A file is in the way.")

    assert f"Cannot write to the data folder {host.data}" in complaint(host.run("serve", "--port", "0"))


@pytest.mark.parametrize("option", ["--port=65536", "--port=x", "--workers=0", "--workers=17"])
def test_numbers_out_of_range_are_refused(host, option):
    result = host.run("serve", option)

    assert result.returncode == 2
    assert "must be a whole number from" in result.stderr


def test_the_home_network_comes_before_containers_and_tunnels(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "tun0": "10.8.0.2",
        "wlan0": "192.168.0.7",
        "wlan1": ("fe80::1", 0, 2),
    }
    adapters = [Adapter(name, name, [IP(address, 24, name)]) for name, address in interfaces.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)

    assert network.interface_addresses() == ["192.168.0.7", "172.17.0.1", "10.8.0.2"]


def test_with_no_network_the_address_is_loopback(monkeypatch):
    monkeypatch.setattr("ifaddr.get_adapters", list)

    with socket.socket() as unbound:
        assert network.urls(unbound) == ["http://127.0.0.1:0"]


def test_a_catalogue_is_compiled_again_only_when_its_source_is_newer(tmp_path):
    source = tmp_path / "ru/LC_MESSAGES/django.po"
    source.parent.mkdir(parents=True)
    source.write_text('msgid "Roll"\nmsgstr "Бросок"\n', encoding="utf-8")
    [compiled] = compile_catalogues(tmp_path)
    source.write_text('msgid "Roll"\nmsgstr "Кости"\n', encoding="utf-8")

    os.utime(source, (0, 0))
    compile_catalogues(tmp_path)
    assert "Бросок".encode() in compiled.read_bytes()

    os.utime(compiled, (0, 0))
    source.touch()
    compile_catalogues(tmp_path)
    assert "Кости".encode() in compiled.read_bytes()
