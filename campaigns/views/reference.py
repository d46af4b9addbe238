from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.access import member_for


@require_GET
def reference(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A page, or a dialog so that nobody need leave the table."""
    viewer = member_for(request, campaign_id)
    part = "#dialog" if request.headers.get("HX-Target") == "dialog" else ""
    topics = viewer.campaign.rules.reference(viewer.campaign.options)
    return render(request, f"campaigns/reference.html{part}", {"viewer": viewer, "topics": topics})
