"""So many requests a minute for each account, counted in Postgres so that all workers count together."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.middleware import is_api
from accounts.models import User
from core.prepared import run
from destino.web.errors import refuse
from rules.refusals import TooMany

# One statement, which the ORM cannot say: a minute starts with its first request.
COUNT = """
INSERT INTO accounts_allowance AS old (user_id, used, until) VALUES (%s, 1, now() + interval '1 minute')
ON CONFLICT (user_id) DO UPDATE SET
    used = CASE WHEN old.until > now() THEN old.used + 1 ELSE 1 END,
    until = CASE WHEN old.until > now() THEN old.until ELSE excluded.until END
RETURNING used, ceil(extract(epoch FROM until - now()))::integer
"""


class RateLimitMiddleware:
    """Outside the transaction of a retry's receipt, or an account's requests would queue for its row."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (settings.RATE_LIMIT and is_api(request) and isinstance(request.user, User)):
            return self.get_response(request)
        [(used, seconds)] = run(COUNT, [request.user.pk])
        if used <= settings.RATE_LIMIT:
            return self.get_response(request)
        sentence = _("Too many requests: the limit is %d a minute.") % settings.RATE_LIMIT
        response = refuse(request, TooMany(sentence))
        response["Retry-After"] = seconds
        return response
