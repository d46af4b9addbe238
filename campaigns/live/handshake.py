"""A bare socket passes through no middleware, so origin, sign-in and membership are checked here."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _
from uvicorn._types import HTTPScope, WebSocketScope

from accounts.authentication import user_by_session, user_by_token
from accounts.models import User
from campaigns import access
from campaigns.cursors import check_cursor
from campaigns.live.delivery import Reader, Screen
from rules.refusals import Forbidden, Invalid, Refusal


class NotSignedIn(Refusal):
    status = 401
    code = "not_authenticated"


@dataclass(frozen=True)
class Caller:
    user: User
    identify: Callable[[], User | None]  # asks again, later
    query: Mapping[str, str]
    language: str


def headers_of(scope: WebSocketScope | HTTPScope) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def identifier(headers: Mapping[str, str], *, is_page: bool) -> Callable[[], User | None]:
    if is_page:
        cookies = parse_cookie(headers.get("cookie", ""))
        return partial(user_by_session, cookies.get(settings.SESSION_COOKIE_NAME, ""))
    return partial(user_by_token, headers.get("authorization", ""))


def caller_of(scope: WebSocketScope, *, is_page: bool) -> Caller:
    headers = headers_of(scope)
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    language = translation.get_language_from_request(request)
    with translation.override(language):
        if is_page:
            _check_origin(headers)
        identify = identifier(headers, is_page=is_page)
        user = identify()
        if user is None:
            raise NotSignedIn(_("Sign in first."))
    return Caller(user, identify, query, (is_page and user.language) or language)


def admit(scope: WebSocketScope, campaign_id: int, screen: Screen, *, is_page: bool) -> Reader:
    caller = caller_of(scope, is_page=is_page)
    with translation.override(caller.language):
        member = access.membership(caller.user, campaign_id)
        access.preview(member, caller.query.get("as", ""))
        if not re.fullmatch("[0-9]{1,18}", after := caller.query.get("after", "0")):
            raise Invalid(_("This must be the number of an event."), field="after")
        if "at" in caller.query:
            check_cursor(member.campaign, int(after), caller.query["at"])
    return Reader(
        campaign_id=campaign_id,
        member_id=member.pk,
        user_id=caller.user.pk,
        identify=caller.identify,
        screen=screen,
        query=caller.query,
        cursor=min(int(after), member.campaign.last_event),  # it is ahead after a restore
        language=caller.language,
        time_zone=caller.user.time_zone,
        is_page=is_page,
        token=caller.user.token,
    )


def _check_origin(headers: Mapping[str, str]) -> None:
    # Browsers send cookies with a socket that any site opens.
    origin = headers.get("origin", "")
    host = headers.get("host", "")
    site = urlsplit(settings.SITE_URL)
    if origin not in (f"http://{host}", f"https://{host}", f"{site.scheme}://{site.netloc}"):
        raise Forbidden(_("That socket was opened by another site."), code="wrong_origin")
