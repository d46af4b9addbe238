from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.views.entry import form_page
from campaigns.access import gm_for, require_gm
from campaigns.controls import Dialog, ask, done, number_in
from campaigns.views.history import offer_undo
from rules.inputs import Input, Posted, read_form
from scenes import access, actions
from scenes.actions.aspects import ASPECT_INPUTS, aspect_inputs, changeable_inputs, zone_input
from scenes.in_play import InPlay
from scenes.models import Aspect, Scene


@form_page
def place(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = gm_for(request, campaign_id)
    scene_id = number_in(request.GET, "scene")
    if request.method == "GET":
        scene = None if scene_id is None else access.visible(member, Scene, scene_id)
        inputs = _with_zone(aspect_inputs(member, new=True), scene)
        return ask(request, Dialog(_("New aspect"), inputs, _("Add"), {"zone": request.GET.get("zone", "")}))
    actions.place_aspect(member, scene_id, Posted(request.POST))
    return done()


@form_page
def change(request: HttpRequest, aspect_id: int) -> HttpResponse:
    member, aspect = access.piece_for(request, Aspect, aspect_id)
    inputs = _with_zone(
        changeable_inputs(require_gm(member), aspect), None if aspect.character else aspect.scene
    )
    in_play = InPlay.of(member.campaign).active
    owners = [str(in_play[key].pk) for key in aspect.free_uses if key in in_play]
    if request.method == "GET":
        initial = {each.key: getattr(aspect, each.key) for each in ASPECT_INPUTS} | aspect.details
        initial |= {"text": str(aspect), "free_for": "".join(owners[:1]), "zone": aspect.zone_name(member)}
        title = aspect.get_issue_display() or _("Aspect")
        return ask(request, Dialog(title, inputs, _("Save"), initial), removable=True)
    if "remove" in request.POST:
        actions.remove_aspect(member, aspect_id)
        return offer_undo(request, member, _("Removed."))
    given = read_form(inputs, request.POST)
    if not (owners or given.get("free_for")):
        given.pop("free_for", None)  # the form said "Nobody" because it cannot list the retired
    actions.change_aspect(member, aspect_id, given)
    return done()


def _with_zone(inputs: list[Input], scene: Scene | None) -> list[Input]:
    words, *rest = inputs
    return [words, zone_input(scene), *rest] if scene and scene.zones else inputs
