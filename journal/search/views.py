from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.access import member_for
from campaigns.controls import number_in
from journal.search import finding
from rules.refusals import Invalid


@require_GET
def search(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer, typed = member_for(request, campaign_id), request.GET.get("q", "")
    context = {"viewer": viewer, "typed": typed}
    try:
        results = finding.search(
            viewer, typed, number_in(request.GET, "before"), number_in(request.GET, "after")
        )
    except Invalid as refusal:
        return render(request, "search/search.html", context | {"refusal": refusal}, status=refusal.status)
    found = [(finding.KINDS[hit.kind], hit, hit.excerpt(results.query)) for hit in results.hits]
    return render(
        request,
        "search/search.html",
        context | {"found": found, "before": results.before, "after": results.after},
    )
