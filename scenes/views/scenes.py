from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.views.entry import form_page
from campaigns import pictures
from campaigns.access import gm_for, member_for, require_gm
from campaigns.controls import Control, Dialog, ask, done, editing, in_dialog, input_named
from campaigns.models import Member
from campaigns.writing import locked
from characters.models import Character
from characters.views.cast import NEW_NPC, npcs_added, read_newcomer, with_sheet_type
from characters.visible import VisibleCharacter
from core.middleware_marks import body_limit
from rules.inputs import Choice, Flag, Input, clean_changes, read_form
from rules.play import Moment
from rules.play.picks import pick_character
from scenes import access, actions
from scenes.actions.scenes import SCENE_INPUTS, scene_values
from scenes.chores import chores
from scenes.in_play import InPlay
from scenes.maps.visible import VisibleMap
from scenes.models import Aspect, Place, Scene
from scenes.views.chores import show_chores, ticked_chores

AT_ONCE = Flag("open", _("Open it now, rather than prepare it in secret"))
FIGHTS = Flag("fights", _("Joins the conflict"))


@require_GET
def scenes(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = member_for(request, campaign_id)
    found = sorted(
        access.scenes_for(viewer),
        key=lambda scene: (("open", "prepared", "ended").index(scene.state), -scene.pk),
    )
    return render(request, "scenes/scenes.html", {"viewer": viewer, "scenes": found})


@form_page
def create(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member, inputs = gm_for(request, campaign_id), SCENE_INPUTS[:2]
    if request.method == "GET":
        return ask(
            request, Dialog(_("New scene"), [*inputs, AT_ONCE], _("Create"), {"open": "open" in request.GET})
        )
    with locked(member):
        scene = actions.create_scene(member, read_form(inputs, request.POST))
        if request.POST.get("open") == "on":
            return _open_or_preview(request, member, scene)
    return HttpResponseClientRedirect(scene.get_absolute_url())


@require_GET
def scene(request: HttpRequest, scene_id: int) -> HttpResponse:
    viewer, shown = access.piece_for(request, Scene, scene_id)
    url = reverse("change-scene", args=[scene_id]) if viewer.is_gm and not viewer.campaign.archived else ""
    values = scene_values(viewer, shown)
    controls = {
        each.key: Control(each, values[each.key], f"scene-{each.key}", url, [each.key])
        for each in SCENE_INPUTS
        if each.key in values
    }
    aspects = access.seen_among(viewer, shown.aspects.all())
    places = access.seen_among(viewer, shown.places.filter(character__deleted=False))
    cast = InPlay.of(viewer.campaign).cast(shown) if shown.is_open else [each.character for each in places]
    cast = [each for each in cast if each.sight(viewer)]
    visible_map = _map_of(viewer, shown, cast, places, aspects)
    if not viewer.is_gm:  # to whom a character's first place, in a hidden zone, must change nothing
        places = [Place(scene=shown, character=each) for each in cast]
    context = {
        "viewer": viewer,
        "scene": shown,
        "editable": bool(url),
        "controls": controls,
        "map": visible_map,
        "aspects": [each for each in aspects if not visible_map.has_zone(each.zone)],
        "places": [(place, shown.zone_name(place.zone, viewer)) for place in places],
    }
    return render(request, "scenes/scene.html", context)


def _map_of(
    viewer: Member, scene: Scene, cast: list[Character], places: list[Place], aspects: list[Aspect]
) -> VisibleMap:
    visible_map = VisibleMap(viewer, scene)
    visible_map.add_cast(
        [VisibleCharacter(viewer, each) for each in cast],
        {each.character.key: each for each in places},
    )
    for aspect in aspects:
        if visible_map.has_zone(aspect.zone):
            visible_map.add_aspect(aspect.zone, aspect)
    return visible_map


@require_POST
def change(request: HttpRequest, scene_id: int) -> HttpResponse:
    member = access.member_for_piece(request, Scene, scene_id)
    control = input_named(SCENE_INPUTS, request.POST.get("path", ""))
    with editing(request.POST, control, [control.key]) as edit:
        actions.change_scene(member, scene_id, edit.patch, edit.seen)
    return done()


@body_limit(pictures.MAX_BODY)
@form_page
def picture(request: HttpRequest, scene_id: int) -> HttpResponse:
    member, shown = access.piece_for(request, Scene, scene_id)
    if request.method == "GET":
        return pictures.serve_picture(shown.picture_id, request.GET.get("size"))
    require_gm(member)
    actions.set_picture(
        member,
        scene_id,
        None if "remove" in request.POST else pictures.read_picture(request.FILES.get("file"), pictures.MAP),
    )
    return done()


@require_POST
def open_scene(request: HttpRequest, scene_id: int) -> HttpResponse:
    member, shown = access.piece_for(request, Scene, scene_id)
    if "previewed" not in request.GET:
        return _open_or_preview(request, member, shown)
    actions.open_scene(member, scene_id, ticked_chores(request))
    return HttpResponseClientRedirect(member.campaign.get_absolute_url())


def _open_or_preview(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    if chores(member, Moment.OPENING, scene):
        url = reverse("open-scene", args=[scene.pk], query={"previewed": "on"})
        return in_dialog(show_chores(request, member, _("Open the scene"), Moment.OPENING, scene, url=url))
    actions.open_scene(member, scene.pk)
    return HttpResponseClientRedirect(member.campaign.get_absolute_url())


@require_POST
def delete(request: HttpRequest, scene_id: int) -> HttpResponse:
    member = access.member_for_piece(request, Scene, scene_id)
    actions.delete_scene(member, scene_id)
    return HttpResponseClientRedirect(reverse("scenes", args=[member.campaign_id]))


@form_page
def add_npcs(request: HttpRequest, scene_id: int) -> HttpResponse:
    member, shown = access.piece_for(request, Scene, scene_id)
    inputs = [*with_sheet_type(member, NEW_NPC, npc=True), *_arrival_inputs(require_gm(member), shown)]
    if request.method == "GET":
        return ask(request, Dialog(_("New NPC"), inputs, _("Create"), {FIGHTS.key: True}))
    given = read_newcomer(inputs, request)
    return npcs_added(request, actions.add_npcs(member, scene_id, **given), given["name"])


@form_page
def bring_in(request: HttpRequest, scene_id: int) -> HttpResponse:
    member, shown = access.piece_for(request, Scene, scene_id)
    table = InPlay.of(require_gm(member).campaign).table(member)
    there = {place.character.key for place in shown.places.filter(gone=False)}
    absent = [each for each in table.near(None) if each.key not in there and each.scene != shown.key]
    pick = pick_character("character", _("Who"), absent, as_buttons=True)
    inputs = _arrival_inputs(member, shown)
    if request.method == "GET":
        return ask(request, Dialog(_("Bring someone in"), [*inputs, pick], "", {FIGHTS.key: True}))
    given = clean_changes(inputs, read_form(inputs, request.POST))
    actions.put_in_scene(member, scene_id, table[pick.clean(request.POST.get("character"))].id, **given)
    return done()


def _arrival_inputs(member: Member, scene: Scene) -> list[Input]:
    """Where a newcomer stands and whether they fight, if the scene has zones and a conflict."""
    inputs: list[Input] = []
    if names := scene.map_for(member).names:
        inputs.append(Choice("zone", _("Zone"), choices={"": _("No zone"), **{each: each for each in names}}))
    if scene.pk in InPlay.of(member.campaign).conflicts:
        inputs.append(FIGHTS)
    return inputs


@require_POST
def place(request: HttpRequest, scene_id: int, character_id: int) -> HttpResponse:
    member, form = access.member_for_piece(request, Scene, scene_id), request.POST
    if "leave" in form:
        actions.take_from_scene(member, scene_id, character_id)
    else:
        actions.put_in_scene(
            member,
            scene_id,
            character_id,
            form.get("zone"),
            form["enters"] == "on" if "enters" in form else None,
        )
    return done()


@require_POST
def adjust_gm_pool(request: HttpRequest, scene_id: int) -> HttpResponse:
    member = access.member_for_piece(request, Scene, scene_id)
    actions.adjust_gm_pool(member, scene_id, -1 if "spend" in request.POST else 1)
    return done()
