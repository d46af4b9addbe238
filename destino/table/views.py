from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import member_for
from campaigns.controls import done
from campaigns.log import lines_before
from destino.table import composer
from destino.table.board import Board
from rules.inputs import Number

NUMBER = Number("number", "", low=0, high=2**31)


def _number(text: str | None) -> int | None:
    return NUMBER.clean(NUMBER.read(text or ""))


@require_GET
def table(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = member_for(request, campaign_id)
    log = lines_before(viewer, viewer.campaign.last_event + 1, back_to=_number(request.GET.get("back_to")))
    return render(request, "table/table.html", {"viewer": viewer, "board": Board(viewer), "log": log})


@require_GET
def earlier(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = member_for(request, campaign_id)
    log = lines_before(viewer, _number(request.GET.get("before")) or 0)
    return render(request, "table/log.html#lines", {"viewer": viewer, "log": log})


@require_POST
def send(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member, form = member_for(request, campaign_id), request.POST
    composer.send(member, form.get("text", ""), _number(form.get("character")), form.get("hidden") == "on")
    return done()
