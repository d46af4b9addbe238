from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import member_for
from campaigns.controls import Control, done, editing
from campaigns.models import GameSession
from characters.visible import VisibleCharacter
from counters.access import counters_for
from counters.visible import VisibleCounter
from journal import markdown
from journal.chronicle import access, actions
from journal.chronicle.actions import RECAP
from journal.chronicle.download import download
from scenes.access import member_for_piece
from scenes.in_play import InPlay


@require_GET
def overview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = member_for(request, campaign_id)
    in_play, sessions = InPlay.of(viewer.campaign), list(access.sessions_of(viewer).order_by("-number"))
    recapped = next((each for each in sessions if each.recap), None)
    context = {
        "viewer": viewer,
        "sessions": sessions,
        "recapped": recapped,
        "recap": markdown.render(recapped.recap) if recapped else "",
        "scenes": in_play.scenes,
        "party": [
            VisibleCharacter(viewer, each)
            for each in in_play.active.values()
            if each.sight(viewer) and not each.is_npc
        ],
        "visible_counters": [
            VisibleCounter(viewer, each) for each in counters_for(viewer, archived=False, closed=False)
        ],
    }
    return render(request, "chronicle/overview.html", context)


@require_GET
def chronicle(request: HttpRequest, session_id: int) -> HttpResponse:
    shown = access.chronicle_for(request, session_id)
    viewer, session = shown.member, shown.session
    beside = access.sessions_of(viewer).filter(number__in=[session.number - 1, session.number + 1])
    context = {
        "viewer": viewer,
        "chronicle": shown,
        "session": session,
        "recap": markdown.render(session.recap),
        "beside": beside.order_by("number"),
    }
    if viewer.is_gm and not viewer.campaign.archived:
        context["control"] = Control(RECAP, session.recap, "recap", reverse("write-recap", args=[session_id]))
    return render(request, "chronicle/chronicle.html", context)


@require_GET
def file(request: HttpRequest, session_id: int) -> HttpResponse:
    return download(access.chronicle_for(request, session_id))


@require_POST
def write_recap(request: HttpRequest, session_id: int) -> HttpResponse:
    member = member_for_piece(request, GameSession, session_id)
    with editing(request.POST, RECAP, [RECAP.key]) as edit:
        actions.write_recap(member, session_id, edit.patch, edit.seen)
    return done()
