"""Each passing of time as a dialog: GET previews its chores, and POST does those left ticked."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views.entry import form_page
from campaigns.access import gm_for
from campaigns.controls import done, in_dialog, number_in
from destino.table.upkeep import actions
from destino.table.upkeep.next_scene import appearing, next_scene_input
from rules.play import Moment
from rules.play.features import SESSIONS
from scenes import access
from scenes.chores import chores
from scenes.models import Conflict, Scene
from scenes.views.chores import show_chores, ticked_chores


@form_page
def start_session(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = gm_for(request, campaign_id)
    if request.method == "GET":
        return show_chores(request, member, member.campaign.rules.session_words.start, Moment.SESSION)
    actions.start_session(member, ticked_chores(request))
    return done()


@form_page
def refresh(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = gm_for(request, campaign_id)
    if request.method == "GET":
        title = member.campaign.rules.session_words.latecomer or SESSIONS.latecomer
        return show_chores(request, member, title, Moment.SESSION, ticked=False)
    actions.refresh(member, ticked_chores(request))
    return done()


@require_POST
def end_session(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = gm_for(request, campaign_id)
    if "previewed" not in request.GET and chores(member, Moment.INTERVAL):
        title = member.campaign.rules.session_words.end
        return in_dialog(
            show_chores(request, member, title, Moment.INTERVAL, url=f"{request.path}?previewed=on")
        )
    actions.end_session(member, ticked_chores(request))
    return done()


@form_page
def end_round(request: HttpRequest, conflict_id: int, round_number: int) -> HttpResponse:
    member = access.member_for_piece(request, Conflict, conflict_id)
    if request.method == "GET":
        return show_chores(
            request, member, _("Next round"), Moment.ROUND, access.running(member, conflict_id).scene
        )
    actions.end_round(member, conflict_id, round_number, ticked_chores(request))
    return done()


@form_page
def end_conflict(request: HttpRequest, conflict_id: int) -> HttpResponse:
    member = access.member_for_piece(request, Conflict, conflict_id)
    if request.method == "GET":
        return show_chores(
            request, member, _("End the conflict"), Moment.CONFLICT, access.running(member, conflict_id).scene
        )
    actions.end_conflict(member, conflict_id, ticked_chores(request))
    return done()


@form_page
def end_scene(request: HttpRequest, scene_id: int) -> HttpResponse:
    member = access.member_for_piece(request, Scene, scene_id)
    if request.method == "GET":
        scene = access.open_scene(member, scene_id)
        asked = [offer] if (offer := next_scene_input(member, scene)) else []
        return show_chores(
            request, member, _("End the scene"), Moment.SCENE, scene, asked=asked, appearing=appearing(member)
        )
    actions.end_scene(member, scene_id, ticked_chores(request), number_in(request.POST, "next_scene"))
    return done()
