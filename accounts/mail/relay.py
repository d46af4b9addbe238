"""Hands letters to an SMTP server.

Django's backend sends in one step, so after a failure nobody can tell whether the letter went. Here
whatever can fail harmlessly comes first, and the caller gets to act between that and the letter itself.
"""

import smtplib
import ssl
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from email.utils import formataddr, make_msgid
from functools import partial

from django.core.mail import EmailMessage

TIMEOUT_SECONDS = 30
# Each scheme with its usual port.
PLAIN, STARTTLS, TLS = "smtp", "smtp+tls", "smtps"
PORTS = {PLAIN: 25, STARTTLS: 587, TLS: 465}


class NotSent(Exception):
    """The server certainly does not have the letter."""


class Unanswered(Exception):
    """The line went dead while the letter was on it, so it may or may not arrive."""


@dataclass(frozen=True)
class Letter:
    subject: str
    text: str
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Relay:
    scheme: str
    host: str
    port: int
    username: str
    password: str = field(repr=False)
    sender_name: str
    sender: str

    @property
    def domain(self) -> str:
        return self.sender.rpartition("@")[2]

    @contextmanager
    def line_to(self, address: str) -> Iterator[Callable[[Letter], None]]:
        """Have the server accept the recipient, and give the function that sends them one letter."""
        try:
            smtp = self._connect()
        except OSError as error:
            raise NotSent(error) from error
        with closing(smtp):
            try:
                self._open_envelope(smtp, address)
            except OSError as error:
                raise NotSent(error) from error
            yield partial(self._send, smtp, address)
            with suppress(OSError):
                smtp.quit()

    def _connect(self) -> smtplib.SMTP:
        if self.scheme == TLS:
            context = ssl.create_default_context()
            return smtplib.SMTP_SSL(
                self.host, self.port, self.domain, timeout=TIMEOUT_SECONDS, context=context
            )
        return smtplib.SMTP(self.host, self.port, self.domain, timeout=TIMEOUT_SECONDS)

    def _open_envelope(self, smtp: smtplib.SMTP, address: str) -> None:
        if self.scheme == STARTTLS:
            smtp.starttls(context=ssl.create_default_context())
        smtp.ehlo_or_helo_if_needed()
        if self.username:
            smtp.login(self.username, self.password)
        _expect_success(*smtp.mail(self.sender))
        _expect_success(*smtp.rcpt(address))

    def _send(self, smtp: smtplib.SMTP, address: str, letter: Letter) -> None:
        headers = {"Message-ID": make_msgid(domain=self.domain), "Auto-Submitted": "auto-generated"}
        sender = formataddr((self.sender_name, self.sender))
        message = EmailMessage(
            letter.subject, letter.text, sender, [address], headers={**headers, **letter.headers}
        )
        content = message.message().as_bytes(linesep="\r\n")  # type: ignore[call-arg]
        try:
            _expect_success(*smtp.data(content))
        except smtplib.SMTPResponseException as error:
            raise NotSent(error) from error
        except OSError as error:
            raise Unanswered(error) from error


def _expect_success(code: int, reply: bytes) -> None:
    if not 200 <= code < 300:
        raise smtplib.SMTPResponseException(code, reply)
