"""A counter in play."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_GET, require_POST

from accounts.views.entry import form_page
from campaigns.access import gm_for
from campaigns.controls import Dialog, ask, done
from campaigns.writing import locked
from counters import access, actions
from counters.actions import Entry
from counters.actions.marks import TRIGGER_INPUTS
from counters.inputs import BY, CONDITION
from counters.models import Counter
from counters.visible import VisibleCounter
from rules.counters.calculator import SEVERITY
from rules.counters.filling import SEVERITIES
from rules.counters.shapes import SIDES
from rules.inputs import Choice, Flag, Input, clean_all, read_form
from rules.refusals import Invalid, NotFound
from scenes.access import member_for_piece, piece_for

REARM = Flag("rearm", _("The story rolls back too: arm its trigger again"))


@require_GET
def card(request: HttpRequest, counter_id: int) -> HttpResponse:
    """All that its chip at the table has no room for."""
    viewer, counter = piece_for(request, Counter, counter_id)
    context = {"viewer": viewer, "visible_counter": VisibleCounter(viewer, counter)}
    return render(request, "counters/opened.html", context)


@require_POST
def advance(request: HttpRequest, counter_id: int) -> HttpResponse:
    member = member_for_piece(request, Counter, counter_id)
    actions.advance(member, counter_id, **clean_all([BY], read_form([BY], request.POST)))
    return done()


@form_page
def enter(request: HttpRequest, counter_id: int, side: str) -> HttpResponse:
    member = member_for_piece(request, Counter, counter_id)
    if request.method == "GET":
        title, asked = str(access.markable(member, counter_id)), [replace(CONDITION, required=True), SEVERITY]
        dialog = Dialog(title, asked, _("Mark"), read_form(asked, request.GET))
        return ask(request, dialog)
    entry = Entry(counter_id, request.POST.get("severity", ""), side, request.POST.get("text", ""))
    actions.enter(member, [entry])
    return done()


@form_page
def both_sides(request: HttpRequest, counter_id: int) -> HttpResponse:
    member = member_for_piece(request, Counter, counter_id)
    tracks = VisibleCounter(member, access.markable(member, counter_id)).tracks
    if request.method == "GET":
        asked = [
            Choice(
                track.side,
                track.label,
                choices={"": "—"}
                | {each.severity: f"{each.label} · {each.preview}" for each in track.landings},
            )
            for track in tracks
        ]
        if all(any(landing.closes for landing in track.landings) for track in tracks):
            asked.append(
                Choice(
                    "winner",
                    _("If both finish, which comes first?"),
                    choices={"": "—"} | {track.side: track.label for track in tracks},
                )
            )
        return ask(request, Dialog(_("Both sides at once"), asked, _("Mark")))
    entries = [Entry(counter_id, severity, side) for side in SIDES if (severity := request.POST.get(side))]
    if not entries:
        raise Invalid(_("Choose a severity for at least one side."))
    actions.enter(member, entries, request.POST.get("winner", ""))
    return done()


@form_page
def several(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = gm_for(request, campaign_id)
    still_open = access.counters_for(member, closed=False, archived=False)
    counters = [VisibleCounter(member, each) for each in still_open if not each.is_clock]
    tracks = {f"{each.counter.pk}.{track.side}": (each, track) for each in counters for track in each.tracks}
    if request.method == "GET":
        return render(
            request, "counters/several.html", {"tracks": tracks.items(), "severities": SEVERITIES.items()}
        )
    chosen, form = request.POST.getlist("track"), request.POST
    if not chosen or not tracks.keys() >= set(chosen):
        raise Invalid(_("Tick the counters that it applies to. They must still be open."))
    entries = [
        Entry(
            tracks[each][0].counter.pk, form.get("severity", ""), tracks[each][1].side, form.get("text", "")
        )
        for each in chosen
    ]
    actions.enter(member, entries)
    return done()


@require_POST
def by_hand(request: HttpRequest, counter_id: int) -> HttpResponse:
    """A click on a box, which says whether it means to tick or to erase."""
    member = member_for_piece(request, Counter, counter_id)
    key, _dot, box = (request.POST.get("tick") or request.POST.get("erase", "")).partition(".")
    if not (box.isascii() and box.isdecimal() and len(box) < 3):
        raise NotFound
    (actions.write_box if "tick" in request.POST else actions.erase)(member, counter_id, key, int(box))
    return done()


@form_page
def box(request: HttpRequest, counter_id: int, key: str, number: int) -> HttpResponse:
    member = member_for_piece(request, Counter, counter_id)
    counter, form = access.markable(member, counter_id), request.POST
    if request.method == "GET":
        return _ask_about_box(request, VisibleCounter(member, counter), key, number)
    to, rearm = form.get("to", key), form.get("rearm") == "on"
    with locked(member):
        if "remove" in form or "remove" in request.GET:
            actions.erase(member, counter_id, key, number, rearm=rearm)
            return done()
        actions.write_box(member, counter_id, key, number, form.get("text"))
        if to != key or rearm:
            actions.move_mark(member, counter_id, key, number, to, rearm=rearm)
    return done()


def _ask_about_box(
    request: HttpRequest, visible_counter: VisibleCounter, key: str, number: int
) -> HttpResponse:
    side, height = access.locate(visible_counter.counter, key)
    levels = next(track.levels for track in visible_counter.tracks if track.side == side)
    level = levels[height]
    if not 1 <= number <= len(level.boxes):
        raise NotFound
    shown = level.boxes[number - 1]
    asked: list[Input] = [replace(CONDITION, default=shown.text)] if visible_counter.written else []
    if erasable := shown.marked and visible_counter.directs:
        room = {
            each.key: each.name
            for each in reversed(levels)
            if each is level or not all(box.marked for box in each.boxes)
        }
        if len(levels) > 1:
            asked.append(Choice("to", pgettext_lazy("counter", "Level"), choices=room, default=key))
        asked += [REARM] if key in visible_counter.counter.fired else []
    if visible_counter.is_clock and erasable:
        dialog = Dialog(str(visible_counter.counter), asked, _("Erase one"))
        return ask(request, dialog, url=f"{request.path}?remove=on")
    return ask(
        request, Dialog(f"{visible_counter.counter} · {level.name}", asked, _("Save")), removable=erasable
    )


@form_page
def trigger(request: HttpRequest, counter_id: int, key: str) -> HttpResponse:
    member = member_for_piece(request, Counter, counter_id)
    counter = access.directed(member, counter_id)
    if request.method == "GET":
        access.locate(counter, key)
        return ask(request, Dialog(str(counter), TRIGGER_INPUTS, _("Reveal"), counter.levels[key]))
    state = request.POST.get("state", "revealed")
    actions.settle_trigger(member, counter_id, key, state, read_form(TRIGGER_INPUTS, request.POST))
    return done()
