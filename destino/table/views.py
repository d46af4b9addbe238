from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns import outcomes
from campaigns.access import member_for
from campaigns.controls import done, number_in
from campaigns.log_pages import lines_before
from destino.table import composer
from destino.table.board import Board


@require_GET
def table(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer, back_to = member_for(request, campaign_id), number_in(request.GET, "back_to")
    board = Board(viewer, back_to)
    return render(request, "table/table.html", {"viewer": viewer, "board": board, "log": board.log})


@require_GET
def earlier(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = member_for(request, campaign_id)
    log = lines_before(viewer, number_in(request.GET, "before") or 0)
    return render(request, "table/log.html#lines", {"viewer": viewer, "log": log})


@require_POST
def send(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member, form = member_for(request, campaign_id), request.POST
    hidden, veiled = (form.get(box) == "on" for box in ("hidden", "veiled"))
    composer.send(member, form.get("text", ""), number_in(form, "character"), hidden, veiled)
    return done()


@require_POST
def dismiss_outcome(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    outcomes.dismiss(member_for(request, campaign_id), number)
    return done()
