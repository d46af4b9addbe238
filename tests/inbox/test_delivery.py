"""Mail servers that fail, and Destino servers that stop or work side by side."""

import shutil
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from django.db import connection, transaction

from accounts.mail.relay import Letter, NotSent
from accounts.models import Mailbox
from characters import actions as characters
from journal.actions import say
from journal.inbox.dispatch import CLAIM, FIRST_RETRY, LONGEST_RETRY, MAX_FAILURES, Dispatch
from journal.inbox.outbox import GRACE
from journal.inbox.sender import MailSender
from tests.inbox.mail import MailServer, later, pass_time, path_in, round_of, subscribe
from tests.server.hosts import wait_until
from tests.table.sockets import from_now, messages_until


@pytest.fixture
def owed(cast, smtp):
    """A letter to the GM is due."""
    subscribe(smtp, cast.gm)
    characters.submit(cast.owner.member, cast.pc.pk)
    MailSender().survey()
    pass_time(GRACE)


def in_another_process(function):
    def call():
        try:
            return function()
        finally:
            connection.close()

    threads = ThreadPoolExecutor(1)
    future = threads.submit(call)
    threads.shutdown(wait=False)
    return future


@pytest.mark.parametrize("trouble", ["recipient", "letter"])
def test_a_refused_letter_is_tried_again_ever_more_slowly(cast, smtp, owed, trouble):
    smtp.trouble, smtp.calls = trouble, 0
    for wait, calls in ((None, 1), (None, 1), (FIRST_RETRY, 2), (FIRST_RETRY, 2), (FIRST_RETRY, 3)):
        assert (round_of(smtp, after=wait), smtp.calls) == ([], calls)
    assert "could not be sent" in cast.gm.pages.get("/profile/email/").text
    smtp.trouble = None
    [letter] = round_of(smtp, after=4 * FIRST_RETRY)
    assert "Iara Valente" in letter.text
    assert (later(smtp), Mailbox.objects.get().failures) == ([], 0)


def test_a_letter_waits_for_a_dead_or_silent_server(smtp, owed, settings, monkeypatch):
    monkeypatch.setattr("accounts.mail.relay.TIMEOUT_SECONDS", 0.05)
    smtp.trouble = "stall"
    assert round_of(smtp) == []
    smtp.stop()
    assert later(smtp) == []
    monkeypatch.undo()
    revived = MailServer()
    settings.MAIL_RELAY = revived.relay()
    assert (Mailbox.objects.get().failures, len(later(revived))) == (2, 1)
    revived.stop()


def test_it_gives_up_in_the_end(cast, smtp):
    smtp.trouble = "recipient"
    cast.gm.api.patch("/api/v1/me/email/", {"address": "nobody@players.test"})
    for _ in range(MAX_FAILURES + 2):
        round_of(smtp, after=LONGEST_RETRY)
    assert smtp.calls == MAX_FAILURES


def test_a_letter_that_may_have_gone_is_not_sent_again(cast, smtp, owed):
    smtp.trouble = "hang up"
    assert len(round_of(smtp)) == 1
    smtp.trouble = None
    say(cast.gm.member, "Something happens")
    assert later(smtp) == []


def test_the_letter_of_a_process_that_died_is_taken_over_and_sent_once(smtp, owed):
    sleeper = Dispatch.claim()
    assert round_of(smtp, after=CLAIM - timedelta(seconds=30)) == []
    assert len(round_of(smtp, after=timedelta(seconds=30))) == 1
    sleeper.send(smtp.relay())
    assert smtp.take() == []


def test_a_process_passes_over_a_mailbox_that_another_has_locked(transactional_db, smtp, owed):
    with transaction.atomic():
        Mailbox.objects.select_for_update().get()
        assert in_another_process(Dispatch.claim).result(20) is None
    for future in [in_another_process(MailSender().deliver) for _ in range(4)]:
        future.result(20)
    assert len(smtp.take()) == 1


@pytest.mark.parametrize("change", ["approval", "address"])
def test_a_change_while_the_mail_server_dawdles_stops_the_letter(transactional_db, cast, smtp, owed, change):
    smtp.trouble, smtp.calls = "stall", 0
    sending = in_another_process(MailSender().deliver)
    wait_until(lambda: smtp.calls)
    if change == "approval":
        characters.approve(cast.gm.member, cast.pc.pk)
    else:
        cast.gm.api.patch("/api/v1/me/email/", {"address": ""})
    smtp.trouble = None
    sending.result(20)
    assert smtp.take() == []


def test_the_server_sends_by_itself_and_plays_on_while_the_mail_server_stalls(
    live, cast, smtp, monkeypatch, client
):
    monkeypatch.setattr("journal.inbox.sender.ROUND_SECONDS", 0.05)
    monkeypatch.setattr("journal.inbox.sender.SURVEY_SECONDS", 0)
    monkeypatch.setattr("journal.inbox.outbox.GRACE", timedelta())
    live.stop()
    smtp.trouble = "stall"
    cast.gm.api.patch("/api/v1/me/email/", {"address": "gina@players.test"})
    live.start()
    wait_until(lambda: smtp.calls)
    with from_now(live, cast, cast.gm) as socket:
        characters.submit(cast.owner.member, cast.pc.pk)
        messages_until(socket, "sheet.submitted")
    smtp.trouble = None
    client.post(path_in(wait_until(lambda: smtp.letters)[0].text, "confirm"))
    wait_until(lambda: len(smtp.letters) == 2)
    assert f"{live.url}{cast.pc.get_absolute_url()}" in smtp.letters[1].text


@pytest.mark.skipif(not shutil.which("openssl"), reason="OpenSSL is not installed.")
@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_a_password_goes_only_to_a_server_whose_certificate_is_trusted(scheme, tmp_path, monkeypatch):
    making = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out certificate"
    names = "-subj /CN=mail.test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *f"{making} {names}".split()], cwd=tmp_path, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    heard = []

    def authenticator(server, session, envelope, mechanism, given):
        heard.append(given.password)
        return AuthResult(success=given.password == b"p@ss", handled=False)

    def send(password):
        with server.relay(scheme, "ana", password).line_to("gina@players.test") as send:
            send(Letter("Olá", "Привет"))

    tls = {"tls_context": context} if scheme == "smtp+tls" else {"ssl": context, "auth_require_tls": False}
    server = MailServer(authenticator=authenticator, auth_required=True, **tls)
    with pytest.raises(NotSent, match="CERTIFICATE_VERIFY_FAILED"):
        send("p@ss")
    assert heard == []
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate"))
    with pytest.raises(NotSent, match="535"):
        send("wrong")
    send("p@ss")
    server.stop()
    assert [(each["Subject"], each.text) for each in server.letters] == [("Olá", "Привет\n")]
