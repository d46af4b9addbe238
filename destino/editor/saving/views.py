from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from campaigns import access, actions, games


@require_http_methods(["GET", "POST"])
def review(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    draft = games.draft_of(viewer)
    if request.method == "POST":
        actions.save_game(viewer, draft.text, seen=draft.base.number)
        actions.discard_draft(viewer)
        return redirect(viewer.campaign)
    return render(request, "game/review.html", {"viewer": viewer, "draft": draft})


@require_GET
def download(request: HttpRequest, campaign_id: int) -> HttpResponse:
    text = games.current_definition(access.gm_for(request, campaign_id)).text
    headers = {"Content-Disposition": 'attachment; filename="game.toml"'}
    return HttpResponse(text, content_type="application/toml; charset=utf-8", headers=headers)


@require_GET
def files(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    return render(request, "game/files.html", {"viewer": viewer, "current": games.current_definition(viewer)})
