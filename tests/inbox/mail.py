"""A real SMTP server on loopback, and the clock of the outbox."""

import asyncio
import email
import email.policy
import re
import socket
import threading
from urllib.parse import urlsplit

from aiosmtpd.smtp import SMTP
from django.db.models import F

from accounts.mail.relay import Relay
from accounts.models import Mailbox, Notice
from journal.inbox.outbox import PAUSE
from journal.inbox.sender import MailSender


class MailServer:
    """Its `trouble` is to refuse the "recipient" or the "letter", to "stall", or to "hang up" on it."""

    def __init__(self, *, ssl=None, **options):
        self.letters, self.trouble, self.calls = [], None, 0
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        opening = self.loop.create_server(
            lambda: SMTP(self, hostname="mail.test", **options), sock=self.listener, ssl=ssl
        )
        self.server = asyncio.run_coroutine_threadsafe(opening, self.loop).result()

    def relay(self, scheme="smtp", username="", password=""):
        return Relay(scheme, "127.0.0.1", self.port, username, password, "Mesa do João", "destino@mesa.test")

    def stop(self):
        async def close():
            self.server.close()
            sessions = asyncio.all_tasks() - {asyncio.current_task()}
            for session in sessions:
                session.cancel()
            await asyncio.gather(*sessions, return_exceptions=True)

        if self.thread.is_alive():
            asyncio.run_coroutine_threadsafe(close(), self.loop).result()
            self.loop.call_soon_threadsafe(self.loop.stop)
            self.thread.join()
            self.loop.close()

    def take(self):
        letters, self.letters = self.letters, []
        return letters

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.calls += 1
        while self.trouble == "stall":  # noqa: ASYNC110 - another thread ends it
            await asyncio.sleep(0.01)
        if self.trouble == "recipient":
            return "451 Try later"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.trouble == "letter":
            return "452 No room"
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        letter.recipients, letter.text = envelope.rcpt_tos, letter.get_content().replace("\r\n", "\n")
        self.letters.append(letter)
        if self.trouble == "hang up":
            server.transport.abort()
        return "250 OK"


def path_in(text, part):
    return urlsplit(re.search(rf"http://[^\s>]*{part}[^\s>]*", text)[0]).path


def pass_time(span):
    moments = {Mailbox: ("due_at", "held_until", "mailed_at"), Notice: ("waiting_since", "mailed_at")}
    for model, fields in moments.items():
        model.objects.update(**{field: F(field) - span for field in fields})


def round_of(server, after=None):
    """The letters that one round brings, by a sender that remembers nothing, as after a restart."""
    MailSender().survey()
    if after:
        pass_time(after)
    MailSender().deliver()
    return server.take()


def later(server):
    return round_of(server, after=PAUSE)


def subscribe(server, person, **body):
    person.api.patch("/api/v1/me/email/", {"address": f"{person.user.username}@players.test", **body})
    [letter] = round_of(server)
    person.pages.post(path_in(letter.text, "confirm"))
