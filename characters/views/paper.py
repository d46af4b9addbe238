from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.access import member_for
from characters import access
from characters.models import Kind
from characters.paper import Paper
from rules.sheets import Sight
from rules.sheets.custom import READERS


@require_GET
def filled(request: HttpRequest, character_id: int) -> HttpResponse:
    viewer, character = access.character_for(request, character_id)
    readers = {key: label for key, label in READERS.items() if Sight[key.upper()] <= character.sight(viewer)}
    # Paper gets handed round, so the GM's own notes are printed only when asked for.
    asked = request.GET.get("for", "")
    paper = Paper(viewer, character, Sight[asked.upper()] if asked in readers else Sight.OWNER)
    context = {"choices": readers, "chosen": paper.sight.name.lower(), "parameter": "for"}
    return render(request, "characters/paper.html", {"viewer": viewer, "paper": paper, **context})


@require_GET
def blank(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = member_for(request, campaign_id)
    kind = Kind.NPC if request.GET.get("kind") == Kind.NPC else Kind.PC
    context = {"choices": dict(Kind.choices), "chosen": kind, "parameter": "kind"}
    return render(
        request, "characters/paper.html", {"viewer": viewer, "paper": Paper.blank(viewer, kind), **context}
    )
