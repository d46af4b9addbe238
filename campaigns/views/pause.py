from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import actions
from campaigns.access import member_for
from campaigns.controls import done
from core.middleware_marks import leaving_no_receipt


@require_http_methods(["GET", "POST"])
def raise_pause(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_for(request, campaign_id)
    if request.method == "GET":
        return render(request, "campaigns/pause.html#dialog", {"viewer": member})
    actions.raise_pause(member)
    return leaving_no_receipt(done())


@require_POST
def lift_pause(request: HttpRequest, campaign_id: int) -> HttpResponse:
    actions.lift_pause(member_for(request, campaign_id))
    return done()
