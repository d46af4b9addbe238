from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from campaigns.controls import Control, blank_controls
from campaigns.log import entry_for
from characters.access import playable_for
from rules.inputs import Flag, read_form
from scenes import actions

HIDDEN = Flag("hidden", _("For the GM alone"))
ANY_ROLL = (actions.NOTE, HIDDEN)


@require_http_methods(["GET", "POST"])
def move(request: HttpRequest, character_id: int, key: str) -> HttpResponse:
    member, character = playable_for(request, character_id)
    chosen = member.campaign.rules.move(key)
    trait, *others = inputs = chosen.inputs(character.sheet)
    if request.method == "POST":
        given = read_form(inputs, request.POST)
        hidden, note = request.POST.get("hidden") == "on", request.POST.get("note", "")
        roll = actions.make_move(member, character_id, key, given, hidden, note)
        return render(request, "log/roll.html#result", {"entry": entry_for(member, roll.event)})
    context = {
        "character": character,
        "move": chosen,
        "trait": Control(trait, request.GET.get("trait", ""), "move-trait"),
        "controls": blank_controls(others, "move"),
        "extras": blank_controls(ANY_ROLL, "move"),
    }
    if (field := request.GET.get("field")) in character.sheet.fields:
        query = {"trait": request.GET.get("trait", "")}
        context["rate_url"] = reverse("rate", args=[character_id, field], query=query)
    return render(request, "scenes/move.html", context)
