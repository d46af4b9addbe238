from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.views.entry import form_page
from campaigns.access import require_gm
from campaigns.controls import Dialog, ask, done
from campaigns.models import Member
from campaigns.views.history import offer_undo
from rules.inputs import Input, Posted, read_form
from scenes import access, actions
from scenes.actions.maps import BOX_INPUTS, HIDDEN, LINK_INPUTS, ZONE_INPUTS, end_inputs
from scenes.maps.stored import Zone
from scenes.models import Scene


@form_page
def add_zone(request: HttpRequest, scene_id: int) -> HttpResponse:
    member, _scene = _gm_of(request, scene_id)
    if request.method == "GET":
        return ask(request, Dialog(_("New zone"), ZONE_INPUTS, _("Add")))
    actions.add_zone(member, scene_id, Posted(request.POST))
    return done()


@form_page
def change_zone(request: HttpRequest, scene_id: int, zone_id: str) -> HttpResponse:
    member, scene = _gm_of(request, scene_id)
    zone, inputs = access.zone_of(scene, zone_id), [*ZONE_INPUTS, *BOX_INPUTS]
    if request.method == "GET":
        initial = {"name": zone.name, "hidden": zone.hidden, **scene.map.boxes()[zone.key]._asdict()}
        asked = [_hiding(scene, zone) if each is HIDDEN else each for each in inputs]
        return ask(request, Dialog(_("Zone"), asked, _("Save"), initial), removable=True)
    if "remove" in request.POST:
        actions.remove_zone(member, scene_id, zone_id)
        return offer_undo(request, member, _("Removed."))
    actions.change_zone(member, scene_id, zone_id, read_form(inputs, request.POST))
    return done()


@form_page
def add_link(request: HttpRequest, scene_id: int) -> HttpResponse:
    """`?from=` names the zone that the dialog starts with."""
    member, scene = _gm_of(request, scene_id)
    if request.method == "GET":
        start = request.GET.get("from") or next(iter(scene.map.names), "")
        end = next((name for name in scene.map.names if name != start), "")
        inputs = [*end_inputs(scene), *LINK_INPUTS]
        return ask(request, Dialog(_("Link two zones"), inputs, _("Add"), {"from": start, "to": end}))
    actions.add_link(member, scene_id, Posted(request.POST))
    return done()


@form_page
def change_link(request: HttpRequest, scene_id: int, link_id: str) -> HttpResponse:
    member, scene = _gm_of(request, scene_id)
    link = access.link_of(scene, link_id)
    if request.method == "GET":
        title = " — ".join(scene.map.zones[key].name for key in link.ends)
        return ask(request, Dialog(title, LINK_INPUTS, _("Save"), vars(link)), removable=True)
    if "remove" in request.POST:
        actions.remove_link(member, scene_id, link_id)
        return offer_undo(request, member, _("Removed."))
    actions.change_link(member, scene_id, link_id, read_form(LINK_INPUTS, request.POST))
    return done()


def _hiding(scene: Scene, zone: Zone) -> Input:
    """With a warning, if someone whom players can see stands there."""
    standing = [place.character for place in scene.places.filter(gone=False, zone=zone.key)]
    if names := ", ".join(each.name for each in standing if not (each.hidden or each.deleted)):
        return replace(HIDDEN, hint=_("While it is hidden, players see these in no zone: %s.") % names)
    return HIDDEN


def _gm_of(request: HttpRequest, scene_id: int) -> tuple[Member, Scene]:
    member, scene = access.piece_for(request, Scene, scene_id)
    return require_gm(member), scene
