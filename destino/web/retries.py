"""A POST that carries a key acts once, however often it arrives."""

import hashlib
from collections.abc import Callable

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from psycopg.types.json import Jsonb

from accounts.middleware import is_api
from accounts.models import Receipt, User
from core.prepared import run
from destino.web.errors import refuse
from destino.web.limits import takes_uploads
from rules.refusals import Invalid, Refused

FORM_FIELD = "once"
FORM_TYPES = ("multipart/form-data", "application/x-www-form-urlencoded")
KEPT_HEADERS = ("Content-Type", "Location", "HX-Redirect", "HX-Retarget", "HX-Reswap")
# These say nothing of the action, so a retry deserves a fresh answer.
NOT_KEPT = (401, 403, 429)
# A receipt starts with the answer that most clicks get, and so seldom needs a second write.
DONE = 204
CLAIM = """
INSERT INTO accounts_receipt (user_id, key, fingerprint, status, headers, body, created_at)
VALUES (%s, %s, %s, %s, '{}', '', now())
ON CONFLICT (user_id, key) DO NOTHING
RETURNING id
"""
KEEP = "UPDATE accounts_receipt SET status = %s, headers = %s, body = %s WHERE id = %s"


class RetryMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not isinstance(request.user, User):
            return self.get_response(request)
        key = request.META.get("HTTP_IDEMPOTENCY_KEY")
        if not key and not is_api(request) and FORM_FIELD in request.POST:
            # A plain form that is corrected and sent again is a new request, not a clash.
            key = fingerprint(request)
        if not key:
            return self.get_response(request)
        if len(key) > 255 or not key.isprintable():
            return refuse(request, Invalid(_("An Idempotency-Key is plain text of up to 255 characters.")))
        receipt = Receipt(user_id=request.user.pk, key=key, fingerprint=fingerprint(request))
        return self.once(request, receipt)

    @transaction.atomic
    def once(self, request: HttpRequest, receipt: Receipt) -> HttpResponse:
        """The receipt commits with the action or not at all. A racing twin waits on its unique index."""
        claimed = run(CLAIM, [receipt.user_id, receipt.key, receipt.fingerprint, DONE])
        if not claimed:
            return replay(request, Receipt.objects.get(user=receipt.user_id, key=receipt.key), receipt)
        response = self.get_response(request)
        if response.status_code >= 500 or response.status_code in NOT_KEPT:
            transaction.set_rollback(True)
        elif getattr(response, "leaves_no_receipt", False):
            Receipt.objects.filter(pk=claimed[0][0]).delete()
        elif answer := _to_keep(response):
            run(KEEP, [*answer, claimed[0][0]])
        return response


def _to_keep(response: HttpResponse) -> tuple[int | None, Jsonb, bytes] | None:
    if getattr(response, "holds_secret", False):
        return None, Jsonb({}), b""
    headers = {name: response[name] for name in KEPT_HEADERS if name in response}
    if response.status_code == DONE and headers.keys() <= {"Content-Type"}:
        return None
    return response.status_code, Jsonb(headers), response.content


def replay(request: HttpRequest, first: Receipt, retry: Receipt) -> HttpResponse:
    if first.fingerprint != retry.fingerprint:
        return refuse(request, Refused(_("That key was used for a different request."), code="key_reused"))
    if first.status is None:
        sentence = _("That was done already. Its answer held a secret, so it cannot be shown again.")
        return refuse(request, Refused(sentence, code="already_done"))
    return HttpResponse(bytes(first.body), status=first.status, headers=first.headers)


def fingerprint(request: HttpRequest) -> str:
    """Keyed with the server's secret, since a body may hold a password."""
    digest = salted_hmac("retries", request.get_full_path(), algorithm="sha256")
    if (token := getattr(request.user, "token", None)) and token.is_limited:
        digest.update(token.digest.encode())  # or it could read what another was answered
    # Once a form is parsed its bytes are gone, and a JSON route would take it for an empty body.
    if request.content_type not in FORM_TYPES or (is_api(request) and not takes_uploads(request.path_info)):
        digest.update(request.body)
        return digest.hexdigest()
    # By content, because a multipart boundary changes with each try.
    digest.update(ascii(sorted(request.POST.lists())).encode())
    for name, uploads in sorted(request.FILES.lists()):
        for upload in uploads:
            digest.update(name.encode() + hashlib.file_digest(upload, "sha256").digest())
            upload.seek(0)
    return digest.hexdigest()
