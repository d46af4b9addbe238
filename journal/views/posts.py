from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import member_for, require_gm
from campaigns.controls import Dialog, ask, done, editing, number_in
from campaigns.views.history import offer_undo
from journal import access, actions, citations, markdown
from journal.actions.posts import ROOM
from journal.inputs import TEXT
from journal.visible import visible_one
from rules.inputs import Choice
from scenes.access import scenes_for


@require_GET
def post(request: HttpRequest, post_id: int) -> HttpResponse:
    """A post's permanent link, which leads to wherever it is now."""
    viewer, found = access.post_for(request, post_id)
    query = urlencode({"at": found.number} | ({"as": viewer.preview} if viewer.preview else {}))
    return redirect(f"{reverse('thread', args=[found.scene_id, found.room])}?{query}#post-{found.pk}")


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, post_id: int) -> HttpResponse:
    member, found = access.post_for(request, post_id)
    if request.method == "POST":
        with editing(request.POST, TEXT, ["text"]) as typed:
            actions.edit_post(member, post_id, typed.patch["text"], typed.seen.get("text"))
        return HttpResponseClientRedirect(found.get_absolute_url())
    # A lock that falls while they write is told on saving: a page that reloads could cost them their text.
    access.require_theirs(member, found)
    return render(request, "journal/edit.html", {"viewer": member, "shown": visible_one(member, found)})


@require_GET
def versions(request: HttpRequest, post_id: int) -> HttpResponse:
    viewer, found = access.post_for(request, post_id)
    context = {"viewer": viewer, "versions": access.versions_for(viewer, found), "title": _("Earlier text")}
    return _in_dialog_or_page(request, "journal/versions.html", context)


@require_http_methods(["GET", "POST"])
def move(request: HttpRequest, post_id: int) -> HttpResponse:
    member, found = access.post_for(request, post_id)
    require_gm(member)
    if request.method == "POST":
        moved = actions.move_post(member, post_id, number_in(request.POST, "scene"), request.POST.get("room"))
        stayed = (moved.scene_id, moved.room) == (found.scene_id, found.room)
        return done() if stayed else offer_undo(request, member, _("The post was moved."))
    scenes = scenes_for(member).order_by("state", "pk")
    scene = Choice(
        "scene",
        _("Scene"),
        choices={str(each.pk): each.name for each in scenes},
        groups={str(each.pk): each.get_state_display() for each in scenes},
    )
    here = {"scene": str(found.scene_id), "room": found.room}
    return ask(request, Dialog(_("Move the post"), [scene, ROOM], _("Move the post"), here))


@require_POST
def reveal(request: HttpRequest, post_id: int) -> HttpResponse:
    actions.reveal_post(access.post_for(request, post_id)[0], post_id)
    return done()


@require_POST
def remove(request: HttpRequest, post_id: int) -> HttpResponse:
    member, _post = access.post_for(request, post_id)
    actions.remove_post(member, post_id)
    return offer_undo(request, member, _("The post was removed."))


@require_POST
def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member_for(request, campaign_id)
    text = TEXT.clean(request.POST.get("text", request.POST.get("value", "")))
    return render(request, "journal/preview.html", {"html": markdown.render(text)})


@require_GET
def citation(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    viewer = member_for(request, campaign_id)
    cited = citations.citation(viewer, number)
    context = {
        "viewer": viewer,
        "entry": cited.entry,
        "visible_exchange": cited.visible_exchange,
        "title": cited.label,
    }
    return _in_dialog_or_page(request, "journal/citation.html", context)


def _in_dialog_or_page(request: HttpRequest, body: str, context: dict[str, object]) -> HttpResponse:
    """These are reached by real links, which may be opened in a tab of their own."""
    partial = "#dialog" if request.headers.get("HX-Target") == "dialog" else ""
    return render(request, f"journal/aside.html{partial}", context | {"body": body})
