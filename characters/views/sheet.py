from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.access import members_of
from campaigns.controls import Control, blank_controls, done, editing, input_named
from campaigns.models import Member
from campaigns.views.history import offer_undo, show_history
from characters import access, actions
from characters.actions.approval import NOTE
from characters.actions.cast import COLOUR, COPIES
from characters.actions.custom_fields import spec_of
from characters.models import Character
from characters.saved_rolls import saved_rolls_of
from characters.views.sharing import sharing_controls
from characters.visible import VisibleCharacter
from characters.widgets import Widget
from rules.inputs import Number, clean_all, read_form, refuse_unused
from rules.refusals import NotFound
from rules.sheets import Field, List, Ratings, custom_inputs
from rules.sheets.custom import MAX_BOXES
from rules.sheets.gauges import MAX_STEP

BY = Number("by", "", low=-MAX_STEP, high=MAX_STEP, required=True)
BOX = Number("box", "", low=1, high=MAX_BOXES, required=True)


@require_GET
def sheet(request: HttpRequest, character_id: int) -> HttpResponse:
    if "framed" in request.GET:
        return _framed(request, character_id)
    context = sheet_context(*access.character_for(request, character_id))
    return render(request, "characters/sheet.html", context)


@xframe_options_sameorigin
def _framed(request: HttpRequest, character_id: int) -> HttpResponse:
    """The only page that may be in a frame. It keeps the sheet's path, under which drafts are kept."""
    try:
        context = sheet_context(*access.character_for(request, character_id))
    except NotFound:
        return HttpResponseNotFound()  # the usual page refuses to be in a frame
    return render(request, "characters/framed.html", context | {"framed": True})


def sheet_context(viewer: Member, character: Character) -> dict[str, object]:
    who = VisibleCharacter(viewer, character)
    context = {"viewer": viewer, "who": who, "character": character, "colours": COLOUR.choices}
    if who.playable:
        context["saved_rolls"] = saved_rolls_of(viewer, character)
    if viewer.is_gm:
        context |= {
            "players": [member for member in members_of(viewer.campaign) if member.plays],
            "sharing": sharing_controls(character),
            "copies": blank_controls([COPIES], "clone"),
            "note": blank_controls([NOTE], f"send-back-{character.pk}"),
        }
    return context


@require_GET
def history(request: HttpRequest, character_id: int) -> HttpResponse:
    viewer, character = access.character_for(request, character_id)
    return show_history(request, viewer, character.key, character=character)


@require_POST
def edit(request: HttpRequest, character_id: int) -> HttpResponse:
    member, character = access.playable_for(request, character_id)
    path = request.POST.getlist("path") or [""]
    control = character.sheet.field(path[0], Field, character.sight(member)).input_at(path[1:])
    with editing(request.POST, control, path) as change:
        save = actions.type_on_sheet if change.seen else actions.edit_sheet
        save(member, character_id, change.patch, change.seen)
    return done()


@require_POST
def adjust_pool(request: HttpRequest, character_id: int, key: str) -> HttpResponse:
    member = access.member_for_character(request, character_id)
    actions.adjust_pool(member, character_id, key, **clean_all([BY], read_form([BY], request.POST)))
    return done()


@require_POST
def mark_box(request: HttpRequest, character_id: int, key: str) -> HttpResponse:
    member = access.member_for_character(request, character_id)
    box = clean_all([BOX], read_form([BOX], request.POST))["box"]
    actions.mark_box(member, character_id, key, box, request.POST.get("marked") == "on")
    return done()


@require_POST
def mark_wound(request: HttpRequest, character_id: int, key: str) -> HttpResponse:
    member, form = access.member_for_character(request, character_id), request.POST
    actions.mark_wound(member, character_id, key, form.get("wound", ""), form.get("marked") == "on")
    return done()


@require_POST
def add_row(request: HttpRequest, character_id: int, key: str) -> HttpResponse:
    member, character = access.playable_for(request, character_id)
    columns = character.sheet.field(key, List, character.sight(member)).columns
    actions.add_row(member, character_id, key, read_form(columns, request.POST))
    return done()


@require_POST
def clear_row(request: HttpRequest, character_id: int, key: str, row: str) -> HttpResponse:
    member = access.member_for_character(request, character_id)
    actions.edit_sheet(member, character_id, {key: {row: None}})
    return offer_undo(request, member, _("Removed."))


@require_http_methods(["GET", "POST"])
def rate(request: HttpRequest, character_id: int, key: str) -> HttpResponse:
    member, character = access.playable_for(request, character_id)
    ratings = character.sheet.field(key, Ratings, character.sight(member))
    if request.method == "GET":
        return rank_picker(request, VisibleCharacter(member, character).widgets[key])
    picked, own = request.POST.get("trait"), request.POST.get("own", "")
    rank = ratings.input_at([picked or own]).read(request.POST.get("rank", ""))
    if picked:
        actions.edit_sheet(member, character_id, {key: {picked: rank}})
    else:
        actions.add_trait(member, character_id, key, own, rank)
    return done()


def rank_picker(request: HttpRequest, widget: Widget[Ratings]) -> HttpResponse:
    ratings, trait = widget.field, request.GET.get("trait", "")
    context = {"widget": widget, "trait": trait, "label": ratings.vocabulary.label(trait)}
    rank = widget.value.get(trait) or ratings.input_at([""]).read(request.GET.get("rank", "1"))
    return render(request, "sheets/rating.html#picker", context | {"rank": rank})


@require_http_methods(["GET", "POST"])
def custom_field(request: HttpRequest, character_id: int, key: str = "") -> HttpResponse:
    member, character = access.playable_for(request, character_id)
    spec = spec_of(member, character, key) if key else {}
    fixed = () if not spec else ("kind", "size") if spec["kind"] == "text" else ("kind",)
    inputs = [each for each in custom_inputs(character.sight(member)) if each.key not in fixed]
    if request.method == "GET":
        controls = [
            Control(each, spec.get(each.key, each.default), f"field-{key}-{each.key}") for each in inputs
        ]
        return render(request, "characters/dialogs.html#field", {"controls": controls, "spec": spec})
    if not key:
        given = read_form(inputs, request.POST)
        if given.get("kind") == "text":  # the form's first choice, which cannot be changed later
            refuse_unused([input_named(inputs, "size")], given, _("Only a pool or a track has a size."))
        actions.add_field(member, character_id, given)
    elif "remove" in request.POST:
        actions.remove_field(member, character_id, key)
        return offer_undo(request, member, _("Removed."))
    else:
        actions.change_field(member, character_id, key, read_form(inputs, request.POST))
    return done()


@require_POST
def submit(request: HttpRequest, character_id: int) -> HttpResponse:
    actions.submit(access.member_for_character(request, character_id), character_id)
    return done()


@require_POST
def approve(request: HttpRequest, character_id: int) -> HttpResponse:
    actions.approve(access.member_for_character(request, character_id), character_id)
    return done()


@require_POST
def send_back(request: HttpRequest, character_id: int) -> HttpResponse:
    actions.send_back(
        access.member_for_character(request, character_id), character_id, request.POST.get("note", "")
    )
    return done()


@require_POST
def waive(request: HttpRequest, character_id: int) -> HttpResponse:
    member = access.member_for_character(request, character_id)
    actions.waive(member, character_id, request.POST.get("code", ""), request.POST.get("waived") == "on")
    return done()
