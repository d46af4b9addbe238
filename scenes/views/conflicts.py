import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views.entry import form_page
from campaigns.access import require_gm
from campaigns.controls import Dialog, ask, done, number_in
from characters.models import Character
from rules.inputs import FEW_CHOICES, Flag, read_form
from rules.play.picks import pick_character
from rules.refusals import Words
from scenes import access, actions
from scenes.in_play import InPlay
from scenes.models import Conflict, Scene


@form_page
def start(request: HttpRequest, scene_id: int) -> HttpResponse:
    member, scene = access.piece_for(request, Scene, scene_id)
    inputs = require_gm(member).campaign.rules.conflict_inputs(member.campaign.options)
    if request.method == "GET":
        flags, headings = _fighter_boxes(InPlay.of(member.campaign).cast(scene))
        return ask(request, Dialog(_("Start a conflict"), [*inputs, *flags], _("Start"), headings=headings))
    # Read from the form, not the cast: whoever was ticked and has left since is brought back.
    ticked = (re.fullmatch("fighter_([0-9]{1,18})", key) for key in request.POST if request.POST[key] == "on")
    chosen = [int(found[1]) for found in ticked if found]
    actions.start_conflict(member, scene_id, read_form(inputs, request.POST), chosen)
    return done()


def _fighter_boxes(cast: list[Character]) -> tuple[list[Flag], dict[str, Words]]:
    """One for each, and the headings above them. A large cast is listed by side."""
    sides: dict[Words, list[Character]] = {_("Who fights"): cast}
    if len(cast) > FEW_CHOICES:
        npcs = [each for each in cast if each.is_npc and not each.has_player]
        sides = {_("The party"): [each for each in cast if each not in npcs], _("NPCs"): npcs}
    flags = [Flag(f"fighter_{each.pk}", each.name, default=True) for side in sides.values() for each in side]
    return flags, {f"fighter_{side[0].pk}": heading for heading, side in sides.items() if side}


@form_page
def change(request: HttpRequest, conflict_id: int) -> HttpResponse:
    member, conflict = access.piece_for(request, Conflict, conflict_id)
    inputs = require_gm(member).campaign.rules.conflict_inputs(member.campaign.options)
    if request.method == "GET":
        sort = Flag("sort", _("Sort the turn order again"))
        return ask(request, Dialog(_("Conflict"), [*inputs, sort], _("Save"), conflict.settings))
    actions.change_conflict(
        member, conflict_id, read_form(inputs, request.POST), sort=request.POST.get("sort") == "on"
    )
    return done()


@form_page
def add_fighter(request: HttpRequest, conflict_id: int) -> HttpResponse:
    member, conflict = access.piece_for(request, Conflict, conflict_id)
    table = InPlay.of(require_gm(member).campaign).table(member)
    here = conflict.scene.key
    others = [each for each in table.near(None) if each.key not in conflict.order]
    others.sort(key=lambda each: each.scene != here)
    groups = {str(each.id): _("In this scene") if each.scene == here else _("Elsewhere") for each in others}
    pick = pick_character("character", _("Who"), others, groups=groups)
    if request.method == "GET":
        dialog = Dialog(_("Add a fighter"), [], _("Add"))
        return render(request, "scenes/fighters.html", {"dialog": dialog, "pick": pick})
    chosen = [table[pick.clean(each)].id for each in request.POST.getlist(pick.key)]
    actions.add_fighters(member, conflict_id, chosen)
    return done()


@require_POST
def fighter(request: HttpRequest, conflict_id: int, character_id: int) -> HttpResponse:
    member, form = access.member_for_piece(request, Conflict, conflict_id), request.POST
    if (position := number_in(form, "position")) is not None:
        actions.reorder(member, conflict_id, character_id, position)
    elif "out" in form:
        actions.set_out(member, conflict_id, character_id, form["out"] == "on")
    elif "leave" in form:
        actions.remove_fighter(member, conflict_id, character_id)
    else:
        round_number = number_in(form, "round") or number_in(request.GET, "round") or 0
        actions.end_turn(member, conflict_id, character_id, round_number, "again" not in form)
    return done()


@require_POST
def goes_next(request: HttpRequest, conflict_id: int, character_id: int) -> HttpResponse:
    actions.pass_turn(access.member_for_piece(request, Conflict, conflict_id), conflict_id, character_id)
    return done()
