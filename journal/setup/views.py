from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from accounts.views.entry import form_page
from campaigns.access import gm_for, member_for, require_gm, require_player
from campaigns.controls import Dialog, ask, done, in_dialog, number_in
from campaigns.views.history import offer_undo
from characters.access import character_for, playable_for
from journal import actions
from journal.actions import features, trio
from journal.models import Feature
from journal.pages import access
from journal.pages.inputs import GM_TEXT
from journal.pages.reading import VisiblePage
from journal.setup.visible import VisibleSetup
from rules.inputs import Input, read_form
from rules.refusals import Overtaken, Refusal
from scenes.access import issue_of, member_for_issue
from scenes.actions import issues
from scenes.models import Issue

Values = Mapping[str, Any]

DIALOG = "setup/dialog.html"


@require_GET
def setup(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = member_for(request, campaign_id)
    writes = viewer.plays and not viewer.campaign.archived
    context = {"viewer": viewer, "writes": writes, "directs": writes and viewer.is_gm}
    return render(request, "setup/setup.html", context | {"setup": VisibleSetup(viewer)})


@form_page
def raise_issue(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = require_player(member_for(request, campaign_id))
    state = issues.STATE.clean(request.GET.get("state", Issue.CURRENT.value))
    if request.method == "GET":
        return render(request, DIALOG, {"dialog": Dialog(Issue(state).label, [issues.TEXT], _("Add"))})
    issues.raise_issue(member, read_form([issues.TEXT], request.POST) | {"state": state})
    return done()


@form_page
def change_issue(request: HttpRequest, issue_id: int) -> HttpResponse:
    member = require_player(member_for_issue(request, issue_id))
    issue = issue_of(member, issue_id)
    if "remove" in request.POST:
        issues.remove_issue(member, issue_id)
        return offer_undo(request, member, _("Removed."))
    inputs = issues.ISSUE_INPUTS if member.is_gm else [issues.TEXT]
    dialog = Dialog(Issue(issue.issue).label, inputs, _("Save"), {"text": issue.text, "state": issue.issue})
    return _edit(
        request, dialog, lambda *edit: issues.change_issue(member, issue_id, *edit), removable=member.is_gm
    )


@require_POST
def turn_issue(request: HttpRequest, issue_id: int) -> HttpResponse:
    member = require_gm(member_for_issue(request, issue_id))
    issues.change_issue(member, issue_id, {"state": request.POST.get("state", "")})
    return done()


@form_page
def add_feature(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = require_player(member_for(request, campaign_id))
    feature = features.FEATURE.clean(request.GET.get("feature", Feature.FACE.value))
    inputs: list[Input] = [*features.WORDS, *([GM_TEXT, features.SECRET] if member.is_gm else [])]
    if request.method == "GET":
        return render(request, DIALOG, {"dialog": Dialog(Feature(feature).label, inputs, _("Add"))})
    features.add_feature(member, read_form(inputs, request.POST) | {"feature": feature})
    return done()


@form_page
def change_feature(request: HttpRequest, page_id: int) -> HttpResponse:
    member, _page = access.page_for(request, page_id)
    page = features.feature_of(member, page_id)
    access.require_writer(member, page)
    if "remove" in request.POST:
        actions.delete_page(member, page_id)
        return offer_undo(request, member, _("Removed."))
    copy = VisiblePage.of(member, page)
    inputs = [*features.WORDS, *([GM_TEXT] if member.is_gm else [])]
    dialog = Dialog(Feature(page.feature).label, inputs, _("Save"), copy.content)
    return _edit(
        request, dialog, lambda *edit: actions.edit_page(member, page_id, *edit), removable=copy.may_edit
    )


@require_POST
def keep_secret(request: HttpRequest, page_id: int) -> HttpResponse:
    features.keep_secret(access.page_for(request, page_id)[0], page_id, bool(request.POST.get("secret")))
    return done()


@require_POST
def bring_into_play(request: HttpRequest, page_id: int) -> HttpResponse:
    member, _page = access.page_for(request, page_id)
    made = features.bring_into_play(member, page_id)
    return offer_undo(request, member, _("“%s” is ready for play.") % made.name)


@require_POST
def run_trio(request: HttpRequest, campaign_id: int) -> HttpResponse:
    trio.run_trio(gm_for(request, campaign_id), bool(request.POST.get("open")))
    return done()


@form_page
def write_phase(request: HttpRequest, character_id: int, number: int) -> HttpResponse:
    member, character = playable_for(request, character_id)
    phase = trio.phase_of(member, character_id, number)
    dialog = Dialog(f"{character.name} · {phase.title}", trio.writing_inputs(phase), _("Save"), phase.values)

    def save(given: Values, seen: Values) -> None:
        host = {"host": number_in(request.POST, "host")} if "host" in request.POST else {}
        trio.write_phase(member, character_id, number, given, {**seen, **host})

    return _edit(request, dialog, save, "setup/phase_dialog.html", phase=phase)


@form_page
def arrange_phase(request: HttpRequest, character_id: int, number: int) -> HttpResponse:
    member, character = character_for(request, character_id)
    phase = trio.phase_of(require_gm(member), character_id, number)
    inputs = trio.arranging_inputs(phase)
    if request.method == "GET":
        initial = {"host": str(phase.host.pk) if phase.host else "", "skipped": phase.phase.skipped}
        return ask(request, Dialog(f"{character.name} · {phase.title}", inputs, _("Save"), initial))
    trio.arrange_phase(member, character_id, number, read_form(inputs, request.POST))
    return done()


@require_POST
def leave_out(request: HttpRequest, character_id: int) -> HttpResponse:
    trio.leave_out(character_for(request, character_id)[0], character_id)
    return done()


def _edit(
    request: HttpRequest,
    dialog: Dialog,
    save: Callable[[Values, Values], object],
    template: str = DIALOG,
    **context: object,
) -> HttpResponse:
    """A dialog that others may have open too. It saves only what its writer changed.

    If someone has changed the same thing, it comes back with the writer's words, beside what is saved now.
    """
    context["saved"] = dialog.controls
    if request.method == "GET":
        return render(request, template, {"dialog": dialog, **context})
    seen = _seen(dialog.inputs, request.POST)
    typed = read_form(dialog.inputs, request.POST)
    changed = {key: value for key, value in typed.items() if _plain(value) != seen.get(key)}
    try:
        save(changed, seen)
    except Refusal as refusal:
        if not (isinstance(refusal, Overtaken) or refusal.code == "host_changed"):
            raise
        theirs = [each for each in dialog.controls if each.text != seen.get(each.input.key, each.text)]
        again = replace(dialog, initial={**dialog.initial, **changed})
        return in_dialog(
            render(request, template, {"dialog": again, "refusal": refusal, "theirs": theirs, **context})
        )
    return done()


def _seen(inputs: Sequence[Input], form: Values) -> dict[str, str]:
    return {each.key: _plain(form[name]) for each in inputs if (name := f"seen-{each.key}") in form}


def _plain(typed: object) -> str:
    return str(typed).replace("\r\n", "\n").strip()
