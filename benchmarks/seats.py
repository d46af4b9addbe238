"""Signed-in browsers, for Destino and for the baseline alike."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.sessions.backends.db import SessionStore

CSRF_SECRET = "b" * 32
FIRST_POINTS = 5


@dataclass(frozen=True)
class Seat:
    cookies: str
    socket: str
    pool: str = ""  # where its fate points are clicked; the GM has none


Table = list[Seat]


def sign_in(user: AbstractBaseUser) -> str:
    """Gives the browser's cookies."""
    session = SessionStore()
    session[SESSION_KEY] = str(user.pk)
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
    session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}; {settings.CSRF_COOKIE_NAME}={CSRF_SECRET}"
