"""The mail server that DESTINO_SMTP_URL names. No message here repeats its password."""

import os
import re
from urllib.parse import SplitResult, unquote, urlsplit

from accounts.mail.addresses import plain_address
from accounts.mail.relay import PLAIN, PORTS, Relay
from destino.server.errors import CannotRun

THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def relay() -> Relay | None:
    url = os.environ.get("DESTINO_SMTP_URL", "").strip()
    if not url:
        return None
    try:
        parts = urlsplit(url)
        host, port, username, password = _server(parts)
    except ValueError:
        raise CannotRun(
            "DESTINO_SMTP_URL must look like smtp+tls://USER:PASSWORD@HOST:PORT (or smtps://, or smtp://), "
            "in ASCII, with any /, ?, # or % in the password written as %2F, %3F, %23 or %25."
        ) from None
    if password and parts.scheme == PLAIN and host not in THIS_COMPUTER:
        raise CannotRun(
            "DESTINO_SMTP_URL would send its password unencrypted: start it with smtp+tls:// or smtps://."
        )
    return Relay(parts.scheme, host, port, username, password, *_sender())


def _server(parts: SplitResult) -> tuple[str, int, str, str]:
    host = (parts.hostname or "").encode("idna").decode()
    username, password = unquote(parts.username or ""), unquote(parts.password or "")
    # smtplib can sign in with nothing but ASCII.
    can_sign_in = bool(username) == bool(password) and (username + password).isascii()
    extras = parts.path.strip("/") or parts.query or parts.fragment
    if parts.scheme not in PORTS or not re.fullmatch(r"[\w.:-]+", host) or extras or not can_sign_in:
        raise ValueError
    return host, parts.port or PORTS[parts.scheme], username, password


def _sender() -> tuple[str, str]:
    text = os.environ.get("DESTINO_MAIL_FROM", "").strip()
    named = re.fullmatch(r"([^<>]*)<([^<>]*)>", text)
    name, address = (named[1].strip(' "'), named[2]) if named else ("", text)
    if not (sender := plain_address(address)) or not name.isprintable():
        raise CannotRun(
            "With DESTINO_SMTP_URL set, DESTINO_MAIL_FROM must be the address that letters come from, "
            f"such as destino@example.org or Our table <destino@example.org>, not {text!r}."
        )
    return name or "Destino", sender
