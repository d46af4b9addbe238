import hashlib

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget

from campaigns.access import member_for, require_player
from characters import access
from characters.importers import files, native, read_files
from characters.importers.actions import import_characters
from characters.importers.newcomers import Newcomer
from characters.importers.plans import Corrections, Plan
from characters.importers.portraits import Portraits
from characters.models import Kind
from core.middleware_marks import body_limit
from rules.refusals import Invalid


@require_GET
def export(request: HttpRequest, character_id: int) -> HttpResponse:
    return native.download(*access.character_for(request, character_id))


@body_limit(files.MAX_BODY)
@require_http_methods(["GET", "POST"])
def bring_in(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The browser sends the file with every correction, so the server keeps nothing until it is confirmed."""
    member = require_player(member_for(request, campaign_id))
    if request.method == "GET":
        return render(request, "characters/import.html", {"megabytes": files.MAX_MEGABYTES})
    newcomers = read_files(request.FILES.getlist("file"))
    # Corrections, and the confirmation, hold only for the file that was previewed.
    digest = _digest(request)
    form = request.POST if request.POST.get("digest") == digest else QueryDict()
    arrivals = [(each, _corrections(form, number, each)) for number, each in enumerate(newcomers)]
    left_out = {number for number in range(len(arrivals)) if f"skip-{number}" in form}
    if "confirm" in form:
        wanted = [each for number, each in enumerate(arrivals) if number not in left_out]
        if not wanted:
            raise Invalid(_("Every character is left out, so there is nothing to import."))
        (first, *others), _warnings = import_characters(member, wanted)
        return HttpResponseClientRedirect(
            reverse("roster", args=[campaign_id]) if others else first.get_absolute_url()
        )
    portraits = Portraits()
    plans = [Plan(member, *each, portraits) for each in arrivals]
    context = {"viewer": member, "plans": plans, "digest": digest, "left_out": left_out}
    context["opened"] = [number for number in range(len(plans)) if any(arrivals[number][1].places.values())]
    preview = render(request, "characters/import.html#preview", context)
    return reswap(retarget(preview, "#import-preview"), "innerHTML")


def _digest(request: HttpRequest) -> str:
    digest = hashlib.sha256()
    for upload in request.FILES.getlist("file"):
        for chunk in upload.chunks():
            digest.update(chunk)
    return digest.hexdigest()


def _corrections(form: QueryDict, number: int, newcomer: Newcomer) -> Corrections:
    kind = form.get(f"kind-{number}")
    return Corrections(
        name=form.get(f"name-{number}"),
        is_npc=kind == Kind.NPC if kind else None,
        places={entry: form.get(f"place-{number}-{entry}", "") for entry in range(len(newcomer.entries))},
    )
