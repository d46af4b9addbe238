from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import user_of
from campaigns import access, games
from campaigns.actions import discard_draft, store_draft
from campaigns.controls import blank_controls, number_in
from campaigns.models import Member
from destino.editor.saving import actions
from destino.editor.saving import files as game_files
from destino.editor.saving.first_sheets import make_first_sheets, name_inputs
from destino.editor.saving.proposal import Proposal
from destino.editor.saving.versions import VersionChanges
from rules.definitions import limits
from rules.definitions.merging import SIDES
from rules.inputs import clean_all, read_form

KEEP = "keep:"  # and a place, as the name of a form's field


@require_http_methods(["GET", "POST"])
def review(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    proposal = Proposal(viewer)
    if request.method == "GET":
        names = blank_controls(name_inputs(proposal), "review") if proposal.impact else []
        return render(request, "game/review.html", {"viewer": viewer, "proposal": proposal, "names": names})
    proposal.check_seen(seen := request.POST.get("seen", ""))
    asked = name_inputs(proposal)
    given = clean_all(asked, read_form(asked, request.POST))
    saved = actions.save_draft(viewer, seen)
    make_first_sheets(viewer, given)
    messages.success(request, _("Saved. The table now plays version %d.") % saved.number)
    return HttpResponseClientRedirect(viewer.campaign.get_absolute_url())


@require_POST
def settle(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm_for(request, campaign_id)
    chosen = [(name, value) for name, value in request.POST.items() if name.startswith(KEEP)]
    keep = {name.removeprefix(KEEP): side for name, value in chosen for side in SIDES if side == value}
    actions.settle_draft(member, keep, request.POST.get("seen", ""))
    return _to_review(member)


@require_POST
def discard(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm_for(request, campaign_id)
    discard_draft(member)
    return _to_review(member)


@require_GET
def download(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return game_files.download(games.current_definition(access.gm_for(request, campaign_id)).rules)


@require_GET
def download_draft(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return game_files.download(games.draft_of(access.gm_for(request, campaign_id)).rules, "draft")


@require_http_methods(["GET", "POST"])
def files(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    current = games.current_definition(viewer)
    if request.method == "POST":
        return _propose(viewer, game_files.read_upload(viewer, request.FILES.get("file")).text)
    versions = viewer.campaign.definitions.select_related("author__user").defer("text").order_by("-number")
    context = {
        "viewer": viewer,
        "current": current,
        "draft": games.draft_of(viewer),
        "others": games.worth_copying(user_of(request), into=viewer.campaign),
        "versions": versions,
        "kilobytes": limits.FILE_BYTES // 1000,
    }
    return render(request, "game/files.html", context)


@require_POST
def copy(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.gm_for(request, campaign_id)
    source = games.own_game_of(user_of(request), number_in(request.POST, "campaign") or 0)
    return _propose(member, source.definitions.get(key=source.definition_key).text)


@require_http_methods(["GET", "POST"])
def version(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    member = access.gm_for(request, campaign_id)
    definition = games.numbered_definition(member, number)
    if request.method == "GET":
        return game_files.download(definition.rules, number)
    return _propose(member, definition.text)


@require_GET
def version_changes(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    definition = games.numbered_definition(viewer, number)
    changes = VersionChanges(definition)
    context = {"viewer": viewer, "version": definition, "before": changes.before, "parts": changes.parts}
    return render(request, "game/version.html", context)


def _propose(member: Member, text: str) -> HttpResponse:
    """It becomes their draft, whole, in place of the game as it stands."""
    store_draft(member, text, base=games.current_definition(member))
    return _to_review(member)


def _to_review(member: Member) -> HttpResponse:
    return HttpResponseClientRedirect(reverse("game-review", args=[member.campaign_id]))
