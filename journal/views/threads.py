from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.access import require_gm
from campaigns.controls import Dialog, ask, done, number_in
from campaigns.models import Member
from characters.access import characters_for
from journal import access, actions
from journal.composer import Composer, address_in, choices_in, seen_in, ticked
from journal.overtaking import check_up_to_date, posted_from
from journal.threads import ThreadPage
from rules.inputs import Flag
from rules.refusals import Overtaken
from scenes.access import member_for_piece, piece_for
from scenes.models import Scene

PLACE = ("from", "size", "before", "at", "latest", "read")


@require_GET
def thread(request: HttpRequest, scene_id: int, room: str) -> HttpResponse:
    viewer, scene = piece_for(request, Scene, scene_id)
    return render(request, "journal/thread.html", thread_context(viewer, scene, room, request.GET))


def thread_context(
    viewer: Member, scene: Scene, room: str, query: Mapping[str, Any], opened_at: int | None = None
) -> dict[str, object]:
    place = {key: number for key in PLACE if (number := number_in(query, key)) is not None}
    page = None
    # Not a refusal, so that the page stays live and opens when they are let in.
    if access.may_read(viewer, scene):
        page = ThreadPage(viewer, scene, room, place, ticked(query, "new"), opened_at)
    return {"viewer": viewer, "scene": scene, "room": room, "page": page}


@require_POST
def write(request: HttpRequest, scene_id: int, room: str) -> HttpResponse:
    member, form = member_for_piece(request, Scene, scene_id), request.POST
    text, choices = form.get("text", ""), choices_in(form)
    if refusal := _posted_already(request, member, scene_id, room):
        return refusal
    if "seen" in form:
        stored = access.draft_of(member, access.readable(member, scene_id), room)
        try:
            check_up_to_date(member, stored, text, address_in(form), **seen_in(form))
        except Overtaken:
            return _both_drafts(request, member, scene_id, room)
    actions.write_post(member, scene_id, text, room=room, **choices)
    # Who speaks and who hears stay, so that the next whisper is not public by mistake.
    del choices["cites"]
    actions.save_draft(member, scene_id, room, "", **choices)
    return done()


@require_POST
def draft(request: HttpRequest, scene_id: int, room: str) -> HttpResponse:
    member, form = member_for_piece(request, Scene, scene_id), request.POST
    if refusal := _posted_already(request, member, scene_id, room):
        return refusal
    if "only_ask" in form:
        return done()
    try:
        actions.save_draft(member, scene_id, room, form.get("text", ""), **seen_in(form), **choices_in(form))
    except Overtaken:
        return _both_drafts(request, member, scene_id, room)
    return done()


def _posted_already(request: HttpRequest, member: Member, scene_id: int, room: str) -> HttpResponse | None:
    stored, form = access.draft_of(member, access.readable(member, scene_id), room), request.POST
    if post := posted_from(member, stored, form.get("text", ""), form.get("seen", "")):
        return render(request, "journal/composer.html#posted", {"post": post}, status=Overtaken.status)
    return None


def _both_drafts(request: HttpRequest, member: Member, scene_id: int, room: str) -> HttpResponse:
    composer = Composer(member, access.thread_of(access.readable(member, scene_id)), room)
    context = {
        "text": composer.draft.text.strip(),
        "stored": composer.stored,
        "veiled": composer.draft.veiled,
        "ways": composer.ways_to_join(address_in(request.POST)),
    }
    return render(request, "journal/composer.html#overtaken", context, status=Overtaken.status)


@require_POST
def read(request: HttpRequest, scene_id: int, room: str) -> HttpResponse:
    member, form = member_for_piece(request, Scene, scene_id), request.POST
    actions.mark_read(member, scene_id, room, number_in(form, "up_to"), ticked(form, "post") or None)
    return done()


@require_POST
def lock(request: HttpRequest, scene_id: int) -> HttpResponse:
    actions.change_thread(
        member_for_piece(request, Scene, scene_id), scene_id, locked=request.POST.get("locked") == "on"
    )
    return done()


@require_http_methods(["GET", "POST"])
def limit(request: HttpRequest, scene_id: int) -> HttpResponse:
    member, scene = piece_for(request, Scene, scene_id)
    require_gm(member)
    if request.method == "POST":
        chosen, private = ticked(request.POST, "character"), request.POST.get("private") == "on"
        actions.change_thread(member, scene_id, characters=chosen, private=private)
        return done()
    current = access.thread_of(scene)
    boxes = [
        Flag(f"character-{each.pk}", each.name, default=each.key in current.cast)
        for each in characters_for(member)
        if each.key in current.cast or (not each.retired and (each.has_player or not each.is_npc))
    ]
    private_box = Flag(
        "private",
        _("Only their players can read it"),
        hint=_("Earlier posts and out-of-character talk too."),
        default=current.private,
    )
    headings = {box.key: _("Tick nobody, and any character may post.") for box in boxes[:1]}
    headings["private"] = _("Who reads")
    return ask(
        request, Dialog(_("Limit to some characters"), [*boxes, private_box], _("Save"), headings=headings)
    )
