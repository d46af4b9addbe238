from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns import pictures
from campaigns.access import member_for, require_player
from campaigns.controls import blank_controls, done, editing
from campaigns.models import Member
from characters import access, actions
from characters.actions.cast import COPIES, NAME
from characters.models import Character, Kind
from characters.visible import VisibleCharacter
from core.middleware_marks import body_limit
from rules.inputs import Flag, Input, Number, clean_all, read_form
from rules.sheets.states import SHEET_TYPE, TypeOfSheet
from rules.vocabulary import natural_order

HIDDEN = Flag("hidden", _("Hidden from the players"))
NEW_NPC = (NAME, COPIES, HIDDEN)
OWNER = Number("owner", _("Player"), low=1, high=2**31)


@require_GET
def roster(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = member_for(request, campaign_id)
    everyone = sorted(access.characters_for(viewer), key=lambda character: natural_order(character.name))
    shown = [VisibleCharacter(viewer, character) for character in everyone]
    in_play = [who for who in shown if not who.character.retired]
    context = {
        "viewer": viewer,
        "pcs": [who for who in in_play if not who.character.is_npc],
        "npcs": [who for who in in_play if who.character.is_npc],
        "retired": [who for who in shown if who.character.retired],
        "deleted": access.deleted_for(viewer),
    }
    return render(request, "characters/roster.html", context)


@require_http_methods(["GET", "POST"])
def create(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = require_player(member_for(request, campaign_id))
    is_npc = request.GET.get("kind") == Kind.NPC
    usual = NEW_NPC if is_npc else (NAME, HIDDEN) if member.is_gm else (NAME,)
    inputs = with_sheet_type(member, usual, npc=is_npc)
    if request.method == "GET":
        context = {"viewer": member, "controls": blank_controls(inputs, "new"), "npc": is_npc}
        return render(
            request, "characters/dialogs.html#create", context | {"shared_types": _shared_types(member)}
        )
    given = read_newcomer(inputs, request)
    if is_npc:
        return npcs_added(request, actions.create_npcs(member, **given), given["name"])
    return HttpResponseClientRedirect(actions.create_character(member, **given).get_absolute_url())


def with_sheet_type(member: Member, inputs: Sequence[Input], *, npc: bool) -> list[Input]:
    """After the name, where there is a choice."""
    name, *others = inputs
    types = member.campaign.rules.sheet_types(npc=npc)
    return [name, types, *others] if types and len(types.choices) > 1 else [name, *others]


def _shared_types(member: Member) -> list[str]:
    """The names of those that the party can have."""
    field = member.campaign.rules.sheet({}, member.campaign.options).fields.get(SHEET_TYPE)
    return [field.input.show(key) for key in field.shared] if isinstance(field, TypeOfSheet) else []


def read_newcomer(inputs: Sequence[Input], request: HttpRequest) -> dict[str, Any]:
    given = clean_all(inputs, read_form(inputs, request.POST))
    if SHEET_TYPE in given:
        given["sheet"] = {SHEET_TYPE: given.pop(SHEET_TYPE)}
    return given


def npcs_added(request: HttpRequest, npcs: list[Character], typed: str) -> HttpResponse:
    """Says what they are called, where the name that was typed was in use."""
    if npcs[0].name == typed:
        return done()
    return render(request, "characters/dialogs.html#cloned", {"copies": npcs})


@require_POST
def clone(request: HttpRequest, character_id: int) -> HttpResponse:
    member = access.member_for_character(request, character_id)
    copies = actions.clone(member, character_id, **clean_all([COPIES], read_form([COPIES], request.POST)))
    return render(request, "characters/dialogs.html#cloned", {"copies": copies})


@require_POST
def rename(request: HttpRequest, character_id: int) -> HttpResponse:
    member = access.member_for_character(request, character_id)
    with editing(request.POST, NAME, ["name"]) as edit:
        actions.rename(member, character_id, edit.patch["name"], edit.seen.get("name"))
    return done()


@require_POST
def recolour(request: HttpRequest, character_id: int) -> HttpResponse:
    member = access.member_for_character(request, character_id)
    actions.set_colour(member, character_id, request.POST.get("colour"))
    return done()


@require_POST
def hide(request: HttpRequest, character_id: int) -> HttpResponse:
    actions.set_hidden(
        access.member_for_character(request, character_id), character_id, request.POST.get("hidden") == "on"
    )
    return done()


@require_POST
def hand_over(request: HttpRequest, character_id: int) -> HttpResponse:
    member = access.member_for_character(request, character_id)
    actions.hand_over(member, character_id, OWNER.clean(OWNER.read(request.POST.get("owner", ""))))
    return done()


@require_POST
def retire(request: HttpRequest, character_id: int) -> HttpResponse:
    actions.set_retired(
        access.member_for_character(request, character_id), character_id, request.POST.get("retired") == "on"
    )
    return done()


@require_POST
def delete(request: HttpRequest, character_id: int) -> HttpResponse:
    member, character = access.character_for(request, character_id)
    actions.delete_character(member, character_id)
    messages.success(
        request, _("“%s” is deleted. You can bring it back from the foot of this page.") % character
    )
    return HttpResponseClientRedirect(reverse("roster", args=[member.campaign_id]))


@require_POST
def restore(request: HttpRequest, character_id: int) -> HttpResponse:
    actions.restore(access.member_for_character(request, character_id), character_id)
    return done()


@body_limit(pictures.MAX_BODY)
@require_http_methods(["GET", "POST"])
def portrait(request: HttpRequest, character_id: int) -> HttpResponse:
    if request.method == "GET":
        _viewer, character = access.character_for(request, character_id)
        return pictures.serve_picture(character.portrait_id, request.GET.get("size"))
    member, _character = access.playable_for(request, character_id)
    picture = None if "remove" in request.POST else pictures.read_picture(request.FILES.get("file"))
    actions.set_portrait(member, character_id, picture)
    return done()
