from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.access import member_for
from characters import access
from characters.models import Kind
from characters.paper import Paper
from rules.refusals import Words
from rules.sheets import Sight
from rules.sheets.custom import READERS
from rules.system import System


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
    choices, asked = _blanks(viewer.campaign.rules), request.GET.get("kind", "")
    chosen = asked if asked in choices else Kind.PC.value
    kind, _dot, sheet_type = chosen.partition(".")
    context = {"choices": choices, "chosen": chosen, "parameter": "kind"}
    paper = Paper.blank(viewer, kind, sheet_type)
    return render(request, "characters/paper.html", {"viewer": viewer, "paper": paper, **context})


def _blanks(rules: System) -> dict[str, Words]:
    """Each kind of character, and then its other types of sheet, as in `pc.crew`."""
    blanks: dict[str, Words] = {}
    for kind, label in Kind.choices:
        types = rules.sheet_types(npc=kind == Kind.NPC)
        if types is None or len(types.choices) == 1:
            blanks[kind] = label
            continue
        for key, name in types.choices.items():
            blanks[kind if key == types.default else f"{kind}.{key}"] = f"{label} · {name}"
    return blanks
