from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns import access, actions, pictures
from campaigns.controls import done
from core.middleware_marks import body_limit


@body_limit(pictures.MAX_BODY)
@require_http_methods(["GET", "POST"])
def cover(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if request.method == "GET":
        return pictures.serve_picture(access.member_for(request, campaign_id).campaign.cover_id, None)
    member = access.gm_for(request, campaign_id)
    picture = None if "remove" in request.POST else pictures.read_picture(request.FILES.get("file"))
    actions.set_cover(member, picture)
    return done()


@login_not_required
@require_GET
def on_invitation(request: HttpRequest, code: str) -> HttpResponse:
    return pictures.serve_picture(access.open_invite(code).campaign.cover_id, None)
