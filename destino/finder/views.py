from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.access import member_for
from destino.finder import finding


@require_GET
def find(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer, typed = member_for(request, campaign_id), request.GET.get("q", "").strip()
    context = {"viewer": viewer, "typed": typed, "at_table": request.GET.get("at") == "table"}
    return render(request, "finder/results.html", context | {"groups": finding.find(viewer, typed)})
