"""Reading the mail settings. Nothing here connects."""

import pytest

from accounts.mail.relay import Relay
from destino.server import smtp
from destino.server.errors import CannotRun
from tests.server.hosts import complaint


@pytest.fixture
def relay(monkeypatch):
    def read(url, sender="destino@mesa.test"):
        monkeypatch.setenv("DESTINO_SMTP_URL", url)
        monkeypatch.setenv("DESTINO_MAIL_FROM", sender)
        return smtp.relay()

    return read


@pytest.mark.parametrize(
    ("url", "server"),
    [
        ("smtp://localhost", ("smtp", "localhost", 25, "", "")),
        ("smtp://ana:secret@[::1]:1025/", ("smtp", "::1", 1025, "ana", "secret")),
        (
            "smtp+tls://ana@mesa.test:p%2Fss@mail.test",
            ("smtp+tls", "mail.test", 587, "ana@mesa.test", "p/ss"),
        ),
        (" smtps://Mail.test ", ("smtps", "mail.test", 465, "", "")),
    ],
)
def test_the_url_names_a_server(relay, url, server):
    assert relay(url) == Relay(*server, "Destino", "destino@mesa.test")
    assert "secret" not in repr(relay(url))


def test_the_sender_may_have_a_name_and_is_not_needed_without_a_server(relay):
    assert relay("smtp://localhost", '"Mesa, do João" <a@mesa.test>').sender_name == "Mesa, do João"
    assert relay("", "") is None


@pytest.mark.parametrize(
    "url",
    [
        "mail.test:587",
        "http://mail.test",
        "smtp://",
        "smtp://mail test",
        "smtp://[",
        "smtps://mail.test:port",
        "smtps://mail.test?tls=1",
        "smtps://ana@mail.test",
        "smtps://ana:secret/x@mail.test",
        "smtps://ana:secretç@mail.test",
        "smtp://ana:secret@mail.test",
    ],
)
def test_any_other_url_is_refused_without_repeating_its_password(relay, url):
    with pytest.raises(CannotRun, match=r"^DESTINO_SMTP_URL") as refused:
        relay(url)
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize("sender", ["", "Destino", "a@mesa.test, b@mesa.test", "A\nB <a@mesa.test>"])
def test_a_bad_sender_is_refused(relay, sender):
    with pytest.raises(CannotRun, match="DESTINO_MAIL_FROM"):
        relay("smtp://localhost", sender)


def test_serve_says_so_in_one_sentence_before_it_starts_anything(host):
    host.env["DESTINO_SMTP_URL"] = "localhost"
    assert complaint(host.run("serve", "--port", "0")).startswith("DESTINO_SMTP_URL must look like")
    assert not host.data.exists()
