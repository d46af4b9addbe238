import json
from collections.abc import Iterator

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from accounts.access import user_of
from campaigns.access import gm_for, members_of
from characters.access import characters_for
from core.middleware_marks import body_limit
from destino.archive.download import download, without_gzip
from destino.archive.format import MAX_BODY, MAX_MEGABYTES
from destino.archive.importing import Import
from rules.refusals import Refusal
from rules.vocabulary import natural_order

PROGRESS = "application/x-ndjson"


@require_GET
def export(request: HttpRequest, campaign_id: int) -> FileResponse:
    return download(request, campaign_id)


@body_limit(MAX_BODY)
@require_http_methods(["GET", "POST"])
def import_campaign(request: HttpRequest) -> HttpResponseBase:
    if request.method == "GET":
        return render(request, "archive/import.html", {"megabytes": MAX_MEGABYTES})
    work = Import(user_of(request), request.FILES.get("file"))
    # The answer to a keyed request is stored, which a stream cannot be.
    if (
        request.headers.get("Accept") != PROGRESS
        or "Idempotency-Key" in request.headers
        or "once" in request.POST
    ):
        return redirect("hand-out", work.run().campaign_id)
    without_gzip(request)
    lines = (f"{json.dumps(news)}\n" for news in _progress(work))
    return StreamingHttpResponse(lines, content_type=PROGRESS, headers={"X-Accel-Buffering": "no"})


def _progress(work: Import) -> Iterator[dict[str, object]]:
    """The status has been sent by now, so the last line says how it ended."""
    try:
        for percent in work.percents():
            yield {"percent": percent}
    except Refusal as refusal:
        yield {"refusal": str(refusal)}
    else:
        yield {"url": reverse("hand-out", args=[work.member.campaign_id])}


@require_GET
def hand_out(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """All that players run, or ran on the server that the campaign came from, on one page."""
    viewer = gm_for(request, campaign_id)
    everyone = characters_for(viewer).filter(retired=False).select_related("owner__user").defer("values")
    played = [each for each in everyone if each.owner_id or each.is_shared or not each.is_npc]
    context = {
        "viewer": viewer,
        "characters": sorted(played, key=lambda each: (each.is_npc, natural_order(each.name))),
        "players": [member for member in members_of(viewer.campaign) if member.plays],
    }
    return render(request, "archive/hand_out.html", context)
