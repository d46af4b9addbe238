"""Each passing of time as a dialog: GET previews its chores, and POST does those left ticked."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views.entry import form_page
from campaigns.access import gm_for
from campaigns.controls import done
from campaigns.models import Member
from destino.table.upkeep import actions
from rules.play import Moment
from scenes import access
from scenes.models import Conflict, Scene
from scenes.telling import waiting_for


def _preview(
    request: HttpRequest,
    member: Member,
    title: str,
    moment: Moment,
    scene: Scene | None = None,
    *,
    ticked: bool = True,
) -> HttpResponse:
    chores = actions.preview(member, moment, scene)
    unanswered = [
        each
        for each in waiting_for(member)
        if scene and each.exchange.scene_id == scene.pk and each.questions
    ]
    context = {"title": title, "chores": chores, "ticked": ticked, "unanswered": unanswered}
    return render(request, "table/upkeep.html", context)


def _ticked(request: HttpRequest) -> actions.Wanted:
    """A chore that came up after the preview was drawn is not ticked, so nothing happens unseen."""
    return set(request.POST.getlist("chore")).__contains__


@form_page
def start_session(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = gm_for(request, campaign_id)
    if request.method == "GET":
        return _preview(request, member, _("Start the session"), Moment.SESSION)
    actions.start_session(member, _ticked(request))
    return done()


@form_page
def refresh(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = gm_for(request, campaign_id)
    if request.method == "GET":
        return _preview(request, member, _("Refresh a latecomer"), Moment.SESSION, ticked=False)
    actions.refresh(member, _ticked(request))
    return done()


@require_POST
def end_session(request: HttpRequest, campaign_id: int) -> HttpResponse:
    actions.end_session(gm_for(request, campaign_id))
    return done()


@form_page
def end_round(request: HttpRequest, conflict_id: int, round_number: int) -> HttpResponse:
    member = access.seat_near(request, Conflict, conflict_id)
    if request.method == "GET":
        return _preview(
            request, member, _("Next round"), Moment.ROUND, access.running(member, conflict_id).scene
        )
    actions.end_round(member, conflict_id, round_number, _ticked(request))
    return done()


@form_page
def end_conflict(request: HttpRequest, conflict_id: int) -> HttpResponse:
    member = access.seat_near(request, Conflict, conflict_id)
    if request.method == "GET":
        return _preview(
            request, member, _("End the conflict"), Moment.CONFLICT, access.running(member, conflict_id).scene
        )
    actions.end_conflict(member, conflict_id, _ticked(request))
    return done()


@form_page
def end_scene(request: HttpRequest, scene_id: int) -> HttpResponse:
    member = access.seat_near(request, Scene, scene_id)
    if request.method == "GET":
        return _preview(
            request, member, _("End the scene"), Moment.SCENE, access.open_scene(member, scene_id)
        )
    actions.end_scene(member, scene_id, _ticked(request))
    return done()
