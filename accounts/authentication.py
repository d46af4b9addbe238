"""Who is asking: a program by its token, a browser by its session."""

from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts import actions
from accounts.models import Token, User
from core.prepared import prepared


def user_by_token(authorization: str) -> User | None:
    scheme, _space, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    token = next(iter(_token(Token.digest_of(secret.strip()))), None)
    if token is None or token.has_expired:
        return None
    actions.note_token_use(token)
    token.user.token = token
    return token.user


@prepared
def _token(digest: str) -> QuerySet[Token]:
    return Token.objects.select_related("user").filter(digest=digest)


def user_by_session(session_key: str) -> User | None:
    """Django's own check of a session, for sockets, which pass through no middleware."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, User) else None


class BearerAuthentication(BaseAuthentication):
    """Reports what IdentityMiddleware found: retries are keyed by user before any view runs."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        if isinstance(user := request._request.user, User):
            return user, None
        if "Authorization" in request.headers:
            raise AuthenticationFailed(_("That token is wrong, has expired or was revoked."))
        return None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
