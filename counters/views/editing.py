"""The list of counters, and one counter's editor."""

from dataclasses import dataclass, replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.views.entry import form_page
from campaigns.access import gm_for, member_for
from campaigns.controls import Control, Dialog, ask, done, editing, input_named
from campaigns.models import Member
from campaigns.views.history import offer_undo
from counters import access, actions, inputs
from counters.actions.levels import POSITION
from counters.actions.marks import TRIGGER_INPUTS
from counters.inputs import PARTY
from counters.models import Counter, Preset
from counters.visible import VisibleCounter, VisibleLevel
from rules.counters.shapes import LEVEL_INPUTS
from rules.inputs import Input, read_form
from scenes.access import member_for_piece, piece_for


@dataclass(frozen=True)
class LevelEditor:
    level: VisibleLevel
    url: str
    controls: list[Control]


@require_GET
def counters(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return render(request, "counters/counters.html", counters_context(member_for(request, campaign_id)))


def counters_context(viewer: Member) -> dict[str, object]:
    found = access.counters_for(viewer)
    return {
        "viewer": viewer,
        "visible_counters": [VisibleCounter(viewer, counter) for counter in found if not counter.archived],
        "archived": [counter for counter in found if counter.archived],
        "presets": access.presets_for(viewer) if viewer.is_gm else (),
    }


@form_page
def create(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = gm_for(request, campaign_id)
    home = inputs.home_input(member, {PARTY: _("Each player character")})
    asked = [home if each.key == home.key else each for each in inputs.new_inputs(member)]
    if request.method == "GET":
        initial = read_form(asked, request.GET)
        asked = _for_a_clock(asked) if initial.get("preset") == "clock" else asked
        return ask(request, Dialog(_("New counter"), asked, _("Create"), initial))
    given = read_form(asked, request.POST)
    if given.get("preset") != "clock":
        given.pop("segments", None)  # the dialog hides it then
    (actions.create_for_party if given.get("home") == PARTY else actions.create_counter)(member, given)
    return done()


def _for_a_clock(asked: list[Input]) -> list[Input]:
    """Its name and its size come first, and the name has the focus."""
    first = [inputs.NAME, inputs.SEGMENTS]
    return first + [each for each in asked if each.key not in (inputs.NAME.key, inputs.SEGMENTS.key)]


@require_GET
def counter(request: HttpRequest, counter_id: int) -> HttpResponse:
    return render(request, "counters/counter.html", counter_context(*piece_for(request, Counter, counter_id)))


def counter_context(viewer: Member, shown: Counter) -> dict[str, object]:
    visible_counter = VisibleCounter(viewer, shown)
    context: dict[str, object] = {"viewer": viewer, "visible_counter": visible_counter, "counter": shown}
    if visible_counter.directs:
        url = reverse("change-counter", args=[shown.pk])
        values = {"home": inputs.home_choice(shown), **shown.labels}
        context["settings"] = [
            Control(
                each,
                values[each.key] if each.key in values else getattr(shown, each.key),
                f"counter-{each.key}",
                url,
                [each.key],
            )
            for each in inputs.settings_inputs(viewer, shown)
            if not (shown.is_clock and each in (inputs.MODE, inputs.WRITTEN))
        ]
        context["editors"] = [
            (track, [_editor(shown, level) for level in reversed(track.levels)])
            for track in visible_counter.tracks
        ]
    return context


def _editor(counter: Counter, level: VisibleLevel) -> LevelEditor:
    url, values = reverse("change-level", args=[counter.pk, level.key]), counter.levels[level.key]
    asked: list[Input] = [each for each in LEVEL_INPUTS if each.key != "severity" or level.severity]
    if counter.is_clock:
        boxes = replace(input_named(asked, "boxes"), label=inputs.BY.label)
        asked = [boxes, *TRIGGER_INPUTS]
    return LevelEditor(
        level,
        url,
        [Control(each, values[each.key], f"level-{level.key}-{each.key}", url, [each.key]) for each in asked],
    )


@require_POST
def change(request: HttpRequest, counter_id: int) -> HttpResponse:
    member = member_for_piece(request, Counter, counter_id)
    asked = [*inputs.settings_inputs(member, access.directed(member, counter_id)), inputs.ARCHIVED]
    control = input_named(asked, request.POST.get("path", ""))
    with editing(request.POST, control, [control.key]) as edit:
        actions.change_counter(member, counter_id, edit.patch, edit.seen)
    return done()


@require_POST
def close(request: HttpRequest, counter_id: int) -> HttpResponse:
    actions.set_closed(
        member_for_piece(request, Counter, counter_id), counter_id, request.POST.get("closed") == "on"
    )
    return done()


@require_POST
def swap(request: HttpRequest, counter_id: int) -> HttpResponse:
    actions.swap_sides(member_for_piece(request, Counter, counter_id), counter_id)
    return done()


@require_POST
def delete(request: HttpRequest, counter_id: int) -> HttpResponse:
    member = member_for_piece(request, Counter, counter_id)
    actions.delete_counter(member, counter_id)
    return HttpResponseClientRedirect(reverse("counters", args=[member.campaign_id]))


@require_POST
def add_level(request: HttpRequest, counter_id: int) -> HttpResponse:
    actions.add_level(
        member_for_piece(request, Counter, counter_id), counter_id, read_form([inputs.SIDE], request.POST)
    )
    return done()


@require_POST
def change_level(request: HttpRequest, counter_id: int, key: str) -> HttpResponse:
    member = member_for_piece(request, Counter, counter_id)
    if "remove" in request.POST:
        actions.remove_level(member, counter_id, key)
        return offer_undo(request, member, _("Removed."))
    control = input_named([POSITION, *LEVEL_INPUTS], request.POST.get("path", ""))
    with editing(request.POST, control, [control.key]) as edit:
        actions.change_level(member, counter_id, key, edit.patch, edit.seen)
    return done()


@require_POST
def save_preset(request: HttpRequest, counter_id: int) -> HttpResponse:
    member = member_for_piece(request, Counter, counter_id)
    actions.save_preset(member, counter_id)
    return offer_undo(request, member, _("Saved as a preset."))


@require_POST
def delete_preset(request: HttpRequest, preset_id: int) -> HttpResponse:
    member = member_for_piece(request, Preset, preset_id)
    actions.delete_preset(member, preset_id)
    return offer_undo(request, member, _("Removed."))
