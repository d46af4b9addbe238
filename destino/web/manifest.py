"""Lets a phone keep Destino, or one campaign's table, on its home screen."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.controls import number_in

ICON_SIZES = 192, 512


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    """Browsers fetch it with no cookies, so it cannot even say whether the campaign exists."""
    campaign_id = number_in(request.GET, "campaign")
    start = reverse("table", args=[campaign_id]) if campaign_id else reverse("home")
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in ICON_SIZES
    ]
    described = {
        "name": "Destino",
        "id": start,
        "start_url": start,
        "scope": "/",
        "display": "standalone",
        "theme_color": "#1c2a2a",
        "background_color": "#f5f1e8",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
